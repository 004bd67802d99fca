//! Numbers that name items, and what becomes of them when items go.

use std::ops::Range;

use super::document::{Document, Draft, Unit};
use super::guess::StructureGuess;
use super::sequence::ItemSequence;

/// Which tokens after a count are taken to name its items. `counts` are those that never do.
#[derive(Clone, Copy)]
pub(super) enum Indices<'a> {
    Absent,
    /// Any that would be out of range become the last index.
    Clamped {
        counts: &'a [usize],
    },
    /// Those in some columns follow their items, as in queries.
    Following {
        counts: &'a [usize],
        columns: fn(usize) -> bool,
    },
    /// So do the items themselves, as in a permutation or a list of parents.
    Everywhere {
        counts: &'a [usize],
    },
}

impl<'a> Indices<'a> {
    /// Likeliest first.
    pub(super) fn guesses(counts: &'a [usize]) -> [Self; 8] {
        let following = |columns| Self::Following { counts, columns };
        [
            Self::Absent,
            following(|_| true),
            Self::Everywhere { counts },
            // The first column is the kind of a query.
            following(|column| column > 0),
            Self::Clamped { counts },
            // What looked like another count may be a bound that happens to be as large.
            Self::Clamped { counts: &[] },
            // Rows and columns of a grid take turns.
            following(|column| column % 2 == 0),
            following(|column| column % 2 == 1),
        ]
    }

    pub(super) fn include_sequences(self) -> bool {
        matches!(self, Self::Everywhere { .. })
    }
}

/// The new index of every item, counted from 0.
pub(super) struct Numbering<'a> {
    pub gone: &'a [bool],
    /// An index of an item that goes is redirected to one that stays: by default, the item before
    /// it.
    pub new: Vec<usize>,
    /// The first index, once it is known.
    pub base: Option<i64>,
    /// Tokens that are repaired already.
    pub repaired: Vec<Range<usize>>,
}

impl<'a> Numbering<'a> {
    pub(super) fn new(gone: &'a [bool]) -> Self {
        let new = gone.iter().scan(0_usize, |kept, &gone| {
            *kept += usize::from(!gone);
            Some(kept.saturating_sub(1))
        });
        Self { gone, new: new.collect(), base: None, repaired: Vec::new() }
    }

    pub(super) fn relabel_permutation(
        &mut self,
        document: &Document,
        sequence: &ItemSequence,
        items: &[usize],
        draft: &mut Draft,
    ) {
        for (index, &item) in items.iter().enumerate() {
            let token = sequence.tokens(document, sequence.item(index)).start;
            let base = document.value(token).unwrap_or_default() - item as i64;
            draft.set(token, self.new[item] as i64 + base);
            self.base = Some(base);
        }
        self.repaired.push(sequence.tokens(document, sequence.extent()));
    }

    /// Redirects each item that goes to its nearest ancestor that stays.
    fn follow_parents(&mut self, parents: &[i64], base: i64) {
        let len = self.gone.len();
        let parent = |item: usize| {
            let value = parents.get((item + parents.len()).checked_sub(len)?)?;
            usize::try_from(value - base).ok().filter(|&parent| parent < len)
        };
        let mut is_settled: Vec<_> = self.gone.iter().map(|gone| !gone).collect();
        for first in 0..len {
            let (mut path, mut item) = (Vec::new(), first);
            while !std::mem::replace(&mut is_settled[item], true) {
                path.push(item);
                item = parent(item).unwrap_or(item);
            }
            path.into_iter().for_each(|descendant| self.new[descendant] = self.new[item]);
        }
    }
}

impl StructureGuess<'_> {
    pub(super) fn repair_indices(&self, mut numbering: Numbering, draft: &mut Draft) {
        let (document, len) = (self.document, self.len as i64);
        let mentions = self.mentions(&numbering, draft);
        let mentions_index = |index| mentions.iter().any(|&(_, value)| value == index);
        let base = numbering.base.unwrap_or(i64::from(mentions_index(len) || !mentions_index(0)));
        if self.indices.include_sequences() && self.edges.is_none() {
            let parents =
                self.sequences.iter().filter_map(|sequence| sequence.leading_values(document));
            let mut parents = parents.filter(|list| list.iter().all(|v| (-1..=len).contains(v)));
            parents.next().inspect(|parents| numbering.follow_parents(parents, base));
        }
        let kept = numbering.gone.iter().filter(|&&gone| !gone).count() as i64;
        for (token, value) in mentions {
            let new = match (self.indices, numbering.new.get((value - base) as usize)) {
                (Indices::Clamped { .. }, _) => value.min(kept - 1 + base),
                (_, Some(&new)) => new as i64 + base,
                (_, None) => value,
            };
            if new != value {
                draft.set(token, new);
            }
        }
    }

    /// The tokens that are taken to be indices and are not repaired yet, with their values.
    fn mentions(&self, numbering: &Numbering, draft: &Draft) -> Vec<(usize, i64)> {
        let document = self.document;
        let (counts, columns): (_, fn(usize) -> bool) = match self.indices {
            Indices::Absent => return Vec::new(),
            Indices::Following { counts, columns } => (counts, columns),
            Indices::Clamped { counts } | Indices::Everywhere { counts } => (counts, |_| true),
        };
        let mut is_exempt = vec![false; document.token_count()];
        if let Indices::Following { .. } = self.indices {
            for sequence in &self.sequences {
                is_exempt[sequence.tokens(document, sequence.extent())].fill(true);
            }
        }
        numbering.repaired.iter().for_each(|tokens| is_exempt[tokens.clone()].fill(true));
        counts.iter().chain(&self.count).for_each(|&count| is_exempt[count] = true);

        let first_line = self.count.map_or(0, |count| document.line_of(count));
        (first_line..document.line_count())
            .filter(|&line| !draft.is_dropped(Unit::Line, line))
            .flat_map(|line| document.line(line).enumerate())
            .filter(|&(column, token)| columns(column) && !is_exempt[token])
            .filter_map(|(_, token)| Some((token, document.value(token)?)))
            .filter(|(_, value)| (0..=self.len as i64).contains(value))
            .collect()
    }
}
