//! For small inputs whose structure no guess fits: any deletion, with any number above it lowered.

use std::ops::Range;

use anyhow::Result;

use super::counts::possible_counts;
use super::document::{Document, Unit};
use super::shrinker::{PassEffort, TextShrinker};

/// Nearly all of these candidates are invalid, so both the text and their number are kept small.
const MOST_TOKENS: usize = 200;
const MOST_CANDIDATES: usize = 400;

pub(super) fn delete_and_decrement(shrinker: &mut TextShrinker) -> Result<()> {
    loop {
        let document = shrinker.document();
        if document.token_count() > MOST_TOKENS {
            return Ok(());
        }
        let counts = possible_counts(&document, PassEffort::Quick);
        let deletions = deletions(&document, &counts).take(MOST_CANDIDATES);
        let merges = merges(&document, &counts).take(MOST_CANDIDATES / 4);
        if shrinker.attempt(deletions.chain(merges))?.is_none() {
            return Ok(());
        }
    }
}

/// Two numbers of a list become their sum, for lists whose total is fixed or is the point.
fn merges(document: &Document, counts: &[usize]) -> impl Iterator<Item = String> {
    let tokens = 1..document.token_count();
    // Where the number that takes the sum stands: neighbours first.
    let pairs = [-1, 1, -2, 2, -3].into_iter().flat_map(move |offset| {
        tokens.clone().rev().map(move |token| (token, token.saturating_add_signed(offset)))
    });
    pairs.flat_map(move |(token, receiver)| {
        let line = document.line_of(token);
        let (unit, position, list) = match document.width(line) {
            1 => (Unit::Line, line, document.tokens_in(1..document.line_count())),
            _ => (Unit::Token, token, document.line(line)),
        };
        let merged = move |&count: &usize| {
            let fits = count < list.start && document.count(count)? == list.len();
            if !(fits && list.contains(&receiver) && list.contains(&token)) {
                return None;
            }
            let mut draft = document.draft();
            draft.drop(unit, position..position + 1);
            draft.set(receiver, document.value(receiver)?.checked_add(document.value(token)?)?);
            draft.set(count, list.len() - 1);
            Some(draft.render())
        };
        counts.iter().filter_map(merged)
    })
}

fn deletions(document: &Document, counts: &[usize]) -> impl Iterator<Item = String> {
    let lines = document.line_count();
    let windows = (1..=3).flat_map(move |n| (n..=lines).rev().map(move |end| end - n..end));
    let windows = windows.map(|lines| (Unit::Line, document.tokens_in(lines.clone()).start, lines));
    // Half of a line goes when its length is a power of the count.
    let parts =
        (0..lines).map(|line| document.line(line)).filter(|line| line.len() > 1).flat_map(|line| {
            let middle = line.start + line.len() / 2;
            [line.end - 1..line.end, line.start..middle, middle..line.end]
        });
    let parts = parts.map(|tokens| (Unit::Token, tokens.start, tokens));
    let mut deletions: Vec<(Unit, usize, Range<usize>)> = parts.chain(windows).collect();
    deletions.sort_by_key(|(unit, _, positions)| *unit == Unit::Line && positions.len() > 1);

    deletions.into_iter().flat_map(move |(unit, first_token, positions)| {
        let above = &counts[..counts.partition_point(|&count| count < first_token)];
        // What counts a line is one of the two possible counts just above it, or of the three at
        // the top. The first two also fall together, as vertices and edges do.
        let nearest_and_first = above.iter().rev().take(2).chain(above.iter().take(3));
        let singles = nearest_and_first.map(|&count| vec![count]);
        let lowered: Vec<_> = singles.chain(above.get(..2).map(<[_]>::to_vec)).collect();
        lowered.into_iter().map(move |lowered| {
            let mut draft = document.draft();
            draft.drop(unit, positions.clone());
            for count in lowered {
                draft.set(count, document.value(count).unwrap_or_default() - 1);
            }
            draft.render()
        })
    })
}
