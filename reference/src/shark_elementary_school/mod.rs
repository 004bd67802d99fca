//! 21608, Shark Elementary School: each student in turn takes the seat beside the most friends.

mod facts;
mod frames;
mod mistakes;

use banrye_message::say;

use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::ranking::{Criterion, Ranking, largest, smallest};
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 21608.
pub static REFERENCE: Reference = reference!();

struct Class {
    /// In seating order.
    students: Vec<Student>,
    room: Grid<Option<Student>>,
}

#[derive(Clone, Copy)]
struct Student {
    /// Its place in the seating order.
    turn: usize,
    number: usize,
    likes: [usize; 4],
}

/// A seat as one student sees it.
#[derive(Clone, Copy)]
struct Seat {
    at: Pos,
    liked: usize,
    free: usize,
}

/// The steps that a mistake may replace.
struct Rules {
    may_take: fn(&Class, Pos) -> bool,
    likes: fn(Student, neighbour: Student) -> bool,
    free_neighbours: fn(&Class, Pos) -> usize,
    ranking: Ranking<Seat>,
    /// Where a student sits down, given the best seat.
    place: fn(&Class, &Seat) -> Option<Pos>,
    final_count: fn(&Rules, &Class, Student, Pos) -> usize,
    satisfaction: [usize; 5],
}

const RULES: Rules = Rules {
    may_take: |class, at| class.room[at].is_none(),
    likes: |student, neighbour| student.likes.contains(&neighbour.number),
    free_neighbours,
    ranking: Ranking::by(&[LIKED, FREE, ROW, COLUMN]),
    place: |_, best| Some(best.at),
    final_count: liked_neighbours,
    satisfaction: [0, 1, 10, 100, 1000],
};

const LIKED: Criterion<Seat> = largest(|| say!("count of liked neighbours"), |seat| seat.liked);
const FREE: Criterion<Seat> = largest(|| say!("count of free neighbours"), |seat| seat.free);
const ROW: Criterion<Seat> = smallest(|| say!("row"), |seat| seat.at.row + 1);
const COLUMN: Criterion<Seat> = smallest(|| say!("column"), |seat| seat.at.column + 1);

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut class = read(input);
    trace.report(&class, || frames::start(&class));
    for student in class.students.clone() {
        let seats = seats(rules, &class, student);
        let best = rules.ranking.best(&seats).expect("there is a seat for everybody");
        let place = (rules.place)(&class, best);
        if let Some(at) = place {
            class.room[at] = Some(student);
        }
        trace.collect_facts(|trace| facts::choice(trace, &class, student, &seats, best));
        trace.report(&class, || {
            frames::choice(&class, student, &rules.ranking, &seats, best, place)
        });
    }
    let scores = class.room.like(|at| satisfaction(rules, &class, at));
    let total: usize = scores.cells().sum();
    trace.collect_facts(|trace| facts::end(trace, &class, &scores, total));
    trace.report(&class, || frames::end(&class, &scores, total));
    total.to_string()
}

fn read(input: &str) -> Class {
    let mut numbers = Numbers::of(input);
    let n = numbers.read();
    let student = |turn| Student { turn, number: numbers.read(), likes: numbers.several() };
    Class { students: (0..n * n).map(student).collect(), room: Grid::new(n, n, |_| None) }
}

fn seats(rules: &Rules, class: &Class, student: Student) -> Vec<Seat> {
    let seat = |at| Seat {
        at,
        liked: liked_neighbours(rules, class, student, at),
        free: (rules.free_neighbours)(class, at),
    };
    class.room.positions().filter(|&at| (rules.may_take)(class, at)).map(seat).collect()
}

fn neighbours(class: &Class, at: Pos) -> impl Iterator<Item = Student> {
    class.room.neighbours(at).filter_map(|next| class.room[next])
}

fn liked_neighbours(rules: &Rules, class: &Class, student: Student, at: Pos) -> usize {
    neighbours(class, at).filter(|&neighbour| (rules.likes)(student, neighbour)).count()
}

fn free_neighbours(class: &Class, at: Pos) -> usize {
    class.room.neighbours(at).filter(|&next| class.room[next].is_none()).count()
}

fn satisfaction(rules: &Rules, class: &Class, at: Pos) -> usize {
    let score = |student| rules.satisfaction[(rules.final_count)(rules, class, student, at)];
    class.room[at].map_or(0, score)
}
