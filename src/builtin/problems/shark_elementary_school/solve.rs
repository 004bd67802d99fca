//! The optimized solver never looks at every seat. A student with a friend to sit by has at most 16
//! seats to compare. For the others, one cursor serves the whole class: a seat's free neighbours
//! only dwindle, so a seat that the cursor has passed over never becomes the best again at that
//! count.

use super::{MAX_SIDE, MAX_STUDENTS, SharkElementarySchool as Class, Student};
use crate::builtin::kit::grid::Grid;

/// Rows are one cell apart, and that cell is a wall to both. Three rows of wall lie above the room.
const TOP: usize = 3;
const CELLS: usize = ((MAX_SIDE + TOP + 1) * (MAX_SIDE + 1)).next_power_of_two();

/// A seat's rank holds the whole order of preference in one number: liked neighbours, then free
/// ones, and in its lowest digit the seat itself, counted backward.
const FREE: i32 = CELLS as i32;
const LIKED: i32 = 8 * FREE;
/// Stays negative whatever its neighbours add or take.
const TAKEN: i32 = i32::MIN / 2;

pub(super) fn satisfaction(class: &Class) -> u32 {
    let room = Room::seat(class);
    let score = |student: &Student| {
        let apart = student.likes.map(|n| room.cell(n).abs_diff(room.cell(student.number)));
        let beside = apart.iter().filter(|&&apart| apart == 1 || apart == room.stride);
        [0, 1, 10, 100, 1000][beside.count()]
    };
    class.students.iter().map(score).sum()
}

/// The number of the student who ends up in each seat.
pub(super) fn seating(class: &Class) -> Grid {
    let (room, mut seating) = (Room::seat(class), Grid::filled(class.side, class.side, 0));
    for &Student { number, .. } in &class.students {
        seating[(room.cell(number) / room.stride - TOP, room.cell(number) % room.stride)] = number;
    }
    seating
}

struct Room {
    stride: usize,
    ranks: [i32; CELLS],
    /// By student's number. Those still standing are deep in the wall, where they attract nobody.
    seats: [u16; MAX_STUDENTS + 1],
}

impl Room {
    /// Seats the whole class.
    fn seat(class: &Class) -> Self {
        let mut room = Self::empty(class.side);
        let seats = TOP * room.stride..(TOP + class.side) * room.stride;
        let (mut free, mut cursor) = (4, seats.start);
        for student in &class.students {
            let seat = room.next_to_friends(student).unwrap_or_else(|| {
                while room.ranks[cursor] < free * FREE {
                    cursor += 1;
                    if cursor == seats.end {
                        (free, cursor) = (free - 1, seats.start);
                    }
                }
                cursor
            });
            room.seats[student.number as usize] = seat as u16;
            room.ranks[seat] = TAKEN;
            room.around(seat).into_iter().for_each(|next| room.ranks[next] -= FREE);
        }
        room
    }

    fn empty(side: usize) -> Self {
        let stride = side + 1;
        let mut ranks = [TAKEN; CELLS];
        let inward = |line: usize| i32::from(line > 0) + i32::from(line + 1 < side);
        for r in 0..side {
            for (c, seat) in (0..side).zip((TOP + r) * stride..) {
                ranks[seat] = (inward(r) + inward(c)) * FREE + (CELLS - 1 - seat) as i32;
            }
        }
        Self { stride, ranks, seats: [stride as u16; MAX_STUDENTS + 1] }
    }

    fn cell(&self, number: i32) -> usize {
        self.seats[number as usize].into()
    }

    fn around(&self, seat: usize) -> [usize; 4] {
        [seat - self.stride, seat - 1, seat + 1, seat + self.stride].map(|cell| cell % CELLS)
    }

    /// The best free seat that has a liked neighbour, if there is one.
    fn next_to_friends(&mut self, student: &Student) -> Option<usize> {
        let candidates = student.likes.map(|friend| self.around(self.cell(friend)));
        let mut best = TAKEN;
        for &seat in candidates.as_flattened() {
            self.ranks[seat] += LIKED;
            best = best.max(self.ranks[seat]);
        }
        candidates.as_flattened().iter().for_each(|&seat| self.ranks[seat] -= LIKED);
        (best >= 0).then(|| CELLS - 1 - best as usize % CELLS)
    }
}
