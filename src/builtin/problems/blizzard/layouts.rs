//! Families of marbles as the first spell leaves them. Chance seldom sets off more than one
//! explosion, so most of these set up chain reactions: runs nested around a *seam*, a place where
//! the first spell closes a gap, which explode one after another.

use std::iter::repeat_n;

use super::{EXPLOSIVE, MAX_VALUE};
use crate::Choices;
use crate::builtin::kit::patterns::Swarm;

/// Lays out a number of marbles, given the seams.
type Family = fn(&mut dyn Choices, usize, &[usize]) -> Vec<u8>;

/// Each family with its share of the cases.
pub(super) const FAMILIES: [(i32, Family); 6] = [
    (3, |choices, count, _| runs(choices, count)),
    (1, repeating),
    (4, short_chains),
    (2, long_chain),
    (3, meeting_chains),
    (2, colliding_chains),
];

pub(super) fn any_value(choices: &mut dyn Choices) -> u8 {
    choices.int(1..=MAX_VALUE.into()) as u8
}

pub(super) fn other_than(choices: &mut dyn Choices, value: u8) -> u8 {
    (value + choices.int(0..=1) as u8) % MAX_VALUE + 1
}

/// Runs of some of the lengths. Single marbles double in the rewrite and overflow the board; longer
/// runs of only two values feed any explosion that reaches them.
fn runs(choices: &mut dyn Choices, count: usize) -> Vec<u8> {
    let (lengths, variety) = (Swarm::new(choices, 1..=3), choices.pick(&[50, 50, 15, 0]));
    let mut value = any_value(choices);
    let mut previous = other_than(choices, value);
    let mut marbles = Vec::new();
    while marbles.len() < count {
        marbles.extend(repeat_n(value, lengths.draw(choices) as usize));
        let third = 1 + 2 + 3 - value - previous;
        (previous, value) = (value, if choices.chance(variety) { third } else { previous });
    }
    marbles.truncate(count);
    marbles
}

/// A few marbles over and over, whose rewrites repeat too, so that later spells explode alike.
fn repeating(choices: &mut dyn Choices, count: usize, _: &[usize]) -> Vec<u8> {
    let period = choices.count(2..=9);
    runs(choices, period).into_iter().cycle().take(count).collect()
}

/// Nests up to `depth` runs around a seam, each cut in two by those inside it, so that they explode
/// one after another. `halves` gives the lengths on the left and on the right.
fn nest_runs(
    choices: &mut dyn Choices,
    marbles: &mut [u8],
    seam: usize,
    depth: usize,
    halves: impl Fn(&mut dyn Choices, [usize; 2]) -> [usize; 2],
) {
    let (mut start, mut end, mut value) = (seam, seam, any_value(choices));
    for _ in 0..depth {
        let room = [start, marbles.len() - end];
        if room.contains(&0) {
            return;
        }
        let [left, right] = halves(choices, room);
        let (left, right) = (left.min(room[0]), right.min(room[1]));
        marbles[start - left..start].fill(value);
        marbles[end..end + right].fill(value);
        (start, end, value) = (start - left, end + right, other_than(choices, value));
    }
}

/// A few explosions in a row at most of the seams.
fn short_chains(choices: &mut dyn Choices, count: usize, seams: &[usize]) -> Vec<u8> {
    let mut marbles = runs(choices, count);
    for &seam in seams {
        let depth = choices.pick(&[1, 1, 2, 2, 3, 4, 0]);
        nest_runs(choices, &mut marbles, seam, depth, |choices, _| {
            let left = choices.count(1..=3);
            [left, choices.count(EXPLOSIVE - left..=3)]
        });
    }
    marbles
}

/// One chain that eats the board from the seam nearest its middle, four marbles at a time and more
/// from the side that has more: the most explosions in a spell, and none left after them.
fn long_chain(choices: &mut dyn Choices, count: usize, seams: &[usize]) -> Vec<u8> {
    let mut marbles = runs(choices, count);
    let seam = seams.iter().min_by_key(|seam| seam.abs_diff(count / 2));
    nest_runs(choices, &mut marbles, *seam.expect("a spell has a target"), count, |_, room| {
        let left = (EXPLOSIVE * room[0] / (room[0] + room[1])).clamp(1, 3);
        [left, EXPLOSIVE - left]
    });
    marbles
}

/// Runs of two values, each of 2 or 3 marbles, so that a chain starts at every seam and meets its
/// neighbours. With as many runs between all seams, the chains end in one very long run; with
/// nearly as many, it matters which runs go at the same time.
fn meeting_chains(choices: &mut dyn Choices, count: usize, seams: &[usize]) -> Vec<u8> {
    let first = any_value(choices);
    let mut values = [first, other_than(choices, first)];
    let widest = seams.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(count);
    let usual = choices.chance(40).then(|| widest.div_ceil(3) | 1);
    let mut marbles = Vec::new();
    for &seam in seams.iter().chain([&count]) {
        let room = seam - marbles.len();
        let (fewest, most) = (room.div_ceil(3), (room / 2).max(room.div_ceil(3)));
        let runs = usual.unwrap_or_else(|| choices.count(fewest..=most)).clamp(fewest, most);
        for (run, length) in split(choices, room, runs).into_iter().enumerate() {
            values.rotate_left(usize::from(run > 0));
            marbles.extend(repeat_n(values[0], length));
        }
    }
    marbles
}

/// Chains from the last two seams, whose final runs touch and go in the same wave. The marble
/// before the first of those matches the second, and would join it if they went one at a time.
fn colliding_chains(choices: &mut dyn Choices, count: usize, seams: &[usize]) -> Vec<u8> {
    let [.., inner, outer] = *seams else { return short_chains(choices, count, seams) };
    let (first, depth) = (any_value(choices), (outer - inner).div_ceil(6));
    let values = [first, other_than(choices, first)];
    let lengths = split(choices, outer - inner, 2 * depth);
    let half = |run: usize| repeat_n(values[run % 2], lengths[run]);
    let other_half = |run: usize| repeat_n(values[run % 2], EXPLOSIVE - lengths[run]);
    let before = (0..depth).flat_map(other_half).chain([values[depth % 2]]);
    let after = (0..2 * depth).flat_map(half).chain((depth..2 * depth).rev().flat_map(other_half));
    let mut marbles = runs(choices, count);
    marbles[..inner].iter_mut().rev().zip(before).for_each(|(place, marble)| *place = marble);
    marbles[inner..].iter_mut().zip(after).for_each(|(place, marble)| *place = marble);
    marbles
}

/// `total` in nearly equal parts, in any order.
fn split(choices: &mut dyn Choices, total: usize, parts: usize) -> Vec<usize> {
    let mut lengths: Vec<usize> = (0..parts).map(|part| (total + part) / parts).collect();
    choices.shuffle(&mut lengths);
    lengths
}
