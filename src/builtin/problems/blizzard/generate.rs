//! Games in which much explodes, since nothing else scores. The marbles are laid out as the first
//! spell will leave them, its victims are put in afterwards, and later spells are often aimed.

use std::iter::repeat_n;

use super::layouts::{FAMILIES, any_value, other_than};
use super::solve::Chain;
use super::{Blizzard, DIRECTIONS, EXPLOSIVE, MAX_SPELLS, Spell, capacity, max_range, targets};
use crate::Choices;
use crate::builtin::kit::cell_amounts::{edit_script, script_len};
use crate::builtin::kit::patterns::Swarm;

pub(super) fn generate(choices: &mut dyn Choices, side: usize) -> Blizzard {
    let directions = Swarm::new(choices, DIRECTIONS);
    let shortest = choices.pick(&[1, 1, max_range(side)]);
    let spells: Vec<Spell> = (0..script_len(choices, MAX_SPELLS))
        .map(|_| [directions.draw(choices), choices.int(shortest..=max_range(side))])
        .collect();
    let seams: Vec<usize> = targets(spells[0]).zip(0..).map(|(place, hit)| place - hit).collect();
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    let mut marbles = family(choices, capacity(side) - seams.len(), &seams);
    for place in targets(spells[0]) {
        let victim = other_than(choices, marbles[place.saturating_sub(1)]);
        marbles.insert(place, victim);
    }
    marbles.truncate(marble_count(choices, side, spells[0]));
    break_long_runs(choices, &mut marbles);
    let mut case = Blizzard { side, marbles, spells };
    if choices.chance(60) {
        aim_spells(&mut case);
    }
    case
}

/// Turns each spell that would score nothing to a direction in which it does, if there is one.
fn aim_spells(case: &mut Blizzard) {
    let mut chain = Chain::after(case, 0);
    for spell in &mut case.spells {
        let scores = |&aim: &Spell| {
            let mut trial = chain.clone();
            trial.cast(aim);
            trial.score > chain.score
        };
        let others = DIRECTIONS.map(|direction| [direction, spell[1]]);
        *spell = [*spell].into_iter().chain(others).find(scores).unwrap_or(*spell);
        chain.cast(*spell);
    }
}

pub(super) fn mutate(case: &mut Blizzard, choices: &mut dyn Choices) {
    if choices.chance(40) {
        let spell = any_spell(choices, case.side);
        return edit_script(choices, &mut case.spells, MAX_SPELLS, spell);
    }
    // Any stretch gives way to a run. One of the same length leaves later marbles where they were.
    let marbles = &mut case.marbles;
    let start = choices.count(0..=marbles.len());
    let added = choices.pick(&[1, 1, 0, 2, 3]);
    let removed = if choices.chance(50) { choices.count(0..=3) } else { added };
    let run = repeat_n(any_value(choices), added);
    marbles.splice(start..marbles.len().min(start + removed), run);
    marbles.truncate(capacity(case.side));
    break_long_runs(choices, marbles);
}

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> Blizzard {
    let spell_count = choices.count(1..=MAX_SPELLS);
    let mut marbles = Vec::new();
    for _ in 0..choices.count(0..=capacity(side)) {
        marbles.push(match marbles[..] {
            [.., a, b, c] if a == b && b == c => other_than(choices, c),
            _ => any_value(choices),
        });
    }
    Blizzard { side, marbles, spells: (0..spell_count).map(|_| any_spell(choices, side)).collect() }
}

fn any_spell(choices: &mut dyn Choices, side: usize) -> Spell {
    [choices.int(DIRECTIONS), choices.int(1..=max_range(side))]
}

/// A full board, one that ends near the first spell's last target, or any other.
fn marble_count(choices: &mut dyn Choices, side: usize, first: Spell) -> usize {
    match choices.weighted(&[6, 2, 2]) {
        0 => capacity(side),
        1 => targets(first).last().map_or(0, |place| place + choices.count(0..=4)),
        _ => choices.boundary_biased(0..=capacity(side) as i32) as usize,
    }
}

fn break_long_runs(choices: &mut dyn Choices, marbles: &mut [u8]) {
    for end in EXPLOSIVE..=marbles.len() {
        let last = marbles[end - 1];
        if marbles[end - EXPLOSIVE..end] == [last; EXPLOSIVE] {
            marbles[end - 1] = other_than(choices, last);
        }
    }
}
