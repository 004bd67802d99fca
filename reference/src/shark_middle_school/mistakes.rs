//! Known wrong variants of 21609.

use super::*;
use crate::Outcome;
use crate::mistake::{give_up, mistakes};

mistakes! {
    "A rainbow block may be in groups of several colours at once, so each search must be free to visit it." {
        "rainbow-stays-visited": "Leaves rainbow blocks marked as visited, so only the first group to reach one gets it."
            { release: |_, _, _| {} }
    }
    "A group has at least 2 blocks, rainbow ones included, and at least 1 of them is normal." {
        "rainbows-alone-are-a-group": "Also starts a search at a rainbow block, and accepts a group with no normal block."
            { starts_group: can_fall, anchor: start_of_search }
        "needs-two-normal-blocks": "Does not count rainbow blocks toward the 2 blocks that a group needs."
            { is_group: |group| group.cells.len() - group.rainbows >= 2 }
        "one-block-is-a-group": "Removes and scores a normal block that stands alone."
            { is_group: |_| true }
    }
    "A group's anchor is its topmost normal block, the leftmost if there are several. It is never a rainbow block." {
        "rainbow-anchor": "Lets a rainbow block be the anchor; of two groups with the same anchor, the first found wins."
            { anchor: first_cell }
        "rainbow-anchor-last-wins": "Lets a rainbow block be the anchor; of two groups with the same anchor, the last found wins."
            { anchor: first_cell, ranking: RULES.ranking.then_last() }
        "anchor-is-last-normal-block": "Takes a group's lowest, then rightmost, normal block as its anchor."
            { anchor: last_normal_block }
        "anchor-is-last-cell": "Takes a group's lowest, then rightmost, block of any kind as its anchor."
            { anchor: last_cell }
        "anchor-is-last-visited": "Takes the block that the breadth-first search visits last as the anchor."
            { anchor: |_, cells| cells[cells.len() - 1] }
        "anchor-is-leftmost": "Takes a group's leftmost, then topmost, normal block as its anchor."
            { anchor: leftmost_normal_block }
        "anchor-row-and-column-apart": "Takes the smallest row and the smallest column of the normal blocks each on its own, which may not be one block."
            { anchor: corner_of_normal_blocks }
    }
    "The group with the most blocks wins, rainbow ones included; among those, the one with the most rainbow blocks; only then do anchors count." {
        "size-without-rainbows": "Compares groups by their normal blocks, not by all their blocks."
            { ranking: Ranking::by(&[NORMAL_BLOCKS, RAINBOWS, ROW, COLUMN]) }
        "rainbow-count-ignored": "Breaks a tie in size by the anchor, without comparing rainbow counts first."
            { ranking: Ranking::by(&[SIZE, ROW, COLUMN]) }
        "fewest-rainbows-win": "Breaks a tie in size in favour of fewer rainbow blocks."
            { ranking: Ranking::by(&[SIZE, RAINBOWS.reversed(), ROW, COLUMN]) }
    }
    "Among groups equal in size and rainbow count, the largest anchor row wins, then the largest anchor column." {
        "smallest-anchor-wins": "Keeps the first of the tied groups: the one with the smallest anchor."
            { ranking: Ranking::by(&[SIZE, RAINBOWS, ROW.reversed(), COLUMN.reversed()]) }
        "smallest-anchor-column-wins": "Picks the leftmost of the tied groups whose anchors share a row."
            { ranking: Ranking::by(&[SIZE, RAINBOWS, ROW, COLUMN.reversed()]) }
        "anchor-column-before-row": "Compares the anchors' columns before their rows."
            { ranking: Ranking::by(&[SIZE, RAINBOWS, COLUMN, ROW]) }
    }
    "A removed block leaves an empty cell, which is neither a rainbow block (0) nor a black one (-1)." {
        "empty-is-zero": "Writes 0 for an empty cell, so gaps join groups and blocks sink through rainbow blocks."
            { remove: |blocks, group| fill(blocks, group, Block::Rainbow), fall: sink_through_rainbows, fall_again: sink_through_rainbows }
        "empty-is-minus-one": "Writes -1 for an empty cell, so blocks sink into the cells of black blocks."
            { remove: |blocks, group| fill(blocks, group, Block::Black), fall: sink_through_black, fall_again: sink_through_black }
    }
    "All of the chosen group is removed, its rainbow blocks too." {
        "rainbows-not-removed": "Scores a group's rainbow blocks but leaves them on the board."
            { remove: remove_normal_blocks }
    }
    "Black blocks never fall and nothing passes through them, but they do turn with the board." {
        "black-blocks-fall": "Lets black blocks fall like any other."
            { fall: fall_with_black, fall_again: fall_with_black }
        "falls-past-black": "Lets blocks fall past a black block into the gap below it."
            { fall: fall_past_black, fall_again: fall_past_black }
        "black-blocks-do-not-turn": "Leaves black blocks where they are when the board turns."
            { turn: turn_all_but_black }
    }
    "Every normal and rainbow block falls until it rests on another block or on the bottom edge." {
        "rainbows-do-not-fall": "Lets only normal blocks fall."
            { fall: fall_without_rainbows, fall_again: fall_without_rainbows }
        "falls-one-cell": "Lets a block fall one cell at most."
            { fall: fall_one_cell, fall_again: fall_one_cell }
        "falls-top-first": "Drops blocks from the top row down, so a block on a falling one is left hanging."
            { fall: fall_top_first, fall_again: fall_top_first }
        "top-row-does-not-fall": "Stops the gravity loop one row early, so blocks in row 1 never fall."
            { fall: fall_below_top_row, fall_again: fall_below_top_row }
    }
    "After a removal come gravity, a quarter turn counter-clockwise, and gravity again." {
        "no-first-gravity": "Skips gravity before the turn." { fall: |_| {} }
        "no-second-gravity": "Skips gravity after the turn." { fall_again: |_| {} }
        "turns-clockwise": "Turns the board clockwise." { turn: |blocks| turn(&turn(&turn(blocks))) }
        "transposes": "Swaps rows and columns, which mirrors the board instead of turning it."
            { turn: |blocks| blocks.like(|to| blocks[Pos { row: to.column, column: to.row }]) }
    }
    "The game ends as soon as there is no group, which includes a board with no normal block." {
        "endless-without-normal-blocks": "Stops only on finding a group that is too small, so it never ends once no normal block is left."
            { find_groups: find_groups_or_hang }
    }
}

