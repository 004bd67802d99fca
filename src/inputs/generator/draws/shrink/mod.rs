//! Shrinking a failure by editing the tape of draws that made it.
//!
//! Say a generator draws `n` from 1..100 and then `n` numbers, and the tape `4, 70, 15, 88, 15`
//! fails because of the repeat. [`counts`] lowers the 4 to 3, sees that the last draw goes unused,
//! and so knows that any one of the four can go with it: `2, 15, 15`. [`values`] lowers the equal
//! numbers together: `2, 1, 1`. [`redraw`] looks for shorter failures that no edit leads to.
//!
//! A candidate costs one run of the generator. Only if it prints something simpler, and new, do the
//! reference and the solution run too.
//!
//! With no validator, a failure that [`fair`] values show has to stay one: it is only shortened, and
//! then its values are lowered as far as [`generic`] allows. Any other is shrunk freely, and
//! confirmed if fair values show it at the sizes that are left.

mod counts;
mod fair;
mod generic;
mod items;
mod redraw;
mod values;

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use anyhow::Result;

use self::generic::Baseline;
use super::search::{LOWEST, Liberty};
use super::steering::{ARGUMENT, Draw, Printout, Site, Steer, Steering};
use super::survey::{Argument, Survey};
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::doubt::Doubt;
use crate::engine::inputs::Reducer;

/// Values that hold each other up can sink for ever. So many rounds of lowering are enough.
const MOST_ROUNDS: usize = 4;

/// A generator, and what is known about the failure to shrink.
pub(crate) struct Start<'a> {
    pub generator: &'a dyn Steer,
    pub survey: &'a Survey,
    /// What made the reducer's best case, if this generator did.
    pub origin: Option<Steering>,
    /// With a validator, accidents need no care.
    pub is_valid: Option<&'a (dyn Fn(&str) -> bool + Sync)>,
    /// Puts a liberty into words.
    pub doubt: &'a (dyn Fn(Liberty) -> Doubt + Sync),
}

/// Offers `reducer` simpler failures until there is nothing left to try. Returns whether there was
/// a tape to shrink: the case's own, or else that of some generated case which fails too.
pub(crate) fn shrink(start: Start, reducer: &mut dyn Reducer) -> Result<bool> {
    let mut shrinker = TapeShrinker {
        doubt: reducer.best().doubt.clone(),
        baseline: None,
        dice: Seeded::hashed(reducer.sampling().seed, u64::MAX),
        best: Printout {
            text: String::new(),
            argument: 1,
            tape: Vec::new(),
            time: Default::default(),
        },
        case: Case::new(usize::MAX, Vec::new(), String::new()),
        tried: HashSet::new(),
        idle_probes: HashMap::new(),
        anchors: HashMap::new(),
        start,
        reducer,
    };
    if !shrinker.find_a_tape()? {
        return Ok(false);
    }
    if !shrinker.keeps_fair() {
        shrinker.shrink_freely()?;
    }
    if shrinker.doubt.is_some() && !shrinker.confirm()? {
        let doubt = (shrinker.start.doubt)(shrinker.liberty());
        shrinker.reducer.ask(doubt);
    } else if shrinker.keeps_fair() {
        shrinker.shrink_fairly()?;
    }
    Ok(true)
}

/// What a candidate has to achieve before the solution is run on it.
#[derive(Clone, Copy, Hash)]
enum Gain {
    Simpler,
    /// Simpler, and of fewer tokens or fewer draws.
    Shorter,
}

struct TapeShrinker<'a> {
    start: Start<'a>,
    reducer: &'a mut dyn Reducer,
    /// The simplest failing run, and its case. The reducer may have a simpler one with no tape.
    best: Printout,
    case: Case,
    /// What the cases are in, until the failure is confirmed.
    doubt: Option<Arc<Doubt>>,
    /// The run with fair values that is being made simpler at its own size.
    baseline: Option<Baseline>,
    dice: Seeded,
    /// Candidates that did not help. As the best only gets simpler, they never will.
    tried: HashSet<u64>,
    /// How often a site's draw has turned out to count nothing, since it last did count.
    idle_probes: HashMap<Site, usize>,
    anchors: HashMap<Site, values::Anchor>,
}

