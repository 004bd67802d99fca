//! The sampler: random proposals, with a configuration that is chosen anew for each input, as in
//! swarm testing.

use super::graphs::{self, TreeShape};
use super::sizes::NodeRole;
use super::values::{Pattern, SequenceSampler, ValueDistribution, uniform};
use crate::Choices;
use crate::inputs::format::build::{BudgetShare, Proposer};
use crate::inputs::format::expr::Int;
use crate::inputs::format::interval::Interval;
use crate::inputs::format::partial::PartialInput;
use crate::inputs::format::schema::{Id, NodeKind, Schema};
use crate::inputs::format::{Format, MAX_INPUT};

#[derive(Clone)]
pub(super) struct SamplerConfig {
    /// How far above its lower bound each size may go.
    pub headroom: Vec<Int>,
    /// Whether sizes always go that far.
    pub is_full: bool,
    pub style: ValueStyle,
    pub shape: Option<TreeShape>,
    pub split: QuotaSplit,
    /// The branch that every `either` prefers.
    pub branch: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueStyle {
    /// Numbers stay this near to 0, which makes ties, and spares a brute force that counts up to
    /// them.
    Small(Int),
    /// Each sequence has only so many different values, mostly the simplest.
    FewValues(Int),
    /// Each sequence has a distribution of its own.
    Mixed,
    Given(ValueDistribution, Pattern),
    /// As far apart as can be, as in a query over the whole array.
    Wide,
}

/// How a budget is shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum QuotaSplit {
    Even,
    Uneven,
    Greedy,
}

/// How the proposals for a node are made.
#[derive(Clone, Copy)]
pub(in crate::inputs::format) enum SamplingKind {
    Size,
    Branch,
    /// An end of an edge of this repeat.
    Vertex(Id),
    Value {
        has_fixed_range: bool,
        is_index: bool,
    },
}

impl SamplingKind {
    pub(in crate::inputs::format) fn of(schema: &Schema, roles: &[NodeRole], id: Id) -> Self {
        let node = &schema.nodes[id];
        match schema.graph_of(id) {
            Some(edges) => Self::Vertex(edges),
            None if matches!(node.kind, NodeKind::BranchPoint(_)) => Self::Branch,
            None if roles[id].is_size() => Self::Size,
            None => Self::Value {
                has_fixed_range: node
                    .sequence
                    .is_none_or(|sequence| schema.has_fixed_range(id, sequence.repeat)),
                is_index: node.high.names(schema).iter().any(|&named| roles[named].is_size()),
            },
        }
    }
}

pub(super) struct InputSampler<'a> {
    format: &'a Format,
    config: &'a SamplerConfig,
    choices: &'a mut dyn Choices,
    sequence: Vec<Option<SequenceSampler>>,
    /// Of each branch point, how likely its branches are.
    odds: Vec<Vec<i32>>,
    /// Of each graph.
    edges: Vec<Vec<[u32; 2]>>,
}

impl<'a> InputSampler<'a> {
    pub(super) fn new(
        format: &'a Format,
        config: &'a SamplerConfig,
        choices: &'a mut dyn Choices,
    ) -> Self {
        let nodes = format.schema.nodes.len();
        let sequence = (0..nodes).map(|_| None).collect();
        Self {
            format,
            config,
            choices,
            sequence,
            odds: vec![Vec::new(); nodes],
            edges: vec![Vec::new(); nodes],
        }
    }

    fn size(&mut self, id: Id, range: Interval, retries: u32) -> Int {
        let room = self.config.headroom[id] + Int::from(retries.min(64) / 4);
        let range = ValueDistribution::Bottom(room).window(range, 0);
        let is_full = if self.config.is_full { retries < 4 } else { self.choices.chance(40) };
        if is_full { range.high } else { uniform(self.choices, range) }
    }

    fn branch(&mut self, id: Id, range: Interval, retries: u32) -> Int {
        let branches = range.high as usize + 1;
        if self.odds[id].is_empty() {
            let odds = (0..branches).map(|branch| match self.config.branch {
                Some(preferred) => {
                    if branch == preferred % branches {
                        1000
                    } else {
                        1
                    }
                }
                None if self.config.is_full => 1,
                None => self.choices.pick(&[10, 10, 10, 30, 1]),
            });
            self.odds[id] = odds.collect();
        }
        (if retries > 0 {
            self.choices.index(branches)
        } else {
            self.choices.weighted(&self.odds[id])
        }) as Int
    }

