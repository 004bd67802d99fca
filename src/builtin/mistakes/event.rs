//! Finds the rule event that separates the games that a subject gets wrong from the others.
//!
//! Most events are likelier in a large board's long game, and so are most failures. So each game
//! with the event is also set against a twin without it, of the same size and about the same length.

use anyhow::Result;
use banrye_reference::{Fact, Reference, Trace};

use super::probe::{Probe, Record};
use crate::engine::case::Case;

/// How many events are followed up, each with new games on both sides, found in so many tries.
const FOLLOWED: usize = 2;
const NEW_GAMES: usize = 24;
const TRIES: usize = 300;
/// The fewest games without the event, and the fewest failures that have a twin.
const LEAST_OTHERS: usize = 20;
const LEAST_TWINNED: usize = 10;

/// How a subject fares with and without an event that happens in the counterexample.
pub(crate) struct Separation {
    pub event: &'static Fact,
    pub with: Score,
    pub without: Score,
}

/// How many games a subject played, and how many of them it got wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub games: usize,
    pub wrong: usize,
}

impl Score {
    pub(super) fn of(failures: impl Iterator<Item = bool>) -> Self {
        failures.fold(Self::default(), |Self { games, wrong }, failed| Self {
            games: games + 1,
            wrong: wrong + usize::from(failed),
        })
    }

    fn is_wrong_in(self, percent: usize) -> bool {
        100 * self.wrong >= percent * self.games
    }
}

/// The right game on a case that the subject has run on.
struct Played {
    case: Case,
    steps: usize,
    events: u64,
    failed: bool,
}

pub(super) fn find(probe: &mut Probe<'_>) -> Result<Option<Separation>> {
    let Some(reference) = probe.problem.entry.map(|entry| entry.reference) else { return Ok(None) };
    let mut games = Vec::new();
    catch_up(probe, reference, &mut games)?;
    let Some(&Played { events, .. }) = games.first() else { return Ok(None) };
    let mut open: Vec<usize> =
        (0..reference.events.len()).filter(|event| events >> event & 1 == 1).collect();

    // An event is named only after new games, on which it had no say in being picked.
    for _ in 0..FOLLOWED {
        let promising = open.iter().copied().filter(|&event| is_promising(&games, event));
        let Some(event) = promising.min_by_key(|&event| misfits(&games, event)) else { break };
        open.retain(|&other| other != event);
        follow_up(probe, reference, &games, event)?;
        catch_up(probe, reference, &mut games)?;
        let is_best = open.iter().all(|&other| {
            !is_promising(&games, other) || misfits(&games, other) >= misfits(&games, event)
        });
        if is_best && separates(&games, event) {
            let (with, without) = split(&games, event);
            return Ok(Some(Separation { event: &reference.events[event], with, without }));
        }
    }
    Ok(None)
}

/// Adds the runs that `games` does not have yet.
fn catch_up(probe: &Probe<'_>, reference: &Reference, games: &mut Vec<Played>) -> Result<()> {
    let new: Vec<&Record> = probe.ended().skip(games.len()).collect();
    let play = |&Record { case, trial }: &&Record| {
        let (steps, events) = (steps(reference, case), reference.observe(&case.text).1.events);
        Ok(Played { case: case.clone(), steps, events, failed: trial.failed() })
    };
    games.extend(probe.harness.workers.map(&new, Some(probe.deadline), play)?);
    Ok(())
}

/// Runs more games with `event`, and games without it that could be their twins.
fn follow_up(
    probe: &mut Probe<'_>,
    reference: &Reference,
    games: &[Played],
    event: usize,
) -> Result<()> {
    if probe.is_out_of_time() {
        return Ok(());
    }
    let happens = |case: &Case| reference.observe(&case.text).1.happened(event);
    let known = games.iter().filter(|game| game.has(event)).map(|game| &game.case);
    let mut known: Vec<Case> = known.filter(|case| probe.harness.is_small(case)).cloned().collect();
    if known.is_empty() {
        return Ok(());
    }
    let with = probe.search(known.clone(), NEW_GAMES, TRIES, happens);
    known.extend_from_slice(&with);
    let shapes: Vec<_> = known.iter().map(|case| (case.size, steps(reference, case))).collect();
    let could_be_twin = |case: &Case| {
        let shape = (case.size, steps(reference, case));
        shapes.iter().any(|&other| are_alike(shape, other)) && !happens(case)
    };
    let without = probe.search(known, NEW_GAMES, TRIES, could_be_twin);
    // In turn, in case the allowance runs out.
    let turns = (0..NEW_GAMES).flat_map(|turn| [with.get(turn), without.get(turn)]);
    probe.try_some(turns.flatten().cloned().collect())
}

fn steps(reference: &Reference, case: &Case) -> usize {
    let mut trace = Trace::with_frames(|_| false);
    (reference.play)(&case.text, &mut trace);
    trace.outline().len()
}

/// Of two sizes and lengths.
fn are_alike((size, steps): (usize, usize), (other_size, other_steps): (usize, usize)) -> bool {
    size == other_size && 3 * steps.max(other_steps) <= 4 * steps.min(other_steps)
}

impl Played {
    fn has(&self, event: usize) -> bool {
        self.events >> event & 1 == 1
    }
}

/// The games with `event`, and those without.
fn split(games: &[Played], event: usize) -> (Score, Score) {
    let side = |has| Score::of(games.iter().filter(|it| it.has(event) == has).map(|it| it.failed));
    (side(true), side(false))
}

/// How badly `event` foretells a failure. One that it misses weighs more than a lucky pass.
fn misfits(games: &[Played], event: usize) -> usize {
    let (with, without) = split(games, event);
    (with.games - with.wrong) + 10 * without.wrong
}

fn is_promising(games: &[Played], event: usize) -> bool {
    let (with, without) = split(games, event);
    with.is_wrong_in(25) && 5 * without.wrong <= with.wrong && !without.is_wrong_in(10)
}

fn separates(games: &[Played], event: usize) -> bool {
    let (with, without) = split(games, event);
    let mut others: Vec<&Played> = games.iter().filter(|game| !game.has(event)).collect();
    let mut take_twin = |game: &Played| {
        let is_twin =
            |it: &&Played| are_alike((game.case.size, game.steps), (it.case.size, it.steps));
        Some((game.failed, others.swap_remove(others.iter().position(is_twin)?).failed))
    };
    let twins: Vec<_> =
        games.iter().filter(|it| it.has(event)).filter_map(&mut take_twin).collect();
    let twinned = Score::of(twins.iter().map(|twin| twin.0));
    let wrong_twins = twins.iter().filter(|twin| twin.1).count();
    let is_needed =
        without.games >= LEAST_OTHERS && !without.is_wrong_in(5) && 8 * without.wrong <= with.wrong;
    let is_no_stand_in = twinned.is_wrong_in(50)
        && twinned.wrong >= LEAST_TWINNED
        && 8 * wrong_twins <= twinned.wrong;
    // Where most games have the event, the others may just be those in which little happens.
    let is_common = with.games > without.games;
    with.is_wrong_in(if is_common { 75 } else { 50 }) && is_needed && is_no_stand_in
}
