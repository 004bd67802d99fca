//! The judge's text for 19237, and every constraint on it.

use super::shark::{List, Shark};
use super::{AdultShark, MAX_K, MAX_SIDE};
use crate::builtin::kit::grid::{Grid, Position};
use crate::i18n::{Message, say};
use crate::{InputError, Reader, Writer};

pub(super) fn read(reader: &mut Reader<'_>) -> Result<AdultShark, InputError> {
    let [side, count, k] = reader.fields([
        ("N", 2..=MAX_SIDE as i32),
        ("M", 2..=MAX_SIDE.pow(2) as i32),
        ("k", 1..=MAX_K as i32),
    ])?;
    if count > side * side {
        return Err(reader.fault(say!(
            "M must be at most N² = {cells}, but is {count}",
            cells = side * side,
            count
        )));
    }
    let side = side as usize;
    let grid = reader.grid(|| say!("a cell"), side, side, 0..=count)?;
    let mut sharks = find_sharks(reader, &grid, count as usize)?;
    let headings = reader.worded_list(|| say!("shark's direction"), sharks.len(), 1..=4)?;
    for ((number, shark), heading) in (1..).zip(&mut sharks).zip(headings) {
        shark.heading = heading as u8 - 1;
        for list in &mut shark.lists {
            *list = read_list(reader, number)?;
        }
    }
    Ok(AdultShark { side, k: k as u32, sharks })
}

pub(super) fn write(case: &AdultShark, writer: &mut Writer) {
    let written = |direction: u8| i32::from(direction) + 1;
    writer.line(&[case.side as i32, case.sharks.len() as i32, case.k as i32]);
    writer.grid(&case.grid());
    writer.line(&case.sharks.iter().map(|shark| written(shark.heading)).collect::<Vec<_>>());
    for list in case.sharks.iter().flat_map(|shark| shark.lists) {
        writer.line(&list.map(written));
    }
}

/// Whether the shark in this cell breaks the promise of an empty neighbour.
pub(super) fn hemmed_in(grid: &Grid, at: Position) -> bool {
    grid.neighbours(at).all(|next| grid[next] != 0)
}

fn find_sharks(reader: &Reader<'_>, grid: &Grid, count: usize) -> Result<Vec<Shark>, InputError> {
    const NOWHERE: Position = (MAX_SIDE, MAX_SIDE);
    let mut sharks = vec![Shark::plain(NOWHERE); count];
    for (row, cells) in grid.rows().enumerate() {
        for (column, &number) in cells.iter().enumerate().filter(|&(_, &number)| number != 0) {
            let fault = |message| Err(reader.fault_in_row(row, message));
            if std::mem::replace(&mut sharks[number as usize - 1].at, (row, column)) != NOWHERE {
                return fault(say!(
                    "shark {number} must be on the grid once, but appears again",
                    number
                ));
            }
            if hemmed_in(grid, (row, column)) {
                return fault(say!(
                    "shark {number} must have an empty cell next to it, but has none",
                    number
                ));
            }
        }
    }
    match sharks.iter().position(|shark| shark.at == NOWHERE) {
        Some(missing) => Err(reader.fault(say!(
            "M is {count}, but shark {number} is not on the grid",
            count,
            number = missing + 1
        ))),
        None => Ok(sharks),
    }
}

#[inline]
fn read_list(reader: &mut Reader<'_>, shark: usize) -> Result<List, InputError> {
    let mut list = [0; 4];
    reader.fill(|| say!("preferred direction"), &mut list, 1..=4)?;
    if list.iter().fold(0, |seen, direction| seen | 1 << direction) != 0b11110 {
        let list = Message::joined(" ", list);
        return Err(reader.fault(say!(
            "a preference list of shark {shark} must hold each of 1 to 4 once, but is {list}",
            shark,
            list
        )));
    }
    Ok(list.map(|direction| direction as u8 - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_name_the_line_and_the_broken_constraint() {
        for (text, message) in [
            ("2 5 1\n", "line 1: M must be at most N² = 4, but is 5"),
            ("2 2 1\n1 0\n0 3\n", "line 3: a cell must be from 0 to 2, but is 3"),
            ("2 2 1\n1 0\n0 1\n", "line 3: shark 1 must be on the grid once, but appears again"),
            ("2 2 1\n1 0\n0 0\n", "line 3: M is 2, but shark 2 is not on the grid"),
            (
                "2 3 1\n1 2\n0 3\n",
                "line 2: shark 2 must have an empty cell next to it, but has none",
            ),
            ("2 2 1\n1 0\n0 2\n1 5\n", "line 4: shark's direction must be from 1 to 4, but is 5"),
            (
                "2 2 1\n1 0\n0 2\n1 1\n1 2 2 4\n",
                "line 5: a preference list of shark 1 must hold each of 1 to 4 once, but is 1 2 2 4",
            ),
        ] {
            assert_eq!(Reader::whole(text, read).unwrap_err().to_string(), message);
        }
    }
}
