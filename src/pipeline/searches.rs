//! The search that each errand asks for.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::{Errand, Kind, Report, Stage};
use crate::engine::case::Case;
use crate::engine::conclusion::{Conclusion, Stop};
use crate::engine::feed::{Lazy, Stream};
use crate::engine::shard::Shard;
use crate::engine::stress::{Aim, Budget, Search};
use crate::lang::say;

impl Stage<'_> {
    pub(super) fn search(&self) -> Result<Report> {
        let (budget, max_size) = (self.request.budget, self.request.max_size);
        let search = |aim| Search::new(self.harness, aim, self.sampling, budget);
        let through = |aim, mut cases: Vec<Case>| {
            let mut search = search(aim);
            search.work_on(&mut cases, budget.unlimited()).and_then(|()| search.conclude())
        };
        let (kind, conclusion) = match &self.request.errand {
            Errand::Stress(shard) => self.stress(search(Aim::Hunt), *shard)?,
            Errand::Exhaust(shard) => {
                let all = self.task.inputs.enumerate(max_size);
                let all =
                    all.context(say!("only a built-in problem's inputs can be enumerated"))?;
                let conclusion = search(Aim::Hunt).through(&mut Lazy::exhaustive(all, *shard))?;
                (Kind::Exhaustive { finished: finished(&conclusion), shard: *shard }, conclusion)
            }
            Errand::Minimize(case) => (Kind::Minimize, through(Aim::Minimize, vec![case.clone()])?),
            Errand::Replay => {
                let cases = self.stored_cases()?;
                (Kind::Replay { total: cases.len() as u64 }, through(Aim::Count, cases)?)
            }
        };
        Ok(Report::new(self, kind, conclusion))
    }

    /// All that a replay runs, simplest first.
    pub(super) fn stored_cases(&self) -> Result<Vec<Case>> {
        let (inputs, samples) = (&self.task.inputs, &self.task.samples);
        let mut cases =
            [inputs.stored_cases(), samples.cases()?, self.saved.cases.clone()].concat();
        cases.retain(|case| case.size <= self.request.max_size);
        cases.sort_by(|a, b| (a, a.doubt.is_some()).cmp(&(b, b.doubt.is_some())));
        cases.dedup();
        Ok(cases)
    }

    fn stress(&self, mut search: Search<'_>, shard: Shard) -> Result<(Kind, Conclusion)> {
        let (inputs, budget) = (&*self.task.inputs, self.request.budget);
        let samples = self.task.samples.cases()?;
        let mut stream = Stream::new(inputs, &self.saved.cases, samples, self.sampling, shard)?;
        if self.knows_limits() {
            self.search_to_the_limits(&mut search, &mut stream, shard)?;
        } else {
            search.work_on(&mut stream, Budget { time: self.time_to_search(), ..budget })?;
        }
        let conclusion = search.conclude()?;
        let original = conclusion.shown().map(|finding| &finding.original);
        let saved_failed = original.is_some_and(|case| self.saved.cases.contains(case));
        let saved = conclusion.coverage.cases().min(stream.saved as u64);
        Ok((Kind::Stress { saved, saved_failed }, conclusion))
    }
}

/// The sizes that an exhaustive search has left behind.
fn finished(conclusion: &Conclusion) -> Option<RangeInclusive<usize>> {
    let (low, reached) = conclusion.coverage.compared.sizes.clone()?.into_inner();
    let is_done = conclusion.stop == Stop::Exhausted && conclusion.finding.is_none();
    let high = if is_done { reached } else { reached - 1 };
    (low <= high).then_some(low..=high)
}
