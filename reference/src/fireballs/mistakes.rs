//! Known wrong variants of 20056.

use banrye_message::say;

use super::*;
use crate::Outcome;
use crate::mistake::{give_up, mistakes};

mistakes! {
    "Each of the M lines, of which there may be none, gives a cell, then the mass, the speed and the direction." {
        "mass-and-speed-swapped": "Reads the speed before the mass."
            { prepare: swap_mass_and_speed }
        "needs-a-fireball": "Takes for granted that there is a fireball, and crashes when M is 0."
            { prepare: crash_if_empty }
    }
    "Each edge joins the opposite one, in both directions and for any number of laps." {
        "negative-remainder": "Wraps with a % that is negative above and left of the board, and crashes there."
            { landing: |sky, it| land_with(sky, it, |to, n| to % n) }
        "absolute-value-wraps": "Wraps a negative coordinate, counted from 0, by dropping its sign."
            { landing: |sky, it| land_with(sky, it, |to, n| to.abs() % n) }
        "wraps-once": "Adds or subtracts N only once, and crashes on a second lap."
            { landing: |sky, it| land_with(sky, it, wrap_once) }
    }
    "The pieces get the average of the true speeds, rounded down. Only the landing cell is found modulo N." {
        "speeds-reduced": "Stores each speed modulo N, and averages those."
            { prepare: reduce_speeds }
    }
    "In every round, the last included, each cell with two fireballs or more splits once, and a lone fireball is unchanged." {
        "last-merge-skipped": "Adds up the masses straight after the last move, without merging and splitting."
            { merges: |sky, crowd| crowd.len() >= 2 && sky.round < sky.rounds }
        "lone-fireball-splits": "Splits a fireball that is alone in its cell."
            { merges: |_, _| true }
        "splits-twice": "Merges and splits the four new pieces once more in the same round."
            { split: split_twice }
        "unmoved-pieces-stay-apart": "Leaves pieces unmerged when their speed is a multiple of N and nothing else arrives."
            { merges: |sky, crowd| crowd.len() >= 2 && crowd.iter().any(|it| it.speed % sky.board.rows() != 0) }
    }
    "The four pieces stay in their cell until the next round." {
        "pieces-fly-at-once": "Moves the pieces by their speed as soon as they are made."
            { split: |rules, sky, crowd| split_and_scatter(rules, sky, crowd, |piece| piece.speed) }
        "pieces-start-next-door": "Puts each piece into the neighbouring cell in its direction."
            { split: |rules, sky, crowd| split_and_scatter(rules, sky, crowd, |_| 1) }
    }
    "The pieces go in directions 0, 2, 4 and 6 if the merged directions are all even or all odd, and else in 1, 3, 5 and 7." {
        "parity-of-the-sum": "Asks whether the sum of the directions is even."
            { goes_straight: |crowd| crowd.iter().map(|it| it.direction).sum::<usize>() % 2 == 0 }
        "all-odd-is-mixed": "Sends the pieces straight only if all directions are even."
            { goes_straight: |crowd| crowd.iter().all(|it| it.direction % 2 == 0) }
    }
    "Each piece gets a fifth of the total mass, rounded down, and pieces of mass 0 vanish." {
        "mass-divided-by-4": "Gives each piece a quarter of the mass."
            { piece_mass: |crowd| mass(crowd) / 4 }
        "massless-pieces-stay": "Keeps pieces of mass 0, which later merge with other fireballs."
            { survives: |_| true }
    }
}

fn swap_mass_and_speed(sky: &mut Sky) {
    sky.fireballs.iter_mut().for_each(|it| std::mem::swap(&mut it.mass, &mut it.speed));
}

fn crash_if_empty(sky: &mut Sky) {
    if sky.fireballs.is_empty() {
        give_up(Outcome::Crash(say!("it looks for a fireball in an empty list")));
    }
}

fn reduce_speeds(sky: &mut Sky) {
    sky.fireballs.iter_mut().for_each(|it| it.speed %= sky.board.rows());
}

fn land_with(sky: &Sky, fireball: &Fireball, wrap: fn(to: isize, n: isize) -> isize) -> Pos {
    let (n, (down, right)) = (sky.board.rows() as isize, HEADINGS[fireball.direction].offset());
    let along = |start: usize, step: i8| {
        let to = wrap(start as isize + isize::from(step) * fireball.speed as isize, n);
        if !(0..n).contains(&to) {
            give_up(Outcome::Crash(say!("a fireball lands off the board")));
        }
        to as usize
    };
    Pos { row: along(fireball.at.row, down), column: along(fireball.at.column, right) }
}

fn wrap_once(to: isize, n: isize) -> isize {
    match to {
        ..0 => to + n,
        _ if to >= n => to - n,
        _ => to,
    }
}

fn split_twice(rules: &Rules, sky: &Sky, crowd: &[Fireball]) -> Vec<Fireball> {
    let pieces = split(rules, sky, crowd);
    if pieces.is_empty() { pieces } else { split(rules, sky, &pieces) }
}

fn split_and_scatter(
    rules: &Rules,
    sky: &Sky,
    crowd: &[Fireball],
    steps: fn(&Fireball) -> usize,
) -> Vec<Fireball> {
    let mut pieces = split(rules, sky, crowd);
    for piece in &mut pieces {
        piece.at = sky.board.wrapped(piece.at, HEADINGS[piece.direction], steps(piece));
    }
    pieces
}
