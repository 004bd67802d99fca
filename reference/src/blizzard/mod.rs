//! 21611, Wizard Shark and the Blizzard: marbles on a spiral are destroyed, explode and multiply.

mod facts;
mod frames;
mod mistakes;

use std::ops::Range;

use self::facts::Pending;
use crate::direction::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference, spiral};

/// The rules, mistakes and facts of 21611.
pub static REFERENCE: Reference = reference!();

/// In the order of their numbers in the input.
const DIRECTIONS: [Direction; 4] = [Up, Down, Left, Right];
const EMPTY: usize = 0;

struct Game {
    /// The index of each cell along the spiral. The shark's has none.
    places: Grid<Option<usize>>,
    /// Along the spiral, without gaps.
    marbles: Vec<usize>,
    score: usize,
    /// The spell in progress, from 1.
    spell: usize,
}

#[derive(Clone, Copy)]
struct Spell {
    direction: Direction,
    range: usize,
}

/// Equal marbles, side by side.
struct Run {
    places: Range<usize>,
    value: usize,
}

/// The steps that a mistake may replace.
struct Rules {
    /// The places whose marbles are destroyed, given those in the line of fire.
    hit: fn(line: Vec<usize>) -> Vec<usize>,
    destroyed_score: fn(marble: usize) -> usize,
    /// The runs that explode in one pass, counted from 1.
    exploding: fn(marbles: &[usize], pass: usize) -> Vec<Run>,
    rewrite: fn(&Game) -> Vec<usize>,
    /// Deals with the marbles that do not fit.
    cut: fn(&mut Game),
}

const RULES: Rules = Rules {
    hit: |line| line,
    destroyed_score: |_| 0,
    exploding: |marbles, _| long_runs(marbles),
    rewrite: |game| pairs(&runs(&game.marbles)),
    cut: |game| game.marbles.truncate(game.capacity()),
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let (mut game, spells) = read(input);
    let mut pending = Pending::default();
    trace.report(&game, || frames::start(&game, spells.len()));
    for spell in spells {
        game.spell += 1;
        let line = game.places.ray(game.centre(), spell.direction).take(spell.range);
        let hit = (rules.hit)(line.filter_map(|at| game.places[at]).collect());
        let destroyed = hit.iter().filter_map(|&place| game.marbles.get(place));
        game.score += destroyed.map(|&marble| (rules.destroyed_score)(marble)).sum::<usize>();
        trace.collect_facts(|trace| facts::aim(trace, &mut pending, &game, spell, &hit));
        trace.report(&game, || frames::aim(&game, spell, &hit));
        remove(&mut game.marbles, hit);
        explode(rules, &mut game, &mut pending, trace);
        trace.report(&game, || frames::settled(&game));
        game.marbles = (rules.rewrite)(&game);
        let written = game.marbles.len();
        (rules.cut)(&mut game);
        trace.collect_facts(|trace| facts::rewrite(trace, &mut pending, &game, written));
        trace.report(&game, || frames::rewrite(&game, written));
    }
    trace.report(&game, || frames::end(&game));
    game.score.to_string()
}

fn read(input: &str) -> (Game, Vec<Spell>) {
    let mut numbers = Numbers::of(input);
    let (n, spells): (usize, usize) = (numbers.read(), numbers.read());
    let board: Grid<usize> = Grid::new(n, n, |_| numbers.read());
    let mut game = Game { places: board.like(|_| None), marbles: Vec::new(), score: 0, spell: 0 };
    let mut at = game.centre();
    for (place, heading) in spiral::headings(n).enumerate() {
        at = board.step(at, heading).expect("the spiral stays on the board");
        game.places[at] = Some(place);
        game.marbles.push(board[at]);
    }
    game.marbles.retain(|&marble| marble != EMPTY);
    let spell =
        |_| Spell { direction: DIRECTIONS[numbers.read::<usize>() - 1], range: numbers.read() };
    (game, (0..spells).map(spell).collect())
}

/// Empties all the `places`, and only then closes the gaps.
fn remove(marbles: &mut Vec<usize>, places: impl IntoIterator<Item = usize>) {
    for place in places {
        if let Some(marble) = marbles.get_mut(place) {
            *marble = EMPTY;
        }
    }
    marbles.retain(|&marble| marble != EMPTY);
}

fn explode(rules: &Rules, game: &mut Game, pending: &mut Pending, trace: &mut Trace) {
    for pass in 1.. {
        let runs = (rules.exploding)(&game.marbles, pass);
        if runs.is_empty() {
            break;
        }
        game.score += runs.iter().map(Run::score).sum::<usize>();
        trace.collect_facts(|trace| facts::explosion(trace, pending, game, &runs, pass));
        trace.report(game, || frames::explosion(game, &runs, pass));
        remove(&mut game.marbles, runs.into_iter().flat_map(|run| run.places));
    }
}

fn runs(marbles: &[usize]) -> Vec<Run> {
    let mut end = 0;
    let run = |equal: &[usize]| {
        end += equal.len();
        Run { places: end - equal.len()..end, value: equal[0] }
    };
    marbles.chunk_by(|a, b| a == b).map(run).collect()
}

fn long_runs(marbles: &[usize]) -> Vec<Run> {
    runs(marbles).into_iter().filter(|run| run.places.len() >= 4).collect()
}

fn pairs(runs: &[Run]) -> Vec<usize> {
    runs.iter().flat_map(|run| [run.places.len(), run.value]).collect()
}

impl Game {
    fn centre(&self) -> Pos {
        Pos { row: self.places.rows() / 2, column: self.places.columns() / 2 }
    }

    fn capacity(&self) -> usize {
        self.places.rows().pow(2) - 1
    }
}

impl Run {
    fn score(&self) -> usize {
        self.places.len() * self.value
    }
}
