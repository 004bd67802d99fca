//! A few trial runs that show what a generator's randomness is and what its draws are for.

mod argument;
mod trials;

use std::time::Duration;

use anyhow::Result;

use self::trials::{FAIR_VOLUME, fair_runs, is_size};
use super::steering::{ARGUMENT, Draw, Printout, Site, Steer, Steering, timeout};
use crate::engine::subject::Run;

const SMALL_RUNS: u64 = 8;
/// Up to this width, a range is small as it is.
pub(super) const NARROW: i64 = 6;
const MOST_SITES: usize = 96;

/// A fair run that failed, with its argument.
type Mishap = (u64, Run);

/// A place in the generator that draws.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    /// The widest draw that it was seen to make.
    pub draw: Draw,
    /// Whether a larger number makes a longer input, if that is known.
    pub is_size: Option<bool>,
}

/// What a generator makes of its argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    /// Nothing, or only a seed for the draws that we have replaced.
    Ignored,
    /// It changes the input in some way of its own.
    Seed,
    /// A larger one makes a longer input.
    Size,
    /// A larger one makes larger numbers.
    Bound,
    /// It takes only the numbers from 1 to this.
    Mode(u64),
}

/// What is known about one generator. It does not depend on the seed of a run.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    /// In the order of their first draws.
    pub(super) places: Vec<Position>,
    pub(super) argument: Argument,
    pub(super) fair: Cost,
    pub(super) small: Cost,
    /// Whether two runs that were told the same printed the same.
    pub is_reproducible: bool,
    /// Whether any two runs printed different inputs.
    pub varies: bool,
}

/// The most that a kind of run was seen to take.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub draws: usize,
    pub bytes: usize,
    pub time: Duration,
}

impl Cost {
    fn of(runs: &[Printout]) -> Self {
        runs.iter().fold(Self::default(), |most, run| Self {
            draws: most.draws.max(run.draws()),
            bytes: most.bytes.max(run.text.len()),
            time: most.time.max(run.time),
        })
    }
}

impl Survey {
    pub(crate) fn of(generator: &dyn Steer) -> Result<Result<Self, Mishap>> {
        let (fair, argument) = match fair_runs(generator)? {
            Ok(found) => found,
            Err(failed) => return Ok(Err(failed)),
        };
        let mut survey = Self {
            places: Vec::new(),
            argument,
            fair: Cost::of(&fair),
            small: Cost::of(&fair),
            is_reproducible: true,
            varies: fair.iter().any(|run| run.text != fair[0].text),
        };
        survey.add_places(&fair);
        let small = survey.small_runs(generator)?;
        survey.add_places(&small);
        survey.varies |= small.iter().any(|run| run.text != fair[0].text);
        if !small.is_empty() {
            survey.small = Cost::of(&small);
        }
        let samples = if small.is_empty() { &fair } else { &small };
        let is_light = |run: &&Printout| run.volume() < FAIR_VOLUME || run.tape.is_empty();
        for sample in samples.iter().filter(is_light).take(3) {
            if survey.argument == Argument::Ignored {
                survey.argument = argument::role(generator, sample, &fair)?;
            }
            // A run that is the same with another argument has been repeated already.
            if survey.argument != Argument::Ignored {
                let timeout = Some(timeout(survey.fair.time));
                let again =
                    generator.steer(&Steering { timeout, ..sample.replay(&sample.tape) })?;
                survey.is_reproducible &= again.is_none_or(|run| run.text == sample.text);
            }
        }
        for at in 0..survey.places.len() {
            survey.places[at].is_size = is_size(generator, survey.places[at].draw, &small)?;
        }
        Ok(Ok(survey))
    }

    /// Whether any of its randomness is ours.
    pub(crate) fn is_reached(&self) -> bool {
        !self.places.is_empty()
    }

    /// Whether the input depends on more than our draws.
    pub(crate) fn has_another_source(&self) -> bool {
        self.argument == Argument::Seed || !self.is_reproducible
    }

    /// Whether the inputs that it may print depend on its argument.
    pub(crate) fn takes_a_parameter(&self) -> bool {
        matches!(self.argument, Argument::Size | Argument::Bound)
    }

    /// Whether we chose the draws or the size in `steering`. If the generator then crashes or prints an invalid input, that is not its fault.
    pub(crate) fn is_our_choice(&self, steering: &Steering) -> bool {
        !steering.is_fair() || self.takes_a_parameter()
    }

    pub(super) fn is_size(&self, site: Site) -> Option<bool> {
        let place = self.places.iter().find(|place| place.draw.site == site);
        place.map_or((site == ARGUMENT).then_some(true), |place| place.is_size)
    }

    fn add_places(&mut self, runs: &[Printout]) {
        for &draw in runs.iter().flat_map(|run| &run.tape) {
            let has_room = self.places.len() < MOST_SITES;
            match self.places.iter_mut().find(|place| place.draw.site == draw.site) {
                Some(place) if place.draw.width() < draw.width() => place.draw = draw,
                None if has_room => self.places.push(Position { draw, is_size: None }),
                _ => {}
            }
        }
    }

    fn small_runs(&self, generator: &dyn Steer) -> Result<Vec<Printout>> {
        let (mut runs, mut volume) = (Vec::new(), 0);
        for index in 0..SMALL_RUNS {
            if !self.is_reached() || volume > FAIR_VOLUME {
                break;
            }
            let run = generator.steer(&self.all_small(index).recorded())?;
            volume += run.as_ref().map_or(0, Printout::volume);
            runs.extend(run);
        }
        Ok(runs)
    }
}
