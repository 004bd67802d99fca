//! Union-find over the borders of the countries that changed the day before. No other border can
//! be open: it would have been open then too, and left its two countries equal.

use crate::builtin::kit::items::Items;

/// The population of the frame round the land, too large for any border with it to open.
const OUTSIDE: u32 = 1000;

/// A country's place in a union. The size and the total are up to date only at the root.
#[derive(Clone, Copy)]
struct Member {
    parent: usize,
    size: u32,
    total: u32,
}

pub(super) fn solve(input: &mut Items<'_>) -> String {
    let [side, low, high] = input.numbers();
    // One column of the frame serves as both the left and the right edge.
    let stride = side + 1;
    let mut people = vec![OUTSIDE; stride * (side + 2)];
    let (mut changed, mut joined) = (Vec::with_capacity(side * side), Vec::new());
    changed.extend((1..=side).flat_map(|r| r * stride..r * stride + side));
    changed.iter().for_each(|&country| people[country] = input.number() as u32);
    let alone = |country, total| Member { parent: country, size: 1, total };
    let mut unions: Vec<_> = people.iter().enumerate().map(|(c, &total)| alone(c, total)).collect();
    let mut days = 0;
    loop {
        for country in changed.drain(..) {
            for other in [country - stride, country - 1, country + 1, country + stride] {
                if (low..=high).contains(&(people[country].abs_diff(people[other]) as usize)) {
                    let (a, b) = (root(&mut unions, country), root(&mut unions, other));
                    if a != b {
                        joined.extend([a, b].into_iter().filter(|&c| unions[c].size == 1));
                        let (kept, merged) = (a.min(b), a.max(b));
                        unions[merged].parent = kept;
                        unions[kept].size += unions[merged].size;
                        unions[kept].total += unions[merged].total;
                    }
                }
            }
        }
        if joined.is_empty() {
            return days.to_string();
        }
        changed.extend(joined.iter().filter(|&&country| {
            let union = root(&mut unions, country);
            let share = unions[union].total / unions[union].size;
            std::mem::replace(&mut people[country], share) != share
        }));
        joined.drain(..).for_each(|country| unions[country] = alone(country, people[country]));
        days += 1;
    }
}

fn root(unions: &mut [Member], mut country: usize) -> usize {
    while unions[country].parent != country {
        unions[country].parent = unions[unions[country].parent].parent;
        country = unions[country].parent;
    }
    country
}
