//! A sequence of similar items somewhere in a document: lines, blocks of lines, tokens or
//! characters.

use std::ops::Range;

use super::document::{Document, Draft, Unit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ItemSequence {
    pub unit: Unit,
    cuts: Boundaries,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Boundaries {
    Even {
        start: usize,
        stride: usize,
        len: usize,
    },
    /// Where each item starts, and where the last one ends.
    At(Vec<usize>),
    /// The same, for items that grow longer: whichever goes, the last one has to.
    Growing(Vec<usize>),
}

impl ItemSequence {
    /// `len` items of `stride` units each.
    pub(super) fn even(unit: Unit, start: usize, stride: usize, len: usize) -> Self {
        Self { unit, cuts: Boundaries::Even { start, stride, len } }
    }

    pub(super) fn blocks(cuts: Vec<usize>) -> Self {
        Self { unit: Unit::Line, cuts: Boundaries::At(cuts) }
    }

    /// `len` items, of which the first `k` take up `length(k)` units.
    pub(super) fn growing(
        unit: Unit,
        start: usize,
        len: usize,
        length: fn(usize) -> usize,
    ) -> Self {
        Self { unit, cuts: Boundaries::Growing((0..=len).map(|k| start + length(k)).collect()) }
    }

    pub(super) fn characters(document: &Document, token: usize) -> Self {
        let (span, word) = (document.span(token), document.word(token));
        if word.is_ascii() {
            return Self::even(Unit::Byte, span.start, 1, span.len());
        }
        let cuts = word.char_indices().map(|(at, _)| span.start + at).chain([span.end]);
        Self { unit: Unit::Byte, cuts: Boundaries::At(cuts.collect()) }
    }

    pub(super) fn len(&self) -> usize {
        match &self.cuts {
            Boundaries::Even { len, .. } => *len,
            Boundaries::At(cuts) | Boundaries::Growing(cuts) => cuts.len() - 1,
        }
    }

    fn cut(&self, index: usize) -> usize {
        match &self.cuts {
            Boundaries::Even { start, stride, .. } => start + index * stride,
            Boundaries::At(cuts) | Boundaries::Growing(cuts) => cuts[index],
        }
    }

    pub(super) fn item(&self, index: usize) -> Range<usize> {
        self.cut(index)..self.cut(index + 1)
    }

    pub(super) fn extent(&self) -> Range<usize> {
        self.cut(0)..self.cut(self.len())
    }

    /// The tokens in `positions` of this sequence's unit; characters make up no whole token.
    pub(super) fn tokens(&self, document: &Document, positions: Range<usize>) -> Range<usize> {
        match self.unit {
            Unit::Line => document.tokens_in(positions),
            Unit::Token => positions,
            Unit::Byte => 0..0,
        }
    }

    /// The integer that each item starts with, if all do.
    pub(super) fn leading_values(&self, document: &Document) -> Option<Vec<i64>> {
        let first = |index| self.tokens(document, self.item(index)).next();
        (0..self.len()).map(|index| document.value(first(index)?)).collect()
    }

    /// Drops the items that are marked as `gone`.
    ///
    /// A sequence that is shorter than the marks lacks their first items, as a list of parents
    /// lacks the root's. It still loses one item for each mark, where it can.
    pub(super) fn remove(&self, gone: &[bool], draft: &mut Draft) {
        if let Boundaries::Growing(cuts) = &self.cuts {
            let kept = gone.iter().filter(|&&gone| !gone).count();
            return draft.drop(self.unit, cuts[kept]..self.extent().end);
        }
        let (missing, own) = gone.split_at(gone.len().saturating_sub(self.len()));
        let mut left_to_drop = missing.iter().filter(|&&gone| gone).count();
        for (index, &is_gone) in own.iter().enumerate() {
            if is_gone || left_to_drop > 0 {
                left_to_drop -= usize::from(!is_gone);
                draft.drop(self.unit, self.item(index));
            }
        }
    }
}
