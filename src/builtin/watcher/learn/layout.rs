//! The ways in which a variable may hold a layer of the game.
//!
//! A board may be `board[r][c]`, padded or not, or a list of pieces that know their places. A cell
//! may be a number, an object, or a list of pieces.

use banrye_reference::state::{Layer, Shape};

use crate::builtin::watcher::record::Value;

/// A piece or a record has no more fields than this that matter.
const FIELDS: usize = 6;
/// The side of a cube's face, which may be one list, row by row.
const FACE: usize = 3;

/// How to get numbers out of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VariableLayout {
    /// Only this item of the variable, as in `state.board`.
    pub part: Option<usize>,
    pub indexing: Indexing,
    pub cell_value: CellValue,
}

/// Where each item belongs. `first` is the index of the first row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Indexing {
    /// `board[row][column]`, or the other way round.
    Indices { first: (usize, usize), is_transposed: bool },
    /// A list of pieces, with their places in these fields. A dictionary is a list of entries.
    Fields { row: usize, column: usize, first: usize },
    /// A dictionary with keys such as `row * n + column`.
    Keys,
    /// All its numbers, in their order.
    Sequence,
    /// A 2-D stack of pieces, anywhere in the array and in any orientation.
    Stack { is_transposed: bool, flips: (bool, bool) },
    /// A single number.
    Scalar,
}

/// Which number an item stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CellValue {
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

/// The sum of the pieces in a cell, and their count.
pub(crate) type CellSum = (i64, i64);

