//! A problem that ships with banrye.

use std::sync::Arc;

use super::{ComparisonOptions, NamedSubject, OwnSolution, SelfCheck, Task};
use crate::builtin::inputs::problem_inputs::ProblemInputs;
use crate::builtin::kit::built_in_problem::BuiltInProblem;
use crate::builtin::oracle::TwoSolvers;
use crate::engine::subject::Limits;
use crate::i18n::say;

/// Far more than any answer here needs, which leaves room for debug prints.
const OUTPUT_LIMIT: u64 = 16 << 20;

pub(crate) fn open(built_in: &'static BuiltInProblem, options: ComparisonOptions) -> Task<'static> {
    with_inputs(built_in, ProblemInputs::built_in(built_in), options)
}

/// For answering inputs, and not for a search. Loading the shipped cases takes longer than solving
/// dozens of inputs.
pub(crate) fn open_without_shipped_cases(built_in: &'static BuiltInProblem) -> Task<'static> {
    let inputs =
        ProblemInputs { built_in: Some(built_in), ..ProblemInputs::new(built_in.model.clone()) };
    with_inputs(built_in, inputs, ComparisonOptions::default())
}

fn with_inputs(
    built_in: &'static BuiltInProblem,
    inputs: ProblemInputs,
    options: ComparisonOptions,
) -> Task<'static> {
    let usual = TwoSolvers::of(built_in);
    let oracle = TwoSolvers { comparison: options.applied_to(usual.comparison), ..usual };
    let alone = TwoSolvers { second: None, ..oracle };
    let self_check = move || {
        let name = say!("the optimized solver").to_string();
        let tested = NamedSubject::in_process(&name, built_in.solver());
        let solutions = vec![OwnSolution { tested, must_fail: false }];
        Ok(SelfCheck { oracle: Box::new(alone), solutions })
    };
    let (info, inputs) = (&built_in.info, Arc::new(inputs));
    Task {
        heading: built_in.heading(),
        limits: Limits {
            time: info.time_limit,
            memory: info.memory_limit_mb << 20,
            output: OUTPUT_LIMIT,
        },
        built_in: Some(built_in),
        single_tests: Some(inputs.clone()),
        self_check: Some(Box::new(self_check)),
        ..Task::new(built_in.model.name, inputs, Box::new(oracle))
    }
}
