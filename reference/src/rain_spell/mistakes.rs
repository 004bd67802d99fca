//! Known wrong variants of 21610.

use banrye_message::say;

use super::*;
use crate::Outcome;
use crate::mistake::{give_up, mistakes};

mistakes! {
    "Clouds wrap around both ways, however many laps the distance makes." {
        "wraps-one-lap-only": "Wraps with (x + N) % N, which is a negative index after more than a lap up or left."
            { drift: |water, from, command| drift_by(water, from, command, |x, n| (x + n) % n) }
        "wraps-by-absolute-value": "Wraps with abs(x) % N, which mirrors a cloud at the top and left edges."
            { drift: |water, from, command| drift_by(water, from, command, |x, n| x.abs() % n) }
    }
    "Only clouds wrap around the edges. A diagonal neighbour beyond the edge does not count." {
        "diagonals-wrap": "Wraps around the edges when it looks at diagonal neighbours."
            { diagonal: |water, at, way| Some(water.wrapped(at, way, 1)) }
    }
    "All clouds rain before any rained cell looks at its diagonal neighbours." {
        "copies-while-raining": "Rains and copies one cloud at a time, with the first clouds listed from the bottom row."
            { rain: rain_and_copy, copy: |_, _, _| {} }
        "copies-while-raining-top-first": "Rains and copies one cloud at a time, always row by row from the top by where they formed."
            { rain: rain_and_copy, copy: |_, _, _| {}, first_clouds: |n| [(n - 2, 0), (n - 2, 1), (n - 1, 0), (n - 1, 1)] }
    }
    "A rained cell gains 1 for each diagonal neighbour with water, however much that holds." {
        "copies-the-amounts": "Adds the diagonal neighbours' water instead of their number."
            { copy: copy_amounts }
    }
    "A cloud forms on every cell with at least 2 water, except where a cloud landed in this same command." {
        "excludes-where-clouds-started": "Forms no cloud where the clouds came from, instead of where they landed."
            { wet: |field, _| with_cells(field.wet.like(|_| false), &field.clouds) }
        "wet-cells-never-dry": "Never clears the marks of the cells where clouds have landed."
            { wet: |field, landed| with_cells(field.wet.clone(), landed) }
        "cloud-needs-3": "Forms a cloud only on more than 2 water."
            { is_enough: |water| water > 2 }
    }
    "Every command ends by forming clouds, which take 2 water each: the last command too, and one that began without clouds." {
        "no-clouds-after-last-command": "Totals the water before the last command's clouds form."
            { may_form_clouds: |_, is_last| !is_last }
        "cloudless-command-skipped": "Skips the whole command when there is no cloud to move."
            { may_form_clouds: |landed, _| !landed.is_empty() }
    }
}

fn drift_by(water: &Water, from: Pos, command: Command, wrap: fn(isize, isize) -> isize) -> Pos {
    let (down, right) = command.direction.offset();
    let along = |start: usize, step: i8| {
        let unwrapped = start as isize + isize::from(step) * command.distance as isize;
        usize::try_from(wrap(unwrapped, water.rows() as isize))
            .unwrap_or_else(|_| give_up(Outcome::Crash(say!("a negative index"))))
    };
    Pos { row: along(from.row, down), column: along(from.column, right) }
}

fn rain_and_copy(rules: &Rules, water: &mut Water, landed: &[Pos]) {
    for &at in landed {
        water[at] += 1;
        copy(rules, water, at);
    }
}

/// The amounts grow exponentially, and overflow as a 32-bit integer does.
fn copy_amounts(_: &Rules, water: &mut Water, at: Pos) {
    let diagonals = DIAGONALS.iter().filter_map(|&way| water.step(at, way));
    let gain: i64 = diagonals.map(|next| water[next].max(0)).sum();
    water[at] = ((water[at] + gain) as i32).into();
}
