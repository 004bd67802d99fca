//! Passes that make the tape shorter.

use std::iter::successors;

use anyhow::Result;

use super::items::{Counted, Repair};
use super::{Gain, TapeShrinker};
use crate::inputs::generator::draws::steering::Draw;

/// A site is left alone once so many of its draws in a row have counted nothing.
const IDLE_PROBES: usize = 2;
/// Up to this length, every place on a tape is tried for a draw to spare.
const SHORT_TAPE: usize = 48;

impl TapeShrinker<'_> {
    /// Lowers each count, outermost first, together with the draws of the items that go.
    pub(super) fn remove_items(&mut self) -> Result<()> {
        let mut at = 0;
        while at < self.best.tape.len() && !self.reducer.is_out_of_time() {
            let draw = self.best.tape[at];
            let is_idle = self.idle_probes.get(&draw.site).is_some_and(|&it| it >= IDLE_PROBES);
            if draw.number > draw.low && !is_idle && self.may_count(&draw) {
                self.cut_short(at)?;
                self.remove_items_of(at)?;
            }
            at += 1;
        }
        Ok(())
    }

    /// To turn one coin after the other would be to steer values, even if draws go with each.
    fn may_count(&self, draw: &Draw) -> bool {
        let alike = self.best.tape.iter().filter(|it| it.site == draw.site);
        !(draw.is_fraction() || self.keeps_fair() && draw.width() == 1 && alike.count() > 2)
    }

    /// Tries only the first few items of a large size, as small runs are far cheaper.
    fn cut_short(&mut self, at: usize) -> Result<()> {
        let (tape, draw) = (self.best.tape.clone(), self.best.tape[at]);
        if self.start.survey.is_size(draw.site) == Some(true) && spare(&draw) > 16 {
            let tapes = climb(spare(&draw) as i64 / 2).map(|rise| {
                let mut tape = tape.clone();
                tape[at].number = draw.low + rise;
                tape
            });
            self.attempt_tapes(Gain::Shorter, tapes)?;
        }
        Ok(())
    }

    /// Removes runs of items, the longest first. `done` of the last items are known to be needed.
    fn remove_items_of(&mut self, at: usize) -> Result<()> {
        let (mut length, mut done) = (usize::MAX, 0);
        'probe: while let Some(items) = self.probe(at)? {
            let tape = self.best.tape.clone();
            length = length.min(spare(&tape[at])).min(items.count);
            loop {
                let starts = (done..items.count).step_by(length);
                let starts = starts.map(|start| start.min(items.count - length));
                let repairs = [Repair::Renumber, Repair::None, Repair::Merge];
                let repairs = &repairs[..if length == 1 && items.count <= 8 { 3 } else { 1 }];
                let ways = || repairs.iter().flat_map(|&repair| [(0, repair), (1, repair)]);
                let mut plans = starts.flat_map(|start| ways().map(move |way| (start, way)));
                let tapes = plans.clone().map(|(start, (way, repair))| {
                    items.without(&tape, start..start + length, way, repair)
                });
                if let Some(found) = self.attempt_tapes(Gain::Simpler, tapes)? {
                    done = plans.nth(found).map_or(0, |(start, _)| start);
                    continue 'probe;
                }
                if length <= items.shortest_run() || self.reducer.is_out_of_time() {
                    return Ok(());
                }
                (length, done) = (length.div_ceil(2), 0);
            }
        }
        Ok(())
    }

    /// Sees what changes when the number at `at` is one lower.
    fn probe(&mut self, at: usize) -> Result<Option<Counted>> {
        let mut tape = self.best.tape.clone();
        let Some(draw) = tape.get_mut(at).filter(|draw| draw.number > draw.low) else {
            return Ok(None);
        };
        let site = draw.site;
        draw.number -= 1;
        let lowered = self.run(&self.replay(&tape))?;
        let items = lowered.and_then(|lowered| Counted::find(&self.best.tape, at, &lowered.tape));
        // A mere bound on later values counts nothing: to lower it would be to steer them.
        let is_size = self.start.survey.is_size(site) != Some(false);
        let items = items.filter(|it| is_size || it.have_draws() || !self.keeps_fair());
        let idle = self.idle_probes.entry(site).or_default();
        *idle = if items.is_some() { 0 } else { *idle + 1 };
        Ok(items)
    }

    /// Removes draws that no count governs: those that were rejected, or that kept a loop going.
    pub(super) fn remove_spare_draws(&mut self) -> Result<()> {
        let mut length = self.best.tape.len() / 2;
        while length > 0
            && (self.best.tape.len() <= SHORT_TAPE || length * 8 > self.best.tape.len())
        {
            let tape = self.best.tape.clone();
            // What a loop drew starts as its next pass does. A first item may have its own site.
            let is_passes = |&at: &usize| {
                let (first, next) = (tape[at], tape[at + length]);
                first.site == next.site || (first.low, first.high) == (next.low, next.high)
            };
            let stride = if tape.len() <= SHORT_TAPE { 1 } else { length / 2 + 1 };
            let starts = (0..tape.len().saturating_sub(length)).filter(is_passes).step_by(stride);
            let tapes = starts.map(|at| {
                let next = Draw { site: tape[at].site, ..tape[at + length] };
                [&tape[..at], &[next], &tape[at + length + 1..]].concat()
            });
            if self.attempt_tapes(Gain::Shorter, tapes)?.is_none() {
                length = if length > 4 { length.div_ceil(2).max(4) } else { length - 1 };
            }
        }
        Ok(())
    }
}

/// How far a count can be lowered.
fn spare(draw: &Draw) -> usize {
    draw.number.abs_diff(draw.low) as usize
}

/// 0, 1, 3, 7 and so on, below `end`.
fn climb(end: i64) -> impl Iterator<Item = i64> {
    successors(Some(0), |rise: &i64| rise.checked_mul(2)?.checked_add(1))
        .take_while(move |&it| it < end)
}
