//! A problem that ships with banrye.

use std::sync::Arc;

use super::{ComparisonWishes, OwnSolution, SelfCheck, Task, Tested};
use crate::engine::subject::Limits;
use crate::kit::entry::Entry;
use crate::lang::say;
use crate::search::modelled::Modelled;
use crate::search::two_solvers::TwoSolvers;

/// Far more than any answer here needs, which leaves room for debug prints.
const OUTPUT_LIMIT: u64 = 16 << 20;

pub(crate) fn open(entry: &'static Entry, wishes: ComparisonWishes) -> Task<'static> {
    let usual = TwoSolvers::of(entry);
    let oracle = TwoSolvers { comparison: wishes.applied_to(usual.comparison), ..usual };
    let alone = TwoSolvers { second: None, ..oracle };
    let self_check = move || {
        let name = say!("the optimized solver").to_string();
        let tested = Tested::in_process(&name, entry.solver());
        let solutions = vec![OwnSolution { tested, must_fail: false }];
        Ok(SelfCheck { oracle: Box::new(alone), solutions })
    };
    let sheet = &entry.sheet;
    Task {
        heading: entry.heading(),
        limits: Limits {
            time: sheet.time_limit,
            memory: sheet.memory_limit_mb << 20,
            output: OUTPUT_LIMIT,
        },
        rules: Some(entry),
        self_check: Some(Box::new(self_check)),
        ..Task::new(entry.model.name, Arc::new(Modelled::built_in(entry)), Box::new(oracle))
    }
}
