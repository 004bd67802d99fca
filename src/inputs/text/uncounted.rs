//! Removing what no number counts: lines before a sentinel, words, characters and columns.

use anyhow::Result;

use super::blocks::self_sized_blocks;
use super::dimension::Dimension;
use super::document::{Document, Unit};
use super::shrinker::{Breadth, TextShrinker};
use super::strip::Strip;

pub(super) fn remove_free_items(shrinker: &mut TextShrinker, breadth: Breadth) -> Result<()> {
    for find in [lines, tokens, characters] {
        shrinker.work_through(
            |_, document| find(document, breadth),
            |shrinker, document, strips| {
                let items =
                    Dimension::new(document, None, strips[0].len(), strips.iter().collect());
                Ok(items.is_confirmed(shrinker, breadth) && items.shorten(shrinker, breadth)?)
            },
        )?;
    }
    Ok(())
}

/// Records up to the end or a sentinel, with or without a first line above them.
fn lines(document: &Document, breadth: Breadth) -> Vec<Vec<Strip>> {
    let total = document.line_count();
    let mut strips = self_sized_blocks(document, 0, None);
    for start in 0..total.min(2) {
        for stride in 1..=breadth.pick(2, 4) {
            // One line may be left over, as the sentinel.
            if (total - start) % stride <= 1 {
                strips.push(Strip::even(Unit::Line, start, stride, (total - start) / stride));
            }
        }
    }
    strips.into_iter().filter(|strip| strip.len() > 1).map(|strip| vec![strip]).collect()
}

/// The columns of each table, then the tokens of single lines.
fn tokens(document: &Document, breadth: Breadth) -> Vec<Vec<Strip>> {
    let all = 0..document.line_count();
    let strip = |line| Strip::even(Unit::Token, document.line(line).start, 1, document.width(line));
    // Up to 3 tokens are likelier a record than a list.
    let is_wide = |line: &usize| document.width(*line) > breadth.pick(3, 1);
    let bands = document.bands(all.clone(), |line| document.width(line));
    let tables = bands.filter(|band| band.len() > 1 && is_wide(&band.start)).take(4);
    let lines = all.filter(is_wide).take(breadth.pick(4, 32)).map(|line| line..line + 1);
    tables.chain(lines).map(|lines| lines.map(strip).collect()).collect()
}

/// The same places in all words of one length, then the characters of single words.
fn characters(document: &Document, breadth: Breadth) -> Vec<Vec<Strip>> {
    let is_word = |&token: &usize| {
        let length = document.word(token).len();
        // A number of over 18 digits is surely meant as a string, and one of over 2 may be.
        length > 1 && (document.value(token).is_none() || length > breadth.pick(18, 2))
    };
    let words = (0..document.token_count()).filter(is_word);
    let strip = |token| Strip::characters(document, token);
    let singles: Vec<_> = words.clone().take(breadth.pick(8, 32)).map(strip).collect();
    let mut lengths: Vec<_> = singles.iter().map(Strip::len).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let alike =
        lengths.into_iter().rev().take(3).map(|len| {
            words.clone().map(strip).filter(|strip| strip.len() == len).collect::<Vec<_>>()
        });
    let columns: Vec<_> = alike.filter(|strips| strips.len() > 1).collect();
    columns.into_iter().chain(singles.into_iter().map(|strip| vec![strip])).collect()
}
