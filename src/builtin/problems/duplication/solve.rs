//! The optimized solver follows no fish, only how many there are of each cell and heading. Smells
//! are two sets of cells, a fish's turn is a count of leading zeros, and the shark's routes are
//! listed once.

use std::array::from_fn;
use std::iter::repeat_with;
use std::sync::LazyLock;

use super::{Duplication, SIDE};
use crate::builtin::kit::grid::Position;

const CELLS: usize = SIDE * SIDE;
/// A cell off the grid, which is always blocked and never holds a fish.
const NOWHERE: usize = CELLS;

/// The cell one step from each cell, for each heading counted from 0.
const AHEAD: [[usize; 8]; CELLS] = {
    const STEPS: [(isize, isize); 8] =
        [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)];
    let mut ahead = [[NOWHERE; 8]; CELLS];
    let mut i = 0;
    while i < 8 * CELLS {
        let (cell, (down, right)) = (i / 8, STEPS[i % 8]);
        let r = (cell / SIDE).wrapping_add_signed(down);
        let c = (cell % SIDE).wrapping_add_signed(right);
        if r < SIDE && c < SIDE {
            ahead[cell][i % 8] = r * SIDE + c;
        }
        i += 1;
    }
    ahead
};

/// The cells that a route enters. Only the third can repeat one, the first, which is `NOWHERE`
/// then.
type Route = [u8; 3];

/// From each cell, in the order in which ties are settled.
static ROUTES: LazyLock<[Vec<Route>; CELLS]> = LazyLock::new(|| {
    const UP_LEFT_DOWN_RIGHT: [usize; 4] = [2, 0, 6, 4];
    let steps = |from: usize| {
        UP_LEFT_DOWN_RIGHT.map(|heading| AHEAD[from][heading]).into_iter().filter(|&to| to < CELLS)
    };
    from_fn(|start| {
        let pairs = steps(start).flat_map(|a| steps(a).map(move |b| (a, b)));
        let routes = pairs.flat_map(|(a, b)| steps(b).map(move |c| (a, b, c)));
        routes.map(|(a, b, c)| [if a == c { NOWHERE } else { a }, b, c].map(|i| i as u8)).collect()
    })
});

pub(super) fn final_population(case: &Duplication) -> u32 {
    populations(case).nth(case.rounds - 1).expect("the rounds never run out")
}

/// The number of fish after each round. It may double every time: stop once it is past the limit.
pub(super) fn populations(case: &Duplication) -> impl Iterator<Item = u32> {
    let index = |(r, c): Position| r * SIDE + c;
    let mut game = Game { fish: [[0; 8]; CELLS], shark: index(case.shark), smells: [0; 2] };
    for fish in &case.tank.pieces {
        game.fish[index(fish.at)][fish.heading as usize - 1] += 1;
    }
    repeat_with(move || game.round())
}

/// How many fish there are, by cell and heading.
type Counts = [[u32; 8]; CELLS];

struct Game {
    fish: Counts,
    shark: usize,
    /// The cells where fish were eaten in the last round and in the one before, a bit for each.
    smells: [u32; 2],
}

impl Game {
    fn round(&mut self) -> u32 {
        let moved = self.swim();
        let mut crowds = [0; CELLS + 1];
        crowds.iter_mut().zip(&moved).for_each(|(crowd, fish)| *crowd = fish.iter().sum());
        let route = best_route(self.shark, &crowds).map(usize::from);
        let eaten = route.iter().fold(0, |set, &cell| set | u32::from(crowds[cell] > 0) << cell);
        (self.shark, self.smells) = (route[2], [eaten, self.smells[0]]);
        // The fish of the last round stand for their own copies, so the survivors are added to
        // them.
        for cell in (0..CELLS).filter(|cell| eaten >> cell & 1 == 0) {
            self.fish[cell] = from_fn(|heading| self.fish[cell][heading] + moved[cell][heading]);
        }
        self.fish.as_flattened().iter().sum()
    }

    fn swim(&self) -> Counts {
        let clear = !(self.smells[0] | self.smells[1] | 1 << self.shark | 1 << NOWHERE);
        let mut moved = [[0; 8]; CELLS];
        for (cell, (fish, ahead)) in self.fish.iter().zip(&AHEAD).enumerate() {
            if *fish == [0; 8] {
                continue;
            }
            let open = (0..8).fold(0, |open, way| open | (clear >> ahead[way] & 1) << way);
            // Twice over, so that the highest bit up to a heading's second copy is the first open
            // way counter-clockwise from it.
            let open = open << 8 | open;
            for (heading, &count) in fish.iter().enumerate() {
                match (open & ((0x200 << heading) - 1)).checked_ilog2() {
                    Some(bit) => moved[ahead[bit as usize % 8]][bit as usize % 8] += count,
                    None => moved[cell][heading] += count,
                }
            }
        }
        moved
    }
}

fn best_route(start: usize, crowds: &[u32; CELLS + 1]) -> Route {
    let catch = |route: &&Route| route.iter().map(|&cell| crowds[usize::from(cell)]).sum::<u32>();
    // Of equal catches the last one wins, hence backward.
    *ROUTES[start].iter().rev().max_by_key(catch).expect("there is a route from every cell")
}
