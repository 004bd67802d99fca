//! The events and quantities of 20056, and how to spot them.

use super::{Fireball, HEADINGS, Sky, is_of_one_parity, mass, speed};
use crate::Trace;
use crate::facts::facts;

facts! {
    events {
        NoFireball = "no-fireball": "M is 0.",
        LargestBoard = "largest-board": "Fireballs merge in row 50 and column 50.",
        WrapsTop = "wraps-at-top": "A fireball crosses the top edge and merges.",
        WrapsBottom = "wraps-at-bottom": "A fireball crosses the bottom edge and merges.",
        WrapsLeft = "wraps-at-left": "A fireball crosses the left edge and merges.",
        WrapsRight = "wraps-at-right": "A fireball crosses the right edge and merges.",
        TopSpeed = "speed-1000-backwards": "A fireball flies up or left at speed 1000 and merges.",
        AllEven = "all-even": "Fireballs whose directions are all even merge and split, and a later round has a merge.",
        AllOdd = "odd-count-all-odd": "An odd number of fireballs, all with odd directions, merge and split, and a later round has a merge.",
        MixedEvenSum = "mixed-with-even-sum": "Fireballs with odd and even directions of an even sum merge and split, and a later round has a merge.",
        TrueSpeeds = "true-speeds-matter": "Averaging the speeds modulo N would send the pieces elsewhere, and a later round has a merge.",
        StayTogether = "pieces-stay-together": "Pieces get a multiple of N as their speed, and a later round has a merge.",
        MassFour = "mass-4-vanishes": "A total mass of 4 vanishes, while other fireballs last.",
        MassFive = "mass-5-splits": "A total mass of 5 splits.",
        LastRound = "merge-in-round-1000": "Fireballs merge in round 1000.",
        AllVanish = "all-vanish": "There are fireballs, and all of them vanish.",
    }
    quantities {
        Mass = "mass": "The final mass, which is the answer.",
        Fireballs = "fireballs": "Fireballs in one flight.",
        Crowd = "crowd": "Fireballs in one cell.",
        CrowdMass = "crowd-mass": "The total mass in a cell that splits.",
        CrowdSpeed = "crowd-speed": "The total speed in a cell that splits.",
        Splits = "splits": "Splits in the whole game.",
        LastSplit = "last-split-round": "The last round with a split.",
    }
}

fn arrival(trace: &mut Trace, sky: &Sky, crowd: &[Fireball]) {
    let n = sky.board.rows();
    for &Fireball { at, speed, direction, .. } in crowd {
        let (down, right) = HEADINGS[direction].offset();
        trace.event(Event::WrapsTop, down < 0 && at.row + speed >= n);
        trace.event(Event::WrapsBottom, down > 0 && speed > at.row);
        trace.event(Event::WrapsLeft, right < 0 && at.column + speed >= n);
        trace.event(Event::WrapsRight, right > 0 && speed > at.column);
        trace.event(Event::TopSpeed, speed == 1000 && down.min(right) < 0);
    }
    trace.event(Event::LargestBoard, (crowd[0].at.row, crowd[0].at.column) == (49, 49));
    trace.event(Event::MassFour, mass(crowd) == 4);
    trace.event(Event::MassFive, mass(crowd) == 5);
    trace.event(Event::LastRound, sky.round == 1000);
    trace.reach(Quantity::Crowd, crowd.len());
    trace.reach(Quantity::CrowdMass, mass(crowd));
    trace.reach(Quantity::CrowdSpeed, speed(crowd));
    trace.reach(Quantity::LastSplit, sky.round);
}

/// How pieces were sent on their way. Only a merge in a later round can show it.
#[derive(Default)]
pub(super) struct Courses {
    /// What happened in the last round that had a split.
    pending: Vec<Event>,
    round: usize,
    splits: usize,
}

impl Courses {
    pub(super) fn split(
        &mut self,
        trace: &mut Trace,
        sky: &Sky,
        crowd: &[Fireball],
        pieces: &[Fireball],
    ) {
        arrival(trace, sky, crowd);
        self.splits += 1;
        if std::mem::replace(&mut self.round, sky.round) < sky.round {
            self.pending.drain(..).for_each(|event| trace.event(event, true));
        }
        let Some(piece) = pieces.first() else { return };
        let n = sky.board.rows();
        let odd = crowd.iter().filter(|it| it.direction % 2 == 1).count();
        let reduced = crowd.iter().map(|it| it.speed % n).sum::<usize>() / crowd.len();
        let events = [
            (Event::AllEven, odd == 0),
            (Event::AllOdd, odd == crowd.len() && odd % 2 == 1),
            (Event::MixedEvenSum, !is_of_one_parity(crowd) && odd % 2 == 0),
            (Event::TrueSpeeds, reduced != piece.speed % n),
            (Event::StayTogether, piece.speed % n == 0),
        ];
        self.pending.extend(events.into_iter().filter_map(|(event, holds)| holds.then_some(event)));
    }
}

pub(super) fn end(trace: &mut Trace, sky: &Sky, courses: &Courses) {
    if sky.fireballs.is_empty() && courses.splits > 0 {
        trace.forget();
        trace.event(Event::AllVanish, true);
    } else {
        trace.reach(Quantity::Mass, mass(&sky.fireballs));
        trace.reach(Quantity::Splits, courses.splits);
    }
}
