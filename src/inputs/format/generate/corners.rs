//! Small inputs that are made on purpose: all the tiniest, and short ones with values at a limit.

use super::sampler::ValueStyle;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::inputs::format::Format;
use crate::inputs::format::build::{Proposer, build};
use crate::inputs::format::expr::Int;
use crate::inputs::format::interval::Interval;
use crate::inputs::format::partial::PartialInput;
use crate::inputs::format::schema::Id;
use crate::inputs::format::shrink::edits::changed;
use crate::inputs::format::write::to_case;

/// How many of its simplest values each number takes. Few values allow longer inputs, and many
/// suit an input of one or two numbers. The enumerations take turns.
const RADICES: [Int; 7] = [2, 3, 4, 6, 16, 64, Int::MAX];
/// The same for a size.
const SIZE_RADIX: Int = 6;
/// How many indices of an enumeration one block goes through.
const INDICES_PER_BLOCK: u64 = 96;
/// So many nodes are each put at their limits.
const MOST_NODES: usize = 8;

/// Reads its proposals off the digits of an index, lowest first.
struct IndexProposer<'a> {
    format: &'a Format,
    radix: Int,
    rest: &'a mut Int,
}

impl Proposer for IndexProposer<'_> {
    const VARY: bool = false;

    fn propose(&mut self, _: &PartialInput<'_>, id: Id, range: Interval, _: u32) -> Int {
        let radix = if self.format.roles[id].is_size() { SIZE_RADIX } else { self.radix };
        let radix = radix.min(range.high - range.low + 1);
        let digit = *self.rest % radix;
        *self.rest /= radix;
        // The `radix` values around the simplest, from that one on.
        let simplest = range.simplest();
        let lowest = (simplest - (radix - 1) / 2).clamp(range.low, range.high - radix + 1);
        lowest + (simplest - lowest + digit) % radix
    }
}

impl Format {
    /// Part `number` of the enumerations of the tiniest inputs.
    pub(super) fn tiniest(&self, number: u64) -> Vec<Case> {
        let (radix, turn) =
            (RADICES[number as usize % RADICES.len()], number / RADICES.len() as u64);
        let case = |index: u64| {
            let mut rest = index.into();
            let proposer = IndexProposer { format: self, radix, rest: &mut rest };
            let rounds = 8 * self.example.text.len() + 1000;
            let table = build(&self.schema, &self.propagation, proposer, 0, rounds).ok()?;
            // With digits left over, it is the input of a lower index again.
            (rest == 0).then(|| self.check(&to_case(&self.schema, &table).text).ok())?
        };
        (turn * INDICES_PER_BLOCK..(turn + 1) * INDICES_PER_BLOCK).filter_map(case).collect()
    }

    /// A short input with one value at an end of its range, with all of one node there, and with
    /// all of all nodes. A table or an "infinity" that is too small shows on these.
    pub(super) fn at_limits(&self, choices: &mut Seeded) -> Vec<Case> {
        let config = self.small_config(choices, 3, 36, ValueStyle::Small(3));
        let short = self.sample_once(choices, &config, 0, self.max_rounds(&config));
        let Ok(input) = self.read(&short.as_ref().unwrap_or(&self.example).text) else {
            return Vec::new();
        };
        let nodes = input.plain_values();
        let singles =
            nodes.chunks(1).take(MOST_NODES).flat_map(|node| [(node, false), (node, true)]);
        let edits = singles.chain([(&nodes[..], true)]).flat_map(|it| [(it, true), (it, false)]);
        let case = |((nodes, is_all), is_high): ((&[Id], bool), bool)| {
            let table = changed(&input.table, nodes, |id, at, old| match self.schema.ranges[id] {
                _ if at > 0 && !is_all => old,
                range => {
                    if is_high {
                        range.high
                    } else {
                        range.low
                    }
                }
            });
            self.check(&input.repair(&table, None)?.text).ok()
        };
        edits.filter_map(case).collect()
    }
}
