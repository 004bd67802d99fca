//! Chooses the training set: short games in which much happens, some that the program passes and
//! some that it fails.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::time::Duration;

use anyhow::Result;
use banrye_reference::state::Moment;
use banrye_reference::{Reference, Trace};

use super::trace::{LayerHistory, histories};
use crate::Choices;
use crate::builtin::inputs::problem_inputs::ProblemInputs;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::comparison::ends_in_answer;
use crate::engine::harness::Harness;
use crate::engine::subject::{Run, RunOptions, Termination};
use crate::engine::verdict::Failure;
use crate::inputs::multitest::SingleTests;

/// How many cases the reference plays, to choose from.
const CANDIDATES: usize = 160;
/// How many cases the program itself is run on: eventful ones, tiny ones in case it fails all of
/// those, and some like the counterexample in case it passes all.
const EVENTFUL: usize = 28;
const TINY: usize = 16;
const NEAR: usize = 16;
/// How many of them are then recorded.
const PASSES: usize = 11;
const FAILURES: usize = 7;
/// The most steps in a training game. A longer one adds little, and is slow to record.
pub(crate) const MAX_STEPS: usize = 96;
/// More changes to one layer than this do not make a game more useful.
const ENOUGH_CHANGES: usize = 4;
/// More games than this with one answer or one shape let a variable agree by chance.
const ALIKE: usize = 8;
/// A small case that needs more CPU time than this is taken for one that never ends.
const TIMEOUT: Duration = Duration::from_millis(60);
const ENDLESS_RUNS: usize = 3;

pub(crate) struct TrainingSet {
    /// The counterexample, and then passes and failures in turn.
    pub games: Vec<TrainingGame>,
    /// The share of the eventful games that the program gets wrong.
    pub failure_rate: f64,
}

/// One case, as the reference and the program played it.
pub(crate) struct TrainingGame {
    pub case: Case,
    pub moments: Vec<Moment>,
    pub answer: String,
    pub run: Run,
    /// Whether the output shows that the program played it right.
    pub is_played_right: bool,
}

impl TrainingSet {
    pub fn choose(
        problem: &ProblemInputs,
        reference: &Reference,
        harness: &Harness<'_>,
        failure: &Failure,
    ) -> Result<Self> {
        let choices: &mut dyn Choices = &mut Seeded::new(failure.case.fingerprint(), 1);
        let candidates = (0..CANDIDATES).map(|_| problem.draw_small(choices)).collect();
        let neighbours = (0..2 * NEAR).map(|_| problem.near(&failure.case, choices)).collect();
        let mut seen = HashSet::from([failure.case.fingerprint()]);
        let mut play = |mut cases: Vec<Case>| -> Vec<TrainingGame> {
            cases.retain(|case| seen.insert(case.fingerprint()) && is_short(reference, case));
            cases.into_iter().map(|case| TrainingGame::of(reference, case)).collect()
        };
        let (mut near, mut games) = (play(neighbours), play(candidates));
        games.sort_by_cached_key(|game| (Reverse(game.changes(ENOUGH_CHANGES)), game.cost()));
        spread(&mut games, ALIKE, |game| game.answer.clone());
        spread(&mut games, ALIKE, |game| (game.case.size, game.moments.len()));
        let mut tiny = games.split_off(EVENTFUL.min(games.len()));
        tiny.sort_by_cached_key(|game| (Reverse(game.changes(2)), game.cost()));
        tiny.truncate(TINY);
        near.truncate(NEAR);

        let [mut games, mut tiny, mut near] =
            [run_all(harness, games)?, run_all(harness, tiny)?, run_all(harness, near)?];
        let mut first = TrainingGame {
            run: failure.trial.run.clone(),
            ..TrainingGame::of(reference, failure.case.clone())
        };
        if let Some(error) = constant_error(&games) {
            for game in games.iter_mut().chain(&mut tiny).chain(&mut near).chain([&mut first]) {
                game.is_played_right |= game.error() == Some(error);
            }
        }

        let failure_rate = games.iter().filter(|it| !it.is_played_right).count() as f64
            / games.len().max(1) as f64;
        let (mut passes, mut failures): (Vec<_>, Vec<_>) =
            games.into_iter().chain(tiny).chain(near).partition(|it| it.is_played_right);
        passes.truncate(PASSES);
        // Where most fail, the small ones get furthest before they do.
        failures.sort_by_cached_key(|it| (Reverse(it.changes(3)), it.cost()));
        spread(&mut failures, FAILURES / 2, |it| it.case.size);
        failures.sort_by_key(|it| matches!(it.run.termination, Termination::TimeLimit { .. }));
        let termination = failures
            .iter()
            .filter(|it| !matches!(it.run.termination, Termination::TimeLimit { .. }))
            .count();
        failures.truncate((FAILURES + (PASSES - passes.len()) * 2 / 3).min(termination + 2));
        let (mut passes, mut failures) = (passes.into_iter(), failures.into_iter());
        let mut games = vec![first];
        while passes.len() + failures.len() > 0 {
            games.extend(passes.next().into_iter().chain(failures.next()));
        }
        Ok(Self { games, failure_rate })
    }
}