const NORMAL_BLOCKS: Criterion<Group> =
    largest(|| say!("count of normal blocks"), |group| group.cells.len() - group.rainbows);

fn start_of_search(_: &Blocks, cells: &[Pos]) -> Pos {
    cells[0]
}

fn first_cell(_: &Blocks, cells: &[Pos]) -> Pos {
    cells.iter().copied().fold(cells[0], Pos::min)
}

fn last_cell(_: &Blocks, cells: &[Pos]) -> Pos {
    cells.iter().copied().fold(cells[0], Pos::max)
}

fn last_normal_block(blocks: &Blocks, cells: &[Pos]) -> Pos {
    normal_cells(blocks, cells).fold(cells[0], Pos::max)
}

fn corner_of_normal_blocks(blocks: &Blocks, cells: &[Pos]) -> Pos {
    Pos { row: anchor(blocks, cells).row, column: leftmost_normal_block(blocks, cells).column }
}

fn leftmost_normal_block(blocks: &Blocks, cells: &[Pos]) -> Pos {
    normal_cells(blocks, cells).min_by_key(|at| (at.column, at.row)).unwrap_or(cells[0])
}

fn fill(blocks: &mut Blocks, group: &Group, filler: Block) {
    group.cells.iter().for_each(|&at| blocks[at] = filler);
}

fn remove_normal_blocks(blocks: &mut Blocks, group: &Group) {
    for &at in &group.cells {
        if is_normal(blocks[at]) {
            blocks[at] = Block::Empty;
        }
    }
}

/// Moves each block, lowest first, to where `landing` says, if it says anything.
fn fall_to(blocks: &mut Blocks, landing: impl Fn(&Blocks, Pos) -> Option<Pos>) {
    for from in blocks.positions().rev() {
        blocks.swap(from, landing(blocks, from).unwrap_or(from));
    }
}

/// The unbroken run of `space` under `from`, for a block that `falls`.
fn gap(blocks: &Blocks, from: Pos, falls: bool, space: Block) -> impl Iterator<Item = Pos> {
    blocks.ray(from, Direction::Down).take_while(move |&at| falls && blocks[at] == space)
}

fn sink_through_rainbows(blocks: &mut Blocks) {
    fall_to(blocks, |it, at| gap(it, at, is_normal(it[at]), Block::Rainbow).last());
}

fn sink_through_black(blocks: &mut Blocks) {
    fall_to(blocks, |it, at| gap(it, at, can_fall(it[at]), Block::Black).last());
}

fn fall_with_black(blocks: &mut Blocks) {
    fall_to(blocks, |it, at| gap(it, at, it[at] != Block::Empty, Block::Empty).last());
}

fn fall_without_rainbows(blocks: &mut Blocks) {
    fall_to(blocks, |it, at| gap(it, at, is_normal(it[at]), Block::Empty).last());
}

fn fall_one_cell(blocks: &mut Blocks) {
    fall_to(blocks, |it, at| gap(it, at, can_fall(it[at]), Block::Empty).next());
}

fn fall_below_top_row(blocks: &mut Blocks) {
    fall_to(blocks, |it, at| gap(it, at, can_fall(it[at]) && at.row > 0, Block::Empty).last());
}

fn fall_past_black(blocks: &mut Blocks) {
    fall_to(blocks, |it, from| {
        let below = it.ray(from, Direction::Down);
        below.filter(|&at| can_fall(it[from]) && it[at] == Block::Empty).last()
    });
}

fn fall_top_first(blocks: &mut Blocks) {
    for at in blocks.positions() {
        if can_fall(blocks[at]) {
            drop_block(blocks, at);
        }
    }
}

fn turn_all_but_black(blocks: &Blocks) -> Blocks {
    let turned = turn(blocks);
    blocks.like(|at| match (blocks[at], turned[at]) {
        (Block::Black, _) => Block::Black,
        (_, Block::Black) => Block::Empty,
        (_, block) => block,
    })
}

fn find_groups_or_hang(rules: &Rules, blocks: &Blocks) -> Vec<Group> {
    if !blocks.cells().copied().any(is_normal) {
        give_up(Outcome::Endless);
    }
    find_groups(rules, blocks)
}
