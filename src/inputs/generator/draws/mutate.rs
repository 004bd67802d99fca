//! Mutants of a run, for a guided search: its tape with a few draws changed.

use super::plan::{ARGUMENT, Draw, DrawPlan, GeneratorRun};
use crate::Choices;
use crate::engine::inputs::MutationHints;

impl GeneratorRun {
    /// Nothing if it drew nothing. The shim holds each number to its range.
    pub(crate) fn mutated(
        &self,
        hints: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Option<DrawPlan> {
        let mut tape = self.tape.clone();
        tape.retain(|draw| draw.site != ARGUMENT);
        if tape.is_empty() {
            return None;
        }
        for _ in 0..1 + choices.weighted(&[6, 3, 2, 1]) {
            let numbers = Vec::from_iter(tape.iter().map(|draw| i128::from(draw.number)));
            let steered = choices.chance(25).then(|| hints.steer(&numbers, choices)).flatten();
            let (at, number) = steered.unwrap_or_else(|| {
                let at = choices.index(tape.len());
                (at, new_number(&tape[at], &numbers, hints, choices))
            });
            let Draw { low, high, .. } = tape[at];
            tape[at].number = number.clamp(low.into(), high.into()) as i64;
        }
        Some(DrawPlan { records: 0, ..self.replay(&tape) })
    }
}

fn new_number(
    draw: &Draw,
    all: &[i128],
    hints: &MutationHints<'_>,
    choices: &mut dyn Choices,
) -> i128 {
    let [low, high, old] = [draw.low, draw.high, draw.number].map(i128::from);
    match choices.weighted(&[4, 4, 2, 1, 1]) {
        1 => choices.pick(all) + choices.pick(&[0, 0, -1, 1]),
        2 if let Some(constant) = hints.constant(choices) => constant,
        3 => low,
        // A size at its limit would make a case that is slow to run.
        4 => high.min(2 * old + 8),
        _ => old + choices.pick(&[-1, 1, -1, 1, -2, 2]),
    }
}