    fn vertex(&mut self, partial: &PartialInput<'_>, id: Id, repeat: Id, range: Interval) -> Int {
        let (edge, end) = (partial.rounds[repeat] as usize - 1, id - repeat - 1);
        if (edge, end) == (0, 0)
            && let Some(rules) =
                partial.schema.nodes[repeat].repeat().and_then(|edges| edges.graph.as_ref())
        {
            let counts = ((range.high - range.low + 1) as usize, partial.latest[repeat] as usize);
            let shape = self.config.shape.unwrap_or_else(|| TreeShape::any(self.choices));
            self.edges[repeat] = graphs::edges(self.choices, rules, counts, shape);
        }
        range.low + Int::from(self.edges[repeat][edge][end])
    }

    fn start_sequence(
        &mut self,
        partial: &PartialInput<'_>,
        id: Id,
        range: Interval,
        is_index: bool,
    ) -> SequenceSampler {
        use ValueDistribution::*;
        let (node, role) = (&partial.schema.nodes[id], self.format.roles[id]);
        let choices = &mut *self.choices;
        let is_number = node.domain().is_some_and(|domain| domain.vocabulary().is_none());
        let width = range.high - range.low;
        let style = match self.config.style {
            _ if role == NodeRole::UpperBound && self.config.is_full => (Top(0), Pattern::Noise),
            ValueStyle::Given(Whole, _)
                if node.sequence.is_none() && role != NodeRole::LowerBound =>
            {
                (Top(0), Pattern::Noise)
            }
            ValueStyle::Given(distribution, pattern) => (distribution, pattern),
            ValueStyle::Wide => {
                (if role == NodeRole::LowerBound { Bottom(0) } else { Top(0) }, Pattern::Noise)
            }
            ValueStyle::FewValues(count) if !is_index && node.sequence.is_some() => {
                choices.pick(&[
                    (Near(count - 1), Pattern::Noise),
                    (Near(count - 1), Pattern::Noise),
                    (Near(count - 1), Pattern::Runs),
                    (Near(9), Pattern::Few),
                    (Whole, Pattern::Few),
                ])
            }
            ValueStyle::FewValues(_) if !is_index => {
                (Near(choices.pick(&[3, 9, 40])), Pattern::Noise)
            }
            _ if (is_index && width <= 5000 || width < 6) && choices.chance(75) => {
                (Whole, Pattern::any(choices))
            }
            ValueStyle::Small(radius) if is_number => {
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
            .sequence
            .map_or(1, |sequence| partial.remaining(id, sequence.repeat).min(MAX_INPUT as Int));
        SequenceSampler::new(choices, style, range, node.sequence, len as usize)
    }
}

impl Proposer for InputSampler<'_> {
    const VARY: bool = true;

    #[inline]
    fn propose(
        &mut self,
        partial: &PartialInput<'_>,
        id: Id,
        range: Interval,
        retries: u32,
    ) -> Int {
        match self.format.sampling_kinds[id] {
            SamplingKind::Vertex(repeat) => self.vertex(partial, id, repeat, range),
            SamplingKind::Value { has_fixed_range, is_index }
                if partial.schema.nodes[id].is_undetermined =>
            {
                let position = partial.sequence_len(id);
                if position == 0 || self.sequence[id].is_none() {
                    self.sequence[id] = Some(self.start_sequence(partial, id, range, is_index));
                }
                match &self.sequence[id] {
                    Some(sampler) if has_fixed_range && retries == 0 => {
                        sampler.at(self.choices, position, |back| partial.earlier(id, back))
                    }
                    Some(sampler) if retries < 24 => {
                        sampler.unpatterned(self.choices, range, (1 << retries) - 1)
                    }
                    _ => uniform(self.choices, range),
                }
            }
            _ if range.low == range.high => range.low,
            SamplingKind::Branch => self.branch(id, range, retries),
            _ => self.size(id, range, retries),
        }
    }

    fn extend(
        &mut self,
        partial: &mut PartialInput<'_>,
        id: Id,
        range: Interval,
        count: usize,
    ) -> bool {
        let (SamplingKind::Value { has_fixed_range: true, .. }, Some(sampler)) =
            (self.format.sampling_kinds[id], &self.sequence[id])
        else {
            return false;
        };
        let sequence_len = partial.sequence_len(id);
        sampler.extend(
            self.choices,
            &mut partial.table[id],
            sequence_len..sequence_len + count,
            range,
        );
        true
    }

    fn share(&mut self, remaining: Int) -> Option<BudgetShare> {
        let percent = match self.config.split {
            QuotaSplit::Even => 100,
            QuotaSplit::Uneven => self.choices.int(0..=200).into(),
            QuotaSplit::Greedy => return None,
        };
        Some(BudgetShare {
            percent,
            rounding: uniform(self.choices, Interval::new(0, remaining - 1)),
        })
    }
}
