//! The pass that matters most: removing items together with the number that counts them.

use anyhow::Result;

use super::dimension::Dimension;
use super::document::{Document, Unit};
use super::graph::Edges;
use super::indices::Indices;
use super::runs::{NARROW, Run, runs_of, sets_of};
use super::session::{Reach, Session};
use super::strip::Strip;

/// In a document of up to this many tokens, any narrow line may be a heading.
const SMALL_DOCUMENT: usize = 60;

pub(super) fn remove_counted_items(session: &mut Session, reach: Reach) -> Result<()> {
    let mut place = 0;
    while !session.is_spent() {
        let document = session.document();
        let Some(&count) = suspects(&document, reach).get(place) else { break };
        if !shorten_by(session, &document, count, reach)? {
            place += 1;
        }
    }
    Ok(())
}

/// The tokens that surely are counts: they match something, and cannot change alone.
pub(super) fn known_counts(session: &mut Session, document: &Document) -> Vec<usize> {
    let mut counts = suspects(document, Reach::Quick);
    counts.retain(|&token| {
        runs_of(document, token).first().is_some_and(|run| run.odds >= 0)
            && !can_change(session, document, token, 1)
            && !can_change(session, document, token, -1)
    });
    counts
}

/// The numbers that stand where counts do: in headings, or at the start of a list.
pub(super) fn suspects(document: &Document, reach: Reach) -> Vec<usize> {
    let is_small = reach == Reach::Thorough && document.token_count() <= SMALL_DOCUMENT;
    let stands_out = |line: usize| {
        let shape = document.shape(line);
        let differs = |other| document.shape(other) != shape;
        line < 2 || (differs(line - 1) && (differs(line + 1) || reach == Reach::Thorough))
    };
    let in_line = |line| {
        let tokens = document.line(line);
        let is_heading = tokens.len() <= NARROW && (is_small || stands_out(line));
        tokens.clone().take(NARROW).filter(move |&token| {
            let rest = tokens.end - token - 1;
            let starts_list = |n| token < tokens.start + 3 && (rest == n || rest == 2 * n);
            document.count(token).is_some_and(|n| n > 0 && (is_heading || starts_list(n)))
        })
    };
    let most = if document.text.len() > 1 << 16 { 6 } else { 24 };
    (0..document.line_count()).flat_map(in_line).take(reach.pick(most, 4 * most)).collect()
}

fn can_change(session: &mut Session, document: &Document, token: usize, by: i64) -> bool {
    let changed = document.value(token).map(|value| (token, value + by));
    session.is_valid(&document.with(changed))
}

/// Tries the guesses at what `count` counts, likeliest first. Returns whether one removed anything.
fn shorten_by(
    session: &mut Session,
    document: &Document,
    count: usize,
    reach: Reach,
) -> Result<bool> {
    let len = document.count(count).unwrap_or_default();
    let is_on_top = document.line_of(count) == 0;
    let mut runs = runs_of(document, count);
    if !is_on_top && runs.first().is_none_or(|run| run.odds < reach.pick(1, 0)) {
        return Ok(false);
    }
    // A number that can grow alone counts no run, though it may bound indices.
    if can_change(session, document, count, 1) {
        runs.clear();
    }
    let counts = known_counts(session, document);
    let counted_edges = counted_edges(document, count, &counts);
    if runs.is_empty() && !is_on_top && counted_edges.is_empty() {
        return Ok(false);
    }
    let mut sets = sets_of(&runs);
    sets.truncate(reach.pick(3, if is_on_top { 24 } else { 6 }));
    // Coincidences can crowd out the simplest sets. A set that comes twice costs no runs.
    sets.extend(runs.iter().take(reach.pick(0, runs.len())).map(|run| vec![run]));
    sets.push(Vec::new());
    for set in sets {
        let mut is_confirmed = false;
        let plain = Dimension::new(document, Some(count), len, strips_of(&set));
        for guess in guesses(plain, &counts, &counted_edges, reach) {
            if guess.is_confirmed(session, reach) {
                is_confirmed = true;
                if guess.shorten(session, reach)? {
                    return Ok(true);
                }
            }
        }
        // A small count matches by chance, so the first confirmation does not settle it.
        if is_confirmed && (reach == Reach::Quick || len > 4) {
            break;
        }
    }
    Ok(false)
}

fn strips_of<'a>(set: &[&'a Run]) -> Vec<&'a Strip> {
    set.iter().flat_map(|run| &run.strips).collect()
}

/// The edge lists over the vertices of `count` that one of the next `counts` governs.
fn counted_edges(document: &Document, count: usize, counts: &[usize]) -> Vec<Edges> {
    let vertices = document.count(count).unwrap_or_default();
    let near = counts.iter().filter(|&&other| other != count && other + 2 >= count).take(3);
    let lists = near.filter_map(|&other| {
        let runs = runs_of(document, other);
        let mut likely = runs.iter().filter(|run| run.odds > 0 && run.strips.len() == 1);
        likely.find_map(|run| Edges::new(document, &run.strips[0], vertices, Some(other)))
    });
    lists.take(2).collect()
}

/// `plain` with each guess at its edges and indices, and for a square grid, at its diagonal.
fn guesses<'a>(
    plain: Dimension<'a>,
    counts: &'a [usize],
    counted_edges: &[Edges],
    reach: Reach,
) -> Vec<Dimension<'a>> {
    let mut graphs = Vec::new();
    for (place, strip) in plain.strips.iter().enumerate().take(4) {
        if let Some(tree) = Edges::new(plain.document, strip, plain.len, None) {
            let mut graph = Dimension { edges: Some(tree), ..plain.clone() };
            graph.strips.remove(place);
            graphs.push(graph);
        }
    }
    for (edges, contracts) in counted_edges.iter().flat_map(|edges| [(edges, false), (edges, true)])
    {
        let mut edges = edges.clone();
        edges.contracts = contracts;
        graphs.push(Dimension { edges: Some(edges), ..plain.clone() });
    }
    let indices = &Indices::guesses(counts)[..reach.pick(5, 8)];
    let mut guesses = Vec::new();
    for graph in graphs.iter().chain([&plain]) {
        // Without strips, edges or indices, this would only lower a number.
        let is_empty = graph.strips.is_empty() && graph.edges.is_none();
        let indices = indices.iter().skip(usize::from(is_empty));
        guesses.extend(indices.map(|&indices| Dimension { indices, ..graph.clone() }));
    }
    let rows = plain.strips.iter().filter(|strip| strip.unit == Unit::Line).count();
    if rows > 0 && plain.strips.len() >= rows + plain.len {
        let len = plain.len;
        let turns =
            (1..len).filter(|turn| len <= reach.pick(0, 8) || [1, len / 2, len - 1].contains(turn));
        guesses.extend(turns.map(|turn| Dimension { turn, ..plain.clone() }));
    }
    guesses
}
