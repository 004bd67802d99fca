//! The pictures of 17822: the turn of each round, and what follows it.

use banrye_message::{Message, say};

use super::Stack;
use crate::frame::{Board, Cell, Mark, Tally, Tone, list};
use crate::grid::Pos;
use crate::state::{Layer, Slot};
use crate::step::{GameView, Step};

pub(super) const LEGEND: Message = say!(
    "Each row is a disc, the innermost first, and clockwise is to the right. The chosen slots have \
     just been emptied."
);

pub(super) fn start(rounds: usize) -> Step {
    Step::start(say!("The discs will be turned {rounds} {rounds|time|times}.", rounds))
}

pub(super) fn turned(round: usize, discs: &[usize], is_clockwise: bool, k: usize) -> Step {
    let discs = list(discs);
    let note = match is_clockwise {
        true => say!("{discs|Disc|Discs} {discs}: clockwise by {k}.", discs, k),
        false => say!("{discs|Disc|Discs} {discs}: counter-clockwise by {k}.", discs, k),
    };
    Step::new("turn", say!("Round {round}: turn", round), note)
}

pub(super) fn settled(round: usize, erased: &[Pos], sum: usize, count: usize) -> Step {
    let note = match erased.len() {
        0 if count == 0 => say!("No number is left, so nothing happens."),
        0 => say!(
            "No neighbours are equal, so all move by 1 toward the mean, {sum}/{count}.",
            sum,
            count
        ),
        count => say!("{count} numbers have an equal neighbour, and are erased.", count),
    };
    let step = Step::new("settle", say!("Round {round}: erase or adjust", round), note);
    step.notable_if(!erased.is_empty()).marking(Mark::Chosen, erased.to_vec())
}

pub(super) fn end(sum: usize) -> Step {
    Step::end(say!("No round is left, and the answer is the sum of the numbers: {sum}.", sum))
}

impl GameView for Stack {
    fn board(&self) -> Board {
        let cell = |number| Cell::new(number, Tone::Piece(number));
        Board::draw(&self.0, |&number| if number == 0 { Cell::default() } else { cell(number) })
    }

    fn tally(&self) -> Tally {
        Tally::of(say!("sum"), self.sum_and_count().0)
    }

    fn layers(&self) -> Vec<Layer> {
        vec![Layer::grid("the discs", &self.0, |&number| Slot::amount(number))]
    }
}