impl VariableLayout {
    /// Every layout that could apply to a variable that has held these `samples`, simplest first.
    pub fn all_for(samples: &[&Value]) -> Vec<Self> {
        let mut layouts = Self::of_part(samples, None);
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
                layouts.extend(boards.filter(|it| it.indexing != Indexing::Scalar));
            }
        }
        layouts
    }

    fn of_part(samples: &[&Value], part: Option<usize>) -> Vec<Self> {
        let below = |values: &[&'_ Value]| values.iter().map(|it| it.items().len()).sum::<usize>();
        let fields =
            |values: &[&Value]| 0..values.iter().map(|it| it.fields(FIELDS)).max().unwrap_or(0);
        let rows: Vec<&Value> = samples.iter().flat_map(|it| it.items()).collect();
        let cells: Vec<&Value> = rows.iter().flat_map(|it| it.items()).collect();
        let pieces: Vec<&Value> = cells.iter().flat_map(|it| it.items()).collect();
        let of_occupants = fields(&pieces)
            .map(CellValue::Total)
            .chain((below(&cells) > 0).then_some(CellValue::Length));

        // The rows of a board are as long as the case says, but a piece always has the same fields.
        let has_pieces = cells.is_empty() || length_of_all(&rows).is_some();
        let if_pieces = |fields: std::ops::Range<usize>| fields.filter(move |_| has_pieces);

        let mut options: Vec<(Indexing, CellValue)> = Vec::new();
        // A scalar is a number or a field of one record, and never a cell of a board.
        let scalars = fields(samples).filter(|_| cells.is_empty());
        options.extend(scalars.map(|field| (Indexing::Scalar, CellValue::Field(field))));
        options.extend((!rows.is_empty()).then_some((Indexing::Sequence, CellValue::Presence)));
        let evenly = [false, true].into_iter().flat_map(|it| [0, 1, 2].map(|by| (it, (by, by))));
        // Columns that wrap round are counted from 0, even where the rows are from 1.
        for (is_transposed, first) in evenly.chain([(false, (1, 0))]) {
            let cell_values = fields(&cells).map(CellValue::Field).chain(of_occupants.clone());
            options.extend(cell_values.map(|it| (Indexing::Indices { first, is_transposed }, it)));
        }
        for (a, first) in
            if_pieces(fields(&rows)).skip(1).flat_map(|second| [(second - 1, 0), (second - 1, 1)])
        {
            let others = fields(&rows).filter(|it| ![a, a + 1].contains(it)).map(CellValue::Field);
            let cell_values = others
                .chain([CellValue::Presence, CellValue::Index])
                .chain(of_occupants.clone().filter(|_| a == 0));
            for (row, column) in [(a, a + 1), (a + 1, a)] {
                options.extend(
                    cell_values.clone().map(|it| (Indexing::Fields { row, column, first }, it)),
                );
            }
        }
        let is_stack = match cells.is_empty() {
            true => length_of_all(samples) == Some(FACE * FACE),
            false => pieces.is_empty(),
        };
        for orientation in (0..8).filter(|_| is_stack) {
            let [is_transposed, down, across] = [4, 2, 1].map(|bit| orientation & bit != 0);
            options.push((
                Indexing::Stack { is_transposed, flips: (down, across) },
                CellValue::Presence,
            ));
        }
        if rows.iter().all(|it| it.items().len() == 2) {
            let cell_values = of_occupants.chain(fields(&cells).map(CellValue::Field));
            options.extend(cell_values.map(|it| (Indexing::Keys, it)));
        }
        options
            .into_iter()
            .map(|(indexing, cell_value)| Self { part, indexing, cell_value })
            .collect()
    }

    pub fn fits(&self, shape: Shape) -> bool {
        match self.indexing {
            Indexing::Indices { .. } | Indexing::Fields { .. } | Indexing::Keys => {
                matches!(shape, Shape::Grid(_))
            }
            Indexing::Sequence => shape == Shape::Row,
            Indexing::Stack { .. } => matches!(shape, Shape::Stack(_)),
            Indexing::Scalar => shape == Shape::Scalar,
        }
    }

    /// What `value` has for each slot of a layer shaped as `like`.
    pub fn read(&self, value: &Value, like: &Layer) -> Vec<CellSum> {
        let value =
            self.part.map_or(Some(value), |part| value.items().get(part)).unwrap_or(&Value::Blank);
        let columns = like.shape.columns().unwrap_or(1);
        let (rows, mut sums) = (like.slots.len() / columns, vec![(0, 0); like.slots.len()]);
        match self.indexing {
            Indexing::Scalar => sums[0] = self.cell_value.of(value, value, 0),
            Indexing::Sequence => {
                sums.clear();
                value.each_number(&mut |number| {
                    sums.extend(number.filter(|&it| it > 0).map(|it| (it, 1)));
                    true
                });
            }
            Indexing::Stack { is_transposed, flips } => {
                let mut pieces = pieces_of(value, is_transposed, flips);
                for (row, column, number) in
                    pieces.extract_if(.., |it| it.0 < rows && it.1 < columns)
                {
                    sums[row * columns + column] = (number, 1);
                }
                sums.extend(pieces.into_iter().map(|(.., number)| (number, 1)));
            }
            Indexing::Indices { first, is_transposed } => {
                for (slot, sum) in sums.iter_mut().enumerate() {
                    let (row, column) = (slot / columns + first.0, slot % columns + first.1);
                    let (i, j) = if is_transposed { (column, row) } else { (row, column) };
                    let cell = value.items().get(i).and_then(|line| line.items().get(j));
                    *sum = cell.map_or((0, 0), |cell| self.cell_value.of(cell, cell, 0));
                }
            }
            Indexing::Keys => {
                for entry in value.items() {
                    let slot =
                        entry.field(0).and_then(|key| sums.get_mut(usize::try_from(key).ok()?));
                    if let Some((sum, occupants)) = slot.zip(entry.items().last()) {
                        *sum = self.cell_value.of(occupants, occupants, 0);
                    }
                }
            }
            Indexing::Fields { row, column, first } => {
                for (index, piece) in value.items().iter().enumerate() {
                    let place = |field, limit| {
                        let place =
                            usize::try_from(piece.field(field)?).ok()?.checked_sub(first)?;
                        (place < limit).then_some(place)
                    };
                    if let Some((row, column)) = place(row, rows).zip(place(column, columns)) {
                        let occupants = piece.items().last().unwrap_or(piece);
                        let sum = &mut sums[row * columns + column];
                        *sum = add(*sum, self.cell_value.of(piece, occupants, index));
                    }
                }
            }
        }
        sums
    }
}

impl CellValue {
    /// `item` is number `index` of its list, and `occupants` lists the pieces that it stands for.
    fn of(self, item: &Value, occupants: &Value, index: usize) -> CellSum {
        let one = |number: Option<i64>| number.map_or((0, 0), |it| (it, 1));
        match self {
            Self::Field(field) => one(item.field(field)),
            Self::Total(field) => {
                occupants.items().iter().map(|it| one(it.field(field))).fold((0, 0), add)
            }
            Self::Length => (occupants.items().len() as i64, 1),
            Self::Presence => (1, 1),
            Self::Index => (index as i64, 1),
        }
    }
}

/// The length that all the values share, ignoring those that are still empty.
fn length_of_all(values: &[&Value]) -> Option<usize> {
    let mut lengths = values.iter().map(|it| it.items().len()).filter(|&length| length > 0);
    lengths.next().filter(|&first| lengths.all(|length| length == first))
}

/// The row, the column and the number of each piece, relative to their bounding box.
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

fn add(a: CellSum, b: CellSum) -> CellSum {
    (a.0.wrapping_add(b.0), a.1 + b.1)
}
