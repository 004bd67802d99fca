//! Builds an input that keeps its format and is as near to somebody's wishes as that allows.
//!
//! The generator wishes for random values and the shrinker for those of an edited input. Neither
//! knows the conditions: each wish is moved to the nearest value that leaves the rest possible,
//! and a round that still gets stuck is tried again, a limited number of times.

mod choose;
mod foresight;
mod nearest;
mod quota;

use std::ops::Range;

pub(super) use self::foresight::Foresight;
pub(super) use self::nearest::nearest;
use self::quota::Allotment;
pub(super) use self::quota::Portion;
use super::expr::Int;
use super::interval::Interval;
use super::ledger::Ledger;
use super::schema::{Clause, Id, Joining, Node, NodeKind, Repetition, Schema};
use super::table::Table;

/// The tries that a round gets, unless it must differ from earlier ones.
const TRIES: u32 = 8;
/// The work that may go to waste at first, and then for each part that is built.
const WASTE: (usize, usize) = (20_000, 400);

pub(super) trait Wishes {
    /// Whether a second try would get other wishes.
    const VARY: bool;

    /// The next integer of a node. `heat` is how often this part of the input has failed.
    fn wish(&mut self, ledger: &Ledger<'_>, id: Id, range: Interval, heat: u32) -> Int;

    /// Adds the next `count` wishes for a value to its column, if it has a quick way to do that.
    /// The value has heard one wish in this `range`, and has nothing to heed.
    fn extend(
        &mut self,
        _ledger: &mut Ledger<'_>,
        _id: Id,
        _range: Interval,
        _count: usize,
    ) -> bool {
        false
    }

    /// The next value's share of a quota. Without one it may take all that is left.
    fn portion(&mut self, _remaining: Int) -> Option<Portion> {
        None
    }

    /// A round of a repeat or a branch of a fork starts.
    fn enter(&mut self, _id: Id, _part: Int) {}

    /// A repeat or a fork has ended.
    fn leave(&mut self, _id: Id, _taken: Int) {}
}

struct Builder<'a, W> {
    schema: &'a Schema,
    foresight: &'a Foresight,
    wishes: W,
    ledger: Ledger<'a>,
    allotments: Vec<Allotment>,
    /// What the nodes ahead can be.
    ranges: Vec<Interval>,
    heat: u32,
    /// The rounds that are built, and the most that there may be.
    rounds: usize,
    room: usize,
    wasted: usize,
    blame: &'a Range<usize>,
}

/// Why nothing was built.
pub(super) struct DeadEnd {
    /// The constraint that failed last.
    pub place: Range<usize>,
    pub work: usize,
}

/// Builds an input with no more than `room` rounds in all.
pub(super) fn build(
    schema: &Schema,
    foresight: &Foresight,
    wishes: impl Wishes,
    heat: u32,
    room: usize,
) -> Result<Table, DeadEnd> {
    let mut builder = Builder {
        schema,
        foresight,
        wishes,
        ledger: Ledger::new(schema),
        allotments: vec![Allotment::CLOSED; foresight.quotas.len()],
        ranges: schema.ranges.clone(),
        heat,
        rounds: 0,
        room,
        wasted: 0,
        blame: &schema.nodes[0].place,
    };
    match builder.clauses(&schema.body) {
        Some(()) => Ok(builder.ledger.table),
        None => {
            Err(DeadEnd { place: builder.blame.clone(), work: builder.rounds + builder.wasted })
        }
    }
}

impl<'a, W: Wishes> Builder<'a, W> {
    fn fail<T>(&mut self, place: &'a Range<usize>) -> Option<T> {
        self.blame = place;
        None
    }

    fn is_exhausted(&self) -> bool {
        self.wasted > WASTE.0 + WASTE.1.saturating_mul(self.rounds)
    }

