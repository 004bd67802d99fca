//! The events and quantities of 17086, and how to spot them.

use super::{Ring, Sea, sharks};
use crate::Trace;
use crate::facts::facts;
use crate::grid::Pos;

facts! {
    events {
        SmallestBoard = "smallest-board": "N and M are 2.",
        LargestBoard = "largest-board": "The only safest cell is in row or column 50 of a 50×50 board.",
        Wide = "beyond-column-n": "The only safest cell is in a column past N.",
        Tall = "beyond-row-m": "The only safest cell is in a row past M.",
        OneEmpty = "one-empty-cell": "All cells but one hold a shark.",
        LargestAnswer = "safety-49": "The answer is 49.",
        FirstCell = "first-cell-safest": "The only safest cell is the top left one.",
        LastCell = "last-cell-safest": "The only safest cell is the bottom right one.",
        Inner = "inner-cell-safest": "The only safest cell is on no edge, and has a safety above 1.",
        UpLeft = "shark-up-left": "A safest cell has one nearest shark, diagonally up and left.",
        UpRight = "shark-up-right": "A safest cell has one nearest shark, diagonally up and right.",
        DownLeft = "shark-down-left": "A safest cell has one nearest shark, diagonally down and left.",
        DownRight = "shark-down-right": "A safest cell has one nearest shark, diagonally down and right.",
        LaterShark = "later-shark-nearest": "A safest cell is nearer to a later shark than to the first.",
        TiedSharks = "sharks-tie": "A safest cell has several nearest sharks, and a safety above 1.",
    }
    quantities {
        Safety = "safety": "The largest safety, which is the answer.",
        Sharks = "sharks": "Sharks on the board.",
        Frontier = "frontier": "Empty cells that have the same safety.",
        TotalSafety = "total-safety": "The safeties of all cells, added up.",
        Pairs = "shark-cell-pairs": "Sharks times empty cells: the work of one search from each.",
        SafestIndex = "safest-index": "The row-major index of the first safest cell.",
    }
}

pub(super) fn end(trace: &mut Trace, sea: &Sea, safest: &Ring) {
    let (n, m, sharks) = (sea.safety.rows(), sea.safety.columns(), sharks(sea).cells);
    let (empty, first) = (n * m - sharks.len(), safest.first());
    trace.event(Event::SmallestBoard, (n, m) == (2, 2));
    trace.event(Event::OneEmpty, empty == 1);
    trace.event(Event::LargestAnswer, safest.safety == 49);
    trace.reach(Quantity::Safety, safest.safety);
    trace.reach(Quantity::TotalSafety, sea.safety.cells().flatten().sum::<usize>());
    trace.reach(Quantity::Pairs, sharks.len() * empty);
    trace.reach(Quantity::SafestIndex, first.row * m + first.column);
    for &at in &safest.cells {
        nearest_sharks(trace, at, safest.safety, &sharks);
    }
    // With several safest cells, the others would hide that this one was missed.
    if safest.cells.len() == 1 {
        place(trace, first, safest.safety, n, m);
    }
}

fn place(trace: &mut Trace, Pos { row, column }: Pos, safety: usize, n: usize, m: usize) {
    let is_inner = (1..n - 1).contains(&row) && (1..m - 1).contains(&column);
    trace.event(Event::LargestBoard, (n, m) == (50, 50) && row.max(column) == 49);
    trace.event(Event::Wide, column >= n);
    trace.event(Event::Tall, row >= m);
    trace.event(Event::FirstCell, (row, column) == (0, 0));
    trace.event(Event::LastCell, (row, column) == (n - 1, m - 1));
    trace.event(Event::Inner, is_inner && safety > 1);
}

fn nearest_sharks(trace: &mut Trace, at: Pos, safety: usize, sharks: &[Pos]) {
    let gaps = |shark: &Pos| [shark.row.abs_diff(at.row), shark.column.abs_diff(at.column)];
    let is_nearest = |shark: &&Pos| gaps(shark).iter().all(|&gap| gap <= safety);
    let nearest: Vec<&Pos> = sharks.iter().filter(is_nearest).collect();
    trace.event(Event::LaterShark, !nearest.contains(&&sharks[0]));
    trace.event(Event::TiedSharks, nearest.len() > 1 && safety > 1);
    if let [shark] = nearest[..] {
        let corner = match (shark.row < at.row, shark.column < at.column) {
            (true, true) => Event::UpLeft,
            (true, false) => Event::UpRight,
            (false, true) => Event::DownLeft,
            (false, false) => Event::DownRight,
        };
        trace.event(corner, gaps(shark) == [safety; 2]);
    }
}
