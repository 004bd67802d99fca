//! 17837, New Game 2: pieces move in turn and carry those on top of them, until four share a cell.

mod facts;
mod frames;
mod mistakes;

use self::facts::{Event, Quantity};
use crate::direction::Direction::{self, *};
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 17837.
pub static REFERENCE: Reference = reference!();

/// In the order of their numbers in the input.
const DIRECTIONS: [Direction; 4] = [Right, Left, Up, Down];
const RED: usize = 1;
const BLUE: usize = 2;

struct Table {
    colours: Grid<usize>,
    /// The pieces in each cell, from the bottom, counted from 0.
    piles: Grid<Vec<usize>>,
    pieces: Vec<(Pos, Direction)>,
    turn: usize,
}

/// The steps that a mistake may replace.
#[derive(Clone, Copy)]
struct Rules {
    last_turn: usize,
    may_act: fn(height: usize) -> bool,
    turns_back_when_stuck: bool,
    /// Where in a pile the part that red turns over starts.
    red_from: fn(already_there: usize) -> usize,
    heeds_red: fn(has_bounced: bool) -> bool,
    ends_game: fn(pile: usize) -> bool,
}

const RULES: Rules = Rules {
    last_turn: 1000,
    may_act: |_| true,
    turns_back_when_stuck: false,
    red_from: |already_there| already_there,
    heeds_red: |_| true,
    ends_game: |pile| pile >= 4,
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut table = read(input);
    trace.report(&table, || frames::start(table.pieces.len()));
    let end = finish(rules, &mut table, trace);
    trace.report(&table, || frames::end(end, table.turn));
    if trace.wants_facts() {
        trace.event(Event::Turn1000, end == Some(1000));
        trace.event(Event::Turn1001, end.is_none() && turn(rules, &mut table, &mut Trace::off()));
        trace.reach(Quantity::Turns, end.unwrap_or(0));
        let other = Rules { turns_back_when_stuck: true, ..*rules };
        let differs = || finish(&other, &mut read(input), &mut Trace::off()) != end;
        let is_stuck = trace.facts().happened(Event::Stuck as usize);
        trace.event(Event::StuckMatters, is_stuck && differs());
    }
    end.map_or("-1".to_owned(), |turn| turn.to_string())
}

fn read(input: &str) -> Table {
    let mut numbers = Numbers::of(input);
    let [n, k] = numbers.several();
    let colours = Grid::new(n, n, |_| numbers.read());
    let piece = |_| (numbers.place(), DIRECTIONS[numbers.read::<usize>() - 1]);
    let pieces: Vec<_> = (0..k).map(piece).collect();
    let piles = colours.like(|at| (0..k).filter(|&piece| pieces[piece].0 == at).collect());
    Table { colours, piles, pieces, turn: 0 }
}

fn finish(rules: &Rules, table: &mut Table, trace: &mut Trace) -> Option<usize> {
    (1..=rules.last_turn).find(|_| turn(rules, table, trace))
}

/// Returns whether the game ends in it.
fn turn(rules: &Rules, table: &mut Table, trace: &mut Trace) -> bool {
    table.turn += 1;
    (0..table.pieces.len()).any(|piece| {
        let (from, facing) = table.pieces[piece];
        let pile = act(rules, table, piece, trace);
        trace.event(Event::PastFour, pile > 4);
        trace.report(table, || frames::acted(table, piece, from, facing));
        (rules.ends_game)(pile)
    })
}

/// Returns the height of the pile that the piece moves to.
fn act(rules: &Rules, table: &mut Table, piece: usize, trace: &mut Trace) -> usize {
    let Table { colours, piles, pieces, .. } = table;
    let (from, facing) = pieces[piece];
    let height = piles[from].iter().position(|&it| it == piece).expect("it is in its pile");
    if !(rules.may_act)(height) {
        return 0;
    }
    let next = |way| colours.step(from, way).filter(|&to| colours[to] != BLUE);
    let has_bounced = next(facing).is_none();
    pieces[piece].1 = if has_bounced { facing.turned(4) } else { facing };
    let Some(to) = next(pieces[piece].1) else {
        trace.event(Event::Stuck, true);
        pieces[piece].1 = if rules.turns_back_when_stuck { facing } else { facing.turned(4) };
        return 0;
    };
    let (group, already_there) = (piles[from].split_off(height), piles[to].len());
    group.iter().for_each(|&carried| pieces[carried].0 = to);
    piles[to].extend(&group);
    if colours[to] == RED && (rules.heeds_red)(has_bounced) {
        piles[to][(rules.red_from)(already_there)..].reverse();
        trace.event(Event::BounceOntoRed, has_bounced && group.len() > 1);
    }
    piles[to].len()
}
