//! A problem that ships with banrye.

use std::sync::Arc;

use super::{ComparisonOptions, NamedSubject, OwnSolution, SelfCheck, Task};
use crate::builtin::inputs::problem_inputs::ProblemInputs;
use crate::builtin::kit::entry::Entry;
use crate::builtin::oracle::TwoSolvers;
use crate::engine::subject::Limits;
use crate::i18n::say;

/// Far more than any answer here needs, which leaves room for debug prints.
const OUTPUT_LIMIT: u64 = 16 << 20;

pub(crate) fn open(entry: &'static Entry, options: ComparisonOptions) -> Task<'static> {
    let usual = TwoSolvers::of(entry);
    let oracle = TwoSolvers { comparison: options.applied_to(usual.comparison), ..usual };
    let alone = TwoSolvers { second: None, ..oracle };
    let self_check = move || {
        let name = say!("the optimized solver").to_string();
        let tested = NamedSubject::in_process(&name, entry.solver());
        let solutions = vec![OwnSolution { tested, must_fail: false }];
        Ok(SelfCheck { oracle: Box::new(alone), solutions })
    };
    let (info, inputs) = (&entry.info, Arc::new(ProblemInputs::built_in(entry)));
    Task {
        heading: entry.heading(),
        limits: Limits {
            time: info.time_limit,
            memory: info.memory_limit_mb << 20,
            output: OUTPUT_LIMIT,
        },
        built_in: Some(entry),
        single_tests: Some(inputs.clone()),
        self_check: Some(Box::new(self_check)),
        ..Task::new(entry.model.name, inputs, Box::new(oracle))
    }
}
