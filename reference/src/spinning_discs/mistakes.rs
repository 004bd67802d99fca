//! Known wrong variants of 17822.

use banrye_message::say;

use super::*;
use crate::Outcome;
use crate::mistake::give_up;

crate::mistake::mistakes! {
    "Every disc whose number is a multiple of x turns." {
        "only-disc-x-turns": "Turns disc x alone." { is_turned: |disc, x| disc == x }
    }
    "Slots 1 and M of a disc are neighbours. Discs 1 and N are not." {
        "slots-do-not-wrap": "Does not compare the first slot of a disc with the last."
            { neighbours: |discs, at| [Left, Right, Up, Down].map(|way| discs.step(at, way)) }
        "discs-wrap": "Compares the outermost disc with the innermost."
            { neighbours: |discs, at| [Left, Right, Up, Down].map(|way| Some(discs.wrapped(at, way, 1))) }
    }
    "All numbers that have an equal neighbour are erased at the same time." {
        "erases-while-looking": "Erases a number and its equal neighbours at once, so that the next in a chain finds no match."
            { erase: erase_at_once }
    }
    "The mean is an exact fraction, and a number equal to it stays. With no number left, nothing happens." {
        "mean-rounded-down": "Finds the mean by integer division."
            { against_mean: |number, sum, count| number.cmp(&(sum / count)) }
        "number-at-mean-gains": "Adds 1 to every number that is not above the mean."
            { against_mean: |number, sum, count| (number * count).cmp(&sum).then(Ordering::Less) }
        "mean-of-nothing": "Divides by the count of numbers when none is left."
            { may_adjust: |count| count > 0 || give_up(Outcome::Crash(say!("a division by zero"))) }
    }
}

fn erase_at_once(rules: &Rules, discs: &mut Discs) -> Vec<Pos> {
    let mut erased = Vec::new();
    for at in discs.positions() {
        let equal = Vec::from_iter(equal_neighbours(rules, discs, at).flat_map(|next| [at, next]));
        erased.extend(equal.into_iter().filter(|&it| std::mem::take(&mut discs[it]) > 0));
    }
    erased
}
