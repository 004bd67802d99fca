//! One choice: from a wish to a value that heeds all that it has to.

use super::nearest::nearest;
use super::{Builder, Wishes};
use crate::inputs::format::MAX_VALUE;
use crate::inputs::format::expr::Int;
use crate::inputs::format::interval::{Interval, Outlook};
use crate::inputs::format::schema::Id;

impl<W: Wishes> Builder<'_, W> {
    #[inline]
    pub(super) fn range(&mut self, id: Id) -> Option<Interval> {
        let node = &self.schema.nodes[id];
        let low = self.ledger.value(&node.low).map(|low| low.max(-MAX_VALUE));
        match (low, self.ledger.value(&node.high).map(|high| high.min(MAX_VALUE))) {
            (Some(low), Some(high)) if low <= high => Some(Interval { low, high }),
            _ => self.fail(&node.place),
        }
    }

    #[inline]
    pub(super) fn choose(&mut self, id: Id, range: Interval) -> Option<Int> {
        let wish = range.nearest(self.wishes.wish(&self.ledger, id, range, self.heat));
        if self.foresight.cautions[id].is_idle { Some(wish) } else { self.settle(id, wish, range) }
    }

    fn settle(&mut self, id: Id, wish: Int, range: Interval) -> Option<Int> {
        let (node, caution) = (&self.schema.nodes[id], &self.foresight.cautions[id]);
        let range = self.narrow(id, range);
        if range.low > range.high || self.is_exhausted() {
            return self.fail(&node.place);
        }
        let mut wish = range.nearest(wish);
        let is_distinct = node.is_distinct() && node.domain().is_some();
        if is_distinct
            && caution.conditions.is_empty()
            && caution.quotas.is_empty()
            && self.ledger.is_first(id, wish)
        {
            return Some(wish);
        }
        if is_distinct && self.ledger.has_seen(id, wish) {
            // Many wishes for one value then cost one step each.
            wish = self.ledger.earlier(id, 1).map_or(wish, |last| range.nearest(last + 1));
        }
        self.share_out(id);
        let paces = if caution.quotas.is_empty() { &[0][..] } else { &[1, 0] };
        let found = paces.iter().find_map(|&pace| {
            nearest(wish, range, |value| {
                let is_taken = is_distinct && self.ledger.has_seen(id, value);
                self.gap(id, value, pace).saturating_add(is_taken.into())
            })
        });
        found.filter(|&value| !is_distinct || self.ledger.is_first(id, value))
    }

    /// The part of a range that keeps a series sorted, and spaces from the ends of a string.
    fn narrow(&self, id: Id, mut range: Interval) -> Interval {
        let node = &self.schema.nodes[id];
        if node.domain().is_some_and(|domain| domain.has_space()) {
            let round = self.ledger.rounds[id - 1];
            range.high -= Int::from(round == 1 || round == self.ledger.latest[id - 1]);
        }
        let Some((series, order)) = node.series.and_then(|series| Some((series, series.order?)))
        else {
            return range;
        };
        let room = match self.foresight.cautions[id].leaves_room {
            true => self.ledger.remaining(id, series.repeat) - 1,
            false => 0,
        };
        let (last, step) = (self.ledger.earlier(id, 1), Int::from(series.distinct));
        if order.is_lt() {
            Interval {
                low: last.map_or(range.low, |last| range.low.max(last + step)),
                high: range.high - room,
            }
        } else {
            Interval {
                low: range.low + room,
                high: last.map_or(range.high, |last| range.high.min(last - step)),
            }
        }
    }

    /// How far from possible the rest of the input is, if `id` takes `value`.
    fn gap(&mut self, id: Id, value: Int, pace: usize) -> Int {
        let (foresight, caution) = (self.foresight, &self.foresight.cautions[id]);
        self.wasted += 1;
        self.ledger.latest[id] = value;
        self.look_ahead(id, caution.ahead.iter().copied());
        let (mut gap, mut blame, outlook) = (0, &self.schema.nodes[id].place, self.outlook(id));
        for (condition, place) in
            caution.conditions.iter().map(|&number| &foresight.conditions[number])
        {
            let own = outlook.gap(condition);
            (gap, blame) = (own.saturating_add(gap), if own > 0 { place } else { blame });
        }
        for &quota in &caution.quotas {
            let term = outlook.of(&self.schema.aggregates[foresight.quotas[quota].aggregate].term);
            gap = gap.saturating_add(term.distance(self.allotments[quota].allowed[pace]));
        }
        self.blame = blame;
        gap
    }

    fn outlook(&self, id: Id) -> Outlook<'_> {
        Outlook { schema: self.schema, ranges: &self.ranges, from: Some((&self.ledger, id)) }
    }

    fn look_ahead(&mut self, id: Id, ahead: impl Iterator<Item = Id>) {
        ahead.for_each(|later| self.ranges[later] = self.outlook(id).range(later));
    }

    /// Works out the quotas of the sums that run over the repeat `id`.
    pub(super) fn open_allotments(&mut self, id: Id) {
        for (number, quota) in self.foresight.quotas.iter().enumerate() {
            if self.schema.aggregates[quota.aggregate].over[0] == id && (quota.is_exact || W::VARY)
            {
                self.look_ahead(id, id + 1..self.schema.nodes.len());
                self.allotments[number] = quota.open(self.outlook(id));
            }
        }
    }

    /// Sets the allowance of the terms that start with `id`.
    fn share_out(&mut self, id: Id) {
        for &number in &self.foresight.cautions[id].quotas {
            let quota = &self.foresight.quotas[number];
            if quota.nodes[0] == id && (quota.is_exact || W::VARY) {
                let remaining =
                    self.ledger.remaining(id, self.schema.aggregates[quota.aggregate].over[0]);
                let portion = self.wishes.portion(remaining);
                self.allotments[number].allow(
                    self.ledger.totals[quota.aggregate],
                    remaining,
                    portion,
                );
            }
        }
    }
}
