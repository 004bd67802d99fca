//! What every pass works with: the best text so far, the validator, and the search for what can go.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;

use super::document::Document;
use super::habits::Habits;
use crate::engine::case::{Case, fingerprint};
use crate::engine::inputs::Reducer;

/// How far a pass goes before it gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only what is likely.
    Quick,
    Thorough,
}

impl Reach {
    pub(super) fn pick<T>(self, quick: T, thorough: T) -> T {
        if self == Self::Quick { quick } else { thorough }
    }
}

/// Lists up to this long are tried without every short stretch, wherever it starts.
const SOME_ITEMS: usize = 64;
/// And these, without every pair of items.
const FEW_ITEMS: usize = 12;

pub(super) struct Session<'a> {
    reducer: &'a mut dyn Reducer,
    validator: &'a dyn Fn(&str) -> bool,
    habits: &'a Habits,
    verdicts: HashMap<u64, bool>,
    document: Option<Rc<Document>>,
    /// Texts with one item fewer than the best, which did not fail.
    pub near_misses: Vec<String>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        reducer: &'a mut dyn Reducer,
        validator: &'a dyn Fn(&str) -> bool,
        habits: &'a Habits,
    ) -> Self {
        let (verdicts, near_misses) = Default::default();
        Self { reducer, validator, habits, verdicts, document: None, near_misses }
    }

    pub(super) fn best(&self) -> &Case {
        self.reducer.best()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.reducer.is_spent()
    }

    pub(super) fn seed(&self) -> u64 {
        self.reducer.sampling().seed
    }

    /// The best text as it is now.
    pub(super) fn document(&mut self) -> Rc<Document> {
        let parse = || Rc::new(Document::new(self.reducer.best().text.clone()));
        self.document.get_or_insert_with(parse).clone()
    }

    /// Asks only the validator.
    pub(super) fn is_valid(&mut self, text: &str) -> bool {
        let ask = || self.habits.are_kept_by(text) && (self.validator)(text);
        !self.reducer.is_spent() && *self.verdicts.entry(fingerprint(text)).or_insert_with(ask)
    }

    /// The position of the first candidate that becomes the best.
    pub(super) fn attempt(
        &mut self,
        candidates: impl IntoIterator<Item = String>,
    ) -> Result<Option<usize>> {
        let mut positions = Vec::new();
        let mut hopeful = candidates.into_iter().enumerate().filter_map(|(position, text)| {
            let is_refused = self.verdicts.get(&fingerprint(&text)) == Some(&false);
            (!is_refused && self.habits.are_kept_by(&text)).then(|| {
                positions.push(position);
                text
            })
        });
        let found = self.reducer.attempt(&mut hopeful)?;
        if found.is_some() {
            self.document = None;
            self.near_misses.clear();
        }
        Ok(found.map(|found| positions[found]))
    }

    /// Marks as many of `len` items as the failure allows, long stretches first. `render` gives the
    /// text for a set of marks. Returns whether any was marked.
    pub(super) fn mark_most(
        &mut self,
        len: usize,
        reach: Reach,
        render: &dyn Fn(&[bool]) -> String,
    ) -> Result<bool> {
        let mut unmarked: Vec<usize> = (0..len).collect();
        let render_without = |unmarked: &[usize], stretches: &[Range<usize>]| {
            let mut marks = vec![true; len];
            unmarked.iter().for_each(|&item| marks[item] = false);
            let more = stretches.iter().flat_map(|stretch| &unmarked[stretch.clone()]);
            more.for_each(|&item| marks[item] = true);
            render(&marks)
        };
        let start_bytes = self.best().text.len();
        let mut size = len.next_power_of_two();
        while size > 0 {
            // From the end: what comes last has the least effect on the rest.
            let stretch = |end: usize| end.saturating_sub(size)..end;
            let mut end = unmarked.len();
            loop {
                let ends = (1..=end).rev().step_by(size).take(reach.pick(12, 128));
                let candidates = ends.map(|end| render_without(&unmarked, &[stretch(end)]));
                let Some(position) = self.attempt(candidates)? else { break };
                let marked = stretch(end - position * size);
                end = marked.start;
                unmarked.drain(marked);
            }
            // Each candidate costs as much as the text that it is cut from: start again from less.
            if start_bytes > 1 << 12 && self.best().text.len() < start_bytes / 8 {
                return Ok(true);
            }
            size /= 2;
        }
        if unmarked.len() < len || reach == Reach::Quick || len > SOME_ITEMS {
            return Ok(unmarked.len() < len);
        }
        let paired = if len <= FEW_ITEMS { len } else { 0 };
        let pairs = (0..paired).flat_map(|j| (0..j).map(move |i| [i..i + 1, j..j + 1]));
        let windows = (2..len.min(5)).flat_map(|n| (n..=len).map(move |end| [end - n..end, 0..0]));
        let candidates = windows.chain(pairs).map(|marked| render_without(&unmarked, &marked));
        Ok(self.attempt(candidates)?.is_some())
    }
}
