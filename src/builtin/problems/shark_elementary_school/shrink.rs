//! Ways to a smaller class, in the order of its numbers, in which most like the lowest four.

use super::solve::seating;
use super::{MAX_STUDENTS, MIN_SIDE, SharkElementarySchool as Class, Student};
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::moves::{crop, halvings, lower, replace_items};
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Class>] =
    &[shorten_line, crop_room, renumber, reset_likes, lower_likes];

/// Keeps the first students to sit down, or the last.
fn shorten_line(class: &Class) -> Moves<'_, Class> {
    let numbers: Vec<i32> = class.students.iter().map(|student| student.number).collect();
    Box::new(halvings(class.side - MIN_SIDE).flat_map(move |cut| {
        let count = (class.side - cut).pow(2);
        [&numbers[..count], &numbers[numbers.len() - count..]].map(|kept| only(class, kept))
    }))
}

/// Keeps the students who end up in one part of the room.
fn crop_room(class: &Class) -> Moves<'_, Class> {
    let parts: Vec<Grid> = crop(&seating(class), MIN_SIDE).collect();
    Box::new(parts.into_iter().map(|part| only(class, &part.cells)))
}

/// The class of the `kept` students, renumbered without gaps. One who loses a friend likes one of
/// the last to sit down instead, which affects the fewest choices.
fn only(class: &Class, kept: &[i32]) -> Class {
    let mut kept = kept.to_vec();
    kept.sort_unstable();
    let new = |old: i32| kept.binary_search(&old).ok().map(|rank| rank as i32 + 1);
    let students = class.students.iter().filter_map(|student| {
        let latest = class.students.iter().rev().map(|other| other.number);
        let preferences = student.likes.into_iter().chain(latest).filter_map(new);
        Some(Student::liking(new(student.number)?, preferences))
    });
    Class { side: kept.len().isqrt(), students: students.collect() }
}

/// Numbers all students by their turns; or one, for a fault that needs the two to differ.
fn renumber(class: &Class) -> Moves<'_, Class> {
    let mut turns = [0; MAX_STUDENTS + 1];
    (1..).zip(&class.students).for_each(|(turn, student)| turns[student.number as usize] = turn);
    let misplaced = (1..).zip(&class.students).filter(|(turn, student)| student.number != *turn);
    let one = misplaced.map(|(turn, student)| class.with_traded(turn, student.number));
    Box::new([class.renumbered(|number| turns[number as usize])].into_iter().chain(one))
}

/// Has a stretch of students like the lowest numbers, or at least list their likes in order.
fn reset_likes(class: &Class) -> Moves<'_, Class> {
    let total = class.students.len();
    let plain = |student: &mut Student| *student = Student::liking(student.number, 1..);
    let changes = [plain, |student: &mut Student| student.likes.sort_unstable()];
    let changed = changes.into_iter().flat_map(move |change| {
        halvings(total).flat_map(move |len| {
            (0..total).step_by(len).map(move |start| {
                let mut changed = class.clone();
                changed.students[start..total.min(start + len)].iter_mut().for_each(change);
                changed
            })
        })
    });
    Box::new(changed.filter(move |changed| changed != class))
}

fn lower_likes(class: &Class) -> Moves<'_, Class> {
    let lowered = replace_items(&class.students, |&student| {
        let options = (0..4).flat_map(move |i| {
            lower(student.likes[i], 1).map(move |number| {
                let mut lowered = student;
                lowered.likes[i] = number;
                lowered
            })
        });
        options.filter(|lowered| lowered.fault().is_none())
    });
    Box::new(lowered.map(|students| Class { side: class.side, students }))
}
