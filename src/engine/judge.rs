//! A problem, as the engine sees it: what is valid, what is right, what to try, what is simpler.

use std::fmt::Display;

use anyhow::{Result, bail};
use banrye_reference::Facts;

use super::case::Case;

/// One problem. Built-in problems, library users' problems and directories all stand behind this.
///
/// An error from any method blames the problem, never the subject, and ends the run.
pub(crate) trait Judge: Sync {
    /// The name in reports.
    fn name(&self) -> &str;

    /// The name of its folder in a corpus.
    fn corpus_key(&self) -> &str {
        self.name()
    }

    /// The largest input file that is read for it, in bytes.
    fn max_input(&self) -> usize {
        16 << 20
    }

    /// Checks a text against every constraint.
    fn admit(&self, text: &str) -> Result<Admission>;

    /// The right answer to a valid case.
    fn answer(&self, case: &Case) -> Result<Answer>;

    /// Whether `actual` is as good as `expected`.
    fn accepts(&self, _case: &Case, expected: &str, actual: &str) -> Result<bool> {
        Ok(same_tokens(expected, actual))
    }

    /// Makes doubly sure of a case and its answer, before they are held against a subject.
    fn vouch(&self, case: &Case, expected: &str) -> Result<()>;

    /// The cases that come with the problem and are part of every run.
    fn fixed_cases(&self) -> Result<Vec<Case>>;

    /// Block number `block` of the endless stream of generated cases, or nothing if it has no
    /// generator. It depends only on its arguments, and blocks are built on several threads.
    fn generate(&self, draw: &Draw, block: u64) -> Result<Vec<Case>>;

    /// The largest size at which a case is quick for any sensible solution.
    fn small_size(&self) -> usize;

    /// Offers simpler cases to `reducer` until it has no more ideas.
    fn reduce(&self, reducer: &mut dyn Reducer) -> Result<()>;
}

/// The verdict on an input.
#[derive(Debug)]
pub(crate) enum Admission {
    Valid(Case),
    /// With the broken constraint, and its line where that is known.
    Invalid(String),
}

impl Admission {
    /// The case, or an error that names `source` and the broken constraint.
    pub(crate) fn require(self, source: impl Display) -> Result<Case> {
        match self {
            Self::Valid(case) => Ok(case),
            Self::Invalid(why) => bail!("{source}: {why}"),
        }
    }
}

/// The right answer, and what happened on the way to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub text: String,
    pub facts: Facts,
}

/// Which stream of generated cases to draw from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    pub seed: u64,
    pub max_size: usize,
    /// Runs are dear, so it pays to generate more cases than are sent and pick among them.
    pub screened: bool,
}

impl Draw {
    /// A seed short enough to type again.
    pub(crate) fn random_seed() -> u64 {
        rand::random_range(0..1_000_000_000)
    }
}

/// The engine's half of shrinking: it holds the best failure so far and tries what it is offered.
pub(crate) trait Reducer {
    /// The simplest case known to fail.
    fn best(&self) -> &Case;

    /// Finds the first candidate that is valid, strictly simpler than the best and fails in the
    /// same way, makes it the best, and returns its position.
    ///
    /// Candidates are pulled a few at a time and tried in parallel: validator, then reference, then
    /// subject. Repeats cost nothing. One that the reference cannot answer is passed over.
    fn attempt(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Result<Option<usize>>;

    /// The run's stream, for a search among fresh cases.
    fn draw(&self) -> Draw;

    /// Whether time is up or Ctrl-C was pressed; `attempt` then finds nothing.
    fn is_spent(&self) -> bool;
}

/// Compares outputs as a judge does, ignoring the kind and amount of white space.
pub(crate) fn same_tokens(a: &str, b: &str) -> bool {
    a.split_ascii_whitespace().eq(b.split_ascii_whitespace())
}
