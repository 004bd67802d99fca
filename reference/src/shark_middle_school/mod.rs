//! 21609, Shark Middle School: remove the best group of blocks, let the rest fall, turn, repeat.

mod facts;
mod frames;
mod hooks;
mod mistakes;

use banrye_message::say;

use self::hooks::Hooks;
use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::ranking::{Criterion, Ranking, largest};
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 21609.
pub static REFERENCE: Reference = reference!();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Empty,
    Black,
    Rainbow,
    Normal(usize),
}

type Blocks = Grid<Block>;

struct Game {
    blocks: Blocks,
    /// The round in progress, from 1.
    round: usize,
    score: usize,
}

struct Group {
    /// In the order in which the search found them.
    cells: Vec<Pos>,
    rainbows: usize,
    anchor: Pos,
}

/// The steps that a mistake may replace.
struct Rules {
    find_groups: fn(&Rules, &Blocks) -> Vec<Group>,
    starts_group: fn(Block) -> bool,
    release: fn(&Blocks, &[Pos], &mut Grid<bool>),
    anchor: fn(&Blocks, &[Pos]) -> Pos,
    is_group: fn(&Group) -> bool,
    ranking: Ranking<Group>,
    remove: fn(&mut Blocks, &Group),
    fall: fn(&mut Blocks),
    turn: fn(&Blocks) -> Blocks,
    fall_again: fn(&mut Blocks),
}

const RULES: Rules = Rules {
    find_groups,
    starts_group: is_normal,
    release: release_rainbows,
    anchor,
    is_group: |group| group.cells.len() >= 2,
    ranking: Ranking::by(&[SIZE, RAINBOWS, ROW, COLUMN]),
    remove,
    fall,
    turn,
    fall_again: fall,
};

const SIZE: Criterion<Group> = largest(|| say!("size"), |group| group.cells.len());
const RAINBOWS: Criterion<Group> = largest(|| say!("rainbow count"), |group| group.rainbows);
const ROW: Criterion<Group> = largest(|| say!("anchor row"), |group| group.anchor.row + 1);
const COLUMN: Criterion<Group> = largest(|| say!("anchor column"), |group| group.anchor.column + 1);

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut game = Game { blocks: read(input), round: 0, score: 0 };
    let mut hooks = Hooks::begin(trace, &game);
    loop {
        let groups = (rules.find_groups)(rules, &game.blocks);
        let Some(best) = rules.ranking.best(&groups) else { break };
        game.round += 1;
        game.score += best.cells.len().pow(2);
        hooks.chose(rules, &game, &groups, best);
        (rules.remove)(&mut game.blocks, best);
        hooks.removed(&game);
        (rules.fall)(&mut game.blocks);
        hooks.fell(&game);
        game.blocks = (rules.turn)(&game.blocks);
        hooks.turned(&game);
        (rules.fall_again)(&mut game.blocks);
        hooks.fell_again(&game);
    }
    hooks.end(&game);
    game.score.to_string()
}

fn read(input: &str) -> Blocks {
    let mut numbers = Numbers::of(input);
    let [n, _colours] = numbers.several();
    Grid::new(n, n, |_| match numbers.read::<isize>() {
        -1 => Block::Black,
        0 => Block::Rainbow,
        colour => Block::Normal(colour as usize),
    })
}

fn find_groups(rules: &Rules, blocks: &Blocks) -> Vec<Group> {
    let mut visited = blocks.like(|_| false);
    let mut groups = Vec::new();
    for start in blocks.positions() {
        if !visited[start] && (rules.starts_group)(blocks[start]) {
            let joins = |_, to| blocks[to] == blocks[start] || blocks[to] == Block::Rainbow;
            let cells = blocks.flood(start, &mut visited, joins);
            (rules.release)(blocks, &cells, &mut visited);
            let rainbows = cells.iter().filter(|&&at| blocks[at] == Block::Rainbow).count();
            groups.push(Group { anchor: (rules.anchor)(blocks, &cells), rainbows, cells });
        }
    }
    groups.retain(rules.is_group);
    groups
}

fn is_normal(block: Block) -> bool {
    matches!(block, Block::Normal(_))
}

/// A rainbow block may also belong to groups of other colours.
fn release_rainbows(blocks: &Blocks, cells: &[Pos], visited: &mut Grid<bool>) {
    for &at in cells {
        visited[at] = blocks[at] != Block::Rainbow;
    }
}

/// The topmost, then leftmost, normal block.
fn anchor(blocks: &Blocks, cells: &[Pos]) -> Pos {
    normal_cells(blocks, cells).min().expect("a group has a normal block")
}

fn normal_cells(blocks: &Blocks, cells: &[Pos]) -> impl Iterator<Item = Pos> {
    cells.iter().copied().filter(|&at| is_normal(blocks[at]))
}

fn remove(blocks: &mut Blocks, group: &Group) {
    for &at in &group.cells {
        blocks[at] = Block::Empty;
    }
}

/// The lowest blocks drop first, to make room for those above.
fn fall(blocks: &mut Blocks) {
    for at in blocks.positions().rev() {
        if can_fall(blocks[at]) {
            drop_block(blocks, at);
        }
    }
}

fn can_fall(block: Block) -> bool {
    matches!(block, Block::Normal(_) | Block::Rainbow)
}

fn drop_block(blocks: &mut Blocks, from: Pos) {
    let gap = blocks.ray(from, Direction::Down).take_while(|&at| blocks[at] == Block::Empty);
    blocks.swap(from, gap.last().unwrap_or(from));
}

/// A quarter turn counter-clockwise: the right column becomes the top row.
fn turn(blocks: &Blocks) -> Blocks {
    let last = blocks.rows() - 1;
    blocks.like(|to| blocks[Pos { row: to.column, column: last - to.row }])
}
