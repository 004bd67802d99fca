//! The events and quantities of 20057, and how to spot them.
//!
//! α always lands ahead of the tornado or off the board, so every gust bears on the answer.

use super::{Desert, Gust, Spot};
use crate::Trace;
use crate::facts::facts;

facts! {
    events {
        SmallestBoard = "smallest-board": "Sand is lost with N = 3.",
        LargestBoard = "largest-board": "Sand is lost with N = 499.",
        NoSand = "no-sand": "There is no sand at all.",
        AllLost = "all-sand-lost": "There is sand, and all of it is lost.",
        LostLeft = "lost-left": "Sand is lost over the left edge.",
        LostRight = "lost-right": "Sand is lost over the right edge.",
        LostTop = "lost-top": "Sand is lost over the top edge.",
        LostBottom = "lost-bottom": "Sand is lost over the bottom edge.",
        LostFromInside = "lost-from-inside": "Sand is lost from a cell that is not on the edge.",
        AlphaLost = "alpha-lost": "α lands off the board before the last step.",
        LastStep = "last-step-scatters": "The step into (1, 1) finds sand.",
        AllAlpha = "all-shares-round-to-0": "A cell has so little sand that all of it is α.",
        AllShares = "all-shares-hold-sand": "A cell has so much sand that even 1% is a grain.",
        AlphaAbove55 = "alpha-above-55-percent": "Some shares hold sand, and rounding them down leaves α more than 55% rounded up.",
        LandsBehind = "lands-on-visited-cell": "Sand lands on a cell that the tornado has passed.",
        PileAbove1000 = "pile-above-1000": "The tornado enters a cell with more sand than any input holds.",
    }
    quantities {
        Lost = "lost": "Sand lost in all, which is the answer.",
        LostAtOnce = "lost-in-one-step": "Sand lost in one step.",
        Pile = "pile": "Sand in a cell when the tornado enters it.",
        Left = "sand-left": "Sand on the board at the end.",
        Gusts = "steps-with-sand": "Steps that find sand to scatter.",
    }
}

/// The number of steps that have found sand.
#[derive(Default)]
pub(super) struct Gusts(usize);

impl Gusts {
    /// `lost` is what this gust added to the answer.
    pub(super) fn add(&mut self, trace: &mut Trace, desert: &Desert, gust: &Gust, lost: usize) {
        if gust.sand == 0 {
            return;
        }
        self.0 += 1;
        let is_visited = |spot| desert.cell(spot).is_some_and(|at| desert.visited[at]);
        let (sand, alpha) = (gust.sand, gust.rest.amount);
        trace.event(Event::AllAlpha, alpha == sand);
        trace.event(Event::AllShares, sand >= 100);
        trace.event(Event::AlphaAbove55, alpha < sand && alpha > (sand * 55).div_ceil(100));
        trace.event(Event::LandsBehind, gust.puffs().any(|it| is_visited(it.to)));
        trace.event(Event::PileAbove1000, sand > 1000);
        trace.reach(Quantity::Pile, sand);
        trace.reach(Quantity::LostAtOnce, lost);
        if lost > 0 {
            loss(trace, desert, desert.tornado.at, gust);
        }
    }
}

fn loss(trace: &mut Trace, desert: &Desert, from: Spot, gust: &Gust) {
    let last = desert.sand.rows() as isize - 1;
    for puff in gust.puffs() {
        trace.event(Event::LostLeft, puff.to.column < 0);
        trace.event(Event::LostRight, puff.to.column > last);
        trace.event(Event::LostTop, puff.to.row < 0);
        trace.event(Event::LostBottom, puff.to.row > last);
    }
    let is_last = from == Spot { row: 0, column: 0 };
    let inside = 1..last;
    trace.event(Event::LostFromInside, inside.contains(&from.row) && inside.contains(&from.column));
    trace.event(Event::AlphaLost, !is_last && desert.cell(gust.rest.to).is_none());
    trace.event(Event::LastStep, is_last);
}

pub(super) fn end(trace: &mut Trace, desert: &Desert, Gusts(gusts): Gusts) {
    let (n, lost) = (desert.sand.rows(), desert.lost);
    let left: usize = desert.sand.cells().sum();
    trace.event(Event::SmallestBoard, lost > 0 && n == 3);
    trace.event(Event::LargestBoard, lost > 0 && n == 499);
    trace.event(Event::NoSand, gusts == 0);
    trace.event(Event::AllLost, lost > 0 && left == 0);
    trace.reach(Quantity::Lost, lost);
    trace.reach(Quantity::Left, left);
    trace.reach(Quantity::Gusts, gusts);
}
