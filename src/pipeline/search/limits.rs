//! A search of inputs whose real limits are known: small cases, then ever larger ones up to the
//! limits (the *size ramp*).

use std::time::Duration;

use anyhow::Result;

use crate::engine::case::Case;
use crate::engine::case_source::{CaseSource, LazyCases};
use crate::engine::inputs::{SampleSize, Validity};
use crate::engine::interrupt;
use crate::engine::shard::Shard;
use crate::engine::stress::{Budget, Search};
use crate::pipeline::Campaign;

/// This part of the time goes to small cases first, and as much again after the ramp, however long
/// that takes.
const OPENING_SHARE: f64 = 0.2;
/// The largest cases get this part of what the ramp leaves, and small ones the rest.
const LARGEST_SHARE: f64 = 1.0 / 3.0;

/// After a case that takes this part of the time limit, the next, larger one may need all of it.
const SIGN_OF_SLOWNESS: f64 = 1.0 / 60.0;
/// A slow solution gets a case that should take this many times its limit, so that its
/// counterexample fails every time.
const OVERSHOOT: f64 = 1.3;

impl Campaign<'_> {
    pub(in crate::pipeline) fn knows_limits(&self) -> bool {
        self.task.inputs.toward_limits(self.request.seed, 0).is_some()
    }

    pub(super) fn search_to_the_limits(
        &self,
        search: &mut Search<'_>,
        small: &mut dyn CaseSource,
        shard: Shard,
    ) -> Result<()> {
        let budget = self.request.budget;
        let part = |share| budget.time.map(|time| time.mul_f64(share));
        search.work_on(small, Budget { time: part(OPENING_SHARE), ..budget })?;

        let mut steps = self.toward_limits((0..).filter(|&step| shard.owns(step)));
        self.ramp_up(search, &mut steps.by_ref().flatten())?;
        let left = |search: &Search<'_>| {
            self.time_to_search().map(|time| time.saturating_sub(search.so_far().elapsed))
        };
        if search.so_far().finding.is_none() {
            let time = left(search).map(|time| time.mul_f64(LARGEST_SHARE));
            let mut largest = LazyCases { tries: steps, per_worker: 1 };
            search.work_on(&mut largest, Budget { time, ..budget.unlimited() })?;
        }

        let left = left(search).max(part(OPENING_SHARE));
        search.work_on(small, Budget { time: left, ..budget })
    }

    /// Takes `steps` one by one until they stop growing. It ignores the deadline: a slow solution
    /// would otherwise pass by using up the time before the size that it fails on.
    fn ramp_up(
        &self,
        search: &mut Search<'_>,
        steps: &mut dyn Iterator<Item = Case>,
    ) -> Result<()> {
        let limit = self.tested.subject().limits().map_or(Duration::MAX, |limits| limits.time);
        // The length of the last case, its size, and the part of the limit that it took.
        let (mut bytes, mut size, mut share) = (0, 0, 0.0);
        let mut next = None;
        while search.so_far().finding.is_none()
            && !search.is_done_generating()
            && !interrupt::requested()
        {
            let Some(step) = next.take().or_else(|| steps.next()) else { break };
            let is_top = step.text.len() < bytes + bytes / 4;
            // The limit is waited out only once, so there is no shrinking after it. Instead the
            // size is tried at which a quadratic solution would just exceed it.
            let critical = (size as f64 * (OVERSHOOT / share).sqrt()) as usize;
            let between = (share >= SIGN_OF_SLOWNESS && critical < step.size)
                .then(|| self.case_near(critical));
            let case = match between.flatten().filter(|case| case.size > size) {
                Some(case) if !is_top => {
                    next = Some(step);
                    case
                }
                _ => {
                    bytes = step.text.len();
                    step
                }
            };
            size = case.size;
            let time = search.try_one(case, share >= SIGN_OF_SLOWNESS)?;
            share = time.unwrap_or_default().div_duration_f64(limit);
            if is_top {
                break;
            }
        }
        Ok(())
    }

    fn case_near(&self, size: usize) -> Option<Case> {
        self.task.inputs.sample(self.request.seed, 0, SampleSize::Near(size)).ok()
    }

    /// These steps of the ramp, as far as it goes. One that may not be run is a `None`.
    pub(super) fn toward_limits(
        &self,
        steps: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = Option<Case>> {
        let inputs = &self.task.inputs;
        let may_run = |case: &Case| {
            case.size <= self.request.max_size
                && matches!(inputs.validate(&case.text), Ok(Validity::Valid(_)))
        };
        let cases = steps.map_while(move |step| {
            let case = Some(inputs.toward_limits(self.request.seed, step)?).filter(may_run);
            self.ramp_steps.borrow_mut().extend(case.iter().map(|case| (step, case.size)));
            Some(case)
        });
        cases.fuse()
    }
}
