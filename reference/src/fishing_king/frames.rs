//! The pictures of 17143: a catch and a swim for each second.

use super::{Sea, Shark, crowds};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::{count, list, named};

pub(super) const LEGEND: Message = say!(
    "A number is a shark's size, with an arrow for its direction and \
    its speed as the second figure. The shore is at the top. In a catch, the chosen shark is \
    caught and its rivals are the others of its column. After a swim, sharks met in the chosen \
    cells."
);

pub(super) fn start(sea: &Sea) -> Frame {
    let (rows, columns) = (sea.water.rows(), sea.water.columns());
    let sharks = count(sea.sharks.len(), "shark");
    let note = format!("The {rows}×{columns} board starts with {sharks}.");
    frame("Start".into(), note, sea, draw(sea, &[]))
}

pub(super) fn catch(sea: &Sea, column: &[Shark], caught: &[Shark]) -> Frame {
    let (number, all) = (sea.angler + 1, column.len());
    let note = match caught {
        [] => format!("Column {number} holds no shark, so the angler catches nothing."),
        [Shark { size, at, .. }] => {
            let why = match all {
                1 => "the only one".to_string(),
                _ if *at == column[0].at => format!("the nearest to the shore of {all}"),
                _ => format!("the deepest of {all}"),
            };
            format!(
                "The angler catches the shark of size {size} at {at}, {why} in column {number}."
            )
        }
        _ => format!("The angler catches {} sharks in column {number}.", caught.len()),
    };
    let board = draw(sea, caught).marked(Mark::Rival, column.iter().map(|it| it.at));
    let board = board.marked(Mark::Chosen, caught.iter().map(|it| it.at));
    frame(format!("Second {number}: the catch"), note, sea, board)
}

pub(super) fn swim(sea: &Sea, swimmers: usize, arrivals: &[Shark]) -> Frame {
    let meetings: Vec<&[Shark]> = crowds(arrivals).filter(|crowd| crowd.len() > 1).collect();
    let effect = match (&meetings[..], swimmers - arrivals.len()) {
        ([], 0) => "no two share a cell".to_string(),
        ([crowd], 0) => meeting(sea, crowd),
        ([crowd, ..], 0) => format!("{} cells are shared: {}", meetings.len(), meeting(sea, crowd)),
        _ => format!("{} remain, for some were lost before all had moved", sea.sharks.len()),
    };
    let note = match swimmers {
        0 => "No shark is left to swim.".to_string(),
        1 if arrivals.len() == 1 => {
            let Shark { speed, at, heading, .. } = arrivals[0];
            format!("The only shark, with speed {speed}, ends at {at} facing {heading}.")
        }
        _ => format!("After the swim of {}, {effect}.", count(swimmers, "shark")),
    };
    let board = draw(sea, &[]).marked(Mark::Chosen, meetings.iter().map(|crowd| crowd[0].at));
    let focus = meetings.first().map(|crowd| crowd[0].at);
    frame(format!("Second {}: the swim", sea.angler + 1), note, sea, board.about(focus))
}

fn meeting(sea: &Sea, crowd: &[Shark]) -> String {
    let at = crowd[0].at;
    let left: Vec<usize> = sea.sharks.iter().filter(|it| it.at == at).map(|it| it.size).collect();
    let sizes = list(crowd.iter().map(|it| it.size));
    format!("sizes {sizes} meet at {at}, which leaves {}", named("size", &left))
}

pub(super) fn end(sea: &Sea) -> Frame {
    let (column, haul) = (sea.angler + 1, sea.haul);
    let note = format!("The angler stops after column {column}, and the answer is {haul}.");
    frame("End".into(), note, sea, draw(sea, &[]))
}

fn frame(title: String, note: String, sea: &Sea, board: Board) -> Frame {
    let tally = Tally::of(say!("total caught"), sea.haul).and(say!("sharks"), sea.sharks.len());
    Frame::untranslated(title, note, tally, board)
}

fn draw(sea: &Sea, caught: &[Shark]) -> Board {
    let water = Board::draw(&sea.water, |_| Cell::default());
    sea.sharks.iter().rev().chain(caught).fold(water, |board, shark| {
        let cell = Cell::new(shark.size, Tone::Piece(shark.index + 1));
        board.with(shark.at, cell.facing(shark.heading).detailed(shark.speed))
    })
}

pub(super) fn layers(sea: &Sea) -> Vec<Layer> {
    let sharks = |name, number: fn(&Shark) -> usize| {
        Layer::pieces(
            name,
            &sea.water,
            Slot::Empty,
            sea.sharks.iter().map(|it| (it.at, number(it))),
        )
    };
    // At a wall, a shark that has turned and one that is about to are the same.
    let is_plain = |it: &&Shark| {
        it.speed > 0
            && [0, 4].iter().all(|&turn| sea.water.step(it.at, it.heading.turned(turn)).is_some())
    };
    let headings = sea
        .sharks
        .iter()
        .filter(is_plain)
        .map(|it| (it.at, it.heading.number_in(&super::RULES.headings)));
    vec![
        sharks("the sharks' sizes", |shark| shark.size),
        sharks("the sharks, numbered as in the input", |shark| shark.index + 1),
        Layer::pieces("the sharks' directions", &sea.water, Slot::Any, headings),
        Layer::figure("the catch", sea.haul),
    ]
}
