//! One guess at a document's structure: a number of items, and everything that changes with it.

use anyhow::Result;

use super::document::{Document, Unit};
use super::graph::Edges;
use super::indices::{Indices, Numbering};
use super::sequence::ItemSequence;
use super::shrinker::{PassEffort, TextShrinker};

/// The near misses of inputs up to this many bytes are worth a second try.
const SMALL_TEXT: usize = 400;

/// Removing an item takes it out of every sequence, lowers the count and repairs what named it.
#[derive(Clone)]
pub(super) struct StructureGuess<'a> {
    pub document: &'a Document,
    /// The token that says how many items there are, if one does.
    pub count: Option<usize>,
    pub len: usize,
    pub sequences: Vec<&'a ItemSequence>,
    pub indices: Indices<'a>,
    pub edges: Option<Edges>,
    /// Row `i` of a square grid goes with column `i + rotation`.
    pub rotation: usize,
}

impl<'a> StructureGuess<'a> {
    pub(super) fn new(
        document: &'a Document,
        count: Option<usize>,
        len: usize,
        sequences: Vec<&'a ItemSequence>,
    ) -> Self {
        Self { document, count, len, sequences, indices: Indices::Absent, edges: None, rotation: 0 }
    }

    /// Whether the validator accepts any of a few removals, which makes this guess worth following.
    pub(super) fn is_confirmed(&self, shrinker: &mut TextShrinker, effort: PassEffort) -> bool {
        let len = self.len;
        // Pairs, triples and halves are for counts that must be even, or a power of two.
        let likely = [len - 1..len, 0..1, len / 2..len];
        let rare = [len / 2..len / 2 + 1, len.saturating_sub(2)..len, len.saturating_sub(3)..len];
        let probes = likely.into_iter().chain(rare.into_iter().take(effort.pick(0, 3)));
        // Brackets go only in pairs, which may be anywhere. Such an input is one string and little
        // else.
        let is_string = self.document.token_count() <= 6
            && self.sequences.iter().any(|sequence| sequence.unit == Unit::Byte);
        let pairs =
            (2..len).map(|end| end - 2..end).take(if is_string { effort.pick(0, 24) } else { 0 });
        probes.chain(pairs).any(|gone| {
            let gone: Vec<_> = (0..len).map(|item| gone.contains(&item)).collect();
            !shrinker.is_out_of_time() && shrinker.is_valid(&self.without(&gone))
        })
    }

    /// Removes as many items as the failure allows. Returns whether any went.
    pub(super) fn shorten(&self, shrinker: &mut TextShrinker, effort: PassEffort) -> Result<bool> {
        if shrinker.mark_most(self.len, effort, &|gone| self.without(gone))? {
            return Ok(true);
        }
        if self.document.text.len() <= SMALL_TEXT && effort == PassEffort::Thorough {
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
        let mut rotated = gone.to_vec();
        rotated.rotate_right(self.rotation);
        let mut numbering = Numbering::new(gone);
        for sequence in &self.sequences {
            let gone = if sequence.unit == Unit::Line { gone } else { &rotated };
            match self.permutation_in(sequence) {
                Some(items) => {
                    sequence.remove(
                        &items.iter().map(|&item| gone[item]).collect::<Vec<_>>(),
                        &mut draft,
                    );
                    numbering.relabel_permutation(self.document, sequence, &items, &mut draft);
                }
                None => sequence.remove(gone, &mut draft),
            }
        }
        if let Some(edges) = &self.edges {
            edges.repair(self.document, &mut numbering, &mut draft);
        }
        self.repair_indices(numbering, &mut draft);
        if let Some(count) = self.count {
            draft.set(count, gone.iter().filter(|&&gone| !gone).count());
        }
        draft.render()
    }

    /// The items that a sequence names, counted from 0, if it names each once and may be
    /// renumbered.
    fn permutation_in(&self, sequence: &ItemSequence) -> Option<Vec<usize>> {
        let names_items = self.edges.is_some() || self.indices.include_sequences();
        if !names_items || sequence.len() != self.len {
            return None;
        }
        let values = sequence.leading_values(self.document)?;
        let base = values.iter().copied().min().filter(|base| (0..=1).contains(base))?;
        let mut is_seen = vec![false; self.len];
        let items = values.iter().map(|value| {
            let item = (value - base) as usize;
            (!std::mem::replace(is_seen.get_mut(item)?, true)).then_some(item)
        });
        items.collect()
    }
}
