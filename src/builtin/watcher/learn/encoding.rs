//! How a program's numbers relate to the game's: it may count from 0, and has its own "empty".

use std::borrow::Cow;

use banrye_reference::state::{Layer, Slot};

use super::layout::{CellSum, CellValue, Indexing, VariableLayout};

/// A table can rename this many kinds of piece.
const KINDS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Encoding {
    /// `by` is added for each piece. A number below all pieces is "empty", and one above them is if
    /// it `has_ceiling`.
    Shift { by: i64, has_ceiling: bool },
    /// The program's number and the game's, for each kind of piece. Any other number is "empty".
    Table([Option<(i32, i32)>; KINDS]),
}

impl Encoding {
    pub const SAME: Self = Self::Shift { by: 0, has_ceiling: false };

    /// The encodings that need no table, simplest first.
    pub fn plain(layout: VariableLayout) -> impl Iterator<Item = Self> {
        let is_count = matches!(layout.cell_value, CellValue::Length | CellValue::Presence);
        let shifts: &[i64] = if is_count { &[0] } else { &[0, 1, -1] };
        let is_board = matches!(layout.indexing, Indexing::Indices { .. });
        let ceilings = [false].into_iter().chain((is_board && !is_count).then_some(true));
        ceilings.flat_map(move |has_ceiling| {
            shifts.iter().map(move |&by| Self::Shift { by, has_ceiling })
        })
    }

    /// The one-to-one table under which each example reads as its layer, if there is one.
    pub fn table<'a>(
        examples: impl Iterator<Item = Option<(Cow<'a, [CellSum]>, &'a Layer)>>,
    ) -> Option<Self> {
        let mut pairs: Vec<(CellSum, Slot)> = Vec::new();
        for example in examples {
            let (sums, layer) = example?;
            for pair in
                sums.iter().copied().zip(layer.slots.iter().copied()).filter(|it| it.1 != Slot::Any)
            {
                let clashes = |known: &(CellSum, Slot)| {
                    known.0 == pair.0 || (known.1 == pair.1 && pair.1 != Slot::Empty)
                };
                match pairs.iter().find(|known| clashes(known)) {
                    Some(known) if *known == pair => {}
                    None if pairs.len() < KINDS => pairs.push(pair),
                    _ => return None,
                }
            }
        }
        let mut pieces = pairs.into_iter().filter_map(|((own, _), slot)| match slot {
            Slot::Number(number) => own.try_into().ok().zip(number.try_into().ok()),
            _ => None,
        });
        let table: [_; KINDS] = std::array::from_fn(|_| pieces.next());
        table[2].map(|_| Self::Table(table))
    }

    /// Decodes a cell where the game has `right`, and numbers its pieces from `low` to `high`.
    pub fn decode(&self, (total, pieces): CellSum, right: Slot, (low, high): (i64, i64)) -> Slot {
        match self {
            _ if right == Slot::Any => Slot::Any,
            _ if pieces == 0 => Slot::Empty,
            Self::Table(table) => {
                let known = table.iter().flatten().find(|it| i64::from(it.0) == total);
                known.map_or(Slot::Empty, |it| Slot::Number(it.1.into()))
            }
            Self::Shift { by, has_ceiling } => match total.wrapping_add(by * pieces) {
                number if number >= low && (!has_ceiling || number <= high) => Slot::Number(number),
                _ => Slot::Empty,
            },
        }
    }

    pub fn agrees(&self, sums: &[CellSum], right: &Layer, pieces: (i64, i64)) -> bool {
        sums.len() == right.slots.len()
            && sums
                .iter()
                .zip(&right.slots)
                .all(|(&sum, &slot)| self.decode(sum, slot, pieces) == slot)
    }
}
