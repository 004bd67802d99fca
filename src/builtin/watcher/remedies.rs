//! Tries tweaks of a program on its lessons, for those that make it less wrong.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::lesson::Lesson;
use super::settings;
use crate::engine::notes::lock;
use crate::engine::subject::Limits;
use crate::engine::workers::Workers;
use crate::runner::{Invocation, Program};

/// A tweak is given up after it has failed so many games.
const FAILURES: usize = 3;
/// The count is the usual bound, so that one program gets one report. The CPU time, of
/// each worker, is for slow starts.
const MOST_TWEAKS: usize = 320;
const TIME: Duration = Duration::from_secs(2);
/// A tweaked run may pass this many times as many sites as the program does, and some more.
const SLACK: (usize, usize) = (4, 1000);
const TIMEOUT: Duration = Duration::from_millis(250);
/// The tweaks that mend every lesson and then get a search, which costs a build each.
const SEARCHES: usize = 3;

/// Searches for a counterexample to an edited source. Gives the number of cases if it passes.
pub(super) type EditSearch<'a> = &'a dyn Fn(String) -> Option<u64>;

/// How a tweak that mends the counterexample does on the lessons.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Remedy {
    pub tweak: usize,
    /// The games that the program fails, and how many of them the tweak was seen to mend.
    failed: usize,
    mended: usize,
    /// Of the games that the program passes.
    kept: usize,
    spoiled: usize,
    /// The cases of the search that it has passed. Without one, it is only evidence against its line.
    pub searched: Option<u64>,
}

impl Remedy {
    fn is_whole(&self) -> bool {
        self.mended == self.failed && self.mended > 0 && self.spoiled == 0
    }

    /// From 0 to 1.
    pub fn merit(&self) -> f64 {
        let harmless = (self.kept + 1) as f64 / (self.kept + self.spoiled + 1) as f64;
        harmless * self.mended as f64 / self.failed as f64
    }
}

/// Takes the `tweaks` in their order, up to the first that passes a `search`.
pub(super) fn find(
    (copy, limits): (&Program, Limits),
    tweaks: &[usize],
    lessons: &[Lesson<'_>],
    workers: &Workers,
    search: &dyn Fn(usize) -> Option<u64>,
) -> Result<Vec<Remedy>> {
    let time_left = Mutex::new(TIME * workers.count() as u32);
    let passes = |tweak: usize, Lesson { game, recording, .. }: &Lesson<'_>| {
        let settings = settings::for_tweak(tweak, SLACK.0 * recording.path.len() + SLACK.1);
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
    let failed = lessons.iter().filter(|it| !it.game.is_passed()).count();
    let try_out = |&tweak: &usize| {
        let (mut remedy, mut failures) = (Remedy { tweak, failed, ..Remedy::default() }, 0);
        for lesson in lessons {
            let has_passed = passes(tweak, lesson);
            match (lesson.game.is_passed(), has_passed) {
                (false, true) => remedy.mended += 1,
                (true, true) => remedy.kept += 1,
                (true, false) => remedy.spoiled += 1,
                (false, false) => {}
            }
            failures += usize::from(!has_passed);
            if remedy.mended == 0 || failures == FAILURES {
                break;
            }
        }
        Ok(remedy)
    };
    let tweaks = &tweaks[..tweaks.len().min(MOST_TWEAKS)];
    let is_last = |it: &Remedy| it.is_whole() || lock(&time_left).is_zero();
    let mut remedies: Vec<Remedy> = Vec::new();
    for _ in 0..SEARCHES {
        let mut tried = workers.map_until(&tweaks[remedies.len()..], None, try_out, is_last)?;
        let is_refuted = tried.last_mut().filter(|it| it.is_whole()).is_some_and(|whole| {
            whole.searched = search(whole.tweak);
            whole.searched.is_none()
        });
        remedies.extend(tried);
        if !is_refuted {
            break;
        }
    }
    remedies.retain(|it| it.mended > 0);
    Ok(remedies)
}
