//! The optimized solver: the board is a few bitboards that never turn.

use super::BLACK;
use crate::kit::bitboard::{Bitboard, Side};
use crate::kit::grid::Grid;

pub(super) fn score(blocks: &Grid) -> u32 {
    match blocks.height {
        ..=7 => Game::<1, 8>::new(blocks).play(),
        8..=10 => Game::<2, 12>::new(blocks).play(),
        11..=15 => Game::<4, 16>::new(blocks).play(),
        _ => Game::<7, 21>::new(blocks).play(),
    }
}

struct Game<const W: usize, const S: usize> {
    /// The cells without a black block.
    open: Bitboard<W, S>,
    /// A three-bit code for each cell: 0 for no loose block, 1 to 5 for a colour, 7 for a rainbow.
    planes: [Bitboard<W, S>; 3],
}

impl<const W: usize, const S: usize> Game<W, S> {
    #[inline(always)]
    fn new(blocks: &Grid) -> Self {
        let [_, rainbow, one, two, three, four, five] =
            Bitboard::sort(blocks, |block| (block - BLACK) as usize);
        let planes = [one | three | five, two | three, four | five].map(|plane| plane | rainbow);
        Self { open: planes[0] | planes[1] | planes[2], planes }
    }

    #[inline(always)]
    fn play(mut self) -> u32 {
        let (mut score, mut floor) = (0, Side::Bottom);
        while let Some(group) = self.best_group(floor) {
            score += group.count().pow(2);
            self.planes = self.planes.map(|plane| plane - group);
            self.fall(floor);
            floor = floor.clockwise();
            self.fall(floor);
        }
        score
    }

    #[inline(always)]
    fn fall(&mut self, floor: Side) {
        match floor {
            Side::Top => self.fall_toward(Side::Top),
            Side::Right => self.fall_toward(Side::Right),
            Side::Bottom => self.fall_toward(Side::Bottom),
            Side::Left => self.fall_toward(Side::Left),
        }
    }

    #[inline(always)]
    fn fall_toward(&mut self, floor: Side) {
        loop {
            let [a, b, c] = self.planes;
            let loose = a | b | c;
            let falling = loose & (self.open - loose).step(floor.opposite());
            if falling.is_empty() {
                return;
            }
            for plane in &mut self.planes {
                *plane = (*plane - falling) | (*plane & falling).step(floor);
            }
        }
    }

    #[inline(always)]
    fn best_group(&self, floor: Side) -> Option<Bitboard<W, S>> {
        let [a, b, c] = self.planes;
        let rainbow = b & c;
        let colours = [a - b - c, b - a - c, (a & b) - c, c - a - b, (a & c) - b];
        let mut best = Bitboard::EMPTY;
        let mut best_key = (0, 0);
        for least in [4, 3, 2] {
            for colour in colours {
                let area = colour | rainbow;
                let mut seeds = seeds(area, least);
                while !seeds.is_empty() {
                    let group = flood(seeds.any(), area);
                    seeds = seeds - group;
                    let size = group.count();
                    if size < best_key.0 || (group & colour).is_empty() {
                        continue;
                    }
                    let key = (size, (group & rainbow).count());
                    let anchor = |group: Bitboard<W, S>| (group - rainbow).first(floor.opposite());
                    if key > best_key
                        || key == best_key && {
                            let (new, old) = (anchor(group), anchor(best));
                            (new | old).first(floor) == new
                        }
                    {
                        (best, best_key) = (group, key);
                    }
                }
            }
            if best_key.0 >= least {
                return Some(best);
            }
        }
        None
    }
}

#[inline(always)]
fn seeds<const W: usize, const S: usize>(area: Bitboard<W, S>, least: u32) -> Bitboard<W, S> {
    let (up, down) = (area.step(Side::Top), area.step(Side::Bottom));
    let (left, right) = (area.step(Side::Left), area.step(Side::Right));
    let two = area & (up & down | left & right | (up | down) & (left | right));
    let three = area & (up & down & (left | right) | left & right & (up | down));
    match least {
        2 => area & (up | left),
        3 => two,
        _ => three | two & (two.step(Side::Top) | two.step(Side::Left)),
    }
}

#[inline(always)]
fn flood<const W: usize, const S: usize>(
    mut group: Bitboard<W, S>,
    area: Bitboard<W, S>,
) -> Bitboard<W, S> {
    loop {
        let fresh = group.around() & (area - group);
        if fresh.is_empty() {
            return group;
        }
        group = group | fresh;
    }
}
