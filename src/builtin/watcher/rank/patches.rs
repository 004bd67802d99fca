//! Runs mutants of the program on the training set, to find edits that fix failing games.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use crate::builtin::watcher::record::{GameTrace, settings};
use crate::engine::notes::lock;
use crate::engine::subject::Limits;
use crate::engine::workers::Workers;
use crate::runner::{Invocation, Program};

/// A mutant is dropped once it has failed this many games.
const FAILURES: usize = 3;
/// The count is the bound that usually applies, so that one program always gets the same report.
/// The CPU time, for each worker, is for programs that are slow to start.
const MOST_MUTANTS: usize = 320;
const CPU_TIME: Duration = Duration::from_secs(2);
/// A mutant may pass this many times as many sites as the program does, plus this many.
const SLACK: (usize, usize) = (4, 1000);
const TIMEOUT: Duration = Duration::from_millis(250);
/// At most this many mutants that fix every training game get a full search, which costs a build.
const SEARCHES: usize = 3;

/// Searches for a counterexample to an edited source. Gives the number of cases if it passes.
pub(crate) type EditSearch<'a> = &'a dyn Fn(String) -> Option<u64>;

/// How a mutant that fixes the counterexample does on the training set.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CandidatePatch {
    pub mutant: usize,
    /// The games that the program fails, and how many of them the mutant was seen to fix.
    failed: usize,
    fixed: usize,
    /// Of the games that the program passes, those that the mutant passes too and those that it
    /// fails.
    kept: usize,
    broken: usize,
    /// The number of cases in the full search, if it has passed one. If not, it is never shown, and
    /// only raises the rank of its line.
    pub searched: Option<u64>,
}

impl CandidatePatch {
    fn fixes_all(&self) -> bool {
        self.fixed == self.failed && self.fixed > 0 && self.broken == 0
    }

    /// From 0 to 1.
    pub fn score(&self) -> f64 {
        let harmless = (self.kept + 1) as f64 / (self.kept + self.broken + 1) as f64;
        harmless * self.fixed as f64 / self.failed as f64
    }
}

/// Tries the `mutants` in order, up to the first that passes a `search`.
pub(crate) fn find(
    (copy, limits): (&Program, Limits),
    mutants: &[usize],
    traces: &[GameTrace<'_>],
    workers: &Workers,
    search: &dyn Fn(usize) -> Option<u64>,
) -> Result<Vec<CandidatePatch>> {
    let time_left = Mutex::new(CPU_TIME * workers.count() as u32);
    let passes = |mutant: usize, GameTrace { game, recording, .. }: &GameTrace<'_>| {
        let settings = settings::for_mutant(mutant, SLACK.0 * recording.path.len() + SLACK.1);
        let call = Invocation {
            files: &[(settings::FILE, settings.as_bytes())],
            ..Invocation::reading(&game.case.text, Limits { time: TIMEOUT, ..limits }, false)
        };
        copy.run(&call).is_ok_and(|run| {
            let mut left = lock(&time_left);
            *left = left.saturating_sub(run.time);
            game.is_answered_by(&run)
        })
    };
    let failed = traces.iter().filter(|it| !it.game.is_passed()).count();
    let evaluate = |&mutant: &usize| {
        let (mut patch, mut failures) =
            (CandidatePatch { mutant, failed, ..CandidatePatch::default() }, 0);
        for trace in traces {
            let has_passed = passes(mutant, trace);
            match (trace.game.is_passed(), has_passed) {
                (false, true) => patch.fixed += 1,
                (true, true) => patch.kept += 1,
                (true, false) => patch.broken += 1,
                (false, false) => {}
            }
            failures += usize::from(!has_passed);
            if patch.fixed == 0 || failures == FAILURES {
                break;
            }
        }
        Ok(patch)
    };
    let mutants = &mutants[..mutants.len().min(MOST_MUTANTS)];
    let is_last = |it: &CandidatePatch| it.fixes_all() || lock(&time_left).is_zero();
    let mut patches: Vec<CandidatePatch> = Vec::new();
    for _ in 0..SEARCHES {
        let mut tried = workers.map_until(&mutants[patches.len()..], None, evaluate, is_last)?;
        let is_refuted = tried.last_mut().filter(|it| it.fixes_all()).is_some_and(|best| {
            best.searched = search(best.mutant);
            best.searched.is_none()
        });
        patches.extend(tried);
        if !is_refuted {
            break;
        }
    }
    patches.retain(|it| it.fixed > 0);
    Ok(patches)
}
