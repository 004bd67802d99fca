//! Known wrong variants of 16234.

use super::*;

crate::mistake::mistakes! {
    "The answer counts days, however many unions a day has." {
        "counts-unions": "Adds 1 for every union." { days_for: |unions| unions }
    }
    "A border opens when its two countries differ by at least L and at most R." {
        "l-excluded": "Keeps a border closed at a difference of exactly L." { gaps: |l, r| l + 1..=r }
        "r-excluded": "Keeps a border closed at a difference of exactly R." { gaps: |l, r| l..=r - 1 }
        "compares-with-first-country": "Compares each country with the one where the search began."
            { union: |land, start, seen| land.people.flood(start, seen, |_, to| land.is_open(start, to)) }
    }
    "A country behind a closed border may still join the same union, or another, by a different border." {
        "closed-border-marks-visited": "Marks a country as visited before it tests the border to it."
            { union: mark_then_test }
    }
}

fn mark_then_test(land: &Land, start: Pos, seen: &mut Grid<bool>) -> Vec<Pos> {
    let (mut union, mut done) = (vec![start], 0);
    seen[start] = true;
    while let Some(&from) = union.get(done) {
        let fresh =
            land.people.neighbours(from).filter(|&to| !std::mem::replace(&mut seen[to], true));
        union.extend(fresh.filter(|&to| land.is_open(from, to)));
        done += 1;
    }
    union
}
