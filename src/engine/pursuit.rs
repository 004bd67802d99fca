//! From one failed run to a counterexample that can be trusted: repeat it, vouch for it, shrink it,
//! and do the first two again for the result.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::conclusion::{Finding, Shortfall};
use super::doubt::Doubt;
use super::harness::{Harness, Repeat};
use super::interrupt::{self, Interruption};
use super::shrink::{Effort, shrink};
use super::subject::Manner;
use super::verdict::{Failure, Trial, Verdict};
use crate::lang::say;

/// What becomes of a failed run.
pub(super) enum Pursuit {
    Found(Box<Finding>),
    /// It passes as a judge would run it.
    Cleared(Box<Trial>),
    /// It can be held neither for nor against the subject, for this reason.
    Unsettled(Error),
}

pub(super) fn pursue(harness: &Harness<'_>, suspect: &Failure, effort: Effort) -> Result<Pursuit> {
    let pursuer = Pursuer { harness, effort, deadline: OnceCell::new() };
    pursuer.confirm(suspect, pursuer.second_chance(suspect))
}

struct Pursuer<'a> {
    harness: &'a Harness<'a>,
    effort: Effort,
    /// Set when shrinking starts, so that the checks before it do not use its time.
    deadline: OnceCell<Instant>,
}

impl Pursuer<'_> {
    /// How long the repeat of a run that was given up on may take, if not the whole limit.
    ///
    /// The limit is waited out only once, and that is best spent on the shrunk case. But a subject
    /// that has been seen to be slow is not shrunk, so it gets the whole limit now.
    fn second_chance(&self, suspect: &Failure) -> Option<Duration> {
        let quarter = self.harness.subject.limits()?.time / 4;
        let patience = self.harness.patience(self.effort.slowest_pass)?;
        match suspect.verdict() {
            _ if suspect.trial.manner == Manner::JUDGES => None,
            Verdict::TimeLimit if self.effort.time.is_zero() => None,
            Verdict::TimeLimit if self.harness.is_small(&suspect.case) => Some(patience),
            Verdict::TimeLimit => (patience <= quarter).then_some(quarter),
            _ => None,
        }
    }

    fn confirm(&self, suspect: &Failure, patience: Option<Duration>) -> Result<Pursuit> {
        let repeat = self.harness.repeat(suspect, patience);
        if interrupt::requested() {
            return Ok(interrupted());
        }
        let mut original = match repeat? {
            Repeat::Passes(trial) => return Ok(Pursuit::Cleared(trial)),
            Repeat::Fails(failure) => *failure,
        };
        self.harness.vouch(&original)?;
        match self.harness.distrust(&original).map(Error::downcast::<Doubt>) {
            None => {}
            Some(Err(reason)) => return Ok(Pursuit::Unsettled(reason)),
            Some(Ok(_)) if patience.is_some() => return self.confirm(&original, None),
            Some(Ok(doubt)) => {
                original.case.doubt = Some(Arc::new(doubt));
                return Ok(found(original.clone(), original, None));
            }
        }
        if original.verdict() != Verdict::TimeLimit || !self.harness.is_external() {
            self.shrink_confirmed(original)
        } else if patience.is_some() {
            self.shrink_before_waiting(original)
        } else {
            Ok(found(original.clone(), original, Some(Shortfall::TooSlow)))
        }
    }

    /// Warm runs may mislead; if what they lead to does not hold, it starts again with fresh ones.
    /// Both are impatient, so that a candidate that loops for ever stays cheap.
    fn shrink_confirmed(&self, original: Failure) -> Result<Pursuit> {
        let patience = self.harness.patience(original.trial.run.time);
        for cold in [false, true] {
            let (best, shortfall) = self.shrink(&original, Manner { cold, patience })?;
            if best.case == original.case || interrupt::requested() {
                return Ok(found(best, original, shortfall));
            }
            let settled = self.settle(&best);
            if interrupt::requested() {
                return Ok(found(best, original, shortfall));
            }
            let holds = |it: &Failure| [best.verdict(), Verdict::Flaky].contains(&it.verdict());
            if let Some(simpler) = settled?.filter(holds) {
                return Ok(found(simpler, original, shortfall));
            }
        }
        Ok(found(original.clone(), original, Some(Shortfall::CutShort)))
    }

    /// For a run that seems endless, but has not been given the whole limit yet.
    fn shrink_before_waiting(&self, original: Failure) -> Result<Pursuit> {
        let patience = self.harness.patience(self.effort.slowest_pass);
        let (best, shortfall) = self.shrink(&original, Manner { cold: false, patience })?;
        if best.case == original.case && shortfall != Some(Shortfall::TooSlow) {
            return Ok(match self.confirm(&best, None)? {
                Pursuit::Found(it) if it.shortfall == Some(Shortfall::TooSlow) => {
                    Pursuit::Found(Box::new(Finding { shortfall, ..*it }))
                }
                other => other,
            });
        }
        let settled = if best.case == original.case { Ok(None) } else { self.settle(&best) };
        if interrupt::requested() {
            return Ok(interrupted());
        }
        match settled? {
            Some(simpler) => Ok(found(simpler, original, shortfall)),
            None => self.confirm(&original, None),
        }
    }

    fn shrink(&self, start: &Failure, manner: Manner) -> Result<(Failure, Option<Shortfall>)> {
        let time = self.effort.time.min(Duration::from_secs(u32::MAX.into()));
        let deadline = *self.deadline.get_or_init(|| Instant::now() + time);
        shrink(self.harness, start, manner, self.effort, deadline)
    }

    /// How `best` fails as a judge would run it, if it does.
    fn settle(&self, best: &Failure) -> Result<Option<Failure>> {
        self.harness.vouch(best)?;
        Ok(match self.harness.repeat(best, None)? {
            Repeat::Fails(failure) => Some(*failure),
            Repeat::Passes(_) => None,
        })
    }
}

fn found(failure: Failure, original: Failure, shortfall: Option<Shortfall>) -> Pursuit {
    Pursuit::Found(Box::new(Finding { failure, original: original.case, shortfall }))
}

fn interrupted() -> Pursuit {
    let how_far = say!("interrupted before a failure could be confirmed");
    Pursuit::Unsettled(Interruption(how_far).into())
}
