//! 21609, Shark Middle School: remove the best group of blocks, let the rest fall, turn, repeat.

mod mistakes;

use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace};

/// The rules, mistakes and facts of 21609.
pub const REFERENCE: Reference = Reference {
    play: |input, trace| play(&RULES, input, trace),
    mistakes: mistakes::MISTAKES,
    events: &[],
    quantities: &[],
    legend: "",
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Empty,
    Black,
    Rainbow,
    Normal(usize),
}

type Blocks = Grid<Block>;

struct Group {
    /// In the order in which the search found them.
    cells: Vec<Pos>,
    rainbows: usize,
    anchor: Pos,
}

/// The steps that a mistake may replace.
struct Rules {
    starts_group: fn(Block) -> bool,
    release: fn(&Blocks, &[Pos], &mut Grid<bool>),
    smallest_group: usize,
    anchor: fn(&Blocks, &[Pos]) -> Pos,
    compare: fn(&Group, &Group) -> std::cmp::Ordering,
    remove: fn(&mut Blocks, &Group),
    fall: fn(&mut Blocks),
    turn: fn(&Blocks) -> Blocks,
    fall_again: fn(&mut Blocks),
}

const RULES: Rules = Rules {
    starts_group: is_normal,
    release: release_rainbows,
    smallest_group: 2,
    anchor,
    compare,
    remove,
    fall,
    turn,
    fall_again: fall,
};

fn play(rules: &Rules, input: &str, _trace: &mut Trace) -> String {
    let mut blocks = read(input);
    let mut score = 0;
    loop {
        let groups = find_groups(rules, &blocks);
        let Some(best) = groups.iter().max_by(|a, b| (rules.compare)(a, b)) else { break };
        score += best.cells.len().pow(2);
        (rules.remove)(&mut blocks, best);
        (rules.fall)(&mut blocks);
        blocks = (rules.turn)(&blocks);
        (rules.fall_again)(&mut blocks);
    }
    score.to_string()
}

fn read(input: &str) -> Blocks {
    let mut numbers = Numbers::of(input);
    let (n, _colours): (usize, usize) = (numbers.read(), numbers.read());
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
        if visited[start] || !(rules.starts_group)(blocks[start]) {
            continue;
        }
        let cells = flood(blocks, start, &mut visited);
        (rules.release)(blocks, &cells, &mut visited);
        if cells.len() >= rules.smallest_group {
            let rainbows = cells.iter().filter(|&&at| blocks[at] == Block::Rainbow).count();
            groups.push(Group { anchor: (rules.anchor)(blocks, &cells), rainbows, cells });
        }
    }
    groups
}

fn is_normal(block: Block) -> bool {
    matches!(block, Block::Normal(_))
}

/// Visits all that `start` reaches through blocks like it and rainbow blocks.
fn flood(blocks: &Blocks, start: Pos, visited: &mut Grid<bool>) -> Vec<Pos> {
    let mut cells = vec![start];
    visited[start] = true;
    let mut done = 0;
    while let Some(&at) = cells.get(done) {
        done += 1;
        for next in blocks.neighbours(at) {
            if !visited[next] && (blocks[next] == blocks[start] || blocks[next] == Block::Rainbow) {
                visited[next] = true;
                cells.push(next);
            }
        }
    }
    cells
}

/// A rainbow block may also belong to groups of other colours.
fn release_rainbows(blocks: &Blocks, cells: &[Pos], visited: &mut Grid<bool>) {
    for &at in cells {
        visited[at] = blocks[at] != Block::Rainbow;
    }
}

/// The topmost, then leftmost, normal block.
fn anchor(blocks: &Blocks, cells: &[Pos]) -> Pos {
    let normal = cells.iter().filter(|&&at| is_normal(blocks[at]));
    *normal.min().expect("a group has a normal block")
}

/// The greater group is removed first.
fn compare(a: &Group, b: &Group) -> std::cmp::Ordering {
    let key = |it: &Group| (it.cells.len(), it.rainbows, it.anchor.row, it.anchor.column);
    key(a).cmp(&key(b))
}

fn remove(blocks: &mut Blocks, group: &Group) {
    for &at in &group.cells {
        blocks[at] = Block::Empty;
    }
}

/// Every block but the black ones drops while the cell below is empty, lowest blocks first.
fn fall(blocks: &mut Blocks) {
    for start in blocks.positions().rev() {
        if !matches!(blocks[start], Block::Empty | Block::Black) {
            let gap =
                blocks.ray(start, Direction::Down).take_while(|&at| blocks[at] == Block::Empty);
            blocks.swap(start, gap.last().unwrap_or(start));
        }
    }
}

/// A quarter turn counter-clockwise: the right column becomes the top row.
fn turn(blocks: &Blocks) -> Blocks {
    let last = blocks.rows() - 1;
    blocks.like(|to| blocks[Pos { row: to.column, column: last - to.row }])
}
