//! Keeps lowered values from failing only by a coincidence that the statement may rule out.
//!
//! Say the points (712, 95), (18, 440) and (903, 671) fail, and the shrinker offers (1, 2), (3, 4)
//! and (5, 6). Those fail too, but perhaps only because they lie on a line. So the lowered numbers
//! are *jittered*: spread out again, each to a random place near its multiple: (241, 602), (783,
//! 964) and so on. That keeps their order and their rough shape, and breaks every exact relation
//! among them. The offer is taken only if such neighbours all fail as well.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::TapeShrinker;
use super::values::{ShrinkTarget, reset};
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::text::tokens_of;
use crate::inputs::generator::draws::plan::{Draw, FRACTIONS, GeneratorRun, SiteId};

/// Where half of the neighbours pass, a coincidence slips through once in 256 times.
const NEIGHBOURS: u64 = 8;
/// If the lowered draws have no more outcomes than this, a search meets each of them by itself.
const FEW_OUTCOMES: f64 = 1e4;
/// A token of so many digits or letters is unlikely to equal another by chance.
const LONG_TOKEN: usize = 3;
/// A narrower range is too small for jitter, so its draws are simply drawn anew.
const MIN_JITTER_WIDTH: i64 = 20;
/// Remainders by this are kept, since an even number or a multiple of five is no coincidence.
const PERIOD: i64 = 60;
/// The most that lowered numbers are spread. Far more would bring an overflow back.
const SPREAD: i64 = 4 * PERIOD + 1;

/// The failing run as unbiased values made it.
pub(super) struct Baseline {
    tokens: Vec<String>,
    /// Set once its values are being lowered.
    tape: Option<Vec<Draw>>,
    /// The sites that are not printed but only decide something, as in `random() < 0.9`. With each,
    /// whether its simplest outcome is also its usual one. If not, lowering would pile up rare
    /// events.
    decisions: HashMap<SiteId, bool>,
}

impl Baseline {
    pub(super) fn of(run: &GeneratorRun) -> Self {
        Self {
            tokens: tokens_of(&run.text).map(Into::into).collect(),
            tape: None,
            decisions: HashMap::new(),
        }
    }

    pub(super) fn is_outdated_by(&self, shorter: &Case) -> bool {
        self.tape.is_none() && shorter.size != self.tokens.len()
    }

    pub(super) fn is_being_lowered(&self) -> bool {
        self.tape.is_some()
    }

    /// Whether each draw of `run` stands for one of the baseline's.
    fn fits(&self, run: &GeneratorRun) -> bool {
        let sites = |tape: &[Draw]| Vec::from_iter(tape.iter().map(|draw| draw.site));
        self.tape.as_ref().is_none_or(|tape| sites(tape) == sites(&run.tape))
    }

    /// A tie would be shown even where the failure does not rest on it. So long tokens that
    /// differed still differ, from each other and from zero.
    pub(super) fn allows(&self, run: &GeneratorRun) -> bool {
        let tokens: Vec<_> = tokens_of(&run.text).collect();
        let is_long = |token: &str| token.trim_start_matches('-').len() >= LONG_TOKEN;
        let mut origins = HashMap::new();
        let is_zero = |token: &str| token.parse() == Ok(0.0);
        let keeps_apart = |(old, new): (&String, &&str)| {
            (!is_zero(new) || is_zero(old))
                && origins.entry(new.to_string()).or_insert(old.clone()) == old
        };
        let mut long = self.tokens.iter().zip(&tokens).filter(|(old, _)| is_long(old));
        self.fits(run) && (tokens.len() != self.tokens.len() || long.all(keeps_apart))
    }
}

