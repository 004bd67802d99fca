//! Random wishes, in a mood that is chosen anew for each input.

use super::graphs::{self, Outline};
use super::sizes::Duty;
use super::values::{Palette, Pattern, Streak, uniform};
use crate::Choices;
use crate::inputs::format::build::{Portion, Wishes};
use crate::inputs::format::expr::Int;
use crate::inputs::format::interval::Interval;
use crate::inputs::format::ledger::Ledger;
use crate::inputs::format::schema::{Id, NodeKind, Schema};
use crate::inputs::format::{Format, MAX_INPUT};

#[derive(Clone)]
pub(super) struct Mood {
    /// How far above its lower bound each size may go.
    pub reaches: Vec<Int>,
    /// Whether sizes always go that far.
    pub is_full: bool,
    pub temper: Temper,
    pub outline: Option<Outline>,
    pub pacing: Pacing,
    /// The branch that every `either` prefers.
    pub branch: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Temper {
    /// Numbers stay this near to 0, which makes ties, and spares a brute force that counts up to them.
    Mild(Int),
    /// Each series has a palette of its own.
    Wild,
    Themed(Palette, Pattern),
    /// As far apart as can be, as in a query over the whole array.
    Wide,
}

/// How a quota is shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pacing {
    Even,
    Uneven,
    Greedy,
}

/// How the wishes for a node are made.
#[derive(Clone, Copy)]
pub(in crate::inputs::format) enum Craft {
    Size,
    Branch,
    /// An end of an edge of this repeat.
    Vertex(Id),
    Value {
        is_steady: bool,
        is_index: bool,
    },
}

impl Craft {
    pub(in crate::inputs::format) fn of(schema: &Schema, duties: &[Duty], id: Id) -> Self {
        let node = &schema.nodes[id];
        match schema.graph_of(id) {
            Some(edges) => Self::Vertex(edges),
            None if matches!(node.kind, NodeKind::Fork(_)) => Self::Branch,
            None if duties[id].is_size() => Self::Size,
            None => Self::Value {
                is_steady: node.series.is_none_or(|series| schema.is_steady(id, series.repeat)),
                is_index: node.high.names(schema).iter().any(|&named| duties[named].is_size()),
            },
        }
    }
}

pub(super) struct Improviser<'a> {
    format: &'a Format,
    mood: &'a Mood,
    choices: &'a mut dyn Choices,
    streaks: Vec<Option<Streak>>,
    /// Of each fork, how likely its branches are.
    odds: Vec<Vec<i32>>,
    /// Of each graph.
    edges: Vec<Vec<[u32; 2]>>,
}

impl<'a> Improviser<'a> {
    pub(super) fn new(format: &'a Format, mood: &'a Mood, choices: &'a mut dyn Choices) -> Self {
        let nodes = format.schema.nodes.len();
        let streaks = (0..nodes).map(|_| None).collect();
        Self {
            format,
            mood,
            choices,
            streaks,
            odds: vec![Vec::new(); nodes],
            edges: vec![Vec::new(); nodes],
        }
    }

    fn size(&mut self, id: Id, range: Interval, heat: u32) -> Int {
        let reach = self.mood.reaches[id] + Int::from(heat.min(64) / 4);
        let range = Palette::Bottom(reach).window(range, 0);
        let is_full = if self.mood.is_full { heat < 4 } else { self.choices.chance(40) };
        if is_full { range.high } else { uniform(self.choices, range) }
    }

    fn branch(&mut self, id: Id, range: Interval, heat: u32) -> Int {
        let branches = range.high as usize + 1;
        if self.odds[id].is_empty() {
            let odds = (0..branches).map(|branch| match self.mood.branch {
                Some(preferred) => {
                    if branch == preferred % branches {
                        1000
                    } else {
                        1
                    }
                }
                None if self.mood.is_full => 1,
                None => self.choices.pick(&[10, 10, 10, 30, 1]),
            });
            self.odds[id] = odds.collect();
        }
        (if heat > 0 {
            self.choices.index(branches)
        } else {
            self.choices.weighted(&self.odds[id])
        }) as Int
    }

