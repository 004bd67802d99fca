//! The experiments of a survey.

use anyhow::Result;

use super::{Argument, LARGE_ARGUMENT, Mishap, NARROW};
use crate::draws::steering::{Draw, Printout, Steer, Steering};

/// Fair runs go on until there are so many, or until they have printed and drawn so much.
const FAIR_RUNS: u64 = 24;
pub(super) const FAIR_VOLUME: usize = 200_000;
/// A generator with two possible outputs passes for one that varies, bar one chance in 2³⁹.
const RUNS_TO_DIFFER: u64 = 40;

impl Printout {
    /// A guess, if there were too many to record.
    pub(super) fn draws(&self) -> usize {
        if self.tape.len() == FAIR_VOLUME { self.volume() } else { self.tape.len() }
    }

    pub(super) fn volume(&self) -> usize {
        self.text.len() + self.tape.len()
    }
}

/// Runs it as a shell loop would, with the arguments 1, 2, 3 and so on.
pub(super) fn fair_runs(
    generator: &dyn Steer,
) -> Result<Result<(Vec<Printout>, Argument), Mishap>> {
    let (mut runs, mut volume, mut argument) = (Vec::<Printout>::new(), 0, Argument::Ignored);
    for index in 0..RUNS_TO_DIFFER {
        let is_telling = runs.iter().any(|run| run.text != runs[0].text || !run.tape.is_empty());
        if is_telling && (index >= FAIR_RUNS || volume > FAIR_VOLUME) {
            break;
        }
        let number = if let Argument::Mode(last) = argument { index % last } else { index } + 1;
        let steering = Steering { records: FAIR_VOLUME, ..Steering::fair(number, index) };
        match generator.print(&steering)? {
            Ok(run) => {
                volume += run.volume();
                runs.push(run);
            }
            Err(_) if argument == Argument::Ignored && is_past_the_modes(generator, &steering)? => {
                argument = Argument::Mode(index);
            }
            Err(run) => return Ok(Err((number, run))),
        }
    }
    Ok(Ok((runs, argument)))
}

/// Whether a run failed only because the generator takes no argument as large as that.
fn is_past_the_modes(generator: &dyn Steer, failed: &Steering) -> Result<bool> {
    let with = |argument| generator.steer(&Steering { argument, ..failed.clone() });
    Ok(failed.argument > 1
        && with(1)?.is_some_and(|run| !run.tape.is_empty())
        && with(failed.argument + 1)?.is_none()
        && with(LARGE_ARGUMENT)?.is_none())
}

/// Raises one of the place's draws in a small run, and sees whether the input grows.
pub(super) fn is_size(
    generator: &dyn Steer,
    place: Draw,
    small: &[Printout],
) -> Result<Option<bool>> {
    if place.is_fraction() {
        return Ok(Some(false));
    }
    let can_rise = |draw: &Draw| draw.site == place.site && draw.number < draw.high;
    let found = small.iter().find_map(|run| Some((run, run.tape.iter().position(can_rise)?)));
    let Some((run, at)) = found.filter(|_| place.width() > NARROW) else { return Ok(None) };
    if run.volume() > FAIR_VOLUME / 10 {
        return Ok(None);
    }
    let mut tape = run.tape.clone();
    tape[at].number = tape[at].number.saturating_add(NARROW);
    let tokens = |text: &str| text.split_ascii_whitespace().count();
    let grows = |raised: Printout| {
        let is_longer = raised.text.len() >= run.text.len() + NARROW as usize;
        tokens(&raised.text) > tokens(&run.text) || is_longer
    };
    Ok(Some(generator.steer(&run.replay(&tape))?.is_none_or(grows)))
}
