//! The pictures of 19237: one for each second.

use super::{Scent, Scents, Sea, Shark};
use crate::direction::Direction;
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::{count, list, named};

pub(super) const LEGEND: Message = say!(
    "S2 is shark 2, with an arrow for the way it faces, and a pale 2 \
    is its scent. The second figure is the seconds that the scent has left. Sharks met in the \
    chosen cells."
);

/// A note tells of this many moves or meetings one by one, and counts them if there are more.
const MOST_TOLD: usize = 3;

pub(super) fn start(sea: &Sea) -> Frame {
    let (sharks, scents) = (sea.sharks.len(), sea.scents.cells().flatten().count());
    let (scents, k) = (count(scents, "scent"), count(sea.k, "second"));
    let note = format!("{sharks} sharks start with {scents} under them, and a scent lasts {k}.");
    frame("Start".into(), note, sea, draw(sea))
}

/// `before` holds the scents as the previous frame shows them.
pub(super) fn second(sea: &Sea, before: &Scents, losers: &[Shark]) -> Frame {
    let mut movers: Vec<&Shark> = sea.sharks.iter().chain(losers).collect();
    movers.sort_by_key(|shark| shark.number);
    let mut places: Vec<Pos> = losers.iter().map(Shark::at).collect();
    places.sort();
    places.dedup();

    let mut clauses = if movers.len() <= MOST_TOLD {
        movers.iter().map(|shark| one_move(before, shark)).collect()
    } else {
        vec![many_moves(before, &movers)]
    };
    if places.len() <= MOST_TOLD {
        clauses.extend(places.iter().map(|&at| meeting(sea, losers, at)));
    } else {
        clauses.push(format!("{} are expelled in {} cells", losers.len(), places.len()));
    }
    let mut note = clauses.join("; ") + ".";
    note[..1].make_ascii_uppercase();
    frame(format!("Second {}", sea.second), note, sea, draw(sea).marked(Mark::Chosen, places))
}

fn one_move(before: &Scents, shark: &Shark) -> String {
    let (number, from, to) = (shark.number, shark.path[shark.path.len() - 2], shark.at());
    let leads_there = |&way: &Direction| before.step(from, way) == Some(to);
    let Some(way) = Direction::SIDES.into_iter().find(leads_there) else {
        return format!("shark {number} stays at {to}");
    };
    let owner = |at: Pos| before[at].map(|scent| scent.owner);
    let alike = before.neighbours(from).filter(|&at| owner(at) == owner(to)).count();
    let pick =
        if alike > 1 { format!(" (its preferences choose among {alike})") } else { String::new() };
    let has_free = before.neighbours(from).any(|at| before[at].is_none());
    let goal = match owner(to) {
        None => "to a free cell".to_string(),
        Some(owner) if owner != number => format!("onto the scent of shark {owner}"),
        Some(_) if has_free => "onto its own scent, though a neighbour is free".to_string(),
        Some(_) => "onto its own scent, with no neighbour free".to_string(),
    };
    format!("shark {number} goes {way} {goal}{pick}")
}

fn many_moves(before: &Scents, movers: &[&Shark]) -> String {
    let (all, free) = (movers.len(), movers.iter().filter(|it| before[it.at()].is_none()).count());
    match all - free {
        0 => format!("all {all} sharks go to free cells"),
        scented => {
            format!("of {all} sharks, {free} end on a free cell and {scented} on a scented one")
        }
    }
}

fn meeting(sea: &Sea, losers: &[Shark], at: Pos) -> String {
    let here = |sharks: &[Shark]| -> Vec<usize> {
        sharks.iter().filter(|shark| shark.at() == at).map(|shark| shark.number).collect()
    };
    let (winners, losers) = (here(&sea.sharks), here(losers));
    let clause = format!("at {at} shark {} expels {}", winners[0], named("shark", &losers));
    match &winners[1..] {
        [] if losers.iter().all(|&loser| winners[0] < loser) => clause + " by its smaller number",
        [] => clause,
        others => format!("{clause} but not {}", list(others)),
    }
}

pub(super) fn finished(sea: &Sea) -> Frame {
    let (number, second) = (sea.sharks[0].number, sea.second);
    let aside = if second == 1000 { ", which accepted solutions still count" } else { "" };
    let note =
        format!("Shark {number} is alone after second {second}{aside}, so the answer is {second}.");
    frame("End".into(), note, sea, draw(sea))
}

pub(super) fn out_of_time(sea: &Sea, all_can_meet: bool) -> Frame {
    let (sharks, second) = (sea.sharks.len(), sea.second);
    let aside = if all_can_meet { "" } else { " (on both checkerboard colours)" };
    let note = format!(
        "{sharks} sharks are left{aside} after second {second}, the last that accepted solutions play, so the answer is -1."
    );
    frame("End".into(), note, sea, draw(sea))
}

fn frame(title: String, note: String, sea: &Sea, board: Board) -> Frame {
    let tally = Tally::of(say!("time"), sea.second).and(say!("sharks"), sea.sharks.len());
    Frame::untranslated(title, note, tally, board)
}

fn draw(sea: &Sea) -> Board {
    let scents = Board::draw(&sea.scents, |cell| match cell {
        Some(scent) => Cell::new(scent.owner, Tone::Trail(scent.owner)).detailed(scent.left),
        None => Cell::default(),
    });
    sea.sharks.iter().fold(scents, |board, shark| {
        let own = sea.scents[shark.at()].filter(|scent| scent.owner == shark.number);
        let cell = Cell::new(format!("S{}", shark.number), Tone::Piece(shark.number));
        board.with(shark.at(), cell.facing(shark.heading).detailed(own.map_or(0, |it| it.left)))
    })
}

pub(super) fn layers(sea: &Sea) -> Vec<Layer> {
    let sharks = |name, rest, number: fn(&Shark) -> usize| {
        Layer::pieces(name, &sea.scents, rest, sea.sharks.iter().map(|it| (it.at(), number(it))))
    };
    let scents = |name, rest, number: &dyn Fn(Scent) -> usize| {
        Layer::grid(name, &sea.scents, |cell| cell.map(number).map_or(rest, Slot::of))
    };
    vec![
        sharks("the sharks", Slot::Empty, |shark| shark.number),
        sharks("the sharks' directions", Slot::Any, |it| it.heading.number_in(&Direction::SIDES)),
        scents("the scents' owners", Slot::Any, &|scent| scent.owner),
        scents("the scents' seconds left", Slot::Empty, &|scent| scent.left),
        scents("the seconds at which the scents end", Slot::Any, &|scent| sea.second + scent.left),
        Layer::figure("the time", sea.second),
        Layer::figure("the number of sharks", sea.sharks.len()),
        Layer::figure("the number of expelled sharks", sea.expelled.len()),
    ]
}
