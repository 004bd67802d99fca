//! The events and quantities of 21609, and how to spot them.

use super::{Block, Blocks, Group, RULES, can_fall, is_normal, normal_cells};
use crate::Trace;
use crate::direction::Direction;
use crate::facts::facts;
use crate::grid::Pos;

facts! {
    events {
        SmallestBoard = "smallest-board": "N is 1.",
        LargestBoard = "largest-board": "A round is played with N = 20.",
        LastColour = "colour-5": "A group of colour 5 is removed.",
        NoGroup = "no-group": "There are normal blocks, but no group at the start.",
        SizeDecides = "size-decides": "The largest group wins over one with more rainbow blocks.",
        RainbowsDecide = "rainbows-decide": "Of two groups of one size, the one with more rainbow blocks wins, though the anchors favour the other.",
        RowDecides = "anchor-row-decides": "Of two tied groups, the one with the lower anchor wins, though the other's is further right.",
        ColumnDecides = "anchor-column-decides": "The anchor column breaks a tie.",
        ThreeTied = "three-groups-tie": "Three groups or more tie on size and rainbow count.",
        RainbowFirst = "rainbow-before-anchor": "Anchors break a tie, and one group has a rainbow block above or left of its anchor.",
        NestedTie = "tied-groups-interleave": "Anchors break a tie, and comparing the groups' last blocks would pick the other one.",
        CrossedTie = "tied-groups-cross": "Anchors break a tie, and comparing the groups' leftmost blocks would pick the other one.",
        MixedRow = "tied-groups-share-a-row": "The anchor column breaks a tie, and the loser reaches further right in that row.",
        SharedRainbow = "rainbow-in-two-groups": "The chosen group shares a rainbow block with a group found before it.",
        SmallestMixed = "one-normal-one-rainbow": "The chosen group is one normal block and one rainbow block.",
        RainbowBridge = "rainbow-bridge": "A normal block reaches others of its group only through rainbow blocks.",
        WholeBoard = "whole-board-group": "One group covers the whole board.",
        LandsOnBlack = "lands-on-black": "A block falls onto a black block.",
        BlackHolds = "black-holds-over-gap": "A black block holds up another block over an empty cell.",
        RainbowFalls = "rainbow-falls": "A rainbow block falls.",
        StackFalls = "stack-falls": "Two blocks, one on the other, fall two cells or more.",
        FullFall = "falls-top-to-bottom": "A block falls from the top row to the bottom row.",
        FallsAfterTurn = "falls-after-turn": "A block falls after the turn.",
        FullCircle = "full-circle": "A round is played after the board has turned all the way round.",
        RainbowsLeft = "rainbows-left-together": "The game ends with two rainbow blocks side by side.",
        NoNormalLeft = "no-normal-block-left": "The game ends with blocks on the board, none of them normal.",
        Cleared = "board-cleared": "Two rounds or more leave the board empty.",
    }
    quantities {
        Rounds = "rounds": "Rounds played.",
        Score = "score": "The final score.",
        Groups = "groups": "Groups on one board.",
        TiedGroups = "tied-groups": "Groups that tie on size and rainbow count.",
        GroupSize = "group-size": "Blocks in one group.",
        RivalSize = "rival-size": "Blocks in the best group that is not chosen.",
        Rainbows = "group-rainbows": "Rainbow blocks in one group.",
        TiedRainbows = "deciding-rainbows": "Rainbow blocks in a group that wins by their count.",
        GroupedCells = "grouped-cells": "The sizes of all groups on one board, added up.",
        TiedAnchor = "tied-anchor": "The row-major index of an anchor that wins a tie.",
        FallDistance = "fall-distance": "Cells that one block falls at once.",
    }
}

pub(super) fn choice(trace: &mut Trace, blocks: &Blocks, groups: &[Group], best: &Group) {
    let size = best.cells.len();
    let is_cut_off = |at: Pos| blocks.neighbours(at).all(|next| blocks[next] != blocks[at]);
    let is_bridged = size - best.rainbows >= 2 && normal_cells(blocks, &best.cells).any(is_cut_off);
    trace.event(Event::LargestBoard, blocks.rows() == 20);
    trace.event(Event::LastColour, blocks[best.anchor] == Block::Normal(5));
    trace.event(Event::SmallestMixed, size == 2 && best.rainbows == 1);
    trace.event(Event::RainbowBridge, is_bridged);
    trace.event(Event::WholeBoard, size == blocks.rows().pow(2));
    trace.event(Event::SharedRainbow, shares_a_rainbow(blocks, groups, best));
    trace.event(Event::SizeDecides, groups.iter().any(|it| it.rainbows > best.rainbows));
    trace.reach(Quantity::Groups, groups.len());
    trace.reach(Quantity::GroupSize, size);
    trace.reach(Quantity::Rainbows, best.rainbows);
    trace.reach(Quantity::GroupedCells, groups.iter().map(|it| it.cells.len()).sum::<usize>());

    let tied = groups.iter().filter(|it| (it.cells.len(), it.rainbows) == (size, best.rainbows));
    let tied = tied.count();
    trace.event(Event::ThreeTied, tied >= 3);
    trace.reach(Quantity::TiedGroups, tied);
    if let Some(rival) = RULES.ranking.runner_up(groups, best) {
        contest(trace, blocks, best, rival);
    }
}

