//! The optimized solver for 19237.
//!
//! - **Checkerboard.** Every shark changes colour each second, so two that start on different
//!   colours never meet, and the game never finishes.
//! - **Timestamps.** A cell keeps the last second at which its scent is seen, so nothing fades.
//! - **One look-up per choice.** A table gives a list's first pick from any set of directions.
//! - **Laps.** When the sharks are back where they were, with their own trails as they were, they
//!   repeat that lap until an old scent beside it fades: the clock jumps there, or past the end.

use super::shark::{List, colour};
use super::{AdultShark, MAX_SIDE};

/// The second at which shark 1 is alone, unless that is after `horizon`.
pub(super) fn finish(case: &AdultShark, horizon: u32) -> Option<u32> {
    let first = colour(case.sharks[0].at);
    if case.sharks.iter().any(|shark| colour(shark.at) != first) {
        return None;
    }
    let mut game = Game::new(case);
    let mut lap = Lap::default();
    let mut timeout = 2;
    let mut restart = 4;
    while game.now < horizon {
        game.play_second();
        if game.swimmers.len() == 1 {
            return Some(game.now);
        }
        if game.swimmers == lap.swimmers && game.skip_laps(&lap) {
            (timeout, restart) = (2, game.now);
        }
        // Brent's method: wait ever longer for a return, so that a lap of any length is noticed.
        if game.now >= restart {
            lap.start(&game);
            timeout += timeout / 2;
            restart = game.now + timeout;
        }
    }
    None
}

/// Room for the largest board, with a wall above, below and between its rows.
const ROOM: usize = ((MAX_SIDE + 2) * (MAX_SIDE + 1)).next_power_of_two();

/// A cell holds the last second that sees its scent, times this, plus the scent's owner.
const SECOND: u32 = 1 << 16;
/// A scent of nobody's that outlasts every game.
const WALL: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Swimmer {
    /// Its four lists, each [packed](pack).
    lists: [u8; 4],
    cell: u16,
    number: u16,
    heading: u8,
}

struct Game {
    now: u32,
    k: u32,
    /// What each direction adds to a cell's index.
    steps: [usize; 4],
    /// How many of `cells` the board and its walls take.
    used: usize,
    cells: [u32; ROOM],
    /// The sharks that remain, smallest number first.
    swimmers: Vec<Swimmer>,
}

/// The game at the start of what may turn out to be a lap.
#[derive(Default)]
struct Lap {
    now: u32,
    cells: Vec<u32>,
    swimmers: Vec<Swimmer>,
}

impl Lap {
    fn start(&mut self, game: &Game) {
        self.now = game.now;
        game.cells[..game.used].clone_into(&mut self.cells);
        self.swimmers.clone_from(&game.swimmers);
    }
}

impl Game {
    fn new(case: &AdultShark) -> Self {
        let stride = case.side + 1;
        let mut cells = [WALL; ROOM];
        for row in 1..=case.side {
            cells[row * stride..][..case.side].fill(0);
        }
        let swimmers = (0..).zip(&case.sharks).map(|(number, shark)| {
            let cell = (shark.at.0 + 1) * stride + shark.at.1;
            cells[cell] = case.k * SECOND + u32::from(number);
            Swimmer {
                lists: shark.lists.map(pack),
                cell: cell as u16,
                number,
                heading: shark.heading,
            }
        });
        let swimmers = swimmers.collect();
        let steps = [stride.wrapping_neg(), stride, 1usize.wrapping_neg(), 1];
        Self { now: 0, k: case.k, steps, used: (case.side + 2) * stride, cells, swimmers }
    }

    fn play_second(&mut self) {
        self.now += 1;
        for swimmer in &mut self.swimmers {
            let around = self.steps.map(|step| step.wrapping_add(swimmer.cell.into()) % ROOM);
            let (mut free, mut own) = (0, 0);
            for (direction, cell) in around.into_iter().enumerate() {
                free |= usize::from(self.cells[cell] < self.now * SECOND) << direction;
                own |= usize::from(self.cells[cell] as u16 == swimmer.number) << direction;
            }
            let list = swimmer.lists[usize::from(swimmer.heading % 4)];
            swimmer.heading = FIRST_PICK[usize::from(list)][if free == 0 { own } else { free }];
            swimmer.cell = around[usize::from(swimmer.heading % 4)] as u16;
        }
        // Smaller numbers mark first, so a shark that finds this second's scent has lost.
        let fresh = (self.now + self.k) * SECOND;
        self.swimmers.retain(|swimmer| {
            let cell = &mut self.cells[usize::from(swimmer.cell) % ROOM];
            let first = *cell < fresh;
            if first {
                *cell = fresh + u32::from(swimmer.number);
            }
            first
        });
    }

    /// With the sharks back at the start of `lap`, skips every lap that is bound to be the same.
    fn skip_laps(&mut self, lap: &Lap) -> bool {
        let period = self.now - lap.now;
        let mut same_until = WALL / SECOND;
        for (cell, &before) in lap.cells.iter().enumerate() {
            let after = self.cells[cell];
            if after == before {
                continue;
            }
            // A visited cell must start the next lap as it started this one.
            let free_both_times = before / SECOND <= lap.now && after / SECOND <= self.now;
            if !free_both_times && after != before + period * SECOND {
                return false;
            }
            // An unvisited cell matters only beside a visited one, and only until its scent fades.
            for next in self.steps.map(|step| cell.wrapping_add(step)) {
                if self.cells[next] == lap.cells[next] && self.cells[next] / SECOND > lap.now {
                    same_until = same_until.min(self.cells[next] / SECOND);
                }
            }
        }
        let skipped = same_until.saturating_sub(self.now) / period * period;
        for (cell, &before) in self.cells.iter_mut().zip(&lap.cells) {
            if *cell != before {
                *cell = cell.saturating_add(skipped * SECOND);
            }
        }
        self.now += skipped;
        skipped > 0
    }
}

/// A list in one byte, its first direction in the lowest two bits.
fn pack([a, b, c, d]: List) -> u8 {
    a | b << 2 | c << 4 | d << 6
}

/// By packed list and set of directions, the first direction of the list that is in the set.
static FIRST_PICK: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut i = 0;
    while i < 256 * 16 {
        let (mut list, set) = (i / 16, i % 16);
        while list > 0 && set >> (list % 4) & 1 == 0 {
            list /= 4;
        }
        table[i / 16][set] = (list % 4) as u8;
        i += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;
    use crate::engine::choices::Seeded;

    #[test]
    fn skipping_laps_gives_the_same_end_as_playing_every_second() {
        const HORIZON: u32 = 2500;
        let mut long_games = 0;
        for index in 0..1500 {
            let choices = &mut Seeded::new(1, index);
            let mut case = AdultShark::generate(choices, 2 + index as usize % 7);
            case.mutate(choices);
            case.sharks.retain(|shark| colour(shark.at) == 0);
            if case.sharks.len() < 2 {
                continue;
            }
            let mut game = Game::new(&case);
            let end = (1..=HORIZON).find(|_| {
                game.play_second();
                game.swimmers.len() == 1
            });
            assert_eq!(finish(&case, HORIZON), end, "{case:?}");
            long_games += usize::from(end > Some(200));
        }
        assert!(long_games > 100);
    }
}
