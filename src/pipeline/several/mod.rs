//! A run on a solution that reads a number of tests and loops over them.
//!
//! The search has it as it is, on inputs of several tests. What studies one game, as the diagnosis
//! and the watcher do, has a view of it that takes a plain case and gives a plain answer.

mod culprit;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use self::culprit::Culprit;
pub(crate) use self::culprit::Slip;
use super::{Errand, Request};
use crate::engine::comparison::Comparison;
use crate::engine::conclusion::Conclusion;
use crate::engine::coverage::{Coverage, Outputs};
use crate::engine::doubt::Doubt;
use crate::engine::inputs::Inputs;
use crate::engine::test_loop::TestLoop;
use crate::engine::verdict::Verdict;
use crate::lang::{Message, say};
use crate::runner::Intake;
use crate::search::modelled::Modelled;
use crate::search::several::{Detection, Detector, SeriesOracle, TestSeries};
use crate::search::two_solvers::TwoSolvers;
use crate::task::{Task, Tested};

/// How many tests a solution reads from one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tests {
    One,
    Several,
}

/// What a report knows of a solution that loops over tests.
pub(crate) struct SeveralTests {
    pub form: TestLoop,
    /// Whether its behaviour showed that, rather than the user saying so.
    pub is_detected: bool,
    /// Nothing after a pass.
    pub culprit: Option<Culprit>,
    /// Where the whole input is stored. The report's own path holds only the failing test.
    pub path: Option<PathBuf>,
}

/// The parts of a run, wrapped for such a solution.
pub(super) struct Looping<'a> {
    pub task: Task<'a>,
    pub tested: Tested<'static>,
    /// The view that takes one plain case, and an oracle that does not mind its layout.
    pub alone: Tested<'static>,
    pub alone_oracle: TwoSolvers,
    series: Arc<TestSeries>,
    form: TestLoop,
}

impl<'a> Looping<'a> {
    /// Nothing for a subject that reads one test.
    pub(super) fn of(
        task: &'a Task<'_>,
        tested: &Tested<'_>,
        request: &Request<'_>,
        detection: Detection,
    ) -> Option<Self> {
        let Detection::Several(form) = detection else { return None };
        let (entry, solution) = task.rules.zip(tested.solution())?;
        let series = Arc::new(TestSeries::of(entry, request.last_line));
        let oracle = SeriesOracle { plain: &*task.oracle, series: series.clone(), form };
        let mut wrapped = Task::new(&task.name, series.clone(), Box::new(oracle));
        (wrapped.heading, wrapped.rules) = (task.heading.clone(), task.rules);
        let taking = |intake| {
            let mut view = Tested::external(tested.name.clone(), solution.taking(intake));
            view.source.clone_from(&tested.source);
            view
        };
        Some(Self {
            task: wrapped,
            tested: taking(Intake::Several),
            alone: taking(Intake::OnlyTest(form)),
            alone_oracle: TwoSolvers { comparison: Comparison::default(), ..TwoSolvers::of(entry) },
            series,
            form,
        })
    }
}

/// How many tests the subject reads, by the request or else by a few runs.
pub(super) fn detect(
    task: &Task<'_>,
    tested: &Tested<'_>,
    request: &Request<'_>,
) -> Result<Detection> {
    let Some((entry, solution)) = task.rules.zip(tested.solution()) else {
        ensure!(
            request.tests != Some(Tests::Several),
            say!("--tests several is only for your own solution to a built-in problem")
        );
        return Ok(Detection::OneTest);
    };
    if entry.has_tests {
        ensure!(
            request.tests != Some(Tests::Several),
            say!(
                "the input of {problem} starts with its number of tests already, so leave out --tests several",
                problem = entry.model.name
            )
        );
        return Ok(Detection::OneTest);
    }
    let source = solution.listing().map_or("", |listing| &listing.text);
    let detector = || Detector::new(&Modelled::built_in(entry), solution, source, request.workers);
    match request.tests {
        None => detector().detect(),
        Some(Tests::One) => Ok(Detection::OneTest),
        Some(Tests::Several) => detector().form().map(Detection::Several),
    }
}

/// Makes a question of a failure that may come only from giving a plain case to a loop over tests.
pub(super) fn question(detection: Detection, conclusion: &mut Conclusion) {
    // A loop that never ends accounts for the probes too.
    let is_open =
        detection == Detection::TooSlowToTell && conclusion.verdict() != Verdict::TimeLimit;
    // Right answers to plain cases settle it, unless they are all one that it prints anyway.
    let Coverage { compared, outputs, .. } = &conclusion.coverage;
    let reads_one = compared.cases > 1 && matches!(outputs, Outputs::Varied);
    if let Some(mut finding) = conclusion.finding.take_if(|_| is_open && !reads_one) {
        finding.failure.case.doubt = Some(Arc::new(Doubt {
            question: say!("Does the solution read one test, with no number of tests before it?"),
            reason: say!("It is too slow to tell, and it was given one test."),
            advice: say!("If so, it is wrong: add --tests one. If not, add --tests several."),
        }));
        conclusion.unconfirmed = Some(finding);
    }
}

/// For a solution that fails in both forms, and may have been shown failing in the wrong one.
pub(super) fn warning(detection: Detection, conclusion: &Conclusion) -> Option<Message> {
    (detection == Detection::ProbablyOneTest && conclusion.finding.is_some()).then_some(say!(
        "the solution gets one test per input; if it first reads the number of tests, add --tests \
         several"
    ))
}

/// The errand, with the input that it names in the form that the subject reads.
pub(super) fn fitted(errand: &Errand, task: &Task<'_>, is_looping: bool) -> Result<Errand> {
    let (Errand::Minimize(case), Some(entry)) = (errand, task.rules) else {
        return Ok(errand.clone());
    };
    let series = TestSeries::of(entry, false);
    let whole = series.admit(&case.text)?.require(&task.name)?;
    Ok(Errand::Minimize(match &series.tests(&whole)[..] {
        _ if is_looping => whole,
        [test] => test.clone(),
        tests => bail!(say!(
            "the input holds {count} tests, but what is tested reads only one; if it reads their number first, add --tests several",
            count = tests.len()
        )),
    }))
}
