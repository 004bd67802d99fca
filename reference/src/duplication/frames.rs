//! The pictures of 23290: three for each round.

use super::{Count, HEADINGS, Pose, Route, Sea, fish_at, total};
use crate::direction::Direction;
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::ranking::Ranking;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::{count, list};

pub(super) const LEGEND: Message = say!(
    "A number counts the fish in a cell, with an arrow if all face one \
    way. S is the shark, and S3 the shark among 3 fish. A second figure r2 is a smell from round \
    2; a pale cell has only a smell. The shark takes the path to the chosen cell."
);

pub(super) fn start(sea: &Sea, rounds: usize) -> Frame {
    let (fish, at, rounds) = (total(&sea.fish), sea.shark, count(rounds, "round"));
    let note =
        format!("The game starts with {fish} fish and the shark at {at}, and lasts {rounds}.");
    frame("Start".into(), note, sea, draw(sea))
}

pub(super) fn swim(sea: &Sea, moves: &[(Pose, Pose)]) -> Frame {
    /// Any more would not be read.
    const TOLD: usize = 3;
    let is_straight = |(from, to): &&(Pose, Pose)| from.heading == to.heading && from.at != to.at;
    let others: Vec<_> = moves.iter().filter(|it| !is_straight(it)).collect();
    let told = others.iter().take(TOLD).map(|&&(from, to)| detour(from, to));
    let rest = (others.len() > TOLD).then(|| "others do not go straight either".to_string());
    let note = match others.len() {
        0 => "Every fish steps straight ahead.".to_string(),
        _ => format!("The fish step ahead, but {}.", list(told.chain(rest))),
    };
    frame(format!("Round {}: the fish", sea.round), note, sea, draw(sea))
}

fn detour(from: Pose, to: Pose) -> String {
    let fish = format!("those at {} facing {}", from.at, from.heading);
    if from.at == to.at { format!("{fish} stay") } else { format!("{fish} go {}", to.heading) }
}

pub(super) fn hunt(
    sea: &Sea,
    ranking: &Ranking<Route>,
    routes: &[Route],
    best: Option<&Route>,
    caught: Count,
) -> Frame {
    let title = format!("Round {}: the shark", sea.round);
    let Some(best) = best else {
        let note = format!("No route catches a fish, and the shark stays at {}.", sea.shark);
        return frame(title, note, sea, draw(sea));
    };
    let why = match ranking.runner_up(routes, best) {
        None => ", and has no other choice".to_string(),
        Some(rival) if rival.catch == best.catch => {
            format!(", and wins a tie with {} on the order of the steps", name(rival))
        }
        Some(rival) => format!(", and beats {} {}", name(rival), ranking.reason(best, rival)),
    };
    let (ways, at) = (name(best), sea.shark);
    let note = format!("The shark goes {ways} to {at}, catches {caught} fish{why}.");
    frame(title, note, sea, draw(sea).marked(Mark::Path, best.cells).marked(Mark::Chosen, [at]))
}

fn name(route: &Route) -> String {
    route.ways.map(|way| way.to_string()).join("/")
}

/// `smelly` are the cells that smelled before any faded.
pub(super) fn copies(sea: &Sea, smelly: &[Pos], copies: Count) -> Frame {
    let faded: Vec<&Pos> = smelly.iter().filter(|&&at| sea.smells[at].is_none()).collect();
    let fading = match faded.len() {
        0 => "No smell fades".to_string(),
        _ => format!("The smell fades at {}", list(faded)),
    };
    let note = format!("{fading}, and the copying adds {copies} fish as they began the round.");
    frame(format!("Round {}: the copies", sea.round), note, sea, draw(sea))
}

pub(super) fn end(sea: &Sea) -> Frame {
    let (rounds, fish) = (count(sea.round, "round"), total(&sea.fish));
    let note =
        format!("The game ends after {rounds}, the fish are counted, and the answer is {fish}.");
    frame("End".into(), note, sea, draw(sea))
}

fn frame(title: String, note: String, sea: &Sea, board: Board) -> Frame {
    Frame::untranslated(title, note, Tally::of(say!("fish"), total(&sea.fish)), board)
}

fn draw(sea: &Sea) -> Board {
    Board::draw(&sea.fish.like(|at| cell(sea, at)), Cell::clone)
}

fn cell(sea: &Sea, at: Pos) -> Cell {
    let fish = fish_at(sea, at);
    let cell = match (at == sea.shark, fish, sea.smells[at]) {
        (true, 0, _) => Cell::new("S", Tone::Actor),
        (true, _, _) => Cell::new(format!("S{fish}"), Tone::Actor),
        (false, 0, None) => Cell::default(),
        (false, 0, Some(_)) => Cell::new(0, Tone::Trail(2)),
        (false, _, _) => Cell::new(fish, Tone::Piece(1)),
    };
    let shared =
        Direction::ALL.into_iter().find(|&way| fish > 0 && sea.fish[at][way as usize] == fish);
    let detail = sea.smells[at].map(|round| format!("r{round}")).unwrap_or_default();
    Cell { heading: shared.map(Direction::offset), detail, ..cell }
}

/// `faded` is 1 once this round's fading is done.
pub(super) fn layers(sea: &Sea, faded: usize) -> Vec<Layer> {
    let directions = |fish: &[Count; 8]| -> Count {
        Direction::ALL
            .iter()
            .map(|&way| fish[way as usize] * way.number_in(&HEADINGS) as Count)
            .sum()
    };
    let left =
        |made: &Option<usize>| made.map_or(Slot::Empty, |it| Slot::of(it + 3 - sea.round - faded));
    // A program that keeps the rounds need not wipe the old ones.
    let stamps = sea.smells.like(|at| match sea.smells[at] {
        None if sea.marks.iter().any(|mark| mark.0 == at) => Slot::Any,
        made => made.map_or(Slot::Empty, Slot::of),
    });
    vec![
        Layer::grid("the number of fish", &sea.fish, |it| Slot::amount(it.iter().sum::<Count>())),
        Layer::grid("the sums of the fish's directions", &sea.fish, |it| {
            Slot::amount(directions(it))
        }),
        Layer::grid("the smells' rounds left", &sea.smells, left),
        Layer::grid("the rounds in which the smells were made", &stamps, |&slot| slot),
        Layer::figure("the shark's row", sea.shark.row + 1),
        Layer::figure("the shark's column", sea.shark.column + 1),
    ]
}
