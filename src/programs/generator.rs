//! A program that prints one input for each seed.

use anyhow::{Result, bail, ensure};

use super::part::{Once, Part, TOOL_LIMITS};
use super::validator::with_plain_line_ends;
use crate::engine::subject::Ending;
use crate::runner::Invocation;

/// A generator with two possible outputs passes for one that uses its seed, bar one chance in 2³⁹.
const SEEDS_TO_DIFFER: i32 = 40;

pub(super) struct Generator {
    pub part: Part,
    follows_seed: Once<()>,
}

impl Generator {
    pub(super) fn new(part: Part) -> Self {
        Self { part, follows_seed: Once::new() }
    }

    /// Builds it and checks, once, that its output depends on the seed and on nothing else.
    pub(super) fn prepare(&self) -> Result<()> {
        self.follows_seed.get(|| self.try_seeds()).copied()
    }

    fn try_seeds(&self) -> Result<()> {
        let (title, advice) = (self.part.title(), "seed it with its first argument");
        let first = self.print(1)?;
        for seed in 2..=SEEDS_TO_DIFFER {
            let other = self.print(seed)?;
            if other != first {
                ensure!(
                    self.print(1)? == first && self.print(seed)? == other,
                    "{title} prints different inputs for the same seed: {advice}"
                );
                return Ok(());
            }
        }
        bail!(
            "{title} ignores its seed: {SEEDS_TO_DIFFER} seeds gave the same input; {advice}, or \
             name it singlegen* if it is meant to print one input"
        )
    }

    pub(super) fn print(&self, seed: i32) -> Result<String> {
        print_input(&self.part, &[&seed.to_string()], &format!("with seed {seed}"))
    }
}

pub(super) fn print_input(part: &Part, args: &[&str], occasion: &str) -> Result<String> {
    let run = part.run(&Invocation { args, ..Invocation::reading("", TOOL_LIMITS, false) })?;
    match run.ending {
        Ending::Finished => Ok(with_plain_line_ends(&run.stdout).into_owned()),
        Ending::OutputLimit => {
            bail!("{} prints more than {} MiB {occasion}", part.title(), TOOL_LIMITS.output >> 20)
        }
        _ => Err(part.blame(&run, occasion)),
    }
}