impl TapeShrinker<'_> {
    /// Whether nothing but fair values vouches for the case.
    fn keeps_fair(&self) -> bool {
        self.start.is_valid.is_none() && self.doubt.is_none()
    }

    fn shrink_freely(&mut self) -> Result<()> {
        for _ in 0..MOST_ROUNDS {
            while self.shorten()? || self.redraw()? {}
            let before = self.case.text.len();
            self.lower_values()?;
            // Lower values may have freed an item, or each other.
            if !self.shorten()? && self.case.text.len() == before {
                break;
            }
        }
        Ok(())
    }

    /// Steers the generator along `tape`. A size that the tape lacks starts at its lowest.
    fn replay(&self, tape: &[Draw]) -> Steering {
        let steering = self.best.replay(tape);
        match self.keeps_fair() {
            true => Steering { biases: self.start.survey.sizes_in(LOWEST), ..steering },
            false => steering,
        }
    }

    fn case_of(&self, run: &Printout) -> Case {
        Case { doubt: self.doubt.clone(), ..Case::of_tokens(run.text.clone()) }
    }

    /// Returns whether the case or its tape got shorter.
    fn shorten(&mut self) -> Result<bool> {
        let before = (self.case.size, self.best.tape.len());
        self.remove_items()?;
        if !self.keeps_fair() {
            self.level_values()?;
        }
        self.remove_spare_draws()?;
        Ok((self.case.size, self.best.tape.len()) < before && !self.reducer.is_out_of_time())
    }

    /// Tries the best tape with `edit` made to it.
    fn attempt_edit(&mut self, gain: Gain, edit: impl FnOnce(&mut Vec<Draw>)) -> Result<bool> {
        let mut tape = self.best.tape.clone();
        edit(&mut tape);
        Ok(tape != self.best.tape && self.attempt_tapes(gain, [tape].into_iter())?.is_some())
    }

    fn attempt_tapes(
        &mut self,
        gain: Gain,
        tapes: impl Iterator<Item = Vec<Draw>>,
    ) -> Result<Option<usize>> {
        let model = self.replay(&[]);
        self.attempt(gain, tapes.map(|tape| model.clone().along(&tape)))
    }

    /// The first candidate that gains and fails becomes the best. Returns its position.
    fn attempt(
        &mut self,
        gain: Gain,
        candidates: impl Iterator<Item = Steering>,
    ) -> Result<Option<usize>> {
        let mut candidates = candidates.enumerate();
        let width =
            self.reducer.workers().count() * if self.best.tape.len() < 1000 { 8 } else { 1 };
        while !self.reducer.is_out_of_time() {
            let pulled: Vec<_> = candidates.by_ref().take(width).collect();
            if pulled.is_empty() {
                break;
            }
            let mut in_window = HashSet::new();
            let window: Vec<_> = (pulled.into_iter())
                .map(|(position, steering)| (position, key(gain, &steering), steering))
                .filter(|(_, key, _)| !self.tried.contains(key) && in_window.insert(*key))
                .collect();
            let test = |(_, _, steering): &(usize, u64, Steering)| self.test(gain, steering);
            let results = self.reducer.workers().map_until(&window, None, test, Option::is_some)?;
            for ((position, key, _), result) in window.iter().zip(results) {
                self.tried.insert(*key);
                if let Some((printout, case)) = result {
                    self.reducer.adopt(&case)?;
                    self.keep(printout, case);
                    return Ok(Some(*position));
                }
            }
        }
        Ok(None)
    }

    fn keep(&mut self, run: Printout, case: Case) {
        if self.keeps_fair() && self.baseline.as_ref().is_none_or(|it| it.is_outdated_by(&case)) {
            self.baseline = Some(Baseline::of(&run));
        }
        (self.best, self.case) = (run, case);
    }

    fn test(&self, gain: Gain, steering: &Steering) -> Result<Option<(Printout, Case)>> {
        let Some(printout) = self.run(steering)? else { return Ok(None) };
        let case = self.case_of(&printout);
        let is_shorter = case.size < self.case.size || printout.tape.len() < self.best.tape.len();
        let is_step = if case == self.case {
            // The same input from a simpler tape is progress too, and it is known to fail.
            complexity(&printout) < complexity(&self.best)
                && self.baseline.as_ref().is_none_or(|it| !it.is_being_lowered())
        } else {
            case < self.case
                && (matches!(gain, Gain::Simpler) || is_shorter)
                && self.baseline.as_ref().is_none_or(|it| it.admits(&printout))
                && self.start.is_valid.is_none_or(|is_valid| is_valid(&case.text))
                && self.reducer.fails(&case)?
                && self.is_generic(&printout, &case)?
        };
        Ok(is_step.then_some((printout, case)))
    }

    fn run(&self, steering: &Steering) -> Result<Option<Printout>> {
        if self.reducer.is_out_of_time() {
            return Ok(None);
        }
        let mut run = self.start.generator.steer(steering)?;
        // An argument that is a size is lowered like any other count.
        let argument = self.start.survey.argument;
        let is_free = self.start.survey.takes_a_parameter() && !self.keeps_fair();
        if let Some(run) = run.as_mut().filter(|_| is_free || matches!(argument, Argument::Mode(_)))
        {
            let number = run.argument as i64;
            run.tape.insert(0, Draw { site: ARGUMENT, low: 1, high: number, number });
        }
        Ok(run)
    }
}

fn key(gain: Gain, it: &Steering) -> u64 {
    let parts = (gain, it.argument, it.seed, &it.tape, &it.biases);
    BuildHasherDefault::<DefaultHasher>::new().hash_one(parts)
}

/// Orders the runs that print the same.
fn complexity(run: &Printout) -> (usize, u128) {
    let distance = |draw: &Draw| u128::from(draw.number.abs_diff(draw.simplest()));
    (run.tape.len(), run.tape.iter().map(distance).sum())
}
