//! How large a case a brute force can answer, learnt from the cases that were too much for it, and
//! how long a search can afford to wait for one.

use std::sync::Mutex;
use std::time::Duration;

use crate::engine::case::Case;
use crate::engine::notes::lock;
use crate::engine::oracle::Wait;
use crate::engine::slow_cases::{Extent, SlowCases};
use crate::engine::subject::{Run, Termination};

/// Slow answers may take this long in all, plus one of so many parts of the time that has passed.
const CREDIT: (Duration, u32) = (Duration::from_secs(1), 3);
/// How runtimes say that the stack is full, which for a brute force is a lack of memory.
const FULL_STACK: [&str; 4] =
    ["RecursionError", "StackOverflowError", "call stack size exceeded", "stack overflow"];

#[derive(Debug)]
pub(super) struct BruteForceLimit {
    /// The [brief](Wait::Brief) wait, for a reference that starts at once.
    brief: Duration,
    history: Mutex<History>,
}

#[derive(Debug)]
struct History {
    /// Cases that were too much for it. None that is at least as large as one of these is run.
    beyond: Vec<Extent>,
    slow: SlowCases,
}

impl History {
    fn is_beyond(&self, case: &Case) -> bool {
        self.beyond.iter().any(|it| it.is_covered_by(case))
    }
}

impl BruteForceLimit {
    pub(super) fn new(brief: Duration) -> Self {
        let history = History { beyond: Vec::new(), slow: SlowCases::new(CREDIT.0, CREDIT.1) };
        Self { brief, history: Mutex::new(history) }
    }

    /// How long to wait for the answer to `case`, of the `full` time; nothing if it is not asked.
    pub(super) fn wait_for(
        &self,
        case: &Case,
        wait: Option<Wait>,
        full: Duration,
    ) -> Option<Duration> {
        let mut history = lock(&self.history);
        let (credit, usual) = (history.slow.credit_for(case), history.slow.usual());
        let is_untried = history.slow.quickest.is_none() && history.beyond.is_empty();
        let time = match wait {
            _ if history.is_beyond(case) => return None,
            None => full,
            Some(_) if is_untried && Extent::is_tiny(case) => full,
            Some(Wait::IfAffordable) if !Extent::is_tiny(case) && !is_untried => {
                credit?.clamp(usual, self.brief.max(usual)) + usual
            }
            Some(_) => self.brief + usual,
        };
        Some(time.min(full))
    }

    /// Whether no case as small as this one has been slow, or too much.
    pub(super) fn is_quick(&self, case: &Case) -> bool {
        let history = lock(&self.history);
        history.slow.is_quick(case) && !history.is_beyond(case)
    }

    /// Long enough to read a large input and check it.
    pub(super) fn time_to_validate(&self) -> Duration {
        self.brief / 8 + lock(&self.history).slow.usual()
    }

    /// Records a run that was `given` so long. Returns whether it failed only because the case is
    /// too large or the time too short, which is no fault of a brute force.
    pub(super) fn record(&self, case: &Case, run: &Run, given: Duration) -> bool {
        let mut history = lock(&self.history);
        history.slow.record(case, run.time, run.termination == Termination::Finished);
        let is_too_much = match &run.termination {
            Termination::TimeLimit { .. } if given < self.brief => return true,
            Termination::TimeLimit { .. } | Termination::MemoryLimit => true,
            Termination::Crashed { cause, .. } => {
                let said = cause.english() + &run.stderr;
                FULL_STACK.iter().any(|words| said.contains(words))
            }
            _ => false,
        };
        let is_beyond = is_too_much && !Extent::is_tiny(case);
        history.beyond.extend(is_beyond.then(|| Extent::of(case)));
        is_beyond
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn list(length: usize) -> Case {
        Case::of_tokens("100 ".repeat(length))
    }

    fn after(runs: &[(usize, u64)]) -> BruteForceLimit {
        let brute_force = BruteForceLimit::new(2 * SECOND);
        for &(length, millis) in runs {
            let run = Run { time: Duration::from_millis(millis), ..Run::default() };
            brute_force.record(&list(length), &run, 2 * SECOND);
        }
        brute_force
    }

    #[test]
    fn a_slow_start_makes_no_case_slow() {
        let brute_force = after(&[(3, 300); 100]);
        assert!(
            brute_force.wait_for(&list(3), Some(Wait::IfAffordable), 16 * SECOND) > Some(SECOND)
        );
    }

    #[test]
    fn slow_cases_that_have_had_their_share_leave_the_time_to_small_ones() {
        let brute_force = after(&[(3, 1), (500, 1900), (500, 1900)]);
        let wait = |length, wait| brute_force.wait_for(&list(length), wait, 16 * SECOND);
        assert_eq!(wait(600, Some(Wait::IfAffordable)), None);
        assert!(wait(10, Some(Wait::IfAffordable)).is_some_and(|it| it < SECOND));
        assert!(wait(600, Some(Wait::Brief)).is_some_and(|it| it > SECOND && it < 3 * SECOND));
        assert_eq!(wait(600, None), Some(16 * SECOND));
    }
}
