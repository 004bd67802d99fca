//! What a caller asks of a run, and how it is told of its progress.

use std::path::Path;

use anyhow::Result;

use super::{Report, Tests};
use crate::engine::case::Case;
use crate::engine::harness::Progress;
use crate::engine::notes::Notes;
use crate::engine::shard::Shard;
use crate::engine::stress::Budget;
use crate::engine::workers::Workers;

/// Which cases a run tries.
#[derive(Clone, Debug)]
pub(crate) enum Mode {
    /// Saved, fixed and generated ones, until one fails.
    Stress(Shard),
    /// Every input in order of size, until one fails.
    Exhaust(Shard),
    /// Just this one.
    Minimize(Case),
    /// All the saved and shipped ones, with no shrinking.
    Replay,
}

#[derive(Clone)]
pub(crate) struct Request<'a> {
    pub mode: Mode,
    pub seed: u64,
    pub max_size: usize,
    pub budget: Budget,
    pub workers: &'a Workers,
    /// Where cases are read, and whether a counterexample is saved there.
    pub corpus: Option<&'a Path>,
    pub saves: bool,
    /// Judge only the end of the output.
    pub last_line: bool,
    /// How many tests the subject reads from an input, if that is not to be found out.
    pub tests: Option<Tests>,
    /// Whether anyone will read an explanation of the verdict.
    pub explains: bool,
    /// Whether that is to hold the subject's own prints.
    pub shows_prints: bool,
}

/// Is told of a run's progress while it goes on.
pub(crate) trait Observer: Sync {
    fn progress(&self, _: Progress) {}

    /// The same warning may come more than once.
    fn warn(&self, _: &str) {}

    /// The verdict is in, and a counterexample is saved. The diagnosis comes next.
    fn decided(&self, _: &Report) -> Result<()> {
        Ok(())
    }
}

impl Observer for Notes<String> {
    fn warn(&self, warning: &str) {
        self.add(warning.to_owned());
    }
}