impl TapeShrinker<'_> {
    /// Takes the best run's values as the unbiased ones. A nudge to all of a site's shows whether
    /// they are printed, or only decide something.
    pub(super) fn start_lowering(&mut self) -> Result<()> {
        let (tape, mut decisions) = (self.best.tape.clone(), HashMap::new());
        for group in self.groups(|draw| draw.site) {
            let first = tape[group[0]];
            if first.width() < MIN_JITTER_WIDTH
                || self.start.profile.is_size(first.site) == Some(true)
            {
                continue;
            }
            let mut nudged = tape.clone();
            for &at in &group {
                let draw = &mut nudged[at];
                let nudge = (draw.width() / 200).max(1);
                draw.number += if draw.number > draw.high - nudge { -nudge } else { nudge };
            }
            let old: HashSet<_> = tokens_of(&self.best.text).collect();
            let new_tokens =
                |run: GeneratorRun| tokens_of(&run.text).filter(|it| !old.contains(it)).count();
            if self.run(&self.replay(&nudged))?.is_some_and(|run| 3 * new_tokens(run) < group.len())
            {
                let mut simplest = tape.clone();
                reset(&mut simplest, &group, self.target(group[0])?);
                let (unbiased, run) = (&self.best.text, self.run(&self.replay(&simplest))?);
                let flips =
                    |text: &str| text.bytes().zip(unbiased.bytes()).filter(|(a, b)| a != b).count();
                let is_usual = |it: GeneratorRun| {
                    it.text.len() == unbiased.len() && 2 * flips(&it.text) < group.len()
                };
                decisions.insert(first.site, run.is_some_and(is_usual));
            }
        }
        if let Some(baseline) = &mut self.baseline {
            (baseline.tape, baseline.decisions) = (Some(tape), decisions);
        }
        Ok(())
    }

    /// Whether the failure of `case` does not rest on the very numbers that lowering gave it.
    pub(super) fn fails_with_nearby_values(&self, run: &GeneratorRun, case: &Case) -> Result<bool> {
        let Some(Baseline { tape: Some(unbiased), decisions, .. }) = &self.baseline else {
            return Ok(true);
        };
        let lowered: Vec<_> =
            (0..unbiased.len()).filter(|&at| run.tape[at].number != unbiased[at].number).collect();
        if lowered.iter().any(|&at| decisions.get(&unbiased[at].site) == Some(&false)) {
            return Ok(false);
        }
        let outcomes: f64 = lowered.iter().map(|&at| unbiased[at].width() as f64 + 1.0).product();
        if outcomes <= FEW_OUTCOMES {
            return Ok(true);
        }
        // The unbiased ranges, since one may hang on a number that has been lowered.
        let draw = |at: usize| Draw { number: run.tape[at].number, ..unbiased[at] };
        let mut farthest = HashMap::new();
        for draw in lowered.iter().map(|&at| draw(at)) {
            let distance = farthest.entry(draw.site).or_insert(0);
            *distance = draw.number.abs_diff(self.known_target(draw.site).of(&draw)).max(*distance);
        }
        let mut answers = Vec::new();
        for neighbour in 0..NEIGHBOURS {
            let (mut tape, mut rng) =
                (run.tape.clone(), Seeded::hashed(case.fingerprint(), neighbour));
            for &at in &lowered {
                let site = unbiased[at].site;
                // Half of the decisions stay, or a redraw could bring back the cause that lowering
                // lost.
                if decisions.contains_key(&site) || unbiased[at].width() < MIN_JITTER_WIDTH {
                    if rng.below(2) == 0 {
                        tape[at].number =
                            unbiased[at].low + rng.below(unbiased[at].width().saturating_add(1));
                    }
                    continue;
                }
                match near(&draw(at), self.known_target(site), farthest[&site], &mut rng) {
                    Some(number) => tape[at].number = number,
                    // This step is in a range too narrow to tell.
                    None if tape[at].number != self.best.tape[at].number => return Ok(false),
                    None => {}
                }
            }
            let Some(other) = self.run(&self.replay(&tape))? else { continue };
            let other = self.case_of(&other);
            if other == *case {
                continue;
            } else if !self.driver.fails(&other)? {
                return Ok(false);
            }
            answers.push(self.driver.expected(&other));
        }
        // An answer that all the neighbours have and the case lacks is a sign of a coincidence too.
        let is_typical = answers.iter().any(|it| *it != answers[0]);
        Ok(2 * answers.len() as u64 > NEIGHBOURS
            && (is_typical || answers[0] == self.driver.expected(case)))
    }
}

/// A random number that compares with the others of its site as `draw` does. `farthest` is the
/// largest distance of any of them from the target. Nothing if the range is too narrow for that.
fn near(draw: &Draw, target: ShrinkTarget, farthest: u64, rng: &mut Seeded) -> Option<i64> {
    let target = target.of(draw);
    let is_centred = draw.low < target && target < draw.high;
    let free_width =
        if is_centred { (target - draw.low).min(draw.high - target) } else { draw.width() };
    // Fractions are lowered in hundredths.
    let unit = if draw.is_fraction() { FRACTIONS / 100 } else { 1 };
    let cell =
        free_width.saturating_add(1) / (i64::try_from(farthest).ok()? / unit).saturating_add(1);
    let (cell, step) = if unit == 1 && cell >= SPREAD { (SPREAD, PERIOD) } else { (cell, 1) };
    if cell < 2 * unit {
        let max_step = free_width / 1000;
        return (max_step > 0)
            .then(|| draw.number.saturating_add(rng.below(2 * max_step + 1) - max_step));
    }
    let slots = (cell + step - 1) / step;
    let offset = match () {
        () if is_centred => rng.below(slots) - (slots - 1) / 2,
        () if target == draw.high => -rng.below(slots - i64::from(step > 1)),
        () => rng.below(slots - i64::from(step > 1)),
    };
    Some(target + (draw.number - target) / unit * cell + offset * step)
}
