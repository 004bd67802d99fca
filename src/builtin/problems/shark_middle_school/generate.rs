//! Boards of many styles, among them one for each extreme that a solution might be too small for.

use super::{BLACK, MAX_COLOURS, RAINBOW, SharkMiddleSchool};
use crate::Choices;
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::mazes::{OPEN, maze};
use crate::builtin::kit::patterns::{Swarm, anywhere, mutate_grid, turn};

/// Builds a board from its side and its number of colours.
type Family = fn(&mut dyn Choices, usize, i32) -> Grid;

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 13] = [
    (8, balanced),
    (5, |choices, side, colours| swarm(choices, colours).noise(choices, side)),
    (3, |choices, side, colours| swarm(choices, colours).pattern(choices, side)),
    (4, rivals),
    (3, entangled_rivals),
    (1, large_rivals),
    (1, equal_groups),
    (1, domino_channels),
    (1, shared_rainbows),
    (1, one_group),
    (1, snake),
    (1, long_fall),
    (1, loners),
];

pub(super) fn generate(choices: &mut dyn Choices, side: usize) -> SharkMiddleSchool {
    // A small board holds few groups unless it has few colours.
    let few = (side as i32 / 2 + 1).min(MAX_COLOURS);
    let colours = match choices.weighted(&[2, 1, 1]) {
        0 => choices.int((few - 1).max(1)..=few),
        1 => choices.int(1..=MAX_COLOURS),
        _ => MAX_COLOURS,
    };
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    // Large boards are few, and only they can overflow a count.
    let family = if side > 12 && choices.chance(20) { large_rivals } else { family };
    let mut blocks = family(choices, side, colours);
    swarm(choices, colours).sprinkle(choices, &mut blocks);
    SharkMiddleSchool { colours, blocks }
}

pub(super) fn mutate(case: &mut SharkMiddleSchool, choices: &mut dyn Choices) {
    match choices.weighted(&[30, 1, 1]) {
        0 => {}
        1 => case.colours = choices.int(case.colours..=MAX_COLOURS),
        _ => return case.blocks = turn(choices, &case.blocks),
    }
    let kinds: Vec<i32> = (BLACK..=case.colours).collect();
    mutate_grid(choices, &mut case.blocks, &kinds);
}

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> SharkMiddleSchool {
    let colours = choices.int(1..=MAX_COLOURS);
    let blocks = Grid::from_fn(side, side, |_| choices.int(BLACK..=colours));
    SharkMiddleSchool { colours, blocks }
}

fn swarm(choices: &mut dyn Choices, colours: i32) -> Swarm {
    Swarm::new(choices, BLACK..=colours)
}

fn shuffled_colours(choices: &mut dyn Choices, colours: i32) -> Vec<i32> {
    let mut palette: Vec<i32> = (1..=colours).collect();
    choices.shuffle(&mut palette);
    palette
}

/// Colours in equal shares with some black and rainbow blocks: long games that use every rule.
fn balanced(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let black = choices.pick(&[10, 0, 5, 15, 25]);
    let rainbow = choices.pick(&[15, 0, 5, 10, 25]);
    Grid::from_fn(side, side, |_| match choices.int(0..=99) {
        roll if roll >= 100 - black => BLACK,
        roll if roll >= 100 - black - rainbow => RAINBOW,
        _ => choices.int(1..=colours),
    })
}

/// Small groups of one size side by side, most with a rainbow, among loners: the later levels of
/// the tie-break decide, and a rainbow often comes before its group's anchor.
fn rivals(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let mut blocks = Grid::filled(side, side, BLACK);
    let (size, rainbows) = (choices.pick(&[2, 2, 3]), choices.pick(&[100, 100, 50]));
    let row = choices.index(side);
    for column in (0..side).step_by(choices.count(2..=3)) {
        let (top, colour) = (row.saturating_sub(choices.index(size)), choices.int(1..=colours));
        let rows = top..side.min(top + size);
        rows.clone().for_each(|r| blocks[(r, column)] = colour);
        if choices.chance(rainbows) {
            blocks[(top + choices.index(rows.len()), column)] = RAINBOW;
        }
    }
    let unplanted: Vec<_> = blocks.positions().filter(|&at| blocks[at] == BLACK).collect();
    for at in unplanted {
        let colour = choices.int(1..=colours);
        let mut palette = (0..colours).map(|shift| (colour + shift) % colours + 1);
        let alone = |&colour: &i32| blocks.neighbours(at).all(|next| blocks[next] != colour);
        blocks[at] = palette.find(alone).unwrap_or(BLACK);
    }
    blocks
}

