//! The events and quantities of 19237, and how to spot them.

use super::{Scent, Sea, Shark};
use crate::Trace;
use crate::facts::facts;
use crate::grid::Pos;

facts! {
    events {
        FinishAt1 = "finish-at-1": "The game finishes in its first second.",
        FinishAt999 = "finish-at-999": "The game finishes in second 999.",
        FinishAt1000 = "finish-at-1000": "The game finishes in second 1000, the last that counts.",
        FinishAt1001 = "finish-at-1001": "The game would finish in second 1001, so the answer is -1.",
        MixedColours = "mixed-colours": "Sharks start on both colours of a chessboard, so some never meet and the answer is -1.",
        NeverMeet = "out-of-time": "All sharks start on one colour of a chessboard, so they could meet, yet the answer is -1.",
        SmallestBoard = "smallest-board": "A game with N = 2 finishes.",
        LargestBoard = "largest-board": "A shark is in the last row and column with N = 20.",
        ShortestScent = "k-is-1": "A game with k = 1 finishes after a scent has faded.",
        LongestScent = "k-is-1000": "A game with k = 1000 finishes after a shark has met a scent.",
        Shuffled = "numbers-out-of-grid-order": "Sharks with different headings do not start in the order of their numbers.",
        LastPreference = "fourth-preference": "A shark takes the last direction of its list.",
        Corner = "two-walls-refused": "A shark skips two directions that lead off the grid.",
        FreeBeatsOwn = "free-beats-own-scent": "A shark skips its own scent for a free cell later in its list.",
        FallsBack = "falls-back-to-own-scent": "A shark with no free neighbour moves onto its own scent.",
        OwnTie = "list-picks-own-scent": "A shark moves onto its own scent, but not back to the cell that it came from.",
        OtherRefused = "other-scent-refused": "A shark with no free neighbour skips another's scent before it finds its own.",
        LastSecondScent = "scent-at-1-blocks": "Another shark's scent with 1 second left turns a shark away.",
        JustFaded = "enters-just-faded-cell": "A shark enters a cell in the first second after its own scent there faded.",
        RenewedBlocks = "renewed-scent-blocks": "A scent that would have faded but for its renewal turns a shark away.",
        OrphanBlocks = "expelled-scent-blocks": "An expelled shark's scent turns a shark away.",
        ThreeMeet = "three-sharks-meet": "Three sharks enter one cell.",
        FourMeet = "four-sharks-meet": "Four sharks enter one cell.",
        TwoMeetings = "two-meetings-at-once": "Sharks meet in two cells in one second.",
        WithoutFirst = "meeting-without-shark-1": "A shark other than shark 1 expels another.",
    }
    quantities {
        Seconds = "seconds": "The length of a game that finishes.",
        Sharks = "sharks": "Sharks in a game that finishes.",
        HighestWinner = "highest-winner": "The highest number of a shark that expels another.",
        HighestBlocker = "highest-blocker": "The highest number of a shark whose scent turns another away.",
        Losers = "expelled-at-once": "Sharks expelled in one second.",
        Moves = "moves": "Moves of all sharks together.",
        Fallbacks = "fallbacks": "Moves of all sharks onto their own scents.",
        Scented = "scented-cells": "Cells with a scent at one time.",
        FadedK = "k-that-fades": "k in a game that goes on after a scent has faded.",
        ScentAge = "blocking-scent-age": "The age of another shark's scent that turns a shark away.",
        Crowd = "sharks-meeting": "Sharks that enter one cell together.",
    }
    ambiguities {
        FinishAt1000 | FinishAt1001: "The statement is loose about second 1000; banrye prints 1000 for a game that finishes in it and -1 for one that needs 1001, as accepted solutions do.",
    }
}

/// The running totals of a game that may yet finish.
#[derive(Default)]
pub(super) struct Totals {
    moves: usize,
    fallbacks: usize,
}

impl Totals {
    /// Looks at the choices that the sharks are about to make.
    pub(super) fn choices(&mut self, trace: &mut Trace, sea: &Sea) {
        for shark in &sea.sharks {
            self.choice(trace, sea, shark);
        }
        self.moves += sea.sharks.len();
        trace.reach(Quantity::Scented, sea.scents.cells().flatten().count());
        let mut starts = sea.sharks.iter().chain(&sea.expelled).map(|shark| shark.path[0]);
        if sea.second == sea.k && starts.any(|at| sea.scents[at].is_none()) {
            trace.event(Event::ShortestScent, sea.k == 1);
            trace.reach(Quantity::FadedK, sea.k);
        }
        if sea.second == 0 {
            let is_swapped =
                |two: &[Shark]| two[0].at() > two[1].at() && two[0].heading != two[1].heading;
            trace.event(Event::Shuffled, sea.sharks.windows(2).any(is_swapped));
        }
    }

