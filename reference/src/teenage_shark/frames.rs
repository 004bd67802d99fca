//! The pictures of 19236: the best line of play, with one for each meal and each move of a fish.

use super::story::{Round, Swim};
use super::{Fish, Meal, Sea};
use crate::direction::Direction;
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone, game_over, list};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};
use crate::{Interest, Trace};

pub(super) const LEGEND: Message = say!(
    "S is the shark and a number is that fish, each with an arrow for the way it faces. A move \
     goes from the path cell to the chosen one, and the other candidates are where else the shark \
     could jump. Only the jumps that give the best score are shown."
);

pub(super) fn start(sea: &Sea) -> Frame {
    let note = say!("16 fish fill the grid, and the shark is about to enter at (0, 0).");
    frame(say!("Start"), note, 0, draw_fish(sea))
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
    let note = say!("The shark eats {fish} and takes its direction, {heading}.", fish, heading);
    let board = draw(&round.pictures[0]).marked(Mark::Chosen, [round.meal.at]);
    frame(say!("The first meal"), note, round.score, board)
}

fn fish_move(number: usize, round: &Round, swim: &Swim, sea: &Sea) -> Frame {
    let Swim { fish: Fish { number: fish, heading: faced }, from, heading, to, other } = *swim;
    let (at, goal) = (place(from), place(to));
    let course = match sea.fish.step(from, faced) {
        _ if heading == faced => say!("Fish {fish} at {at} goes {heading}.", fish, at, heading),
        None => say!(
            "Fish {fish} at {at} faces {faced}, at the edge, and turns to go {heading}.",
            fish,
            at,
            faced,
            heading
        ),
        Some(ahead) if ahead == sea.shark.at => say!(
            "Fish {fish} at {at} faces {faced}, at the shark, and turns to go {heading}.",
            fish,
            at,
            faced,
            heading
        ),
        Some(_) => say!(
            "Fish {fish} at {at} faces {faced}, and turns to go {heading}.",
            fish,
            at,
            faced,
            heading
        ),
    };
    let arrival = match (other, sea.fish[from]) {
        (Some(Fish { number, .. }), _) => {
            say!("It swaps with fish {number} at {goal}.", number, goal)
        }
        (None, Some(Fish { number, .. })) => {
            say!("It swaps with the eaten fish {number} at {goal}.", number, goal)
        }
        (None, None) if to == sea.shark.at => say!("It enters the shark's cell {goal}.", goal),
        (None, None) => say!("It enters the empty cell {goal}.", goal),
    };
    let board = draw(sea).marked(Mark::Path, [from]).marked(Mark::Chosen, [to]);
    let title = say!("Round {round}: fish {fish}", round = number, fish);
    frame(title, course.followed_by(arrival), round.score, board)
}

fn jump(number: usize, round: &Round, next: &Round) -> Frame {
    let (sea, to) = (&next.pictures[0], next.meal.at);
    let (taken, others): (Vec<_>, Vec<_>) =
        round.jumps.iter().copied().partition(|(it, _)| it.at == to);
    let (meal, heading) = (name(next.meal), sea.shark.heading);
    let mut sentences =
        vec![say!("The shark jumps to {meal}, and now faces {heading}.", meal, heading)];
    if let ([(_, best), ..], [_, ..]) = (&taken[..], &others[..]) {
        sentences.push(say!("That leads to {best} at best.", best));
        sentences.extend(others.iter().map(|&(meal, best)| {
            say!("A jump to {meal} would lead to {best}.", meal = name(meal), best)
        }));
    } else {
        sentences.push(say!("It has no other jump."));
    }
    let board = (draw(sea).marked(Mark::Path, [round.meal.at]))
        .marked(Mark::Rival, others.iter().map(|(meal, _)| meal.at))
        .marked(Mark::Chosen, [to]);
    let title = say!("Round {round}: the shark", round = number);
    frame(title, Message::joined(" ", sentences), next.score, board)
}

pub(super) fn end(round: &Round) -> Frame {
    let sea = &round.pictures[round.pictures.len() - 1];
    let (ahead, heading) = (super::line_of_sight(sea), sea.shark.heading);
    let why = match ahead.iter().any(|&at| sea.fish[at].is_some()) {
        true => say!("Facing {heading}, the shark takes none of the fish ahead.", heading),
        false if ahead.is_empty() => {
            say!("Facing {heading}, the shark has the edge ahead.", heading)
        }
        false => say!("Facing {heading}, the shark has only empty cells ahead.", heading),
    };
    frame(say!("End"), why.followed_by(game_over(round.score)), round.score, draw(sea))
}

/// Only a mistaken shark lands where there is no fish, which counts as number 0.
fn name(meal: Meal) -> Message {
    let at = place(meal.at);
    match meal.fish.number {
        0 => say!("the empty cell {at}", at),
        number => say!("fish {number} at {at}", number, at),
    }
}

/// This problem counts rows and columns from 0.
fn place(at: Pos) -> String {
    format!("({}, {})", at.row, at.column)
}

fn frame(title: Message, note: Message, score: usize, board: Board) -> Frame {
    let board = Board { origin: (0, 0), ..board };
    Frame { title, note, tally: Tally::of(say!("score"), score), board }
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
        false => (
            say!("Eating {meals}: the shark", meals),
            say!("The shark eats a fish, and takes its direction."),
        ),
        true => (
            say!("Eating {meals}: the fish", meals),
            say!("The fish move in the order of their numbers."),
        ),
    };
    frame(title, note, score, draw(sea))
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
