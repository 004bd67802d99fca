//! The pictures of 21608: one for each student.

use super::{Class, Seat, Student};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone, list};
use crate::grid::{Grid, Pos};
use crate::message::Message;
use crate::ranking::Ranking;
use crate::say;
use crate::state::{Layer, Slot};

pub(super) const LEGEND: Message = say!(
    "A number is a student, and + marks those whom the newest one likes. The chosen seat is the \
     one taken, and the other candidates have as many liked and free neighbours. On the last \
     board, the second figure is a student's satisfaction."
);

pub(super) fn start(class: &Class) -> Frame {
    let (n, all) = (class.room.rows(), class.students.len());
    let note =
        say!("The {n}×{n} room is empty, and {all} students sit down in input order.", n, all);
    frame(say!("Start"), note, class, draw(class, &[]))
}

pub(super) fn choice(
    class: &Class,
    student: Student,
    ranking: &Ranking<Seat>,
    seats: &[Seat],
    best: &Seat,
    place: Option<Pos>,
) -> Frame {
    let Seat { at, liked, free } = *best;
    let who = say!(
        "Student {number} likes {likes}.",
        number = student.number,
        likes = list(student.likes)
    );
    let what = match place {
        None => say!("The student gets no seat, though the best is {at}.", at),
        Some(other) if other != at => {
            say!("The student takes {other}, though the best seat is {at}.", other, at)
        }
        Some(_) => {
            let seat = say!(
                "The student takes {at} with {liked} liked and {free} free \
                 {free|neighbour|neighbours}.",
                at,
                liked,
                free
            );
            seat.followed_by(match ranking.runner_up(seats, best) {
                None => say!("It is the last seat."),
                Some(rival) => ranking.reason(best, rival, rival.at),
            })
        }
    };
    let rivals = seats.iter().filter(|it| (it.liked, it.free) == (liked, free)).map(|it| it.at);
    let board = draw(class, &student.likes).marked(Mark::Rival, rivals).marked(Mark::Chosen, place);
    let title = say!("Turn {turn}", turn = student.turn + 1);
    frame(title, who.followed_by(what), class, board.changing(place))
}

pub(super) fn end(class: &Class, scores: &Grid<usize>, total: usize) -> Frame {
    let term = |score| {
        let students = scores.cells().filter(|&&it| it == score).count();
        (students > 0).then(|| format!("{students} × {score}"))
    };
    let terms: Vec<String> = [1000, 100, 10, 1].into_iter().filter_map(term).collect();
    let sum = if terms.is_empty() { "0".to_string() } else { terms.join(" + ") };
    let note = say!(
        "Every student has had a turn, the satisfactions add up to {sum}, and the answer is \
         {total}.",
        sum,
        total
    );
    let cells = class.room.like(|at| match class.room[at] {
        None => Cell::default(),
        Some(student) => Cell::new(student.number, Tone::Piece(1)).detailed(scores[at]),
    });
    frame(say!("End"), note, class, Board::draw(&cells, Cell::clone).changing([]))
}

fn frame(title: Message, note: Message, class: &Class, board: Board) -> Frame {
    let seated = class.room.cells().flatten().count();
    Frame { title, note, tally: Tally::of(say!("seated"), seated), board }
}

fn draw(class: &Class, liked: &[usize]) -> Board {
    Board::draw(&class.room, |seat| match *seat {
        None => Cell::default(),
        Some(Student { number, .. }) if liked.contains(&number) => {
            Cell::new(format!("{number}+"), Tone::Piece(2))
        }
        Some(Student { number, .. }) => Cell::new(number, Tone::Piece(1)),
    })
}

pub(super) fn layers(class: &Class) -> Vec<Layer> {
    let student = |seat: &Option<Student>| seat.map_or(Slot::Empty, |it| Slot::of(it.number));
    vec![Layer::grid("the seats", &class.room, student)]
}
