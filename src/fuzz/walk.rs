//! A random walk among the cases that are quick to run.
//!
//! Most bugs show in a game of a few steps, and a size says little about the length of a game: two
//! sharks on a board of 2 by 2 may swim for a thousand seconds.

use std::time::Duration;

use crate::engine::case::Case;

/// How the time to beat grows with each run that does not beat it.
const CREEP: f64 = 1.02;

/// Where it stands, and the time to beat.
#[derive(Default)]
pub(super) struct Walk(Option<(Case, Duration)>);

impl Walk {
    pub(super) fn position(&self) -> Option<&Case> {
        self.0.as_ref().map(|(case, _)| case)
    }

    /// Moves to a case that ran more quickly. That gets ever easier, so it never stays for long.
    pub(super) fn offer(&mut self, case: &Case, time: Duration) {
        match &mut self.0 {
            Some((_, to_beat)) if time > *to_beat => *to_beat = to_beat.mul_f64(CREEP),
            position => *position = Some((case.clone(), time)),
        }
    }
}