    fn vertex(&mut self, ledger: &Ledger<'_>, id: Id, repeat: Id, range: Interval) -> Int {
        let (edge, end) = (ledger.rounds[repeat] as usize - 1, id - repeat - 1);
        if (edge, end) == (0, 0)
            && let Some(rules) =
                ledger.schema.nodes[repeat].repeat().and_then(|edges| edges.graph.as_ref())
        {
            let counts = ((range.high - range.low + 1) as usize, ledger.latest[repeat] as usize);
            let outline = self.mood.outline.unwrap_or_else(|| Outline::any(self.choices));
            self.edges[repeat] = graphs::edges(self.choices, rules, counts, outline);
        }
        range.low + Int::from(self.edges[repeat][edge][end])
    }

    fn start_streak(
        &mut self,
        ledger: &Ledger<'_>,
        id: Id,
        range: Interval,
        is_index: bool,
    ) -> Streak {
        use Palette::*;
        let (node, duty) = (&ledger.schema.nodes[id], self.format.duties[id]);
        let choices = &mut *self.choices;
        let is_number = node.domain().is_some_and(|domain| domain.vocabulary().is_none());
        let width = range.high - range.low;
        let style = match self.mood.temper {
            _ if duty == Duty::Ceiling && self.mood.is_full => (Top(0), Pattern::Noise),
            Temper::Themed(Whole, _) if node.series.is_none() && duty != Duty::Floor => {
                (Top(0), Pattern::Noise)
            }
            Temper::Themed(palette, pattern) => (palette, pattern),
            Temper::Wide => (if duty == Duty::Floor { Bottom(0) } else { Top(0) }, Pattern::Noise),
            _ if (is_index && width <= 5000 || width < 6) && choices.chance(75) => {
                (Whole, Pattern::any(choices))
            }
            Temper::Mild(radius) if is_number => {
                (Near(choices.pick(&[radius, radius, radius / 2 + 1])), Pattern::any(choices))
            }
            _ if !is_number => (
                choices.pick(&[Near(1), Near(1), Near(2), Near(2), Near(0), Whole, Whole, Top(1)]),
                Pattern::any(choices),
            ),
            _ => {
                let all = [
                    Whole,
                    Whole,
                    Top(0),
                    Top(2),
                    Top(width / 2),
                    Bottom(2),
                    Edges,
                    Edges,
                    Magnitudes,
                    Near(3),
                ];
                (choices.pick(&all), Pattern::any(choices))
            }
        };
        let len = node
            .series
            .map_or(1, |series| ledger.remaining(id, series.repeat).min(MAX_INPUT as Int));
        Streak::new(choices, style, range, node.series, len as usize)
    }
}

impl Wishes for Improviser<'_> {
    const VARY: bool = true;

    #[inline]
    fn wish(&mut self, ledger: &Ledger<'_>, id: Id, range: Interval, heat: u32) -> Int {
        match self.format.crafts[id] {
            Craft::Vertex(repeat) => self.vertex(ledger, id, repeat, range),
            Craft::Value { is_steady, is_index } if ledger.schema.nodes[id].is_free => {
                let position = ledger.placed(id);
                if position == 0 || self.streaks[id].is_none() {
                    self.streaks[id] = Some(self.start_streak(ledger, id, range, is_index));
                }
                match &self.streaks[id] {
                    Some(streak) if is_steady && heat == 0 => {
                        streak.at(self.choices, position, |back| ledger.earlier(id, back))
                    }
                    Some(streak) if heat < 24 => streak.loose(self.choices, range, (1 << heat) - 1),
                    _ => uniform(self.choices, range),
                }
            }
            _ if range.low == range.high => range.low,
            Craft::Branch => self.branch(id, range, heat),
            _ => self.size(id, range, heat),
        }
    }

    fn extend(&mut self, ledger: &mut Ledger<'_>, id: Id, range: Interval, count: usize) -> bool {
        let (Craft::Value { is_steady: true, .. }, Some(streak)) =
            (self.format.crafts[id], &self.streaks[id])
        else {
            return false;
        };
        let placed = ledger.placed(id);
        streak.extend(self.choices, &mut ledger.table[id], placed..placed + count, range);
        true
    }

    fn portion(&mut self, remaining: Int) -> Option<Portion> {
        let percent = match self.mood.pacing {
            Pacing::Even => 100,
            Pacing::Uneven => self.choices.int(0..=200).into(),
            Pacing::Greedy => return None,
        };
        Some(Portion { percent, rounding: uniform(self.choices, Interval::new(0, remaining - 1)) })
    }
}
