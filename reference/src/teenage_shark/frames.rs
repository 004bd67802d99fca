//! The pictures of 19236: the best line of play, with one for each meal and each move of a fish.

use super::story::{Round, Swim};
use super::{Fish, Meal, Sea};
use crate::direction::Direction;
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::list;
use crate::{Interest, Trace};

pub(super) const LEGEND: Message = say!(
    "S is the shark and a number is that fish, each with an arrow for \
    the way it faces. A move goes from the path cell to the chosen one. Only the best line of play \
    is shown; a jump's rivals are the other jumps tried."
);

pub(super) fn start(sea: &Sea) -> Frame {
    let note = "16 fish fill the grid, and the shark is about to enter at (0, 0).";
    frame("Start".into(), note.into(), 0, draw_fish(sea))
}

pub(super) fn best_line(trace: &mut Trace, line: &[&Round]) {
    trace.step(Interest::Notable, || entrance(line[0]));
    for (number, round) in (1..).zip(line) {
        for (swim, sea) in round.swims.iter().zip(&round.pictures[1..]) {
            trace.step(Interest::Routine, || fish_move(number, round, swim, sea));
        }
        trace.step(Interest::Notable, || match &round.next {
            Some(next) => jump(number, round, next),
            None => end(round),
        });
    }
}

fn entrance(round: &Round) -> Frame {
    let (fish, heading) = (name(round.meal), round.meal.fish.heading);
    let note = format!("The shark eats {fish} and takes its direction, {heading}.");
    let board = draw(&round.pictures[0]).marked(Mark::Chosen, [round.meal.at]);
    frame("The first meal".into(), note, round.score, board)
}

fn fish_move(number: usize, round: &Round, swim: &Swim, sea: &Sea) -> Frame {
    let Swim { fish, from, heading, to, other } = *swim;
    let obstacle = match sea.fish.step(from, fish.heading) {
        None => ", at the edge",
        Some(ahead) if ahead == sea.shark.at => ", at the shark",
        Some(_) => "",
    };
    let course = if heading == fish.heading {
        format!("goes {heading}")
    } else {
        format!("faces {}{obstacle}, turns to go {heading}", fish.heading)
    };
    let (goal, mover) = (place(to), format!("Fish {} at {}", fish.number, place(from)));
    let arrival = match (other, sea.fish[from]) {
        (Some(other), _) => format!("swaps with fish {} at {goal}", other.number),
        (None, Some(back)) => format!("swaps with the eaten fish {} at {goal}", back.number),
        (None, None) if to == sea.shark.at => format!("enters the shark's cell {goal}"),
        (None, None) => format!("enters the empty cell {goal}"),
    };
    let board = draw(sea).marked(Mark::Path, [from]).marked(Mark::Chosen, [to]);
    let title = format!("Round {number}: fish {}", fish.number);
    frame(title, format!("{mover} {course} and {arrival}."), round.score, board)
}

fn jump(number: usize, round: &Round, next: &Round) -> Frame {
    let (sea, to) = (&next.pictures[0], next.meal.at);
    let (taken, others): (Vec<_>, Vec<_>) =
        round.jumps.iter().copied().partition(|(it, _)| it.at == to);
    let leads_to = |&(meal, total): &(Meal, usize)| format!("{total} for {}", name(meal));
    let why = match (&taken[..], &others[..]) {
        ([(_, best), ..], [_, ..]) => {
            format!("which leads to {best} at best, against {}", list(others.iter().map(leads_to)))
        }
        _ => "the only fish in reach".to_string(),
    };
    let (meal, heading) = (name(next.meal), sea.shark.heading);
    let note = format!("The shark jumps to {meal}, {why}, and now faces {heading}.");
    let board = (draw(sea).marked(Mark::Path, [round.meal.at]))
        .marked(Mark::Rival, others.iter().map(|(meal, _)| meal.at))
        .marked(Mark::Chosen, [to]);
    frame(format!("Round {number}: the shark"), note, next.score, board)
}

pub(super) fn end(round: &Round) -> Frame {
    let sea = &round.pictures[round.pictures.len() - 1];
    let ahead = super::line_of_sight(sea);
    let why = match ahead.iter().any(|&at| sea.fish[at].is_some()) {
        true => "takes none of the fish ahead",
        false if ahead.is_empty() => "has the edge ahead",
        false => "has only empty cells ahead",
    };
    let (heading, score) = (sea.shark.heading, round.score);
    let note =
        format!("Facing {heading}, the shark {why}, so the game ends and the answer is {score}.");
    frame("End".into(), note, score, draw(sea))
}

/// Only a mistaken shark lands where there is no fish, which counts as number 0.
fn name(meal: Meal) -> String {
    match meal.fish.number {
        0 => format!("the empty cell {}", place(meal.at)),
        number => format!("fish {number} at {}", place(meal.at)),
    }
}

/// This problem counts rows and columns from 0.
fn place(at: Pos) -> String {
    format!("({}, {})", at.row, at.column)
}

fn frame(title: String, note: String, score: usize, board: Board) -> Frame {
    Frame::untranslated(
        title,
        note,
        Tally::of(say!("score"), score),
        Board { origin: (0, 0), ..board },
    )
}

fn draw(sea: &Sea) -> Board {
    draw_fish(sea).with(sea.shark.at, Cell::new("S", Tone::Actor).facing(sea.shark.heading))
}

fn draw_fish(sea: &Sea) -> Board {
    Board::draw(&sea.fish, |cell| match cell {
        Some(fish) => Cell::new(fish.number, Tone::Piece(fish.number)).facing(fish.heading),
        None => Cell::default(),
    })
}

/// Any point of the search, on the best line or not: just after a meal, or after the fish's moves.
pub(super) fn branch(sea: &Sea, score: usize, have_moved: bool) -> Frame {
    let meals = list(sea.meals.iter().map(|meal| meal.fish.number));
    let (title, note) = match have_moved {
        false => (format!("Eating {meals}: the shark"), "The shark eats, and takes the direction."),
        true => {
            (format!("Eating {meals}: the fish"), "The fish move in the order of their numbers.")
        }
    };
    frame(title, note.into(), score, draw(sea))
}

pub(super) fn layers(sea: &Sea, score: usize) -> Vec<Layer> {
    let fish = |name, rest, number: fn(Fish) -> usize| {
        Layer::grid(name, &sea.fish, |cell| cell.map(number).map_or(rest, Slot::of))
    };
    let numbers = fish("the fish", Slot::Empty, |fish| fish.number);
    vec![
        if sea.meals.is_empty() { numbers } else { numbers.except(sea.shark.at) },
        fish("the fish's directions", Slot::Any, |fish| fish.heading.number_in(&Direction::ALL)),
        Layer::figure("the score", score),
    ]
}
