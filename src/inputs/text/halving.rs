//! Finds how many items of a list can go, or change, while the text still fails.

use std::ops::Range;

use anyhow::Result;

use super::shrinker::{PassEffort, TextShrinker};
use crate::engine::shrink::halvings;

/// Lists up to this long are tried without every short chunk, wherever it starts.
const SOME_ITEMS: usize = 64;
/// And these, without every pair of items.
const FEW_ITEMS: usize = 12;
/// A text of more bytes is worth parsing again as soon as it is down to an eighth.
const LARGE_TEXT: usize = 4096;

/// Gives the text in which the items that are marked `true` are gone, or changed.
type Render<'a> = &'a dyn Fn(&[bool]) -> String;

impl TextShrinker<'_> {
    /// Marks as many of `len` items as the failure allows. Returns whether any was marked.
    pub(super) fn mark_most(
        &mut self,
        len: usize,
        effort: PassEffort,
        render: Render,
    ) -> Result<bool> {
        let goes_on = effort == PassEffort::Thorough && len <= SOME_ITEMS;
        Ok(self.mark_halves(len, effort, render)? || (goes_on && self.mark_a_few(len, render)?))
    }

    /// Changes as many of `items` as the failure allows. `render` gives the text with some changed.
    pub(super) fn change_most<T: Copy>(
        &mut self,
        items: &[T],
        render: impl Fn(Vec<T>) -> String,
    ) -> Result<bool> {
        self.mark_most(items.len(), PassEffort::Quick, &|marks| {
            let marked = items.iter().zip(marks).filter(|(_, is_marked)| **is_marked);
            render(marked.map(|(&item, _)| item).collect())
        })
    }

    /// Tries all the items, then each half, each quarter and so on, and keeps every mark that
    /// works.
    fn mark_halves(&mut self, len: usize, effort: PassEffort, render: Render) -> Result<bool> {
        let mut unmarked: Vec<usize> = (0..len).collect();
        let start_bytes = self.best().text.len();
        for size in halvings(len.next_power_of_two()) {
            // From the end: what comes last has the least effect on the rest.
            let chunk = |end: usize| end.saturating_sub(size)..end;
            let mut end = unmarked.len();
            loop {
                // After this many chunks in a row have failed, a smaller size is the better bet.
                let ends = (1..=end).rev().step_by(size).take(effort.pick(12, 128));
                let candidates = ends.map(|end| render(&marks(len, &unmarked, chunk(end))));
                let Some(position) = self.attempt(candidates)? else { break };
                let marked = chunk(end - position * size);
                end = marked.start;
                unmarked.drain(marked);
            }
            // Each candidate costs as much as the text that it is cut from: start again from less.
            if start_bytes > LARGE_TEXT && self.best().text.len() < start_bytes / 8 {
                break;
            }
        }
        Ok(unmarked.len() < len)
    }

    /// What halving misses: 2 to 4 neighbours across the border of two halves, and any two items.
    fn mark_a_few(&mut self, len: usize, render: Render) -> Result<bool> {
        let neighbours =
            (2..len.min(5)).flat_map(|n| (n..=len).map(move |end| (end - n..end).collect()));
        let paired = if len <= FEW_ITEMS { len } else { 0 };
        let pairs = (0..paired).flat_map(|j| (0..j).map(move |i| vec![i, j]));
        let candidates = neighbours.chain(pairs).map(|marked: Vec<usize>| {
            render(&(0..len).map(|item| marked.contains(&item)).collect::<Vec<_>>())
        });
        Ok(self.attempt(candidates)?.is_some())
    }
}

/// Marks all of `len` items but the `unmarked`, and of those the ones at the positions `chunk`.
fn marks(len: usize, unmarked: &[usize], chunk: Range<usize>) -> Vec<bool> {
    let mut marks = vec![true; len];
    for (position, &item) in unmarked.iter().enumerate() {
        marks[item] = chunk.contains(&position);
    }
    marks
}