impl TrainingGame {
    fn of(reference: &Reference, case: Case) -> Self {
        let mut log = Trace::recording(|_| false);
        let answer = (reference.play)(&case.text, &mut log);
        Self {
            case,
            moments: log.take_moments(),
            answer,
            run: Run::default(),
            is_played_right: false,
        }
    }

    /// Debug prints before the answer do no harm.
    pub fn is_answered_by(&self, run: &Run) -> bool {
        run.termination == Termination::Finished && ends_in_answer(&run.stdout, &self.answer)
    }

    /// The number of its distinctive states, counting at most `most` for each layer.
    fn changes(&self, most: usize) -> usize {
        let distinctive = |history: &LayerHistory<'_>| {
            history.states.iter().filter(|it| it.is_distinctive).count()
        };
        histories(&self.moments).values().map(|history| distinctive(history).min(most)).sum()
    }

    fn cost(&self) -> usize {
        self.moments.len() * self.case.text.split_ascii_whitespace().count()
    }

    /// By how much the number that it printed is too large.
    fn error(&self) -> Option<i64> {
        self.run.stdout.trim().parse::<i64>().ok()?.checked_sub(self.answer.parse().ok()?)
    }
}

/// Diversifies the front of the list: a game that follows `most` others with its `key` is moved
/// back.
fn spread<K: Hash + Eq>(games: &mut [TrainingGame], most: usize, key: impl Fn(&TrainingGame) -> K) {
    let mut counts: HashMap<K, usize> = HashMap::new();
    games.sort_by_cached_key(|game| {
        *counts.entry(key(game)).and_modify(|it| *it += 1).or_default() / most
    });
}

fn is_short(reference: &Reference, case: &Case) -> bool {
    let mut log = Trace::with_frames(|_| false);
    (reference.play)(&case.text, &mut log);
    log.outline().len() <= MAX_STEPS
}

/// Gives up on a program that often does not end, since each such run is waited for.
fn run_all(harness: &Harness<'_>, mut pending: Vec<TrainingGame>) -> Result<Vec<TrainingGame>> {
    let options = RunOptions { cold: false, timeout: Some(TIMEOUT) };
    let is_endless = |run: &Run| matches!(run.termination, Termination::TimeLimit { .. });
    let mut done: Vec<TrainingGame> = Vec::new();
    while !pending.is_empty() && done.iter().filter(|it| is_endless(&it.run)).count() < ENDLESS_RUNS
    {
        let batch: Vec<TrainingGame> = pending.drain(..pending.len().min(4)).collect();
        let runs = harness
            .workers
            .map(&batch, None, |game| harness.subject.run(&game.case.text, options))?;
        done.extend(batch.into_iter().zip(runs).map(|(game, run)| TrainingGame {
            is_played_right: game.is_answered_by(&run),
            run,
            ..game
        }));
    }
    Ok(done)
}

/// A program that is always one too high plays the right game, and only miscounts it.
fn constant_error(games: &[TrainingGame]) -> Option<i64> {
    let answers: HashSet<&str> = games.iter().map(|game| game.answer.as_str()).collect();
    let error = games.first()?.error().filter(|&error| error != 0 && answers.len() >= 3)?;
    games.iter().all(|game| game.error() == Some(error)).then_some(error)
}