    fn choice(&mut self, trace: &mut Trace, sea: &Sea, shark: &Shark) {
        let cells = shark.preferences().map(|way| sea.scents.step(shark.at(), way));
        let rank_of = |owner| {
            cells
                .iter()
                .position(|to| to.is_some_and(|to| sea.scents[to].map(|it| it.owner) == owner))
        };
        let free = rank_of(None);
        let Some(rank) = free.or_else(|| rank_of(Some(shark.number))) else { return };
        let (refused, to) = (&cells[..rank], cells[rank]);
        trace.event(Event::LargestBoard, shark.at() == Pos { row: 19, column: 19 });
        trace.event(Event::LastPreference, rank == 3);
        trace.event(Event::Corner, refused.iter().filter(|to| to.is_none()).count() == 2);
        if free.is_some() {
            trace.event(Event::JustFaded, to == visit(shark, sea.second.checked_sub(sea.k)));
        } else {
            self.fallbacks += 1;
            trace.event(Event::FallsBack, true);
            trace.event(Event::OwnTie, to != visit(shark, sea.second.checked_sub(1)));
            trace.event(Event::OtherRefused, refused.iter().any(Option::is_some));
        }
        for &at in refused.iter().flatten() {
            if let Some(scent) = sea.scents[at] {
                refusal(trace, sea, shark, at, scent);
            }
        }
    }

    pub(super) fn meetings(&self, trace: &mut Trace, sea: &Sea, losers: &[Shark]) {
        for loser in losers {
            let crowd = 1 + losers.iter().filter(|it| it.at() == loser.at()).count();
            let winner = sea.scents[loser.at()].map_or(0, |scent| scent.owner);
            trace.event(Event::ThreeMeet, crowd == 3);
            trace.event(Event::FourMeet, crowd == 4);
            trace.event(Event::TwoMeetings, loser.at() != losers[0].at());
            trace.event(Event::WithoutFirst, winner > 1);
            trace.reach(Quantity::HighestWinner, winner);
            trace.reach(Quantity::Crowd, crowd);
        }
        trace.reach(Quantity::Losers, losers.len());
    }

    pub(super) fn finished(self, trace: &mut Trace, sea: &Sea) {
        trace.event(Event::FinishAt1, sea.second == 1);
        trace.event(Event::FinishAt999, sea.second == 999);
        trace.event(Event::FinishAt1000, sea.second == 1000);
        trace.event(Event::SmallestBoard, sea.scents.rows() == 2);
        trace.reach(Quantity::Seconds, sea.second);
        trace.reach(Quantity::Sharks, sea.expelled.len() + 1);
        trace.reach(Quantity::Moves, self.moves);
        trace.reach(Quantity::Fallbacks, self.fallbacks);
    }
}

/// `shark` passes over the cell `at`, because of its `scent`.
fn refusal(trace: &mut Trace, sea: &Sea, shark: &Shark, at: Pos, scent: Scent) {
    trace.event(Event::LongestScent, sea.k == 1000);
    let index = sea.sharks.binary_search_by_key(&scent.owner, |it| it.number);
    let owner = index.ok().map(|index| &sea.sharks[index]);
    let expired = owner.and_then(|owner| visit(owner, sea.second.checked_sub(sea.k)));
    trace.event(Event::RenewedBlocks, expired == Some(at));
    if scent.owner == shark.number {
        trace.event(Event::FreeBeatsOwn, true);
    } else {
        trace.event(Event::LastSecondScent, scent.left == 1);
        trace.event(Event::OrphanBlocks, owner.is_none());
        trace.reach(Quantity::HighestBlocker, scent.owner);
        trace.reach(Quantity::ScentAge, sea.k - scent.left);
    }
}

/// Where `shark` was at `time`.
fn visit(shark: &Shark, time: Option<usize>) -> Option<Pos> {
    shark.path.get(time?).copied()
}

/// All that a -1 can show. `sea` has been played for one second beyond the limit.
pub(super) fn unfinished(trace: &mut Trace, sea: &Sea, all_can_meet: bool) {
    trace.event(Event::FinishAt1001, sea.sharks.len() == 1);
    trace.event(Event::NeverMeet, all_can_meet);
    trace.event(Event::MixedColours, !all_can_meet);
}
