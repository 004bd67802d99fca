//! Making numbers smaller: one by bisection, or many at once by keeping only their order.

use std::ops::Range;

use anyhow::Result;

/// While its bounds are more than a digit apart, a bisection halves the digits and not the range.
const GEOMETRIC_RATIO: i128 = 10;

/// Looks for the least number that fails, above one that `passes` and up to one that `fails`.
///
/// `attempt` gets up to `width` neighbours from the middle, and returns the first of them that
/// fails. With two, a failure that needs an odd or an even number is not missed.
pub(crate) fn bisect(
    mut passes: i128,
    mut fails: i128,
    width: i128,
    mut attempt: impl FnMut(Range<i128>) -> Result<Option<i128>>,
) -> Result<i128> {
    while fails - passes > 1 {
        let middle = match passes > 0 && fails / passes > GEOMETRIC_RATIO {
            true => passes.isqrt() * fails.isqrt(),
            false => (passes + 2 - width).midpoint(fails),
        };
        let start = middle.clamp(passes + 1, fails - 1);
        let end = fails.min(start + width);
        match attempt(start..end)? {
            Some(number) => fails = number,
            None => passes = end - 1,
        }
    }
    Ok(fails)
}

/// Maps `values` to the numbers nearest to `origin` that are in the same order, and on the same
/// side of it. Most bugs depend on how values compare, and not on how large they are.
pub(crate) fn ranking(mut values: Vec<i128>, origin: i128) -> impl Fn(i128) -> i128 {
    values.sort_unstable();
    values.dedup();
    let below = values.partition_point(|&value| value < origin);
    let skips_origin = below > 0 && values.get(below) != Some(&origin);
    move |value| {
        let rank = values.partition_point(|&other| other < value) as i128 - below as i128;
        origin + rank + i128::from(skips_origin && value > origin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bisection_finds_every_threshold() {
        for (passes, width) in [(0, 1), (0, 2), (2, 1), (2, 2)] {
            for least in passes + 1..=100 {
                let attempt = |mut numbers: Range<i128>| Ok(numbers.find(|&it| it >= least));
                assert_eq!(bisect(passes, 100, width, attempt).unwrap(), least);
            }
        }
    }

    #[test]
    fn ranks_keep_order_ties_and_signs() {
        let ranks = |values: [i128; 4], origin| values.map(ranking(values.into(), origin));
        assert_eq!(ranks([30, 70, 50, 30], 1), [1, 3, 2, 1]);
        assert_eq!(ranks([-40, 9, -7, 25], 0), [-2, 1, -1, 2]);
        assert_eq!(ranks([-40, 0, 25, 25], 0), [-1, 0, 1, 1]);
    }
}
