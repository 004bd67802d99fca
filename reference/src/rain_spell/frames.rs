//! The pictures of 21610: rain, copying and new clouds for each command.

use banrye_message::{Message, say};

use super::{Command, Field, total};
use crate::frame::{Board, Cell, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::state::{Layer, Slot};
use crate::step::{GameView, Step};

pub(super) const LEGEND: Message = say!(
    "A number is a cell's water, and a second figure c is a cloud over it. The clouds left the \
     path cells and rained on the chosen ones. The other candidates have 2 or more water but get \
     no cloud, because they have just been rained on."
);

pub(super) fn start(field: &Field, commands: usize) -> Step {
    let note = say!(
        "Four clouds start at the bottom left. The board holds {water} water, before {commands} \
         {commands|command|commands}.",
        water = total(&field.water),
        commands
    );
    Step::start(note)
}

pub(super) fn rain(
    number: usize,
    before: &Field,
    field: &Field,
    Command { direction, distance }: Command,
    landed: &[Pos],
) -> Step {
    let (clouds, gain) = (landed.len(), total(&field.water) - total(&before.water));
    let told = before.clouds.iter().zip(landed).min();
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
    Step::aside(say!("Command {number}: rain", number), note)
        .notable_if(landed.is_empty())
        .marking(Mark::Path, before.clouds.iter().copied())
        .marking(Mark::Chosen, landed.iter().copied())
        .about(told.map(|(_, &to)| to))
        .holding("rain", layers(field, landed))
}

pub(super) fn copy(number: usize, before: &Field, field: &Field, landed: &[Pos]) -> Step {
    let (cells, gain) = (landed.len(), total(&field.water) - total(&before.water));
    let note = say!(
        "Each rained cell gains 1 for every diagonal neighbour with water: {gain} in all, over \
         {cells} {cells|cell|cells}.",
        gain,
        cells
    );
    let step = Step::aside(say!("Command {number}: copy", number), note);
    step.marking(Mark::Chosen, landed.iter().copied()).holding("copy", layers(field, landed))
}

pub(super) fn clouds(number: usize, field: &Field, landed: &[Pos]) -> Step {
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
    let step = Step::new("clouds", say!("Command {number}: clouds", number), what.followed_by(why));
    step.notable_if(clouds.len() != landed.len()).marking(Mark::Rival, spared)
}

pub(super) fn end(field: &Field) -> Step {
    let water = total(&field.water);
    Step::end(say!("No command is left, and the answer is the water in the cells: {water}.", water))
}

fn layers(field: &Field, clouds: &[Pos]) -> Vec<Layer> {
    let water = Layer::grid("the water", &field.water, |&water| Slot::amount(water));
    vec![water, Layer::cells("the clouds", &field.water, clouds)]
}

impl GameView for Field {
    fn board(&self) -> Board {
        let board = Board::draw(&self.water, |&water| match water {
            0 => Cell::default(),
            _ => Cell::new(water, Tone::Piece(1)),
        });
        let cloud = |at| Cell::new(self.water[at], Tone::Actor).detailed("c");
        self.clouds.iter().fold(board, |board, &at| board.with(at, cloud(at)))
    }

    fn tally(&self) -> Tally {
        Tally::of(say!("water"), total(&self.water)).and(say!("clouds"), self.clouds.len())
    }

    fn layers(&self) -> Vec<Layer> {
        layers(self, &self.clouds)
    }
}
