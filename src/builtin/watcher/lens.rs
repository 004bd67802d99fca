//! The ways in which a variable may hold a layer of the game.
//!
//! A board may be `board[r][c]`, padded or not, or a list of pieces that know their places. A cell
//! may be a number, an object, or a list of pieces.

use banrye_reference::state::{Layer, Shape};

use super::value::Value;

/// A piece or a record has no more fields than this that matter.
const FIELDS: usize = 6;
/// The side of a cube's face, which may be one list, row by row.
const FACE: usize = 3;

/// How to get numbers out of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lens {
    /// Only this item of the variable, as in `state.board`.
    pub part: Option<usize>,
    pub placing: Placing,
    pub measure: Measure,
}

/// Where each item belongs. `first` is the index of the first row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Placing {
    /// `board[row][column]`, or the other way round.
    Indices { first: (usize, usize), is_transposed: bool },
    /// A list of pieces, with their places in these fields. A dictionary is a list of entries.
    Fields { row: usize, column: usize, first: usize },
    /// A dictionary with keys such as `row * n + column`.
    Keys,
    /// All its numbers, in their order.
    Sequence,
    /// A 2-D heap with nothing around it, mirrored or turned in any way.
    Loose { is_transposed: bool, flips: (bool, bool) },
    /// It is one figure.
    Alone,
}

/// Which number an item stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    Field(usize),
    /// The sum of a field over the pieces in a cell.
    Total(usize),
    /// How many pieces a cell lists.
    Length,
    /// 1 for being there.
    Presence,
    /// Its place in the list, from 0.
    Index,
}

/// The total of the pieces in a cell, and how many they are.
pub(super) type Heap = (i64, i64);

impl Lens {
    /// All that could apply to a variable that has held these `samples`. The plainest come first.
    pub fn all_for(samples: &[&Value]) -> Vec<Self> {
        let mut lenses = Self::of_part(samples, None);
        // A board has as many rows as the case says, but a cube always has six faces.
        let is_fixed = length_of_all(samples) == Some(FIELDS);
        let is_record = |value: &&&Value| {
            let depths = || value.items().iter().map(Value::depth);
            let holds_boards = (is_fixed && depths().min() > Some(0)) || depths().eq([2]);
            value.items().len() <= FIELDS
                && (depths().min() != depths().max() || value.items().len() == 2 || holds_boards)
        };
        let records: Vec<&Value> = samples.iter().filter(is_record).copied().collect();
        if 2 * records.len() > samples.len() {
            for part in 0..FIELDS {
                let parts: Vec<&Value> =
                    records.iter().filter_map(|it| it.items().get(part)).collect();
                let boards = Self::of_part(&parts, Some(part)).into_iter();
                lenses.extend(boards.filter(|it| it.placing != Placing::Alone));
            }
        }
        lenses
    }

