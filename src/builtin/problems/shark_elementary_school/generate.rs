//! Classes whose likes shape the seating. In an evenly drawn one, few ever sit by two friends.

use super::solve::seating;
use super::{SharkElementarySchool as Class, Student};
use crate::Choices;
use crate::builtin::kit::pieces::distinct;

/// A class whose students are numbered in the order in which they sit down.
type Family = fn(&mut dyn Choices, usize) -> Class;

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 6] = [
    (3, at_random),
    (3, nearby_in_line),
    (2, cliques),
    (1, popular_few),
    (4, neighbours),
    (1, settled),
];

pub(super) fn generate(choices: &mut dyn Choices, side: usize) -> Class {
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    let mut class = family(choices, side);
    class.students.iter_mut().for_each(|student| choices.shuffle(&mut student.likes));
    let mut numbers: Vec<i32> = (1..=(side * side) as i32).collect();
    match choices.weighted(&[1, 1, 8]) {
        0 => {}
        1 => numbers.reverse(),
        _ => choices.shuffle(&mut numbers),
    }
    class.renumbered(|turn| numbers[turn as usize - 1])
}

pub(super) fn mutate(class: &mut Class, choices: &mut dyn Choices) {
    let count = class.students.len();
    let (one, other) = (choices.index(count), choices.index(count));
    let (student, stranger) = (class.students[one], class.students[other].number);
    let preferred = match choices.weighted(&[3, 4, 1, 1, 1]) {
        0 => stranger,
        1 => choices.pick(&seated_around(class)[one]),
        2 => return class.students.swap(one, other),
        3 => return class.students.swap(one, (one + 1) % count),
        _ => return *class = class.with_traded(student.number, stranger),
    };
    if preferred != student.number && !student.likes.contains(&preferred) {
        class.students[one].likes[choices.index(4)] = preferred;
    }
}

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> Class {
    let count = side * side;
    let students = distinct(choices, count, count).into_iter().map(|own| {
        let others = distinct(choices, 4, count - 1).into_iter();
        Student::liking(own as i32 + 1, others.map(|n| (n + 1 + usize::from(n >= own)) as i32))
    });
    Class { side, students: students.collect() }
}

/// A class from each student's preferences. Numbers that no student has are skipped, and a short
/// list is filled up with the last to sit down, who affect the fewest choices.
fn from_preferences(side: usize, mut preferences: impl FnMut(i32) -> Vec<i32>) -> Class {
    let all = 1..=(side * side) as i32;
    let students = all.clone().map(|own| {
        let real = preferences(own).into_iter().filter(|preferred| all.contains(preferred));
        Student::liking(own, real.chain(all.clone().rev()))
    });
    Class { side, students: students.collect() }
}

/// For each student in turn, the numbers of those who end up next to them.
fn seated_around(class: &Class) -> Vec<Vec<i32>> {
    let seating = seating(class);
    let mut by_number = vec![(0, 0); class.students.len() + 1];
    seating.positions().for_each(|at| by_number[seating[at] as usize] = at);
    let around = |number: i32| seating.neighbours(by_number[number as usize]).map(|at| seating[at]);
    class.students.iter().map(|student| around(student.number).collect()).collect()
}

/// Anybody, or only those who are seated already.
fn at_random(choices: &mut dyn Choices, side: usize) -> Class {
    let looks_back = choices.chance(40);
    from_preferences(side, |own| {
        let last = if looks_back { own } else { (side * side) as i32 };
        (0..8).map(|_| choices.int(1..=last)).collect()
    })
}

/// Those who sit down just before or after: the room fills in chains and clumps.
fn nearby_in_line(choices: &mut dyn Choices, side: usize) -> Class {
    let reach = choices.int(2..=2 * side as i32);
    let (back, ahead) = choices.pick(&[(reach, 0), (reach, reach), (reach, 2), (1, reach)]);
    from_preferences(side, |own| (0..8).map(|_| own + choices.int(-back..=ahead)).collect())
}

/// Groups that keep to themselves and sit down in turns, so that they compete for room.
fn cliques(choices: &mut dyn Choices, side: usize) -> Class {
    let (groups, size) = (choices.int(1..=side as i32), choices.int(3..=7));
    from_preferences(side, |own| {
        let first = own - (own - 1) / groups % size * groups;
        (0..10).map(|_| first + choices.int(0..=size - 1) * groups).collect()
    })
}

/// Everybody likes the same few, who are soon surrounded.
fn popular_few(choices: &mut dyn Choices, side: usize) -> Class {
    let (count, last) = (choices.count(4..=8), choices.boundary_biased(5..=(side * side) as i32));
    let popular_few: Vec<i32> = (0..count).map(|_| choices.int(1..=last)).collect();
    from_preferences(side, |_| (0..12).map(|_| choices.pick(&popular_few)).collect())
}

/// Seats another family's class, and has students like those they ended up beside. Scores of 100
/// and 1000 are common then, and one wrong seat changes many.
fn neighbours(choices: &mut dyn Choices, side: usize) -> Class {
    let family = choices.pick(&[at_random as Family, nearby_in_line, cliques]);
    let (mut class, fondness) = (family(choices, side), choices.pick(&[100, 80, 50]));
    for _ in 0..choices.count(1..=3) {
        let around = seated_around(&class);
        for (student, around) in class.students.iter_mut().zip(around) {
            let liked = around.into_iter().filter(|_| choices.chance(fondness));
            *student = Student::liking(student.number, liked.chain(student.likes));
        }
    }
    class
}

/// Students who like all of their neighbours, or none: the highest total and the lowest.
fn settled(choices: &mut dyn Choices, side: usize) -> Class {
    let (mut class, is_fond) = (from_preferences(side, |_| Vec::new()), choices.chance(65));
    for _ in 0..choices.count(1..=6) {
        let around = seated_around(&class);
        for (student, around) in class.students.iter_mut().zip(around) {
            let far = (1..=(side * side) as i32).rev().filter(|other| !around.contains(other));
            let liked = around.iter().copied().filter(|_| is_fond);
            *student = Student::liking(student.number, liked.chain(far));
        }
    }
    class
}
