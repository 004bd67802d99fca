//! The hooks that 19236's rules call. They keep the best line of play, and report it at the end.

use super::{Fish, Meal, Sea, facts, frames};
use crate::Trace;
use crate::direction::Direction;
use crate::grid::Pos;

/// One move of one fish.
#[derive(Clone, Copy)]
pub(super) struct Swim {
    /// As it was before it turned.
    pub(super) fish: Fish,
    pub(super) from: Pos,
    pub(super) heading: Direction,
    pub(super) to: Pos,
    /// The fish that it displaced.
    pub(super) other: Option<Fish>,
}

/// One node of the search: a meal, the moves of the fish, and the jumps that follow.
pub(super) struct Round {
    pub(super) meal: Meal,
    pub(super) score: usize,
    pub(super) swims: Vec<Swim>,
    /// If frames are wanted: the sea after the meal, and after each swim.
    pub(super) pictures: Vec<Sea>,
    /// Each jump that was tried, with the best final score that it leads to.
    pub(super) jumps: Vec<(Meal, usize)>,
    /// The round after the best jump.
    pub(super) next: Option<Box<Round>>,
}

pub(super) struct Hooks<'a> {
    trace: &'a mut Trace,
    /// The rounds that the search is inside. It stays empty if the trace is off.
    open: Vec<Round>,
    search: facts::Search,
}

impl<'a> Hooks<'a> {
    pub(super) fn begin(trace: &'a mut Trace, sea: &Sea) -> Self {
        trace.report(&(sea, 0), frames::start);
        Self { trace, open: Vec::new(), search: facts::Search::default() }
    }

    pub(super) fn landed(&mut self, sea: &Sea, score: usize) {
        // Deep nodes count for more, so that an endless line is given up before the stack is full.
        self.trace.burn(sea.meals.len());
        self.branch(sea, score, false);
        if self.trace.is_on() {
            self.open.push(Round {
                meal: sea.meals[sea.meals.len() - 1],
                score,
                swims: Vec::with_capacity(16),
                pictures: self.trace.wants_frames().then(|| sea.clone()).into_iter().collect(),
                jumps: Vec::new(),
                next: None,
            });
        }
    }

    pub(super) fn swam(&mut self, sea: &Sea, swim: Swim) {
        if let Some(round) = self.open.last_mut() {
            round.swims.push(swim);
            round.pictures.extend(self.trace.wants_frames().then(|| sea.clone()));
        }
    }

    pub(super) fn all_swam(&mut self, sea: &Sea, score: usize) {
        self.branch(sea, score, true);
    }

    fn branch(&mut self, sea: &Sea, score: usize, have_moved: bool) {
        if self.trace.is_recording() {
            self.trace.report(&(sea, score), || frames::branch(sea, have_moved));
        }
    }

    /// The search leaves a round, from which `best` is the highest final score.
    pub(super) fn backed_up(&mut self, best: usize) {
        let depth = self.open.len();
        let Some(round) = self.open.pop() else { return };
        self.search.count(&round, depth);
        let Some(parent) = self.open.last_mut() else { return self.report(&round) };
        let is_best = parent.jumps.iter().all(|&(_, earlier)| best > earlier);
        parent.jumps.push((round.meal, best));
        if is_best {
            parent.next = Some(Box::new(round));
        }
    }

    /// Reports the best line, which begins with `first`.
    fn report(&mut self, first: &Round) {
        let line: Vec<&Round> =
            std::iter::successors(Some(first), |it| it.next.as_deref()).collect();
        self.trace.collect_facts(|trace| facts::best_line(trace, &line, &self.search));
        if self.trace.is_recording() {
            frames::end(self.trace, line[line.len() - 1]);
        } else if self.trace.wants_frames() {
            frames::best_line(self.trace, &line);
        }
    }
}
