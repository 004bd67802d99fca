//! Removing what no number counts: lines before a sentinel, words, characters and columns.

use anyhow::Result;

use super::blocks::self_sized_blocks;
use super::document::{Document, Unit};
use super::guess::StructureGuess;
use super::sequence::ItemSequence;
use super::shrinker::{PassEffort, TextShrinker};

pub(super) fn remove_free_items(shrinker: &mut TextShrinker, effort: PassEffort) -> Result<()> {
    for find in [lines, tokens, characters] {
        shrinker.work_through(
            |_, document| find(document, effort),
            |shrinker, document, sequences| {
                let items = StructureGuess::new(
                    document,
                    None,
                    sequences[0].len(),
                    sequences.iter().collect(),
                );
                Ok(items.is_confirmed(shrinker, effort) && items.shorten(shrinker, effort)?)
            },
        )?;
    }
    Ok(())
}

/// Records up to the end or a sentinel, with or without a first line above them.
fn lines(document: &Document, effort: PassEffort) -> Vec<Vec<ItemSequence>> {
    let total = document.line_count();
    let mut sequences = self_sized_blocks(document, 0, None);
    for start in 0..total.min(2) {
        for stride in 1..=effort.pick(2, 4) {
            // One line may be left over, as the sentinel.
            if (total - start) % stride <= 1 {
                sequences.push(ItemSequence::even(
                    Unit::Line,
                    start,
                    stride,
                    (total - start) / stride,
                ));
            }
        }
    }
    sequences
        .into_iter()
        .filter(|sequence| sequence.len() > 1)
        .map(|sequence| vec![sequence])
        .collect()
}

/// The columns of each table, then the tokens of single lines.
fn tokens(document: &Document, effort: PassEffort) -> Vec<Vec<ItemSequence>> {
    let all = 0..document.line_count();
    let sequence =
        |line| ItemSequence::even(Unit::Token, document.line(line).start, 1, document.width(line));
    // Up to 3 tokens are likelier a record than a list.
    let is_wide = |line: &usize| document.width(*line) > effort.pick(3, 1);
    let line_groups = document.line_groups(all.clone(), |line| document.width(line));
    let tables = line_groups.filter(|group| group.len() > 1 && is_wide(&group.start)).take(4);
    let lines = all.filter(is_wide).take(effort.pick(4, 32)).map(|line| line..line + 1);
    tables.chain(lines).map(|lines| lines.map(sequence).collect()).collect()
}

/// The same places in all words of one length, then the characters of single words.
fn characters(document: &Document, effort: PassEffort) -> Vec<Vec<ItemSequence>> {
    let is_word = |&token: &usize| {
        let length = document.word(token).len();
        // A number of over 18 digits is surely meant as a string, and one of over 2 may be.
        length > 1 && (document.value(token).is_none() || length > effort.pick(18, 2))
    };
    let words = (0..document.token_count()).filter(is_word);
    let sequence = |token| ItemSequence::characters(document, token);
    let singles: Vec<_> = words.clone().take(effort.pick(8, 32)).map(sequence).collect();
    let mut lengths: Vec<_> = singles.iter().map(ItemSequence::len).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let alike = lengths.into_iter().rev().take(3).map(|len| {
        words.clone().map(sequence).filter(|sequence| sequence.len() == len).collect::<Vec<_>>()
    });
    let columns: Vec<_> = alike.filter(|sequences| sequences.len() > 1).collect();
    columns.into_iter().chain(singles.into_iter().map(|sequence| vec![sequence])).collect()
}
