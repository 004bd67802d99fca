//! The experiments of a profile.

use anyhow::Result;

use super::{ArgumentRole, FailedUnbiasedRun, NARROW};
use crate::engine::inputs::Scale;
use crate::engine::text::tokens_of;
use crate::inputs::generator::draws::plan::{Controllable, Draw, DrawPlan, GeneratorRun};

/// Unbiased runs go on until there are so many, or until they have printed and drawn so much.
const UNBIASED_RUNS: u64 = 24;
pub(super) const UNBIASED_VOLUME: usize = 200_000;
/// A generator with two possible outputs passes for one that varies, bar one chance in 2³⁹.
const RUNS_TO_DIFFER: u64 = 40;
/// No generator has so many modes.
const LARGE_ARGUMENT: u64 = 300;
const LONGEST_INPUT: i64 = Scale::TOKENS.max_bytes as i64;

impl GeneratorRun {
    /// A guess, if there were too many to record.
    pub(super) fn draws(&self) -> usize {
        if self.tape.len() == UNBIASED_VOLUME { self.volume() } else { self.tape.len() }
    }

    pub(super) fn volume(&self) -> usize {
        self.text.len() + self.tape.len()
    }
}

/// Runs it as a shell loop would, with the arguments 1, 2, 3 and so on.
pub(super) fn unbiased_runs(
    generator: &dyn Controllable,
) -> Result<Result<(Vec<GeneratorRun>, ArgumentRole), FailedUnbiasedRun>> {
    let (mut runs, mut volume, mut argument) =
        (Vec::<GeneratorRun>::new(), 0, ArgumentRole::Ignored);
    for index in 0..RUNS_TO_DIFFER {
        let is_informative =
            runs.iter().any(|run| run.text != runs[0].text || !run.tape.is_empty());
        if is_informative && (index >= UNBIASED_RUNS || volume > UNBIASED_VOLUME) {
            break;
        }
        let number =
            if let ArgumentRole::Selector(last) = argument { index % last } else { index } + 1;
        let plan = DrawPlan { records: UNBIASED_VOLUME, ..DrawPlan::unbiased(number, index) };
        match generator.print(&plan)? {
            Ok(run) => {
                volume += run.volume();
                runs.push(run);
            }
            Err(_) if argument == ArgumentRole::Ignored && is_past_the_modes(generator, &plan)? => {
                argument = ArgumentRole::Selector(index);
            }
            Err(run) => return Ok(Err((number, run))),
        }
    }
    Ok(Ok((runs, argument)))
}

/// Whether a run failed only because the generator takes no argument as large as that.
fn is_past_the_modes(generator: &dyn Controllable, failed: &DrawPlan) -> Result<bool> {
    let with = |argument| generator.run_with(&DrawPlan { argument, ..failed.clone() });
    Ok(failed.argument > 1
        && with(1)?.is_some_and(|run| !run.tape.is_empty())
        && with(failed.argument + 1)?.is_none()
        && with(LARGE_ARGUMENT)?.is_none())
}

/// Raises the last of the site's draws in a small run, twice, and sees whether the input grows both
/// times. A draw that only decides whether an item is there makes it grow once at most.
pub(super) fn is_size(
    generator: &dyn Controllable,
    drawn: Draw,
    small: &[GeneratorRun],
) -> Result<Option<bool>> {
    if drawn.is_fraction() {
        return Ok(Some(false));
    }
    // Even steps, for a size that has to be even.
    let step = if drawn.width() > 3 * NARROW { NARROW } else { 2 };
    let can_rise =
        |draw: &Draw| draw.site == drawn.site && draw.high.abs_diff(draw.number) > step as u64;
    let found = small.iter().find_map(|run| Some((run, run.tape.iter().rposition(can_rise)?)));
    let Some((run, at)) = found.filter(|_| drawn.width() > NARROW) else { return Ok(None) };
    if run.volume() > UNBIASED_VOLUME / 10 {
        return Ok(None);
    }
    let raised = |by: i64| {
        let mut tape = run.tape.clone();
        tape[at].number = tape[at].number.saturating_add(by);
        generator.run_with(&run.replay(&tape))
    };
    let tokens = |run: &GeneratorRun| tokens_of(&run.text).count();
    let mut last = (tokens(run), run.text.len());
    for rise in [step, 2 * step] {
        // Only a size can make a run too long, and no size is larger than the input.
        let Some(raised) = raised(rise)? else { return Ok(Some(drawn.width() < LONGEST_INPUT)) };
        // A number that is printed gains one digit at most, and a word a letter for each step.
        let is_longer = raised.text.len() > last.1 && raised.text.len() > run.text.len() + 1;
        if tokens(&raised) <= last.0 && !is_longer {
            return Ok(Some(false));
        }
        last = (tokens(&raised), raised.text.len());
    }
    Ok(Some(true))
}
