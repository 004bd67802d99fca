//! The pictures of 21610: rain, copying and new clouds for each command.

use super::{Command, Field, total};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};

pub(super) const LEGEND: Message = say!(
    "A number is a cell's water, and a second figure c is a cloud over it. The clouds left the \
     path cells and rained on the chosen ones. The other candidates have 2 or more water but get \
     no cloud, because they have just been rained on."
);

pub(super) fn start(field: &Field, commands: usize) -> Frame {
    let note = say!(
        "Four clouds start at the bottom left. The board holds {water} water, before {commands} \
         {commands|command|commands}.",
        water = total(&field.water),
        commands
    );
    frame(say!("Start"), note, field, draw(field))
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
    let (clouds, gain) = (landed.len(), total(&field.water) - before);
    let told = origins.iter().zip(landed).min();
    let note = match told {
        None => say!("There is no cloud to move, so no rain falls."),
        Some((from, to)) => say!(
            "{clouds} {clouds|cloud moves|clouds move} {distance} {distance|cell|cells} \
             {direction}, which takes {from} to {to}. The rain adds {gain} water.",
            clouds,
            distance,
            direction,
            from,
            to,
            gain
        ),
    };
    let board = draw(field).marked(Mark::Path, origins.iter().copied());
    let board = board.marked(Mark::Chosen, landed.iter().copied()).about(told.map(|(_, &to)| to));
    frame(say!("Command {number}: rain", number), note, field, board)
}

pub(super) fn copy(number: usize, field: &Field, landed: &[Pos], before: i64) -> Frame {
    let (cells, gain) = (landed.len(), total(&field.water) - before);
    let note = say!(
        "Each rained cell gains 1 for every diagonal neighbour with water: {gain} in all, over \
         {cells} {cells|cell|cells}.",
        gain,
        cells
    );
    let board = draw(field).marked(Mark::Chosen, landed.iter().copied());
    frame(say!("Command {number}: copy", number), note, field, board)
}

pub(super) fn clouds(number: usize, field: &Field) -> Frame {
    let Field { water, clouds, wet } = field;
    let is_spared = |at: &Pos| water[*at] >= 2 && clouds.binary_search(at).is_err();
    let spared: Vec<Pos> = water.positions().filter(is_spared).collect();
    let what = match clouds.len() {
        0 => say!("No cloud forms."),
        cells => say!("Clouds form on {cells} {cells|cell|cells}, taking 2 water each.", cells),
    };
    let why = match spared.len() {
        0 => None,
        cells if spared.iter().all(|&at| wet[at]) => Some(say!(
            "{cells} {cells|cell has|cells have} 2 or more water, but {cells|has|have} just been \
             rained on.",
            cells
        )),
        cells => {
            Some(say!("{cells} {cells|cell has|cells have} 2 or more water, but no cloud.", cells))
        }
    };
    let board = draw(field).marked(Mark::Rival, spared);
    frame(say!("Command {number}: clouds", number), what.followed_by(why), field, board)
}

pub(super) fn end(field: &Field) -> Frame {
    let water = total(&field.water);
    let note =
        say!("No command is left, and the answer is the water in the cells: {water}.", water);
    frame(say!("End"), note, field, draw(field))
}

fn frame(title: Message, note: Message, field: &Field, board: Board) -> Frame {
    let tally =
        Tally::of(say!("water"), total(&field.water)).and(say!("clouds"), field.clouds.len());
    Frame { title, note, tally, board }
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
