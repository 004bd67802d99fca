//! The pass that matters most: removing items together with the number that counts them.

use anyhow::Result;

use super::document::{Document, Unit};
use super::graph::Edges;
use super::guess::StructureGuess;
use super::indices::Indices;
use super::matches::{CountMatch, NARROW, matches_of, sets_of};
use super::sequence::ItemSequence;
use super::shrinker::{PassEffort, TextShrinker};

/// In a document of up to this many tokens, any narrow line may be a heading.
const SMALL_DOCUMENT: usize = 60;

pub(super) fn remove_counted_items(shrinker: &mut TextShrinker, effort: PassEffort) -> Result<()> {
    shrinker.work_through(
        |_, document| possible_counts(document, effort),
        |shrinker, document, count| shorten_by(shrinker, document, count, effort),
    )
}

/// The tokens that surely are counts: they have a match that is at least as likely as not, and
/// the validator lets them neither grow nor fall alone.
pub(super) fn known_counts(shrinker: &mut TextShrinker, document: &Document) -> Vec<usize> {
    let mut counts = possible_counts(document, PassEffort::Quick);
    counts.retain(|&token| {
        matches_of(document, token).first().is_some_and(|found| found.score >= 0)
            && !can_change(shrinker, document, token, 1)
            && !can_change(shrinker, document, token, -1)
    });
    counts
}

/// The numbers that stand where counts do: in headings, or at the start of a list.
pub(super) fn possible_counts(document: &Document, effort: PassEffort) -> Vec<usize> {
    let is_small = effort == PassEffort::Thorough && document.token_count() <= SMALL_DOCUMENT;
    let stands_out = |line: usize| {
        let shape = document.shape(line);
        let differs = |other| document.shape(other) != shape;
        line < 2 || (differs(line - 1) && (differs(line + 1) || effort == PassEffort::Thorough))
    };
    let in_line = |line| {
        let tokens = document.line(line);
        let is_heading = tokens.len() <= NARROW && (is_small || stands_out(line));
        tokens.clone().take(NARROW).filter(move |&token| {
            let rest = tokens.end - token - 1;
            // `k a1 … ak` or `k x1 y1 … xk yk`, after two other tokens at most.
            let starts_list = |n| token < tokens.start + 3 && (rest == n || rest == 2 * n);
            document.count(token).is_some_and(|n| n > 0 && (is_heading || starts_list(n)))
        })
    };
    // Each of them costs a few runs of the validator, which are slow on more than 64 kB.
    let most = if document.text.len() > 1 << 16 { 6 } else { 24 };
    (0..document.line_count()).flat_map(in_line).take(effort.pick(most, 4 * most)).collect()
}

fn can_change(shrinker: &mut TextShrinker, document: &Document, token: usize, by: i64) -> bool {
    let changed = document.value(token).map(|value| (token, value + by));
    shrinker.is_valid(&document.with(changed))
}

/// Tries the guesses at what `count` counts, likeliest first. Returns whether one removed anything.
fn shorten_by(
    shrinker: &mut TextShrinker,
    document: &Document,
    count: usize,
    effort: PassEffort,
) -> Result<bool> {
    let len = document.count(count).unwrap_or_default();
    let is_on_top = document.line_of(count) == 0;
    let mut matches = matches_of(document, count);
    // The first line nearly always counts something. Any other number needs a likely match.
    if !is_on_top && matches.first().is_none_or(|found| found.score < effort.pick(1, 0)) {
        return Ok(false);
    }
    // A number that can grow alone counts no items, though it may bound indices.
    if can_change(shrinker, document, count, 1) {
        matches.clear();
    }
    let counts = known_counts(shrinker, document);
    let counted_edges = counted_edges(document, count, &counts);
    if matches.is_empty() && !is_on_top && counted_edges.is_empty() {
        return Ok(false);
    }
    let mut sets = sets_of(&matches);
    // A set costs up to some dozens of runs of the validator, so only the first line gets many.
    sets.truncate(effort.pick(3, if is_on_top { 24 } else { 6 }));
    // Coincidences can crowd out the simplest sets. A set that comes twice costs no runs.
    sets.extend(matches.iter().take(effort.pick(0, matches.len())).map(|found| vec![found]));
    sets.push(Vec::new());
    for set in sets {
        let mut is_confirmed = false;
        let plain = StructureGuess::new(document, Some(count), len, sequences_of(&set));
        for guess in guesses(plain, &counts, &counted_edges, effort) {
            if guess.is_confirmed(shrinker, effort) {
                is_confirmed = true;
                if guess.shorten(shrinker, effort)? {
                    return Ok(true);
                }
            }
        }
        // A count up to 4 matches by chance, so there the first confirmation does not settle it.
        if is_confirmed && (effort == PassEffort::Quick || len > 4) {
            break;
        }
    }
    Ok(false)
}

fn sequences_of<'a>(set: &[&'a CountMatch]) -> Vec<&'a ItemSequence> {
    set.iter().flat_map(|found| &found.sequences).collect()
}

/// The edge lists over the vertices of `count` that one of the next `counts` governs.
fn counted_edges(document: &Document, count: usize, counts: &[usize]) -> Vec<Edges> {
    let vertices = document.count(count).unwrap_or_default();
    // The count of edges stands just before that of vertices, or among the next few.
    let near = counts.iter().filter(|&&other| other != count && other + 2 >= count).take(3);
    let lists = near.filter_map(|&other| {
        let matches = matches_of(document, other);
        let mut likely =
            matches.iter().filter(|found| found.score > 0 && found.sequences.len() == 1);
        likely.find_map(|found| Edges::new(document, &found.sequences[0], vertices, Some(other)))
    });
    lists.take(2).collect()
}

/// `plain` with each guess at its edges and indices, and for a square grid, at its diagonal.
fn guesses<'a>(
    plain: StructureGuess<'a>,
    counts: &'a [usize],
    counted_edges: &[Edges],
    effort: PassEffort,
) -> Vec<StructureGuess<'a>> {
    let mut graphs = Vec::new();
    for (place, sequence) in plain.sequences.iter().enumerate().take(4) {
        if let Some(tree) = Edges::new(plain.document, sequence, plain.len, None) {
            let mut graph = StructureGuess { edges: Some(tree), ..plain.clone() };
            graph.sequences.remove(place);
            graphs.push(graph);
        }
    }
    for (edges, contracts) in counted_edges.iter().flat_map(|edges| [(edges, false), (edges, true)])
    {
        let mut edges = edges.clone();
        edges.contracts = contracts;
        graphs.push(StructureGuess { edges: Some(edges), ..plain.clone() });
    }
    // The last three guesses are rare.
    let indices = &Indices::guesses(counts)[..effort.pick(5, 8)];
    let mut guesses = Vec::new();
    for graph in graphs.iter().chain([&plain]) {
        // Without sequences, edges or indices, this would only lower a number.
        let is_empty = graph.sequences.is_empty() && graph.edges.is_none();
        let indices = indices.iter().skip(usize::from(is_empty));
        guesses.extend(indices.map(|&indices| StructureGuess { indices, ..graph.clone() }));
    }
    let rows = plain.sequences.iter().filter(|sequence| sequence.unit == Unit::Line).count();
    if rows > 0 && plain.sequences.len() >= rows + plain.len {
        let len = plain.len;
        // The next diagonal on each side and the farthest, or all of them on a small grid.
        let rotations = (1..len).filter(|rotation| {
            len <= effort.pick(0, 8) || [1, len / 2, len - 1].contains(rotation)
        });
        guesses.extend(rotations.map(|rotation| StructureGuess { rotation, ..plain.clone() }));
    }
    guesses
}
