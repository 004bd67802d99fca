//! 15683, Surveillance: turn the cameras so that the fewest cells go unwatched.

mod facts;
mod frames;
mod mistakes;

use self::facts::{Event, Quantity};
use crate::direction::Direction::{self, *};
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 15683.
pub static REFERENCE: Reference = reference!();

const EMPTY: usize = 0;
const WALL: usize = 6;
/// Where a camera of each type looks before it is turned.
const PATTERNS: [&[Direction]; 5] =
    [&[Right], &[Left, Right], &[Up, Right], &[Left, Up, Right], &Direction::SIDES];

struct Office {
    plan: Grid<usize>,
    /// How many cameras watch each cell.
    watchers: Grid<usize>,
}

/// The blind spots that some settings leave, and each camera's clockwise quarter turns.
type Choice = (usize, Vec<usize>);

/// The steps that a mistake may replace.
struct Rules {
    settings: [usize; 5],
    blocks: fn(&Office, Pos) -> bool,
    unwatch: fn(watchers: usize) -> usize,
    search: fn(&Rules, &mut Office, cameras: &[Pos]) -> Choice,
}

const RULES: Rules = Rules {
    settings: [4, 2, 4, 4, 1],
    blocks: |office, at| office.plan[at] == WALL,
    unwatch: |watchers| watchers - 1,
    search: try_all,
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut numbers = Numbers::of(input);
    let plan = Grid::new(numbers.read(), numbers.read(), |_| numbers.read());
    let cameras = Vec::from_iter(plan.positions().filter(|&at| ![EMPTY, WALL].contains(&plan[at])));
    let mut office = Office { watchers: plan.like(|_| 0), plan };
    trace.report(&office, || frames::start(cameras.len()));
    trace.event(Event::NoCamera, cameras.is_empty());
    trace.event(Event::NoEmptyCell, blind_spots(&office) == 0);
    let (fewest, turns) = (rules.search)(rules, &mut office, &cameras);
    office.watchers = office.plan.like(|_| 0);
    for (&camera, &turns) in cameras.iter().zip(&turns) {
        let seen = watch(rules, &mut office, camera, turns);
        trace.event(Event::PastCamera, seen.iter().any(|at| cameras.contains(at)));
        trace.event(Event::Overlap, seen.iter().any(|&at| office.watchers[at] > 1));
        trace.report(&office, || frames::aimed(&office, camera, turns, &seen));
    }
    let cells = office.plan.cells().count();
    trace.event(Event::Largest, (cameras.len(), cells) == (8, 64) && fewest > 0);
    trace.reach(Quantity::Blind, fewest);
    let settings = |&at: &Pos| RULES.settings[office.plan[at] - 1];
    trace.reach(Quantity::Work, cells * cameras.iter().map(settings).product::<usize>());
    trace.report(&office, || frames::end(fewest));
    fewest.to_string()
}

fn try_all(rules: &Rules, office: &mut Office, cameras: &[Pos]) -> Choice {
    let Some((&camera, others)) = cameras.split_first() else {
        return (blind_spots(office), Vec::new());
    };
    let best = (0..rules.settings[office.plan[camera] - 1]).map(|turns| {
        let seen = watch(rules, office, camera, turns);
        let (blind, later) = try_all(rules, office, others);
        seen.iter().for_each(|&at| office.watchers[at] = (rules.unwatch)(office.watchers[at]));
        (blind, turns, later)
    });
    let (blind, turns, later) = best.min().expect("a camera has a setting");
    (blind, [vec![turns], later].concat())
}

fn ways(office: &Office, camera: Pos, turns: usize) -> impl Iterator<Item = Direction> + use<> {
    PATTERNS[office.plan[camera] - 1].iter().map(move |way| way.turned(6 * turns))
}

/// Returns the cells in the camera's sight.
fn watch(rules: &Rules, office: &mut Office, camera: Pos, turns: usize) -> Vec<Pos> {
    let line = |way| office.plan.ray(camera, way).take_while(|&at| !(rules.blocks)(office, at));
    let seen: Vec<Pos> = ways(office, camera, turns).flat_map(line).collect();
    seen.iter().for_each(|&at| office.watchers[at] += 1);
    seen
}

fn blind_spots(office: &Office) -> usize {
    let cells = office.plan.cells().zip(office.watchers.cells());
    cells.filter(|&(&cell, &watchers)| cell == EMPTY && watchers == 0).count()
}
