//! The search that each mode asks for. The engine shrinks what it finds.

mod limits;
mod overflow;
mod sanitizers;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{Campaign, Kind, Mode, Report};
use crate::engine::case::Case;
use crate::engine::case_source::{LazyCases, Stream};
use crate::engine::choices::Seeded;
use crate::engine::conclusion::{Conclusion, Stop};
use crate::engine::guidance::{Dictionary, Guided};
use crate::engine::inputs::SizeUnit;
use crate::engine::shard::Shard;
use crate::engine::stress::{Budget, Goal, Search};
use crate::i18n::say;

/// On fewer cases, a line that none ran means little, and is not worth a build.
const LEAST_MEASURED: usize = 50;
/// That build, and a few batches.
const MEASURING_TIME: Duration = Duration::from_secs(3);

impl Campaign<'_> {
    pub(super) fn search_and_shrink(&self) -> Result<Report> {
        let report = self.search().and_then(|report| self.sanitize(report));
        if self.harness.has_given_up_warm_runs() {
            let warning = say!(
                "some failures did not happen again in a fresh process, so every later case got one"
            );
            self.observer.warn(&warning.to_string());
        }
        self.pass_on_notes();
        let mut report = report?;
        let conclusion = &report.conclusion;
        if let Some(crash) = conclusion.shown().and(conclusion.statistics.crashed_on.example()) {
            self.observer.warn(crash);
        }
        self.tests_per_input.interpret(self, &mut report)?;
        Ok(report)
    }

    fn search(&self) -> Result<Report> {
        let (budget, max_size) = (self.request.budget, self.request.max_size);
        let search = |goal| Search::new(&self.harness, goal, self.sampling, budget);
        let through = |goal, mut cases: Vec<Case>| {
            let mut search = search(goal);
            search.work_on(&mut cases, budget.unlimited()).and_then(|()| search.conclude())
        };
        let (kind, conclusion) = match &self.request.mode {
            Mode::Stress(shard) => self.stress(search(Goal::Find), *shard)?,
            Mode::Exhaust(shard) => {
                let all = self.task.inputs.enumerate(max_size);
                let all =
                    all.context(say!("only a built-in problem's inputs can be enumerated"))?;
                let conclusion =
                    search(Goal::Find).through(&mut LazyCases::exhaustive(all, *shard))?;
                (Kind::Exhaustive { finished: finished(&conclusion), shard: *shard }, conclusion)
            }
            Mode::Minimize(case) => (Kind::Minimize, through(Goal::Minimize, vec![case.clone()])?),
            Mode::Replay => {
                let cases = self.cases_to_replay()?;
                (Kind::Replay { total: cases.len() as u64 }, through(Goal::Count, cases)?)
            }
        };
        Ok(Report::new(self, kind, conclusion))
    }

    /// All that a replay runs, simplest first.
    pub(super) fn cases_to_replay(&self) -> Result<Vec<Case>> {
        let (inputs, samples) = (&self.task.inputs, &self.task.samples);
        let mut cases =
            [inputs.shipped_cases(), samples.cases()?, self.saved.cases.clone()].concat();
        cases.retain(|case| case.size <= self.request.max_size);
        cases.sort_by(|a, b| (a, a.doubt.is_some()).cmp(&(b, b.doubt.is_some())));
        cases.dedup();
        Ok(cases)
    }

    fn stress(&self, mut search: Search<'_>, shard: Shard) -> Result<(Kind, Conclusion)> {
        let (inputs, budget) = (&*self.task.inputs, self.request.budget);
        let samples = self.task.samples.cases()?;
        let given = [&samples[..], &self.saved.cases].concat();
        let stream = Stream::new(inputs, &self.saved.cases, samples, self.sampling, shard)?;
        let (saved, rng) = (stream.saved as u64, Seeded::hashed(self.sampling.seed, shard.index()));
        // The time of a game on a board does not go by its numbers.
        if budget.time.is_some() && inputs.scale().unit == SizeUnit::Tokens {
            search.skips_slow_from = stream.given as u64;
        }
        let mut source = Guided::new(&self.harness, stream, given, self.dictionary(), rng);
        if self.knows_limits() {
            self.search_to_the_limits(&mut search, &mut source, shard)?;
        } else {
            search.work_on(&mut source, Budget { time: self.time_to_search(), ..budget })?;
        }
        if search.so_far().shown().is_none() && self.request.explains {
            self.finish_measuring(source.into_unmeasured());
        }
        let conclusion = search.conclude()?;
        let original = conclusion.shown().map(|finding| &finding.original);
        let saved_failed = original.is_some_and(|case| self.saved.cases.contains(case));
        let saved = conclusion.statistics.cases().min(saved);
        Ok((Kind::Stress { saved, saved_failed }, conclusion))
    }

    fn dictionary(&self) -> Dictionary {
        let source = self.tested.solution().and_then(|it| it.original_source());
        let texts = [
            source.map(|it| &*it.text),
            self.harness.oracle.source(),
            Some(&self.task.description),
        ];
        Dictionary::of(texts.into_iter().flatten())
    }

    /// So that a short search, too, can say which lines it did not reach.
    fn finish_measuring(&self, cases: Vec<Case>) {
        let program = self.tested.solution().map(|it| it.program());
        if program.is_some_and(|it| it.unreached().is_none()) && cases.len() >= LEAST_MEASURED {
            self.harness.subject.feedback(&cases, Some(Instant::now() + MEASURING_TIME));
        }
    }
}

/// The sizes that an exhaustive search has completed.
fn finished(conclusion: &Conclusion) -> Option<RangeInclusive<usize>> {
    let (low, reached) = conclusion.statistics.compared.sizes.clone()?.into_inner();
    let is_done = conclusion.stop == Stop::Exhausted && conclusion.finding.is_none();
    let high = if is_done { reached } else { reached - 1 };
    (low <= high).then_some(low..=high)
}
