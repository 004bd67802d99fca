//! Ways to a smaller spiral with fewer spells and fewer marbles.

use super::solve::Chain;
use super::{Blizzard as Case, DIRECTIONS, Spell, capacity, max_range, targets};
use crate::builtin::kit::cell_amounts::lower_commands;
use crate::builtin::kit::moves::{halvings, remove_items, replace_items};
use crate::builtin::kit::spiral::smaller_sides;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| with_spells(case, remove_items(&case.spells, 1)),
    start_later,
    |case| Box::new(smaller_sides(case.side).map(|side| fitted(side, &case.marbles, &case.spells))),
    slide_inward,
    |case| with_marbles(case, remove_items(&case.marbles, 0)),
    |case| with_spells(case, lower_commands(&case.spells)),
    swap_values,
    |case| with_marbles(case, replace_items(&case.marbles, |&marble| 1..marble)),
];

fn with_marbles<'a>(case: &'a Case, chains: impl Iterator<Item = Vec<u8>> + 'a) -> Moves<'a, Case> {
    Box::new(chains.map(|marbles| Case { marbles, spells: case.spells.clone(), ..*case }))
}

fn with_spells<'a>(
    case: &'a Case,
    scripts: impl Iterator<Item = Vec<Spell>> + 'a,
) -> Moves<'a, Case> {
    Box::new(scripts.map(|spells| Case { marbles: case.marbles.clone(), spells, ..*case }))
}

/// As much of the marbles and of each spell as a board of this side has room for.
fn fitted(side: usize, marbles: &[u8], spells: &[Spell]) -> Case {
    let shorten = |&[direction, range]: &Spell| [direction, range.min(max_range(side))];
    let marbles = marbles.iter().copied().take(capacity(side)).collect();
    Case { side, marbles, spells: spells.iter().map(shorten).collect() }
}

/// Starts from the marbles that the first spells leave.
fn start_later(case: &Case) -> Moves<'_, Case> {
    Box::new(halvings(case.spells.len() - 1).map(|played| {
        fitted(case.side, &Chain::after(case, played).marbles, &case.spells[played..])
    }))
}

/// Drops the innermost marbles and aims the first spell anew, so that one of its victims is still
/// hit, with the same marbles around it, but nearer to the centre.
fn slide_inward(case: &Case) -> Moves<'_, Case> {
    let aims = (1..=2).flat_map(|range| DIRECTIONS.map(move |direction| [direction, range]));
    Box::new(aims.flat_map(move |aim| {
        let spells = [&[aim], &case.spells[1..]].concat();
        let target = targets(aim).last().expect("a spell has a target");
        targets(case.spells[0]).filter_map(move |victim| {
            Some(fitted(case.side, case.marbles.get(victim.checked_sub(target)?..)?, &spells))
        })
    }))
}

/// Lets two values change places, which keeps the runs of the first spell.
fn swap_values(case: &Case) -> Moves<'_, Case> {
    let swapped = |values: [u8; 3]| case.marbles.iter().map(|&m| values[m as usize - 1]).collect();
    with_marbles(case, [[2, 1, 3], [3, 2, 1], [1, 3, 2]].into_iter().map(swapped))
}
