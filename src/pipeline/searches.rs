//! The search that each errand asks for.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::{Errand, Kind, Report, Stage};
use crate::engine::case::Case;
use crate::engine::conclusion::{Conclusion, Stop};
use crate::engine::feed::{Lazy, Stream};
use crate::engine::inputs::Admission;
use crate::engine::shard::Shard;
use crate::engine::stress::{Aim, Budget, Search};

/// Where the limits are known, these parts of the time go to small cases first, and at most to the
/// climb to the limits. Small cases then get what is left, less the sanitizers' part.
const OPENING_SHARE: f64 = 0.2;
const CLIMB_SHARE: f64 = 0.4;
pub(super) const SANITIZERS_SHARE: f64 = 0.2;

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
                let all = all.context("only a built-in problem's inputs can be enumerated")?;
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
        cases.sort();
        cases.dedup();
        Ok(cases)
    }

    fn stress(&self, mut search: Search<'_>, shard: Shard) -> Result<(Kind, Conclusion)> {
        let (inputs, budget) = (&*self.task.inputs, self.request.budget);
        let samples = self.task.samples.cases()?;
        let mut stream = Stream::new(inputs, &self.saved.cases, samples, self.sampling, shard)?;
        if self.knows_limits() {
            let part = |share| budget.time.map(|time| time.mul_f64(share));
            search.work_on(&mut stream, Budget { time: part(OPENING_SHARE), ..budget })?;
            let steps = (0..).filter(|&step| shard.owns(step));
            let mut climb = Lazy { tries: self.toward_limits(steps), per_worker: 1 };
            search.work_on(&mut climb, Budget { time: part(CLIMB_SHARE), ..budget.unlimited() })?;
            let kept = if self.tested.has_sanitizers() { SANITIZERS_SHARE } else { 0.0 };
            let spent = search.so_far().elapsed;
            let left = part(1.0 - kept).map(|time| time.saturating_sub(spent));
            search.work_on(&mut stream, Budget { time: left, ..budget })?;
        } else {
            search.work_on(&mut stream, budget)?;
        }
        let conclusion = search.conclude()?;
        let original = conclusion.finding.as_ref().map(|finding| &finding.original);
        let saved_failed = original.is_some_and(|case| self.saved.cases.contains(case));
        let saved = conclusion.coverage.cases().min(stream.saved as u64);
        Ok((Kind::Stress { saved, saved_failed }, conclusion))
    }

    /// Whether the inputs reach the problem's real limits.
    pub(super) fn knows_limits(&self) -> bool {
        self.task.inputs.toward_limits(self.request.seed, 0).is_some()
    }

    /// These steps of the climb, as far as it goes. One that may not be run is a `None`.
    pub(super) fn toward_limits(
        &self,
        steps: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = Option<Case>> {
        let inputs = &self.task.inputs;
        let may_run = |case: &Case| {
            case.size <= self.request.max_size
                && matches!(inputs.admit(&case.text), Ok(Admission::Valid(_)))
        };
        steps.map_while(move |step| {
            let case = Some(inputs.toward_limits(self.request.seed, step)?).filter(may_run);
            self.climbed.borrow_mut().extend(case.iter().map(|case| (step, case.size)));
            Some(case)
        })
    }
}

/// The sizes that an exhaustive search has left behind.
fn finished(conclusion: &Conclusion) -> Option<RangeInclusive<usize>> {
    let (low, reached) = conclusion.coverage.compared.sizes.clone()?.into_inner();
    let is_done = conclusion.stop == Stop::Exhausted && conclusion.finding.is_none();
    let high = if is_done { reached } else { reached - 1 };
    (low <= high).then_some(low..=high)
}
