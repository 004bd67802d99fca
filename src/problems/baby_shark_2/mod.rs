//! 17086, Baby Shark 2: how far, in a king's moves, a cell can be from the nearest shark.

mod generate;
mod shrink;
mod solve;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

use banrye_reference::Reference;

use crate::kit::entry::{BuiltIn, Sheet};
use crate::kit::grid::Grid;
use crate::{Choices, InputError, Pass, Problem, Reader, Writer};

const EMPTY: i32 = 0;
const SHARK: i32 = 1;
const MIN_SIDE: usize = 2;
const MAX_SIDE: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BabyShark2 {
    sea: Grid,
}

impl Problem for BabyShark2 {
    const NAME: &'static str = "17086";
    const SIZES: RangeInclusive<usize> = MIN_SIDE..=MAX_SIDE;
    const SHRINK: &'static [Pass<Self>] = shrink::PASSES;

    fn read(reader: &mut Reader<'_>) -> Result<Self, InputError> {
        let sides = MIN_SIDE as i32..=MAX_SIDE as i32;
        let [height, width] = reader.fields([("N", sides.clone()), ("M", sides)])?;
        let sea = reader.grid("a cell", height as usize, width as usize, EMPTY..=SHARK)?;
        for (cell, name) in [(SHARK, "shark (1)"), (EMPTY, "empty cell (0)")] {
            if !sea.cells.contains(&cell) {
                let fault = format!("there must be at least one {name}, but there is none");
                return Err(reader.error(fault));
            }
        }
        Ok(Self { sea })
    }

    fn write(&self, writer: &mut Writer) {
        writer.line(&[self.sea.height as i32, self.sea.width as i32]);
        writer.grid(&self.sea);
    }

    /// Ties go to fewer cells and then to fewer sharks, which takes no weight of its own.
    fn size(&self) -> usize {
        self.sea.height.max(self.sea.width)
    }

    fn generate(choices: &mut dyn Choices, size: usize) -> Self {
        generate::generate(choices, size)
    }

    fn mutate(&mut self, choices: &mut dyn Choices) {
        generate::mutate(self, choices);
    }
}

impl BuiltIn for BabyShark2 {
    const SHEET: Sheet = Sheet {
        slug: "baby-shark-2",
        title: "Baby Shark 2",
        korean_title: "아기 상어 2",
        time_limit: Duration::from_secs(2),
        memory_limit_mb: 512,
        caveat: None,
        small_size: 8,
    };
    const REFERENCE: &'static Reference = &banrye_reference::baby_shark_2::REFERENCE;

    fn solve(&self) -> String {
        itoa::Buffer::new().format(solve::largest_safety(&self.sea)).to_owned()
    }

    fn uniform(choices: &mut dyn Choices, size: usize) -> Self {
        generate::uniform(choices, size)
    }
}
