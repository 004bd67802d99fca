//! How a row of each length is rolled and folded. That never depends on the fish, so it is worked
//! out once.

use std::sync::OnceLock;

use super::{LAYERS, MAX_TANKS};

/// The tanks of a stack, in the order in which they are flattened: a block of equal columns, each
/// from the bottom up, and then single tanks. In that order a tank's neighbours above and to the
/// right are 1 and `height` places on.
pub(super) struct Stack {
    /// Where in the row each tank came from.
    pub sources: Vec<u8>,
    pub height: usize,
    /// For each tank, all ones if it touches the next, and if it touches the one `height` on.
    pub touches_next: Vec<i16>,
    pub touches_across: Vec<i16>,
}

/// The rolled stack and the folded one.
pub(super) fn stacks(tanks: usize) -> &'static [Stack; 2] {
    static KNOWN: [OnceLock<[Stack; 2]>; MAX_TANKS / LAYERS] = [const { OnceLock::new() }; _];
    KNOWN[tanks / LAYERS - 1].get_or_init(|| [rolled(tanks), folded(tanks)])
}

fn rolled(tanks: usize) -> Stack {
    let (mut block, mut height) = (vec![0], 1);
    while block.len() + height <= tanks {
        // Each layer comes to stand on a single tank, with its right end down.
        let column = |layer: usize| {
            let above = block[layer..].iter().step_by(height).rev().copied();
            [block.len() + layer].into_iter().chain(above)
        };
        (block, height) = ((0..height).flat_map(column).collect(), block.len() / height + 1);
    }
    Stack::new(tanks, block, height)
}

fn folded(tanks: usize) -> Stack {
    let quarter = tanks / LAYERS;
    let column = |c| [3 * quarter + c, quarter - 1 - c, quarter + c, 3 * quarter - 1 - c];
    Stack::new(tanks, (0..quarter).flat_map(column).collect(), LAYERS)
}

impl Stack {
    fn new(tanks: usize, block: Vec<usize>, height: usize) -> Self {
        let singles = block.len();
        let mask = |touches: bool| -i16::from(touches);
        let next = |tank: usize| mask(tank >= singles || !(tank + 1).is_multiple_of(height));
        // The last column touches the first single tank with its bottom tank only.
        let across = |tank: usize| mask(tank + height <= singles);
        Self {
            sources: block.into_iter().chain(singles..tanks).map(|tank| tank as u8).collect(),
            height,
            touches_next: (0..tanks - 1).map(next).collect(),
            touches_across: (0..tanks - height).map(across).collect(),
        }
    }
}