fn shares_a_rainbow(blocks: &Blocks, groups: &[Group], best: &Group) -> bool {
    // All rainbow blocks of a patch are in the same groups, so touching one is enough.
    let mut shore = (best.cells.iter().filter(|&&at| blocks[at] == Block::Rainbow))
        .flat_map(|&at| blocks.neighbours(at))
        .filter(|&at| is_normal(blocks[at]) && blocks[at] != blocks[best.anchor]);
    let earlier = || groups.iter().filter(|it| it.anchor < best.anchor && it.rainbows > 0);
    shore.any(|at| earlier().any(|it| blocks[it.anchor] == blocks[at] && it.cells.contains(&at)))
}

fn contest(trace: &mut Trace, blocks: &Blocks, best: &Group, rival: &Group) {
    trace.reach(Quantity::RivalSize, rival.cells.len());
    match RULES.ranking.deciding_level(best, rival) {
        Some(1) => {
            trace.event(Event::RainbowsDecide, best.anchor < rival.anchor);
            trace.reach(Quantity::TiedRainbows, best.rainbows);
        }
        Some(level @ 2..) => {
            let opens_with_rainbow = |it: &Group| it.cells.iter().any(|&at| at < it.anchor);
            let leftmost =
                |it: &Group| normal_cells(blocks, &it.cells).min_by_key(|at| (at.column, at.row));
            let top_right = |it: &Group| {
                normal_cells(blocks, &it.cells).filter(|at| at.row == it.anchor.row).max()
            };
            trace.event(Event::RowDecides, level == 2 && best.anchor.column < rival.anchor.column);
            trace.event(Event::ColumnDecides, level == 3);
            trace.event(Event::RainbowFirst, opens_with_rainbow(best) || opens_with_rainbow(rival));
            trace.event(Event::NestedTie, rival.cells.iter().max() > best.cells.iter().max());
            trace.event(Event::CrossedTie, leftmost(rival) > leftmost(best));
            trace.event(Event::MixedRow, top_right(rival) > top_right(best));
            trace.reach(Quantity::TiedAnchor, best.anchor.row * blocks.rows() + best.anchor.column);
        }
        _ => {}
    }
}

/// What gravity has done in one round.
#[derive(Default)]
pub(super) struct Falls {
    longest: usize,
    onto_black: bool,
    held_by_black: bool,
    rainbow: bool,
    stack: bool,
    top_to_bottom: bool,
    after_turn: bool,
}

impl Falls {
    pub(super) fn add(&mut self, before: &Blocks, after: &Blocks, turned: bool) {
        let below =
            |it: &Blocks, at, steps| it.ray(at, Direction::Down).nth(steps).map(|at| it[at]);
        for column in 0..before.columns() {
            // Blocks keep their order, so the nth from the top is the same block in both.
            for (from, to) in loose(before, column).zip(loose(after, column)) {
                let distance = to.row.saturating_sub(from.row);
                let on_black = below(after, to, 0) == Some(Block::Black);
                self.held_by_black |= on_black && below(after, to, 1) == Some(Block::Empty);
                if distance > 0 {
                    self.longest = self.longest.max(distance);
                    self.onto_black |= on_black;
                    self.rainbow |= before[from] == Block::Rainbow;
                    self.stack |= distance >= 2 && below(before, from, 0).is_some_and(can_fall);
                    self.top_to_bottom |= distance == before.rows() - 1;
                    self.after_turn |= turned;
                }
            }
        }
    }

    pub(super) fn report(self, trace: &mut Trace) {
        trace.event(Event::LandsOnBlack, self.onto_black);
        trace.event(Event::BlackHolds, self.held_by_black);
        trace.event(Event::RainbowFalls, self.rainbow);
        trace.event(Event::StackFalls, self.stack);
        trace.event(Event::FullFall, self.top_to_bottom);
        trace.event(Event::FallsAfterTurn, self.after_turn);
        trace.reach(Quantity::FallDistance, self.longest);
    }
}

/// The blocks of a column that gravity acts on, top first.
fn loose(blocks: &Blocks, column: usize) -> impl Iterator<Item = Pos> {
    (0..blocks.rows()).map(move |row| Pos { row, column }).filter(|&at| can_fall(blocks[at]))
}

pub(super) fn end(trace: &mut Trace, blocks: &Blocks, rounds: usize, score: usize) {
    let has_normal = blocks.cells().copied().any(is_normal);
    let is_empty = blocks.cells().all(|&block| block == Block::Empty);
    let is_rainbow = |at: Pos| blocks[at] == Block::Rainbow;
    let is_paired_rainbow = |at| is_rainbow(at) && blocks.neighbours(at).any(is_rainbow);
    trace.event(Event::SmallestBoard, blocks.rows() == 1);
    trace.event(Event::NoGroup, rounds == 0 && has_normal && blocks.rows() > 1);
    trace.event(Event::FullCircle, rounds >= 5);
    trace.event(Event::RainbowsLeft, blocks.positions().any(is_paired_rainbow));
    trace.event(Event::NoNormalLeft, !has_normal && !is_empty);
    trace.event(Event::Cleared, rounds >= 2 && is_empty);
    trace.reach(Quantity::Rounds, rounds);
    trace.reach(Quantity::Score, score);
}