    fn clauses(&mut self, clauses: &[Clause]) -> Option<()> {
        clauses.iter().try_for_each(|clause| match *clause {
            Clause::Node(id) => self.node(id),
            Clause::Check(number) => {
                let condition = &self.schema.conditions[number];
                if self.ledger.holds(&condition.expr) {
                    Some(())
                } else {
                    self.fail(&condition.place)
                }
            }
            Clause::EndLine => Some(()),
        })
    }

    fn node(&mut self, id: Id) -> Option<()> {
        let node = &self.schema.nodes[id];
        let range = self.range(id)?;
        let taken = self.choose(id, range)?;
        match &node.kind {
            NodeKind::Value(_) => {}
            NodeKind::Repeat(repeat) => {
                self.repeat(id, repeat, taken)?;
                self.wishes.leave(id, taken);
            }
            NodeKind::Fork(branches) => {
                self.ledger.latest[id] = taken;
                self.wishes.enter(id, taken);
                self.clauses(&branches[taken as usize])?;
                self.wishes.leave(id, taken);
            }
        }
        self.ledger.record(id, taken).ok().or_else(|| self.fail(&node.place))
    }

    fn repeat(&mut self, id: Id, repeat: &Repetition, count: Int) -> Option<()> {
        let node = &self.schema.nodes[id];
        if count > self.room.saturating_sub(self.rounds) as Int {
            return self.fail(&node.place);
        }
        self.ledger.begin(id, count);
        self.open_allotments(id);
        if repeat.joining == Joining::Glued && node.is_distinct() {
            let savepoint = self.ledger.save(id);
            let is_new = self.row(id, count).map(|()| self.ledger.is_first_since(&savepoint));
            self.ledger.release(savepoint);
            return if is_new? { Some(()) } else { self.fail(&node.place) };
        }
        match self.foresight.cautions[id].is_row {
            true => self.row(id, count),
            false => (1..=count).try_for_each(|round| self.round(id, repeat, round)),
        }
    }

    /// Rounds of one value with one range, which is what most of a large input is.
    fn row(&mut self, id: Id, count: Int) -> Option<()> {
        if count == 0 {
            return Some(());
        }
        let (node, range) = (&self.schema.nodes[id + 1], self.range(id + 1)?);
        let is_carefree =
            self.heat == 0 && node.feeds.is_empty() && self.foresight.cautions[id + 1].is_idle;
        for round in 1..=count as usize {
            self.start_round(id, round as Int);
            let value = self.choose(id + 1, range)?;
            self.ledger.record(id + 1, value).ok().or_else(|| self.fail(&node.place))?;
            let rest = count as usize - 1;
            if round == 1
                && is_carefree
                && self.wishes.extend(&mut self.ledger, id + 1, range, rest)
            {
                self.rounds += rest;
                break;
            }
        }
        Some(())
    }

    #[inline]
    fn start_round(&mut self, id: Id, round: Int) {
        self.rounds += 1;
        self.ledger.enter_round(id, round);
        self.wishes.enter(id, round);
    }

    fn round(&mut self, id: Id, repeat: &Repetition, round: Int) -> Option<()> {
        let savepoint = self.ledger.save(id);
        let (heat, rounds) = (self.heat, self.rounds);
        let is_built = loop {
            self.start_round(id, round);
            match self.clauses(&repeat.body) {
                Some(()) if !repeat.distinct || self.ledger.is_first_since(&savepoint) => {
                    break true;
                }
                Some(()) => self.blame = &self.schema.nodes[id].place,
                None => {}
            }
            // Among many distinct things the last few take many tries to find.
            let inside = &self.schema.nodes[id + 1..self.schema.nodes[id].end];
            let is_picky = repeat.distinct || inside.iter().any(Node::is_distinct);
            let tries = if is_picky { TRIES * (round as u32 + 1) } else { TRIES };
            self.wasted += self.rounds - rounds;
            self.rounds = rounds;
            if !W::VARY || self.heat - heat >= tries || self.is_exhausted() {
                break false;
            }
            self.ledger.roll_back(&savepoint);
            self.heat += 1;
        };
        self.heat = heat;
        self.ledger.release(savepoint);
        is_built.then_some(())
    }
}
