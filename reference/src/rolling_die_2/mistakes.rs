//! Known wrong variants of 23288.

use super::*;

crate::mistake::mistakes! {
    "The die starts with 1 on top, 2 to the north and 3 to the east. It tips the way that it moves, after turning round at an edge too." {
        "2-and-5-swapped": "Starts with 5 to the north." { die: Die { north: 5, ..RULES.die } }
        "tips-before-turning-round": "At an edge, moves back but tips the die toward the edge." { tip_after_bounce: |heading| heading }
    }
    "A region is all the cells of one value that are joined by sides, around bends too." {
        "region-is-a-cross": "Counts only the four straight lines from the die." { region: cross }
    }
    "The die turns clockwise if its bottom face is more than the cell's value, counter-clockwise if it is less, and not at all if they are equal." {
        "compares-the-top": "Compares the top face." { compared_face: |die| die.top }
        "turns-the-other-way": "Swaps clockwise and counter-clockwise." { turn: |face| (RULES.turn)(face.reverse()) }
        "turns-when-equal": "Turns counter-clockwise when the two are equal." { turn: |face| (RULES.turn)(face.then(Ordering::Less)) }
    }
}

fn cross(values: &Grid<usize>, at: Pos) -> Vec<Pos> {
    let line = |way| values.ray(at, way).take_while(|&next| values[next] == values[at]);
    Direction::SIDES.into_iter().flat_map(line).chain([at]).collect()
}