    fn of_part(samples: &[&Value], part: Option<usize>) -> Vec<Self> {
        let below = |values: &[&'_ Value]| values.iter().map(|it| it.items().len()).sum::<usize>();
        let fields =
            |values: &[&Value]| 0..values.iter().map(|it| it.fields(FIELDS)).max().unwrap_or(0);
        let rows: Vec<&Value> = samples.iter().flat_map(|it| it.items()).collect();
        let cells: Vec<&Value> = rows.iter().flat_map(|it| it.items()).collect();
        let pieces: Vec<&Value> = cells.iter().flat_map(|it| it.items()).collect();
        let crowds = fields(&pieces)
            .map(Measure::Total)
            .chain((below(&cells) > 0).then_some(Measure::Length));

        // The rows of a board are as long as the case says, but a piece always has the same fields.
        let has_pieces = cells.is_empty() || length_of_all(&rows).is_some();
        let if_pieces = |fields: std::ops::Range<usize>| fields.filter(move |_| has_pieces);

        let mut ways: Vec<(Placing, Measure)> = Vec::new();
        // A figure is a number or a field of one record, and never a cell of a board.
        let figures = fields(samples).filter(|_| cells.is_empty());
        ways.extend(figures.map(|field| (Placing::Alone, Measure::Field(field))));
        ways.extend((!rows.is_empty()).then_some((Placing::Sequence, Measure::Presence)));
        let evenly = [false, true].into_iter().flat_map(|it| [0, 1, 2].map(|by| (it, (by, by))));
        // Columns that wrap round are counted from 0, even where the rows are from 1.
        for (is_transposed, first) in evenly.chain([(false, (1, 0))]) {
            let measures = fields(&cells).map(Measure::Field).chain(crowds.clone());
            ways.extend(measures.map(|it| (Placing::Indices { first, is_transposed }, it)));
        }
        for (a, first) in
            if_pieces(fields(&rows)).skip(1).flat_map(|second| [(second - 1, 0), (second - 1, 1)])
        {
            let others = fields(&rows).filter(|it| ![a, a + 1].contains(it)).map(Measure::Field);
            let measures = others
                .chain([Measure::Presence, Measure::Index])
                .chain(crowds.clone().filter(|_| a == 0));
            for (row, column) in [(a, a + 1), (a + 1, a)] {
                ways.extend(
                    measures.clone().map(|it| (Placing::Fields { row, column, first }, it)),
                );
            }
        }
        let is_heap = match cells.is_empty() {
            true => length_of_all(samples) == Some(FACE * FACE),
            false => pieces.is_empty(),
        };
        for ways_round in (0..8).filter(|_| is_heap) {
            let [is_transposed, down, across] = [4, 2, 1].map(|bit| ways_round & bit != 0);
            ways.push((Placing::Loose { is_transposed, flips: (down, across) }, Measure::Presence));
        }
        if rows.iter().all(|it| it.items().len() == 2) {
            let measures = crowds.chain(fields(&cells).map(Measure::Field));
            ways.extend(measures.map(|it| (Placing::Keys, it)));
        }
        ways.into_iter().map(|(placing, measure)| Self { part, placing, measure }).collect()
    }

    /// Whether it leaves out nothing of a variable with this many levels of lists.
    pub fn sees_all(&self, depth: usize) -> bool {
        match self.placing {
            _ if self.part.is_some() => false,
            Placing::Alone => depth == 0,
            Placing::Indices { .. } => depth == 2,
            Placing::Fields { .. } => self.measure == Measure::Presence,
            Placing::Keys => false,
            Placing::Sequence | Placing::Loose { .. } => true,
        }
    }

    pub fn fits(&self, shape: Shape) -> bool {
        match self.placing {
            Placing::Indices { .. } | Placing::Fields { .. } | Placing::Keys => {
                matches!(shape, Shape::Grid(_))
            }
            Placing::Sequence => shape == Shape::Row,
            Placing::Loose { .. } => matches!(shape, Shape::Stack(_)),
            Placing::Alone => shape == Shape::Figure,
        }
    }

    /// What `value` has for each slot of a layer shaped as `like`.
    pub fn read(&self, value: &Value, like: &Layer) -> Vec<Heap> {
        let value =
            self.part.map_or(Some(value), |part| value.items().get(part)).unwrap_or(&Value::Blank);
        let columns = like.shape.columns().unwrap_or(1);
        let (rows, mut heaps) = (like.slots.len() / columns, vec![(0, 0); like.slots.len()]);
        match self.placing {
            Placing::Alone => heaps[0] = self.measure.of(value, value, 0),
            Placing::Sequence => {
                heaps.clear();
                value.each_number(&mut |number| {
                    heaps.extend(number.filter(|&it| it > 0).map(|it| (it, 1)));
                    true
                });
            }
            Placing::Loose { is_transposed, flips } => {
                let mut pieces = pieces_of(value, is_transposed, flips);
                for (row, column, number) in
                    pieces.extract_if(.., |it| it.0 < rows && it.1 < columns)
                {
                    heaps[row * columns + column] = (number, 1);
                }
                heaps.extend(pieces.into_iter().map(|(.., number)| (number, 1)));
            }
            Placing::Indices { first, is_transposed } => {
                for (slot, heap) in heaps.iter_mut().enumerate() {
                    let (row, column) = (slot / columns + first.0, slot % columns + first.1);
                    let (i, j) = if is_transposed { (column, row) } else { (row, column) };
                    let cell = value.items().get(i).and_then(|line| line.items().get(j));
                    *heap = cell.map_or((0, 0), |cell| self.measure.of(cell, cell, 0));
                }
            }
            Placing::Keys => {
                for entry in value.items() {
                    let slot =
                        entry.field(0).and_then(|key| heaps.get_mut(usize::try_from(key).ok()?));
                    if let Some((heap, crowd)) = slot.zip(entry.items().last()) {
                        *heap = self.measure.of(crowd, crowd, 0);
                    }
                }
            }
            Placing::Fields { row, column, first } => {
                for (index, piece) in value.items().iter().enumerate() {
                    let place = |field, limit| {
                        let place =
                            usize::try_from(piece.field(field)?).ok()?.checked_sub(first)?;
                        (place < limit).then_some(place)
                    };
                    if let Some((row, column)) = place(row, rows).zip(place(column, columns)) {
                        let crowd = piece.items().last().unwrap_or(piece);
                        let heap = &mut heaps[row * columns + column];
                        *heap = add(*heap, self.measure.of(piece, crowd, index));
                    }
                }
            }
        }
        heaps
    }
}

impl Measure {
    /// `crowd` lists the pieces that `item`, number `index` of its list, stands for.
    fn of(self, item: &Value, crowd: &Value, index: usize) -> Heap {
        let one = |number: Option<i64>| number.map_or((0, 0), |it| (it, 1));
        match self {
            Self::Field(field) => one(item.field(field)),
            Self::Total(field) => {
                crowd.items().iter().map(|it| one(it.field(field))).fold((0, 0), add)
            }
            Self::Length => (crowd.items().len() as i64, 1),
            Self::Presence => (1, 1),
            Self::Index => (index as i64, 1),
        }
    }
}

/// The one length that all have, but for those that are not yet set.
fn length_of_all(values: &[&Value]) -> Option<usize> {
    let mut lengths = values.iter().map(|it| it.items().len()).filter(|&length| length > 0);
    lengths.next().filter(|&first| lengths.all(|length| length == first))
}

/// The row, the column and the number of each piece, counted from the corner of them all.
fn pieces_of(value: &Value, is_transposed: bool, flips: (bool, bool)) -> Vec<(usize, usize, i64)> {
    let mut pieces = Vec::new();
    let lines: Vec<&[Value]> = match value.depth() {
        1 => value.items().chunks(FACE).collect(),
        _ => value.items().iter().map(Value::items).collect(),
    };
    for (i, line) in lines.into_iter().enumerate() {
        for (j, cell) in line.iter().enumerate() {
            let (row, column) = if is_transposed { (j, i) } else { (i, j) };
            let place =
                |index: usize, is_flipped| if is_flipped { usize::MAX - index } else { index };
            pieces.extend(
                cell.field(0)
                    .filter(|&it| it > 0)
                    .map(|it| (place(row, flips.0), place(column, flips.1), it)),
            );
        }
    }
    let top = pieces.iter().map(|it| it.0).min().unwrap_or(0);
    let left = pieces.iter().map(|it| it.1).min().unwrap_or(0);
    pieces.into_iter().map(|(row, column, number)| (row - top, column - left, number)).collect()
}

fn add(a: Heap, b: Heap) -> Heap {
    (a.0.wrapping_add(b.0), a.1 + b.1)
}