/// Groups of one size that share a bar of rainbows, with their blocks mixed along both its sides:
/// any other definition of the anchor ranks them differently.
fn entangled_rivals(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let mut blocks = balanced(choices, side, colours);
    let (row, len) = (choices.index(side), choices.count(side.min(2)..=side.min(4)));
    let left = choices.count(0..=side - len);
    let bar: Vec<_> = (left..left + len).map(|column| (row, column)).collect();
    bar.iter().for_each(|&at| blocks[at] = RAINBOW);
    let mut shore: Vec<_> = bar.iter().flat_map(|&at| blocks.neighbours(at)).collect();
    shore.retain(|at| !bar.contains(at));
    choices.shuffle(&mut shore);
    let palette = shuffled_colours(choices, colours);
    for pair in shore.chunks_exact(2) {
        (blocks[pair[0]], blocks[pair[1]]) = (palette[0], palette[1 % palette.len()]);
    }
    if choices.chance(30) { turn(choices, &blocks) } else { blocks }
}

/// Two large groups of one size, whose rainbow counts lie on either side of a power of two: a count
/// kept in too narrow a type picks the wrong one. In reading order come one group's own rainbows, a
/// row of its blocks that seals them off, the shared rainbows, the other group, and loose blocks.
fn large_rivals(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let Some(room) =
        (side * side).checked_sub(3 * side + 2).filter(|&room| room > 0 && colours > 1)
    else {
        return balanced(choices, side, colours);
    };
    let power = (1 << room.ilog2()) >> choices.weighted(&[2, 1]).min(room.ilog2() as usize);
    let own = choices.count(1..=power.min(side).min(room + 1 - power));
    let palette = shuffled_colours(choices, colours);
    let stretches =
        [(RAINBOW, own), (palette[0], side), (RAINBOW, power - own), (palette[1], side + own)];
    let mut planted =
        stretches.into_iter().flat_map(|(block, len)| std::iter::repeat_n(block, len));
    // Loose blocks of the first colour join it only after a fall, so the choice shows in the score.
    let loose = Swarm::new(
        choices,
        (BLACK..=colours).filter(|&block| block != RAINBOW && block != palette[1]),
    );
    let blocks =
        Grid::from_fn(side, side, |_| planted.next().unwrap_or_else(|| loose.draw(choices)));
    turn(choices, &blocks)
}

/// Bars of one length, each unlike its neighbours: every choice is a tie.
fn equal_groups(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let palette = shuffled_colours(choices, colours);
    let length = choices.pick(&[2, 2, 2, 3, 4]);
    let stagger = choices.index(length * palette.len());
    let bars = Grid::from_fn(side, side, |(r, c)| {
        palette[(c + r * (length + stagger)) / length % palette.len()]
    });
    turn(choices, &bars)
}

/// Dominoes across channels that black lines divide. They slide without breaking up, so most rounds
/// take two blocks: longer games than any that open boards are known to give.
fn domino_channels(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let palette = shuffled_colours(choices, colours);
    let period = choices.pick(&[2, palette.len()]).min(palette.len());
    let channels =
        Grid::from_fn(side, side, |(r, c)| if r % 3 == 2 { BLACK } else { palette[c % period] });
    turn(choices, &channels)
}

/// Rainbows a knight's move apart, each in a group with all four neighbours: the most groups.
fn shared_rainbows(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let palette = shuffled_colours(choices, colours);
    let offset = choices.index(5);
    let lattice = Grid::from_fn(side, side, |(r, c)| match (r + 2 * c + offset) % 5 {
        0 => RAINBOW,
        arm => palette[arm % palette.len()],
    });
    turn(choices, &lattice)
}

/// All one colour, or all rainbows around a few blocks: the largest group, score and rainbow count.
fn one_group(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let colour = choices.int(1..=colours);
    let mut blocks = Grid::filled(side, side, choices.pick(&[colour, RAINBOW]));
    let position = anywhere(choices, &blocks);
    blocks[position] = colour;
    blocks
}

/// One winding group, for the depth of a search that spreads a step at a time.
fn snake(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let colour = choices.int(1..=colours);
    let body = Swarm::new(choices, [colour, RAINBOW]);
    let walls = Swarm::new(choices, (BLACK..=colours).filter(|&b| b != colour && b != RAINBOW));
    maze(choices, side).map(|cell| if cell == OPEN { &body } else { &walls }.draw(choices))
}

/// A thin layer on one large group. It falls the whole way, and where it lands decides the score.
fn long_fall(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let layer = balanced(choices, side, (colours - 1).max(1));
    let (depth, gaps) = (choices.count(1..=2), choices.pick(&[0, 30, 60]));
    let blocks = Grid::from_fn(side, side, |(r, c)| {
        if r < depth && !choices.chance(gaps) { layer[(r, c)] } else { colours }
    });
    if choices.chance(30) { turn(choices, &blocks) } else { blocks }
}

/// No two neighbours alike, so there is no group until a sprinkled block starts a chain reaction.
fn loners(choices: &mut dyn Choices, side: usize, colours: i32) -> Grid {
    let mut palette = shuffled_colours(choices, colours);
    if colours == 1 || choices.chance(30) {
        palette.push(BLACK);
    }
    let slope = choices.count(1..=palette.len() - 1);
    Grid::from_fn(side, side, |(r, c)| palette[(r * slope + c) % palette.len()])
}
