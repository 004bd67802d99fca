//! The trait that a problem's case type implements.

use std::ops::RangeInclusive;

use crate::{Choices, InputError, Reader, Writer};

/// Candidates for a simpler case, the largest change first.
pub type Moves<'a, P> = Box<dyn Iterator<Item = P> + 'a>;

/// One way to simplify a case.
pub type Pass<P> = fn(&P) -> Moves<'_, P>;

/// A problem, described by the type of its cases: their text, where they come from, and how they
/// get simpler.
///
/// [`read`](Self::read) is the authority on what is valid. Whatever a shrink pass or a mutation
/// proposes goes through it before any program sees it, so they may propose too much.
pub trait Problem: Clone + 'static {
    /// The name in reports, and of the problem's folder in a corpus.
    const NAME: &'static str;

    /// The smallest and the largest [`size`](Self::size).
    const SIZES: RangeInclusive<usize>;

    /// The shrink passes, those with the largest changes first.
    const SHRINK: &'static [Pass<Self>];

    /// Reads a case and checks every constraint.
    fn read(reader: &mut Reader<'_>) -> Result<Self, InputError>;

    /// Writes the text that a judge would give.
    fn write(&self, writer: &mut Writer);

    /// The board's side, or whatever matters most in calling a case small.
    fn size(&self) -> usize;

    /// Further measures of complexity, most important first. Cases that tie on these are ordered
    /// by how many numbers they have, and then by how large those are.
    fn weight(&self) -> Vec<u64> {
        Vec::new()
    }

    /// Builds a valid case of this size, or of the next smaller one that exists.
    ///
    /// Vary the style from case to case. Use no rejection loops: a fuzzer that has run out of
    /// bytes answers every choice with its lowest value.
    fn generate(choices: &mut dyn Choices, size: usize) -> Self;

    /// Makes a small change, which lets a hill climb go from case to case. It must not grow.
    fn mutate(&mut self, choices: &mut dyn Choices) {
        *self = Self::generate(choices, self.size());
    }
}
