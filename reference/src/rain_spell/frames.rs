//! The pictures of 21610: rain, copying and new clouds for each command.

use super::{Command, Field, total};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::count;

pub(super) const LEGEND: Message = say!(
    "A number is a cell's water, and a second figure c is a cloud over \
    it. The chosen cells are where the clouds landed, and the path is where they came from. A \
    rival has enough water for a cloud, but gets none."
);

pub(super) fn start(field: &Field, commands: usize) -> Frame {
    let (water, commands) = (total(&field.water), count(commands, "command"));
    let note = format!("Four clouds start at the bottom left, with {water} water and {commands}.");
    frame("Start".into(), note, field, draw(field))
}

/// `before` is the water in all before the step, here and below.
pub(super) fn rain(
    number: usize,
    field: &Field,
    Command { direction, distance }: Command,
    origins: &[Pos],
    landed: &[Pos],
    before: i64,
) -> Frame {
    let (distance, gain) = (count(distance, "cell"), total(&field.water) - before);
    let told = origins.iter().zip(landed).min();
    let note = match told {
        None => "There is no cloud to drift, so no rain falls.".to_string(),
        Some((from, to)) => format!(
            "A drift of {distance} {direction} takes {from} to {to}, and the rain of {} adds \
             {gain} water.",
            count(landed.len(), "cloud")
        ),
    };
    let board = draw(field).marked(Mark::Path, origins.iter().copied());
    let board = board.marked(Mark::Chosen, landed.iter().copied());
    frame(format!("Command {number}: rain"), note, field, board.about(told.map(|(_, &to)| to)))
}

pub(super) fn copy(number: usize, field: &Field, landed: &[Pos], before: i64) -> Frame {
    let (cells, gain) = (count(landed.len(), "wet cell"), total(&field.water) - before);
    let note = format!("Copying from the diagonal neighbours adds {gain} water to {cells}.");
    let board = draw(field).marked(Mark::Chosen, landed.iter().copied());
    frame(format!("Command {number}: copy"), note, field, board)
}

pub(super) fn clouds(number: usize, field: &Field) -> Frame {
    let Field { water, clouds, wet } = field;
    let is_spared = |at: &Pos| water[*at] >= 2 && clouds.binary_search(at).is_err();
    let spared: Vec<Pos> = water.positions().filter(is_spared).collect();
    let why = match spared.len() {
        0 => String::new(),
        cells if spared.iter().all(|&at| wet[at]) => {
            format!(", and none on {} that would have enough", count(cells, "wet cell"))
        }
        cells => format!(", and none on {} with at least 2", count(cells, "cell")),
    };
    let note = format!("Clouds form on {}, taking 2 water each{why}.", count(clouds.len(), "cell"));
    let board = draw(field).marked(Mark::Rival, spared);
    frame(format!("Command {number}: clouds"), note, field, board)
}

pub(super) fn end(field: &Field) -> Frame {
    let water = total(&field.water);
    let note = format!("No command is left, and the answer is the water in the cells: {water}.");
    frame("End".into(), note, field, draw(field))
}

fn frame(title: String, note: String, field: &Field, board: Board) -> Frame {
    let tally =
        Tally::of(say!("water"), total(&field.water)).and(say!("clouds"), field.clouds.len());
    Frame::untranslated(title, note, tally, board)
}

fn draw(field: &Field) -> Board {
    let board = Board::draw(&field.water, |&water| match water {
        0 => Cell::default(),
        _ => Cell::new(water, Tone::Piece(1)),
    });
    let cloud = |at| Cell::new(field.water[at], Tone::Actor).detailed("c");
    field.clouds.iter().fold(board, |board, &at| board.with(at, cloud(at)))
}

pub(super) fn layers(field: &Field, clouds: &[Pos]) -> Vec<Layer> {
    let water = Layer::grid("the water", &field.water, |&water| Slot::amount(water));
    vec![water, Layer::cells("the clouds", &field.water, clouds)]
}
