//! 21610, Wizard Shark and the Rain Spell: clouds drift, rain, and form anew from the water.

mod facts;
mod frames;
mod mistakes;

use crate::direction::Direction::{self, *};
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 21610.
pub static REFERENCE: Reference = reference!();

/// In the order of their numbers in the input.
const DIRECTIONS: [Direction; 8] = [Left, UpLeft, Up, UpRight, Right, DownRight, Down, DownLeft];
const DIAGONALS: [Direction; 4] = [UpLeft, UpRight, DownLeft, DownRight];

type Water = Grid<i64>;

#[derive(Clone)]
struct Field {
    water: Water,
    clouds: Vec<Pos>,
    /// Where no cloud may form in this command.
    wet: Grid<bool>,
}

#[derive(Clone, Copy)]
struct Command {
    direction: Direction,
    distance: usize,
}

/// The steps that a mistake may replace.
struct Rules {
    first_clouds: fn(n: usize) -> [(usize, usize); 4],
    drift: fn(&Water, Pos, Command) -> Pos,
    wet: fn(&Field, landed: &[Pos]) -> Grid<bool>,
    rain: fn(&Rules, &mut Water, landed: &[Pos]),
    copy: fn(&Rules, &mut Water, Pos),
    diagonal: fn(&Water, Pos, Direction) -> Option<Pos>,
    may_form_clouds: fn(landed: &[Pos], is_last: bool) -> bool,
    is_enough: fn(water: i64) -> bool,
}

const RULES: Rules = Rules {
    // Any order gives the same answer. This is the one in the problem's statement.
    first_clouds: |n| [(n - 1, 0), (n - 1, 1), (n - 2, 0), (n - 2, 1)],
    drift: |water, from, command| water.wrapped(from, command.direction, command.distance),
    wet: |field, landed| with_cells(field.wet.like(|_| false), landed),
    rain: |_, water, landed| landed.iter().for_each(|&at| water[at] += 1),
    copy,
    diagonal: Water::step,
    may_form_clouds: |_, _| true,
    is_enough: |water| water >= 2,
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let (water, commands) = read(input);
    let clouds = (rules.first_clouds)(water.rows()).map(|(row, column)| Pos { row, column });
    let mut field = Field { wet: water.like(|_| false), clouds: clouds.to_vec(), water };
    let mut showers = 0;
    trace.report_change(&field, |_| frames::start(&field, commands.len()));
    for (number, &command) in (1..).zip(&commands) {
        let drift = |&from: &Pos| (rules.drift)(&field.water, from, command);
        let landed: Vec<Pos> = field.clouds.iter().map(drift).collect();
        field.wet = (rules.wet)(&field, &landed);
        let origins = std::mem::take(&mut field.clouds);
        (rules.rain)(rules, &mut field.water, &landed);
        trace.collect_facts(|trace| facts::drift(trace, field.water.rows(), command, &origins));
        trace.collect_facts(|trace| facts::rain(trace, &mut showers, &field, &landed, number));
        trace.report_change(&field, |old| frames::rain(number, old, &field, command, &landed));
        for &at in &landed {
            (rules.copy)(rules, &mut field.water, at);
        }
        trace.report_change(&field, |old| frames::copy(number, old, &field, &landed));
        if (rules.may_form_clouds)(&landed, number == commands.len()) {
            form_clouds(rules, &mut field);
        }
        trace.collect_facts(|trace| facts::clouds(trace, &field, &origins, &landed));
        trace.report_change(&field, |_| frames::clouds(number, &field, &landed));
    }
    trace.collect_facts(|trace| facts::end(trace, &field, showers));
    trace.report(&field, || frames::end(&field));
    total(&field.water).to_string()
}

fn read(input: &str) -> (Water, Vec<Command>) {
    let mut numbers = Numbers::of(input);
    let [n, commands] = numbers.several();
    let water = Grid::new(n, n, |_| numbers.read());
    let command = |_| Command {
        direction: DIRECTIONS[numbers.read::<usize>() - 1],
        distance: numbers.read(),
    };
    (water, (0..commands).map(command).collect())
}

fn with_cells(mut set: Grid<bool>, cells: &[Pos]) -> Grid<bool> {
    for &at in cells {
        set[at] = true;
    }
    set
}

/// A wet cell gains 1 for each diagonal neighbour that has water.
fn copy(rules: &Rules, water: &mut Water, at: Pos) {
    let diagonals = DIAGONALS.iter().filter_map(|&way| (rules.diagonal)(water, at, way));
    let gain = diagonals.filter(|&next| water[next] > 0).count();
    water[at] += gain as i64;
}

fn form_clouds(rules: &Rules, field: &mut Field) {
    for at in field.water.positions() {
        if !field.wet[at] && (rules.is_enough)(field.water[at]) {
            field.water[at] -= 2;
            field.clouds.push(at);
        }
    }
}

fn total(water: &Water) -> i64 {
    water.cells().sum()
}
