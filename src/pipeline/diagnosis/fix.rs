//! The search for a fix and for what the failures have in common, and the search that a fix has to
//! pass itself.
//!
//! That is an ordinary run with another seed: the saved cases, the samples, generated cases up to
//! the limits, the user's own comparison and the sanitizers.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use crate::diagnose::FailureCondition;
use crate::diagnose::repair::suite::{Suite, TestCase};
use crate::diagnose::repair::{FixSearch, RepairResult, Repairer};
use crate::engine::conclusion::{Conclusion, Finding, Stop};
use crate::engine::harness::Harness;
use crate::engine::inputs::Sampling;
use crate::engine::interrupt;
use crate::engine::notes::Notes;
use crate::engine::shard::Shard;
use crate::engine::stress::Budget;
use crate::engine::subject::{Limits, RunOptions, Subject, Termination};
use crate::engine::verdict::Verdict;
use crate::pipeline::{Campaign, Mode, Request, run};
use crate::runner::{InputForm, Solution};
use crate::task::NamedSubject;

/// Mutants get a part of the run's time, within these bounds. The least covers all those of a short
/// program.
const MUTANTS_TIME: (Duration, Duration) = (Duration::from_millis(2500), Duration::from_secs(15));
/// A candidate has passed hundreds of cases already, and the report waits for its search. So that
/// gets this part of the mutants' time, and more for the way up to the limits.
const SEARCH_SHARE: f64 = 0.24;
/// For the same reason no run is waited for longer than this.
const LONGEST_RUN: Duration = Duration::from_secs(1);
/// A shorter search proves too little, unless there are no more cases.
const LEAST_CASES: u64 = 100;

impl Campaign<'_> {
    /// The `wrong_step` is the lines that the watcher has seen go wrong, if any.
    pub(super) fn repair(
        &self,
        finding: &Finding,
        wrong_step: &BTreeSet<usize>,
    ) -> Result<(RepairResult, Option<FailureCondition>)> {
        let (failure, harness) = (&finding.failure, &self.harness);
        let (Some(solution), Some(expected)) =
            (self.tested.solution(), failure.trial.expected_text())
        else {
            return Ok(Default::default());
        };
        let collect = |seed: u64, given| {
            let counterexample =
                TestCase { case: failure.case.clone(), expected: expected.to_owned() };
            Suite::collect(harness, counterexample, given, Sampling { seed, ..self.sampling })
        };
        let suite = collect(
            self.sampling.seed ^ 1 << 40,
            [self.task.samples.cases()?, vec![finding.original.clone()]].concat(),
        )?;
        let search = &|source: &str| {
            self.search_edited(solution, source, &suite.failing[0])
                .unwrap_or(FixSearch::Failed(None))
        };
        let (statement, time) = (&self.task.description, self.mutants_time());
        let repair =
            Repairer { harness, solution, statement, wrong_step, time, search }.repair(&suite)?;
        let fresh = || {
            let mut fresh = collect(self.sampling.seed ^ 2 << 40, Vec::new()).ok()?;
            let is_fresh = |test: &TestCase| suite.all().all(|it| it.case != test.case);
            fresh.failing.retain(is_fresh);
            fresh.passing.retain(is_fresh);
            Some(fresh)
        };
        let condition = FailureCondition::find(harness.inputs, &suite, fresh);
        Ok((repair, condition))
    }

    fn mutants_time(&self) -> Duration {
        (self.request.budget.shrinking / 4).clamp(MUTANTS_TIME.0, MUTANTS_TIME.1)
    }

    fn search_edited(
        &self,
        original: &Solution,
        source: &str,
        counterexample: &TestCase,
    ) -> Option<FixSearch> {
        let limits = original.limits()?;
        let limits = Limits {
            time: limits.time.min(LONGEST_RUN.max(4 * original.program().startup(true))),
            ..limits
        };
        let edited = original.rewritten(source.into(), limits).ok()?;
        edited.program().warm_up(self.harness.workers.count());
        let whole = edited.with_input_form(InputForm::Unchanged);
        let mut tested = NamedSubject::external(self.tested.name.clone(), whole);
        tested.source.clone_from(&self.tested.source);
        let time = Some(self.mutants_time().mul_f64(SEARCH_SHARE));
        let request = |mode| Request {
            mode,
            seed: !self.request.seed,
            budget: Budget { time, cases: None, shrinking: Duration::ZERO },
            saves: false,
            explains: false,
            ..self.request.clone()
        };
        // The counterexample may not have been saved.
        let own = edited.run(&counterexample.case.text, RunOptions::default()).ok()?;
        self.harness.accepts(&counterexample.case, &counterexample.expected, own).then_some(())?;
        // Cases near it refute most wrong fixes, and need no build with the sanitizers.
        let Harness { inputs, oracle, workers, last_line, .. } = self.harness;
        let mut harness = Harness::new(inputs, oracle, &edited, workers);
        harness.last_line = last_line;
        let sampling = Sampling { seed: self.sampling.seed ^ 3 << 40, ..self.sampling };
        let near = Suite::collect(&harness, counterexample.clone(), Vec::new(), sampling).ok()?;
        if let Some(TestCase { case, expected }) = near.failing.into_iter().nth(1) {
            return Some(FixSearch::Failed(Some((case, expected))));
        }
        let conclusion =
            run(self.task, &tested, &request(Mode::Stress(Shard::WHOLE)), &Notes::default())
                .ok()?
                .conclusion;
        let Conclusion { statistics, stop, .. } = &conclusion;
        let is_as_slow = |finding: &Finding| {
            let options = RunOptions { cold: true, timeout: Some(limits.time / 2) };
            let is_cut = |it: Termination| matches!(it, Termination::TimeLimit { .. });
            finding.failure.verdict() == Verdict::TimeLimit
                && !self.harness.is_small(&finding.failure.case)
                && original
                    .run(&finding.failure.case.text, options)
                    .is_ok_and(|it| is_cut(it.termination))
        };
        if let Some(Finding { failure, .. }) = conclusion.shown().filter(|it| !is_as_slow(it)) {
            let expected = failure.trial.expected_text().filter(|_| failure.case.doubt.is_none());
            return Some(FixSearch::Failed(
                expected.map(|it| (failure.case.clone(), it.to_owned())),
            ));
        }
        let cases = statistics.compared.cases.max(near.passing.len() as u64);
        let largest = *statistics.compared.sizes.as_ref()?.end();
        let reached_limits = self.knows_limits()
            && conclusion.finding.is_none()
            && statistics.run_alone.sizes.as_ref().is_none_or(|it| *it.end() <= largest);
        let has_passed = (cases >= LEAST_CASES || *stop == Stop::Exhausted)
            && conclusion.has_answers
            && !interrupt::requested();
        has_passed
            .then_some(FixSearch::Passed { cases, up_to: (!reached_limits).then_some(largest) })
    }
}
