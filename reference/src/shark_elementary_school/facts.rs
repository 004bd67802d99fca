//! The events and quantities of 21608, and how to spot them.

use super::{Class, RULES, Seat, Student};
use crate::Trace;
use crate::facts::facts;
use crate::grid::Grid;

facts! {
    events {
        SmallestBoard = "smallest-board": "N is 3.",
        LargestBoard = "largest-board": "Student 400 has a liked neighbour.",
        LikedDecides = "liked-decides": "A seat wins on liked neighbours over one with more free neighbours.",
        FreeDecides = "free-decides": "Of two seats beside equally many friends, the later one wins by its free neighbours.",
        RowDecides = "row-decides": "Of two equally good seats beside a friend, the higher wins, though the other is further left.",
        ColumnDecides = "column-decides": "Two equally good seats beside a friend are in one row, and the left one wins.",
        OneBeatsFree = "one-liked-beats-four-free": "A seat with one liked neighbour and no free one wins over one with four free.",
        BareLast = "bare-last-seat": "The last student has no liked neighbour, but is liked by one.",
        BareChoice = "bare-seats-tie": "Several seats are left, none with a liked or a free neighbour.",
        FriendsHemmedIn = "friends-hemmed-in": "All four liked students sit, with no free seat beside any.",
        FourAtOnce = "sits-among-four": "A student sits down among four liked neighbours.",
        ScoresNothing = "scores-0": "A student ends with no liked neighbour.",
        ScoresHundred = "scores-100": "A student ends with three liked neighbours.",
        ScoresThousand = "scores-1000": "A student ends with four liked neighbours.",
    }
    quantities {
        Total = "satisfaction": "The total satisfaction, which is the answer.",
        Students = "students": "Students in the class.",
        Tied = "tied-seats": "Seats that tie on liked and free neighbours.",
        BesideFriends = "seats-beside-friends": "Free seats with a liked neighbour, for one student.",
        Delighted = "fully-satisfied": "Students with four liked neighbours.",
        Admirers = "admirers": "Students who like one and the same student.",
    }
}

pub(super) fn choice(
    trace: &mut Trace,
    class: &Class,
    student: Student,
    seats: &[Seat],
    best: &Seat,
) {
    let tied = seats.iter().filter(|it| (it.liked, it.free) == (best.liked, best.free)).count();
    let is_bare = best.liked + best.free == 0;
    let likes = |a: &Student, b: &Student| a.likes.contains(&b.number);
    let friends_seated = || class.students[..student.turn].iter().filter(|it| likes(&student, it));
    let is_liked = super::neighbours(class, best.at).any(|it| likes(&it, &student));
    let has_open_seat = seats.iter().any(|it| it.free == 4);
    trace.event(Event::LikedDecides, seats.iter().any(|it| it.free > best.free));
    trace.event(Event::OneBeatsFree, (best.liked, best.free) == (1, 0) && has_open_seat);
    trace.event(Event::BareLast, is_bare && seats.len() == 1 && is_liked);
    trace.event(Event::BareChoice, is_bare && seats.len() > 1);
    trace.event(Event::FriendsHemmedIn, best.liked == 0 && friends_seated().count() == 4);
    trace.event(Event::FourAtOnce, best.liked == 4);
    trace.reach(Quantity::Tied, tied);
    trace.reach(Quantity::BesideFriends, seats.iter().filter(|it| it.liked > 0).count());
    for rival in seats.iter().filter(|it| it.liked == best.liked && it.liked > 0) {
        match RULES.ranking.deciding_level(best, rival) {
            Some(1) => trace.event(Event::FreeDecides, rival.at < best.at),
            Some(2) => trace.event(Event::RowDecides, rival.at.column < best.at.column),
            Some(3) => trace.event(Event::ColumnDecides, true),
            _ => {}
        }
    }
}

pub(super) fn end(trace: &mut Trace, class: &Class, scores: &Grid<usize>, total: usize) {
    let scoring = |score| scores.cells().filter(|&&it| it == score).count();
    let highest = class.room.find(|seat| seat.is_some_and(|it| it.number == 400));
    let mut admirers = vec![0; class.students.len() + 1];
    class.students.iter().flat_map(|it| it.likes).for_each(|liked| admirers[liked] += 1);
    trace.event(Event::SmallestBoard, class.room.rows() == 3);
    trace.event(Event::LargestBoard, highest.is_some_and(|at| scores[at] > 0));
    trace.event(Event::ScoresNothing, scoring(0) > 0);
    trace.event(Event::ScoresHundred, scoring(100) > 0);
    trace.event(Event::ScoresThousand, scoring(1000) > 0);
    trace.reach(Quantity::Total, total);
    trace.reach(Quantity::Students, class.students.len());
    trace.reach(Quantity::Delighted, scoring(1000));
    trace.reach(Quantity::Admirers, admirers.into_iter().max().unwrap_or(0));
}
