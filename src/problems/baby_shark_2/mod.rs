//! 17086, Baby Shark 2: how far, in a king's moves, a cell can be from the nearest shark.

mod generate;
mod solve;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::time::Duration;

use banrye_reference::Reference;

use crate::format::{Format, Specimen};
use crate::kit::entry::Sheet;
use crate::kit::formatted::{Formatted, parsed};
use crate::lang::{Message, say};
use crate::{Choices, InputError, Reader, Writer};

const EMPTY: i32 = 0;
const SHARK: i32 = 1;
const MIN_SIDE: usize = 2;
const MAX_SIDE: usize = 50;

static FORMAT: LazyLock<Format> = LazyLock::new(|| parsed("N:2..50, M:2..50; cell[N][M]:0..1"));

pub(crate) struct BabyShark2;

impl Formatted for BabyShark2 {
    const NAME: &'static str = "17086";
    const FORMAT: &'static LazyLock<Format> = &FORMAT;
    const SIDES: usize = 2;
    const SIZES: RangeInclusive<usize> = MIN_SIDE..=MAX_SIDE;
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

    fn check(input: &Specimen<'_>) -> Result<(), Message> {
        has_both_kinds(|cell| input.values("cell").any(|value| value == cell.into()))
    }

    fn family(choices: &mut dyn Choices, sides: &[usize], writer: &mut Writer) {
        writer.grid(&generate::sea(choices, sides[0], sides[1]));
    }

    fn solve(reader: &mut Reader<'_>) -> Result<String, InputError> {
        let sides = MIN_SIDE as i32..=MAX_SIDE as i32;
        let [height, width] = reader.fields([("N", sides.clone()), ("M", sides)])?;
        let sea = reader.grid(|| say!("a cell"), height as usize, width as usize, EMPTY..=SHARK)?;
        has_both_kinds(|cell| sea.cells.contains(&cell)).map_err(|why| reader.fault(why))?;
        Ok(itoa::Buffer::new().format(solve::largest_safety(&sea)).to_owned())
    }
}

fn has_both_kinds(has: impl Fn(i32) -> bool) -> Result<(), Message> {
    if !has(SHARK) {
        return Err(say!("there must be at least one shark (1), but there is none"));
    }
    if !has(EMPTY) {
        return Err(say!("there must be at least one empty cell (0), but there is none"));
    }
    Ok(())
}
