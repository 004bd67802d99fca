//! Bringing integers closer to zero: many at once, one at a time, and in pairs.

use std::collections::BTreeMap;
use std::iter::successors;

use anyhow::Result;

use super::counts::known_counts;
use super::document::Document;
use super::shrinker::TextShrinker;
use crate::engine::shrink::{bisect, ranking};

/// At most this many numbers are lowered one by one.
const MOST_SINGLES: usize = 200;
/// Up to this many numbers, every pair is tried.
const MOST_PAIRED: usize = 12;
/// At most this many groups of numbers are rescaled.
const MOST_GROUPS: usize = 12;

/// A token and its value.
pub(super) type Number = (usize, i64);

/// The integers that are not known to be counts.
pub(super) fn free_numbers(shrinker: &mut TextShrinker, document: &Document) -> Vec<Number> {
    let counts = known_counts(shrinker, document);
    let tokens = (0..document.token_count()).filter(|token| !counts.contains(token));
    tokens.filter_map(|token| Some((token, document.value(token)?))).collect()
}

/// Moves that keep the order of a group of numbers, and then chunks of them set to 0 or 1.
pub(super) fn lower_together(shrinker: &mut TextShrinker) -> Result<()> {
    shrinker.work_through(
        |shrinker, document| groups(document, free_numbers(shrinker, document)),
        |shrinker, document, group| Ok(shrinker.attempt(rescalings(document, &group))?.is_some()),
    )?;
    for target in [0, 1] {
        let document = shrinker.document();
        let mut numbers = free_numbers(shrinker, &document);
        numbers.retain(|&(_, value)| value > target || value < 0);
        shrinker.change_most(&numbers, |chosen| {
            document.with(chosen.iter().map(|&(token, _)| (token, target)))
        })?;
    }
    Ok(())
}

/// All the numbers, those below the first line, and those of each list and each column.
fn groups(document: &Document, numbers: Vec<Number>) -> Vec<Vec<Number>> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for &(token, value) in &numbers {
        let line = document.line(document.line_of(token));
        // On a line of up to 4 tokens each column means something else, as in `u v weight`.
        let is_list = line.len() > 4;
        let column = if is_list { 0 } else { token - line.start };
        alike.entry((line.len(), column)).or_default().push((token, value));
    }
    let body =
        numbers.iter().copied().filter(|&(token, _)| token >= document.line(0).end).collect();
    let groups = [numbers, body].into_iter().chain(alike.into_values());
    groups.filter(|group| group.len() > 1).take(MOST_GROUPS).collect()
}

/// `30 70 50` by rank is `1 3 2`, and shifted down `1 41 21`. Then come divisions by 1000, 10 and
/// 2.
fn rescalings(document: &Document, group: &[Number]) -> impl Iterator<Item = String> {
    let sizes = || group.iter().map(|(_, value)| value.abs()).filter(|&size| size > 0);
    let least = sizes().min().unwrap_or(1);
    let rank = ranking(sizes().map(i128::from).collect(), 1);
    let divided = |by: i64| Box::new(move |size: i64| (size / by).max(size.min(1)));
    let moves: [Box<dyn Fn(i64) -> i64>; 5] = [
        Box::new(move |size| rank(size.into()) as i64),
        Box::new(move |size| (size - least + 1).max(0).min(size)),
        divided(1000),
        divided(10),
        divided(2),
    ];
    moves.into_iter().map(move |lower| {
        document
            .with(group.iter().map(|&(token, value)| (token, value.signum() * lower(value.abs()))))
    })
}

/// Lowers equal numbers as one, since their being equal may be the point, and then each alone.
pub(super) fn lower_each(shrinker: &mut TextShrinker) -> Result<()> {
    let document = shrinker.document();
    let mut numbers = free_numbers(shrinker, &document);
    numbers.truncate(MOST_SINGLES);
    let mut equals = BTreeMap::<_, Vec<_>>::new();
    numbers.iter().for_each(|&(token, value)| equals.entry(value.abs()).or_default().push(token));
    for tokens in equals.values().filter(|tokens| tokens.len() > 1) {
        lower(shrinker, tokens)?;
    }
    numbers.iter().try_for_each(|&(token, _)| lower(shrinker, &[token]))
}

/// Lowers tokens of one magnitude: to a digit or a power of ten, then by bisection, and then to
/// positive.
fn lower(shrinker: &mut TextShrinker, tokens: &[usize]) -> Result<()> {
    let document = shrinker.document();
    // Tidying may have moved tokens, in a text that the validator takes only when it is tidy.
    let value = |token| (token < document.token_count()).then(|| document.value(token)).flatten();
    let Some(values) = tokens.iter().map(|&token| value(token)).collect::<Option<Vec<_>>>() else {
        return Ok(());
    };
    let with = |size: i64| {
        document
            .with(tokens.iter().zip(&values).map(|(&token, value)| (token, value.signum() * size)))
    };
    let high = values[0].abs();
    let round_sizes = (0..10).chain(successors(Some(10_i64), |power| power.checked_mul(10)));
    let round_sizes: Vec<_> = round_sizes.take_while(|&size| size < high).collect();
    let found = shrinker.attempt(round_sizes.iter().map(|&size| with(size)))?;
    let high = found.map_or(high, |position| round_sizes[position]);
    let low = round_sizes.iter().copied().take_while(|&size| size < high).last().unwrap_or(high);
    let high = bisect(low.into(), high.into(), 2, |mut sizes| {
        let found = shrinker.attempt(sizes.clone().map(|size| with(size as i64)))?;
        Ok(found.and_then(|position| sizes.nth(position)))
    })? as i64;
    if values.iter().any(|&value| value < 0) {
        let positive = |size| document.with(tokens.iter().map(|&token| (token, size)));
        shrinker.attempt([1, high].map(positive))?;
    }
    Ok(())
}

/// Keeps the difference, the sum or the ratio of two numbers, or puts the smaller one first.
pub(super) fn lower_pairs(shrinker: &mut TextShrinker) -> Result<()> {
    for _ in 0..MOST_SINGLES {
        let document = shrinker.document();
        let mut numbers = free_numbers(shrinker, &document);
        numbers.truncate(MOST_SINGLES);
        let distance = if numbers.len() <= MOST_PAIRED { MOST_PAIRED } else { 1 };
        let pairs = numbers.iter().enumerate().flat_map(|(place, &first)| {
            numbers[place + 1..].iter().take(distance).map(move |&second| (first, second))
        });
        let candidates = pairs.filter(|((_, a), _)| a.abs() > 1).flat_map(|((i, a), (j, b))| {
            let step = a.abs().min(b.abs()) - 1;
            let shifted = |by: i64| (a - by * a.signum(), b - by * b.signum());
            let moved = (a.signum(), b.saturating_add(a - a.signum()));
            let moves =
                [shifted(step), shifted(step / 2), (a / 2, b / 2), moved, (b, a), shifted(1)];
            moves
                .into_iter()
                .filter(move |(x, _)| x.abs() < a.abs())
                .map(move |(x, y)| [(i, x), (j, y)])
        });
        if shrinker.attempt(candidates.map(|pair| document.with(pair)))?.is_none() {
            break;
        }
    }
    Ok(())
}
