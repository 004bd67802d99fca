//! Known wrong variants of 21608.

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "A student always takes a free seat, even one with no liked and no free neighbour, and never a taken one." {
        "falls-back-to-first-seat": "When every free seat has 0 liked and 0 free neighbours, picks none and overwrites the first seat."
            { place: |class, best| or_else(best, class.room.positions().next()) }
        "falls-back-to-last-seat": "When every free seat has 0 liked and 0 free neighbours, picks none and overwrites the last seat, at index -1."
            { place: |class, best| or_else(best, class.room.positions().next_back()) }
        "left-standing": "When every free seat has 0 liked and 0 free neighbours, picks none and leaves the student out."
            { place: |_, best| or_else(best, None) }
        "taken-seats-compete": "Also considers taken seats, and overwrites whoever sits there."
            { may_take: |_, _| true }
    }
    "The best seat has the most liked neighbours, then the most free neighbours, then the smallest row, then the smallest column." {
        "free-seats-ignored": "Breaks a tie in liked neighbours by the row, without comparing free neighbours first."
            { ranking: Ranking::by(&[LIKED, ROW, COLUMN]) }
        "free-before-liked": "Puts free neighbours before liked ones."
            { ranking: Ranking::by(&[FREE, LIKED, ROW, COLUMN]) }
        // Taking the column first, or the last seat of a tie, only mirrors or turns the whole room.
    }
    "Only a seat inside the room can be a free neighbour." {
        "outside-is-free": "Counts positions outside the room as free seats."
            { free_neighbours: |class, at| 4 - neighbours(class, at).count() }
    }
    "A neighbour counts if this student likes it, as the line that starts with this student's number says." {
        "liking-is-mutual": "Also counts a neighbour who likes the student."
            { likes: |a, b| a.likes.contains(&b.number) || b.likes.contains(&a.number) }
        "likes-by-line-number": "Looks up the likes of student i on line i when it scores."
            { final_count: |rules, class, it, at| liked_neighbours(rules, class, class.students[it.number - 1], at) }
    }
    "Once everybody sits, 0 to 4 liked neighbours score 0, 1, 10, 100 and 1000." {
        "scored-on-sitting": "Scores each student on sitting down, and so misses later neighbours."
            { final_count: liked_earlier_neighbours }
        "no-friend-scores-1": "Gives 1 point to a student with no liked neighbour."
            { satisfaction: [1, 1, 10, 100, 1000] }
    }
}

fn or_else(best: &Seat, fallback: Option<Pos>) -> Option<Pos> {
    if best.liked + best.free > 0 { Some(best.at) } else { fallback }
}

fn liked_earlier_neighbours(rules: &Rules, class: &Class, student: Student, at: Pos) -> usize {
    let earlier = neighbours(class, at).filter(|it| it.turn < student.turn);
    earlier.filter(|&it| (rules.likes)(student, it)).count()
}
