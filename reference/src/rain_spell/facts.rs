//! The events and quantities of 21610, and how to spot them.

use super::{Command, DIAGONALS, Field, Water, total};
use crate::Trace;
use crate::facts::facts;
use crate::grid::Pos;

facts! {
    events {
        SmallestBoard = "smallest-board": "N = 2, where the first clouds cover the board.",
        LargestBoard = "largest-board": "It rains in the last row and column with N = 50.",
        MostCommands = "command-100-rains": "It rains in command 100.",
        WrapsTop = "wraps-top": "A cloud drifts over the top edge.",
        WrapsBottom = "wraps-bottom": "A cloud drifts over the bottom edge.",
        WrapsLeft = "wraps-left": "A cloud drifts over the left edge.",
        WrapsRight = "wraps-right": "A cloud drifts over the right edge.",
        LapsBackward = "laps-backward": "A cloud drifts over the top or left edge twice in one command.",
        LongestDrift = "distance-50": "Clouds drift 50 cells, and land somewhere new.",
        WaterBeyondEdge = "water-beyond-edge": "A rained cell would gain more water if diagonals wrapped around the edges.",
        FreshDiagonal = "diagonal-filled-by-rain": "A diagonal neighbour counts only because it has just rained there.",
        DryDiagonal = "dry-diagonal": "A diagonal neighbour on the board has no water.",
        ExactlyTwo = "cloud-takes-last-water": "A cloud forms on exactly 2 water.",
        FormsOnOrigin = "cloud-forms-where-one-left": "A cloud forms on a cell that one has just left.",
        FormsFromNone = "clouds-return": "Clouds form in a command that had none.",
        FormsAtEnd = "clouds-after-last-command": "Clouds form in the last command.",
    }
    quantities {
        Total = "water": "All water at the end, which is the answer.",
        Deepest = "cell-water": "Water in one cell.",
        Clouds = "clouds": "Clouds at one time.",
        AllClouds = "clouds-in-all": "Clouds that rain in all commands together.",
        Laps = "laps": "Whole laps of the board that clouds make in one command.",
    }
}

pub(super) fn drift(trace: &mut Trace, n: usize, command: Command, origins: &[Pos]) {
    let Command { direction, distance } = command;
    let (down, right) = direction.offset();
    let side = n as isize;
    for from in origins {
        let row = from.row as isize + isize::from(down) * distance as isize;
        let column = from.column as isize + isize::from(right) * distance as isize;
        trace.event(Event::WrapsTop, row < 0);
        trace.event(Event::WrapsBottom, row >= side);
        trace.event(Event::WrapsLeft, column < 0);
        trace.event(Event::WrapsRight, column >= side);
        trace.event(Event::LapsBackward, row.min(column) < -side);
    }
    if !origins.is_empty() {
        trace.event(Event::LongestDrift, distance == 50 && !distance.is_multiple_of(n));
        trace.reach(Quantity::Laps, distance / n);
    }
}

/// `field` is as the rain left it, before any copying. `showers` counts the clouds that rain.
pub(super) fn rain(
    trace: &mut Trace,
    showers: &mut usize,
    field: &Field,
    landed: &[Pos],
    number: usize,
) {
    let Field { water, wet, .. } = field;
    *showers += landed.len();
    trace.event(Event::MostCommands, number == 100 && !landed.is_empty());
    for &at in landed {
        trace.event(Event::LargestBoard, at == Pos { row: 49, column: 49 });
        for way in DIAGONALS {
            match water.step(at, way) {
                None => trace.event(Event::WaterBeyondEdge, water[water.wrapped(at, way, 1)] > 0),
                Some(next) => {
                    trace.event(Event::FreshDiagonal, wet[next] && water[next] == 1);
                    trace.event(Event::DryDiagonal, water[next] == 0);
                }
            }
        }
    }
}

pub(super) fn clouds(trace: &mut Trace, field: &Field, origins: &[Pos], landed: &[Pos]) {
    let Field { water, clouds, .. } = field;
    trace.event(Event::ExactlyTwo, clouds.iter().any(|&at| water[at] == 0));
    trace.event(Event::FormsOnOrigin, origins.iter().any(|at| clouds.binary_search(at).is_ok()));
    trace.event(Event::FormsFromNone, landed.is_empty() && !clouds.is_empty());
    trace.reach(Quantity::Clouds, clouds.len());
    trace.reach(Quantity::Deepest, deepest(water));
}

pub(super) fn end(trace: &mut Trace, field: &Field, showers: usize) {
    trace.event(Event::SmallestBoard, field.water.rows() == 2);
    trace.event(Event::FormsAtEnd, !field.clouds.is_empty());
    trace.reach(Quantity::Total, total(&field.water));
    trace.reach(Quantity::AllClouds, showers);
}

fn deepest(water: &Water) -> i64 {
    water.cells().copied().max().unwrap_or(0)
}
