//! The pictures of 17086: one for each distance from the sharks.

use super::{Ring, Sea, sharks};
use crate::Trace;
use crate::direction::Direction;
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};

pub(super) const LEGEND: Message = say!(
    "S is a shark, and a pale number is a cell's safety: its steps to the nearest shark. The \
     chosen cells have just been reached, or at the end are the safest."
);

pub(super) fn start(sea: &Sea, ring: &Ring) -> Frame {
    let (n, m) = (sea.safety.rows(), sea.safety.columns());
    let (sharks, cells, safety) = (sharks(sea).cells.len(), ring.cells.len(), ring.safety);
    let note = say!(
        "The {n}×{m} board has {sharks} {sharks|shark|sharks}, and the search starts from {cells} \
         {cells|cell|cells} of safety {safety}.",
        n,
        m,
        sharks,
        cells,
        safety
    );
    frame(say!("Start"), note, sea, ring)
}

pub(super) fn ring(sea: &Sea, ring: &Ring, ways: &[Direction]) -> Frame {
    let (ways, cells, safety) = (ways.len(), ring.cells.len(), ring.safety);
    let note = say!(
        "A step in one of {ways} directions leads from safety {before} to {cells} new \
         {cells|cell|cells} of safety {safety}.",
        ways,
        before = safety - 1,
        cells,
        safety
    );
    frame(say!("Distance {safety}", safety), note, sea, ring)
}

pub(super) fn end(sea: &Sea, safest: &Ring, answer: &str) -> Frame {
    let why = match sea.safety.cells().filter(|it| it.is_none()).count() {
        0 => say!("Every cell is reached."),
        missed => say!("The search stops with {missed} {missed|cell|cells} not reached.", missed),
    };
    let (safety, at) = (safest.safety, safest.first());
    let result = say!(
        "The largest safety is {safety}, first found at {at}, and the answer is {answer}.",
        safety,
        at,
        answer
    );
    frame(say!("End"), why.followed_by(result), sea, safest)
}

fn frame(title: Message, note: Message, sea: &Sea, ring: &Ring) -> Frame {
    let cells = sea.safety.like(|at| match (sea.has_shark[at], sea.safety[at]) {
        (true, _) => Cell::new("S", Tone::Actor),
        (false, Some(safety)) => Cell::new(safety, Tone::Trail(safety)),
        (false, None) => Cell::default(),
    });
    let board = Board::draw(&cells, Cell::clone).marked(Mark::Chosen, ring.cells.iter().copied());
    let tally = Tally::of(say!("largest safety"), ring.safety);
    Frame { title, note, tally, board: board.about(ring.first()) }
}

/// Programs search from all sharks at once, or from each cell in turn. Both end with these.
pub(super) fn moments(trace: &mut Trace, sea: &Sea, safest: &Ring) {
    let safety = sea.safety.like(|at| sea.safety[at].filter(|_| !sea.has_shark[at]));
    for &safety in safety.cells().flatten() {
        trace.moment("cell", || vec![Layer::figure("one cell's safety", safety)]);
    }
    let board = Layer::grid("the cells' safety", &safety, |it| it.map_or(Slot::Any, Slot::of));
    trace.moment("search", || vec![board]);
    trace.moment("end", || vec![Layer::figure("the largest safety", safest.safety)]);
}

pub(super) fn layers(sea: &Sea) -> Vec<Layer> {
    vec![Layer::grid("the sharks", &sea.has_shark, |&has_shark| Slot::amount(has_shark))]
}
