//! The hooks that 16236's rules call.

use super::frames::{self, Meal};
use super::{Reach, Sea, Visit, facts};
use crate::grid::Pos;
use crate::ranking::Ranking;
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    start: Pos,
    /// The meal in progress, or else the last one.
    meal: Meal,
    /// The cells that all searches so far have visited.
    visits: usize,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, sea: &Sea) -> Self {
        trace.step(Interest::Notable, || frames::start(sea));
        trace.moment("start", || frames::layers(sea));
        let meal = Meal { number: 0, fish: 0, eater: sea.shark };
        Self { trace, start: sea.shark.at, meal, visits: 0 }
    }

    pub(super) fn chose(&mut self, sea: &Sea, reach: &Reach, candidates: &[Visit], prey: &Visit) {
        self.meal =
            Meal { number: self.meal.number + 1, fish: sea.fish[prey.at], eater: sea.shark };
        if self.trace.is_watching() {
            self.visits += reach.cells.len();
            facts::choice(self.trace, sea, reach, candidates, prey);
            facts::journey(self.trace, sea, &path(reach, prey.at), self.start);
        }
    }

    pub(super) fn ate(
        &mut self,
        sea: &Sea,
        reach: &Reach,
        ranking: &Ranking<Visit>,
        candidates: &[Visit],
        prey: &Visit,
    ) {
        if !self.trace.is_filming() {
            return;
        }
        let is_tie = candidates.iter().filter(|it| it.distance == prey.distance).count() > 1;
        let has_grown = sea.shark.size > self.meal.eater.size;
        let interest = if is_tie || has_grown { Interest::Notable } else { Interest::Routine };
        let draw =
            || frames::meal(self.meal, sea, &path(reach, prey.at), ranking, candidates, prey);
        self.trace.step(interest, draw);
        self.trace.moment("choice", || frames::prey(prey));
        self.trace.moment("meal", || frames::layers(sea));
    }

    pub(super) fn end(self, sea: &Sea) {
        if self.trace.is_watching() {
            facts::end(self.trace, sea, self.meal.number, self.visits);
        }
        self.trace.step(Interest::Notable, || frames::end(sea));
    }
}

/// A shortest way from `to` back to the shark, whatever order the search took.
fn path(reach: &Reach, to: Pos) -> Vec<Pos> {
    let Reach { distances, .. } = reach;
    let step_back = |&at: &Pos| {
        let nearer = distances[at]?.checked_sub(1)?;
        distances.neighbours(at).find(|&next| distances[next] == Some(nearer))
    };
    std::iter::successors(Some(to), step_back).collect()
}
