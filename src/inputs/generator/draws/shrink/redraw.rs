//! Passes that draw anew: for a first tape, and for shorter failures that no edit leads to.

use anyhow::Result;

use super::{Gain, TapeShrinker};
use crate::inputs::generator::draws::search::{ANYWHERE, Dice};
use crate::inputs::generator::draws::steering::{Steering, Window};
use crate::inputs::generator::draws::survey::Survey;

/// How many cases are tried for a first tape.
const FIRST_TRIES: u64 = 256;
/// Editing a longer tape is slow enough to look for a small failure first.
const LONG_TAPE: usize = 500;
/// How many candidates of each kind a redraw tries.
const FRESH_TRIES: usize = 40;
const VARIED_TRIES: usize = 60;

impl TapeShrinker<'_> {
    /// Records the failure's own draws if it can, and else finds a generated case that fails too.
    pub(super) fn find_a_tape(&mut self) -> Result<bool> {
        let (survey, seed) = (self.start.survey, self.dice.seed());
        let failing = self.reducer.best().text.clone();
        let (keeps_fair, is_given) = (self.keeps_fair(), self.start.origin.is_none());
        if keeps_fair && is_given && survey.takes_a_parameter() {
            return Ok(false);
        }
        let small = |index: u64| {
            let (mut dice, cap) = (Dice::new(seed, index), 3 + index as i64 / 8);
            fresh(survey, keeps_fair, &mut dice, cap)
        };
        let tries = if failing.len() > 4 * LONG_TAPE { FRESH_TRIES as u64 } else { 0 };
        if self.attempt(Gain::Simpler, (0..tries).map(small))?.is_some() {
            return Ok(true);
        }
        if let Some(origin) = self.start.origin.take()
            && let Some(run) = self.run(&origin.recorded())?.filter(|run| run.text == failing)
        {
            let case = self.case_of(&run);
            self.keep(run, case);
            return Ok(true);
        }
        let stream = (0..FIRST_TRIES).map(|index| survey.steering(!seed, index).recorded());
        let stream = stream.filter(|it| !keeps_fair || survey.liberty(it).is_none());
        Ok(self.attempt(Gain::Simpler, stream)?.is_some())
    }

    /// Returns whether a shorter failure turned up.
    pub(super) fn redraw(&mut self) -> Result<()> {
        let survey = self.start.survey;
        let varied = if self.best.tape.len() > LONG_TAPE { 0 } else { VARIED_TRIES };
        let mut candidates: Vec<_> = (0..varied).filter_map(|_| self.varied()).collect();
        // A case that is still large may be of a kind that the generator never makes small.
        let tries = (4 * self.case.size).clamp(FRESH_TRIES, 10 * FRESH_TRIES);
        let cap = |at: usize| (2 + at % (4 + at / FRESH_TRIES)) as i64;
        let keeps_fair = self.keeps_fair();
        // Scouts take the place of the others.
        let tries = if keeps_fair { tries / 2 } else { tries };
        candidates.extend((0..tries).map(|at| fresh(survey, keeps_fair, &mut self.dice, cap(at))));
        if keeps_fair && survey.takes_a_parameter() {
            candidates.iter_mut().for_each(|it| it.argument = self.best.argument);
        }
        self.attempt(Gain::Shorter, candidates.into_iter()).map(drop)
    }

    /// The best tape with one count lowered, and with the numbers of most other sites drawn anew.
    fn varied(&mut self) -> Option<Steering> {
        let counts = |site| self.idle_probes.get(&site) == Some(&0);
        let mut tape = self.best.tape.clone();
        let can_fall = |&at: &usize| counts(tape[at].site) && tape[at].number > tape[at].low;
        let falling: Vec<_> = (0..tape.len()).filter(can_fall).collect();
        let at = *falling.get(self.dice.below(falling.len().max(1) as i64) as usize)?;
        let spare = tape[at].number.saturating_sub(tape[at].low);
        let reach = if self.dice.below(2) == 0 { 1 } else { spare.min(8) };
        tape[at].number -= 1 + self.dice.below(reach);

        // Fewer items make the same total only if they grow, along with whatever bounds them.
        let (mut biases, all_grow) = (Vec::new(), self.dice.below(6) == 0);
        for group in self.groups(|draw| draw.site) {
            let draw = tape[group[0]];
            let is_size = self.start.survey.is_size(draw.site) == Some(true);
            if draw.site != tape[at].site && !is_size && (all_grow || self.dice.below(4) > 0) {
                let width = 1 + draw.width() / 100;
                let top = [Window { start: -width, width }; 4];
                let bias = match () {
                    () if self.keeps_fair() => [ANYWHERE; 4],
                    () if all_grow => top,
                    () => self.dice.value_bias(&draw),
                };
                biases.push((draw.site, bias));
            }
        }
        tape.retain(|draw| biases.iter().all(|&(site, _)| site != draw.site));
        let replay = self.replay(&tape);
        biases.extend(replay.biases.clone());
        Some(Steering { biases, seed: self.dice.seed(), wear: 32, ..replay })
    }
}

fn fresh(survey: &Survey, keeps_fair: bool, dice: &mut Dice, cap: i64) -> Steering {
    let steering = if keeps_fair { Survey::small_fair_steering } else { Survey::small_steering };
    steering(survey, dice, cap).recorded()
}
