//! 17143, The Fishing King: catch the top shark of each column, while the rest swim and eat.

mod facts;
mod frames;
mod mistakes;

use self::facts::Lives;
use crate::direction::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 17143.
pub static REFERENCE: Reference = reference!();

struct Sea {
    water: Grid<()>,
    /// In the reading order of their cells.
    sharks: Vec<Shark>,
    /// The angler's column.
    angler: usize,
    /// The total size of the caught sharks.
    haul: usize,
}

#[derive(Clone, Copy)]
struct Shark {
    /// Its place in the input.
    index: usize,
    at: Pos,
    speed: usize,
    heading: Direction,
    size: usize,
}

type Phase = fn(&Rules, &mut Sea, &mut Lives, &mut Trace);

/// The steps that a mistake may replace.
struct Rules {
    headings: [Direction; 4],
    seconds: fn(&Sea) -> usize,
    phases: [Phase; 2],
    /// Chooses among the sharks of a column, given top first.
    hook: fn(&[Shark]) -> &[Shark],
    swim_all: fn(&Rules, &Sea) -> Vec<Shark>,
    period: fn(&Sea, Direction) -> usize,
    step: fn(&Sea, &mut Shark),
    /// What is left of the sharks that end in one cell.
    survivors: fn(&[Shark]) -> Vec<Shark>,
}

const RULES: Rules = Rules {
    headings: [Up, Down, Right, Left],
    seconds: |sea| sea.water.columns(),
    phases: [catch, swim_and_eat],
    hook: |column| &column[..column.len().min(1)],
    swim_all: |rules, sea| sea.sharks.iter().map(|&shark| swim(rules, sea, shark)).collect(),
    period: |sea, heading| 2 * (lane(sea, heading) - 1),
    step,
    survivors: |crowd| vec![largest(crowd)],
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut sea = read(rules, input);
    let mut lives = Lives::default();
    trace.collect_facts(|trace| lives.start(trace, &sea));
    trace.report(&sea, || frames::start(&sea));
    for column in 0..(rules.seconds)(&sea) {
        sea.angler = column;
        for phase in rules.phases {
            phase(rules, &mut sea, &mut lives, trace);
        }
    }
    trace.report(&sea, || frames::end(&sea));
    sea.haul.to_string()
}

fn read(rules: &Rules, input: &str) -> Sea {
    let mut numbers = Numbers::of(input);
    let [rows, columns, count] = numbers.several();
    let shark = |index| {
        let (at, [speed, heading, size]) = (numbers.place(), numbers.several());
        Shark { index, at, speed, heading: rules.headings[heading - 1], size }
    };
    let mut sharks: Vec<Shark> = (0..count).map(shark).collect();
    sharks.sort_by_key(|shark| shark.at);
    Sea { water: Grid::new(rows, columns, |_| ()), sharks, angler: 0, haul: 0 }
}

fn catch(rules: &Rules, sea: &mut Sea, lives: &mut Lives, trace: &mut Trace) {
    let column: Vec<Shark> =
        sea.sharks.iter().copied().filter(|shark| shark.at.column == sea.angler).collect();
    let caught = (rules.hook)(&column);
    for prize in caught {
        sea.haul += prize.size;
        sea.sharks.retain(|shark| shark.index != prize.index);
    }
    trace.collect_facts(|trace| caught.iter().for_each(|it| lives.catch(trace, sea, &column, it)));
    trace.report(sea, || frames::catch(sea, &column, caught));
}

fn swim_and_eat(rules: &Rules, sea: &mut Sea, lives: &mut Lives, trace: &mut Trace) {
    let swimmers = sea.sharks.len();
    let mut arrivals = (rules.swim_all)(rules, sea);
    arrivals.sort_by_key(|shark| shark.at);
    trace.collect_facts(|_| lives.swim(sea, &arrivals));
    sea.sharks = crowds(&arrivals).flat_map(rules.survivors).collect();
    trace.report(sea, || frames::swim(sea, swimmers, &arrivals));
}

/// A whole round trip changes nothing, so only the rest is swum.
fn swim(rules: &Rules, sea: &Sea, mut shark: Shark) -> Shark {
    for _ in 0..shark.speed % (rules.period)(sea, shark.heading) {
        (rules.step)(sea, &mut shark);
    }
    shark
}

/// The number of cells from edge to edge along `heading`.
fn lane(sea: &Sea, heading: Direction) -> usize {
    if matches!(heading, Up | Down) { sea.water.rows() } else { sea.water.columns() }
}

/// At an edge the shark turns round, which costs nothing.
fn step(sea: &Sea, shark: &mut Shark) {
    if sea.water.step(shark.at, shark.heading).is_none() {
        shark.heading = shark.heading.turned(4);
    }
    shark.at = sea.water.step(shark.at, shark.heading).expect("a lane has two cells or more");
}

/// The sharks of each cell that has any.
fn crowds(sharks: &[Shark]) -> impl Iterator<Item = &[Shark]> {
    sharks.chunk_by(|a, b| a.at == b.at)
}

fn largest(crowd: &[Shark]) -> Shark {
    *crowd.iter().max_by_key(|shark| shark.size).expect("a crowd has a shark")
}
