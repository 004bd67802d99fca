//! One guess at a document's structure: a number of items, and everything that changes with it.

use anyhow::Result;

use super::document::{Document, Unit};
use super::graph::Edges;
use super::indices::{Indices, Numbering};
use super::shrinker::{Breadth, TextShrinker};
use super::strip::Strip;

/// The near misses of inputs up to this many bytes are worth a second try.
const SMALL_TEXT: usize = 400;

/// Removing an item takes it out of every strip, lowers the count and mends what named it.
#[derive(Clone)]
pub(super) struct Dimension<'a> {
    pub document: &'a Document,
    /// The token that says how many items there are, if one does.
    pub count: Option<usize>,
    pub len: usize,
    pub strips: Vec<&'a Strip>,
    pub indices: Indices<'a>,
    pub edges: Option<Edges>,
    /// Row `i` of a square grid goes with column `i + turn`.
    pub turn: usize,
}

impl<'a> Dimension<'a> {
    pub(super) fn new(
        document: &'a Document,
        count: Option<usize>,
        len: usize,
        strips: Vec<&'a Strip>,
    ) -> Self {
        Self { document, count, len, strips, indices: Indices::Absent, edges: None, turn: 0 }
    }

    /// Whether the validator accepts any of a few removals, which makes this guess worth following.
    pub(super) fn is_confirmed(&self, shrinker: &mut TextShrinker, breadth: Breadth) -> bool {
        let len = self.len;
        // Pairs, triples and halves are for counts that must be even, or a power of two.
        let likely = [len - 1..len, 0..1, len / 2..len];
        let rare = [len / 2..len / 2 + 1, len.saturating_sub(2)..len, len.saturating_sub(3)..len];
        let probes = likely.into_iter().chain(rare.into_iter().take(breadth.pick(0, 3)));
        // Brackets go only in pairs, which may be anywhere. Such an input is one string and little
        // else.
        let is_string = self.document.token_count() <= 6
            && self.strips.iter().any(|strip| strip.unit == Unit::Byte);
        let pairs =
            (2..len).map(|end| end - 2..end).take(if is_string { breadth.pick(0, 24) } else { 0 });
        probes.chain(pairs).any(|gone| {
            let gone: Vec<_> = (0..len).map(|item| gone.contains(&item)).collect();
            !shrinker.is_out_of_time() && shrinker.is_valid(&self.without(&gone))
        })
    }

    /// Removes as many items as the failure allows. Returns whether any went.
    pub(super) fn shorten(&self, shrinker: &mut TextShrinker, breadth: Breadth) -> Result<bool> {
        if shrinker.mark_most(self.len, breadth, &|gone| self.without(gone))? {
            return Ok(true);
        }
        if self.document.text.len() <= SMALL_TEXT && breadth == Breadth::Thorough {
            let only = |one| (0..self.len).map(|item| item == one).collect::<Vec<_>>();
            shrinker.near_misses.extend((0..self.len.min(8)).map(|one| self.without(&only(one))));
        }
        // Some formats give an empty list an empty line, and some give it none.
        let emptied = self.without(&vec![true; self.len]);
        let closed_up = emptied.split_inclusive('\n').filter(|&line| line != "\n");
        Ok(shrinker.attempt([closed_up.collect()])?.is_some())
    }

    /// The text without the items that are marked as `gone`.
    fn without(&self, gone: &[bool]) -> String {
        let mut draft = self.document.draft();
        let mut turned = gone.to_vec();
        turned.rotate_right(self.turn);
        let mut numbering = Numbering::new(gone);
        for strip in &self.strips {
            let gone = if strip.unit == Unit::Line { gone } else { &turned };
            match self.permutation_in(strip) {
                Some(items) => {
                    strip.remove(
                        &items.iter().map(|&item| gone[item]).collect::<Vec<_>>(),
                        &mut draft,
                    );
                    numbering.relabel_permutation(self.document, strip, &items, &mut draft);
                }
                None => strip.remove(gone, &mut draft),
            }
        }
        if let Some(edges) = &self.edges {
            edges.mend(self.document, &mut numbering, &mut draft);
        }
        self.mend_indices(numbering, &mut draft);
        if let Some(count) = self.count {
            draft.set(count, gone.iter().filter(|&&gone| !gone).count());
        }
        draft.render()
    }

    /// The items that a strip names, counted from 0, if it names each once and may be renumbered.
    fn permutation_in(&self, strip: &Strip) -> Option<Vec<usize>> {
        let names_items = self.edges.is_some() || self.indices.reach_into_strips();
        if !names_items || strip.len() != self.len {
            return None;
        }
        let values = strip.leading_values(self.document)?;
        let base = values.iter().copied().min().filter(|base| (0..=1).contains(base))?;
        let mut is_seen = vec![false; self.len];
        let items = values.iter().map(|value| {
            let item = (value - base) as usize;
            (!std::mem::replace(is_seen.get_mut(item)?, true)).then_some(item)
        });
        items.collect()
    }
}
