//! What a generator makes of its argument, learnt by giving it one far larger than the usual.

use anyhow::Result;

use super::{ArgumentRole, RunCost};
use crate::engine::text::tokens_of;
use crate::inputs::generator::draws::plan::{Controllable, DrawPlan, GeneratorRun, timeout};

/// Primes, a thousand times the arguments of the unbiased runs.
const HUGE: [u64; 2] = [30_011, 30_029];
/// What grows this much with them does not do so by chance.
const GROWTH: usize = 20;

/// `sample` is a small run, and `unbiased` are those with the arguments 1, 2, 3 and so on.
pub(super) fn role(
    generator: &dyn Controllable,
    sample: &GeneratorRun,
    unbiased: &[GeneratorRun],
) -> Result<ArgumentRole> {
    let usual = RunCost::of(unbiased);
    let (timeout, most_draws) = (Some(timeout(usual.time)), GROWTH * usual.draws + 1000);
    let replay = DrawPlan { argument: HUGE[0], timeout, ..sample.replay(&sample.tape) };
    let replayed = generator.run_with(&replay)?;
    if replayed.as_ref().is_some_and(|run| run.text == sample.text && run.tape == sample.tape) {
        return Ok(ArgumentRole::Ignored);
    }
    let mut runs = Vec::new();
    for argument in HUGE {
        let plan = DrawPlan { timeout, most_draws, ..DrawPlan::unbiased(argument, argument) };
        runs.extend(
            generator.run_with(&plan)?.filter(|run| run.text.len() <= GROWTH * usual.bytes),
        );
    }
    let widens_a_range = replayed.is_some_and(|run| {
        let pairs = run.tape.iter().zip(&sample.tape).take_while(|(new, old)| new.site == old.site);
        pairs.into_iter().any(|(new, old)| new.width() / GROWTH as i64 > old.width().max(1))
    });
    let largest = unbiased.iter().flat_map(numbers).max().unwrap_or(0).max(1);
    let shows_it = |run: &GeneratorRun| {
        let is_made_of_it =
            |it: u64| it.abs_diff(run.argument) <= 1 || it > 0 && it.is_multiple_of(run.argument);
        numbers(run).any(|number| is_made_of_it(number) || number / GROWTH as u64 > largest)
    };
    Ok(match () {
        () if runs.is_empty() => ArgumentRole::Size,
        () if widens_a_range || runs.iter().all(shows_it) => ArgumentRole::Bound,
        () => ArgumentRole::Seed,
    })
}

/// The magnitudes of its integers.
fn numbers(run: &GeneratorRun) -> impl Iterator<Item = u64> {
    tokens_of(&run.text).filter_map(|it| it.trim_start_matches('-').parse().ok())
}
