//! The inputs that the solvers are measured on.

use banrye::BuiltIn;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub type Workload = (String, Vec<String>);

/// The problem's own generator, on small boards and at the limit.
pub fn general(problem: BuiltIn) -> [Workload; 2] {
    let generated = |count, size| (0..count).map(|seed| problem.generate(seed, size)).collect();
    [
        ("small (size 5 or less)".into(), generated(300, 5)),
        ("largest".into(), generated(30, usize::MAX)),
    ]
}

/// The workloads that the speed targets name. They do not change when a generator does.
pub fn particular(problem: BuiltIn) -> Vec<Workload> {
    let workload = |name: &str, count, make: &dyn Fn(&mut Rng) -> String| {
        (name.to_owned(), (0..count).map(|seed| make(&mut Rng::seed_from_u64(seed))).collect())
    };
    match problem.name() {
        "16236" => vec![workload("N = 20, dense, nearly all eaten", 40, &dense_sea)],
        "19236" => vec![workload("uniform", 500, &shuffled_fish)],
        "19237" => [2, 10, 100, 1000]
            .map(|k| workload(&format!("N = 20, 200 sharks, k = {k}"), 20, &|rng| crowd(rng, k)))
            .into(),
        "21609" => vec![workload("N = 20, M = 5, uniform", 40, &uniform_blocks)],
        _ => Vec::new(),
    }
}

fn lines(numbers: &[i32], width: usize) -> String {
    let line = |row: &[i32]| row.iter().map(i32::to_string).collect::<Vec<_>>().join(" ") + "\n";
    numbers.chunks(width).map(line).collect()
}

fn uniform_blocks(rng: &mut Rng) -> String {
    let cells: Vec<_> = (0..400).map(|_| rng.random_range(-1..=5)).collect();
    format!("20 5\n{}", lines(&cells, 20))
}

/// A fish in every cell; those near the shark are small, so that it gets to grow.
fn dense_sea(rng: &mut Rng) -> String {
    let (row, column): (i32, i32) = (rng.random_range(0..20), rng.random_range(0..20));
    let cell = |i: i32| match (i / 20 - row).abs() + (i % 20 - column).abs() {
        0 => 9,
        distance => rng.random_range(1..=(distance - 1).clamp(1, 6)),
    };
    format!("20\n{}", lines(&(0..400).map(cell).collect::<Vec<_>>(), 20))
}

fn shuffled_fish(rng: &mut Rng) -> String {
    let mut fish: Vec<_> = (1..=16).collect();
    fish.shuffle(rng);
    lines(
        &fish.into_iter().flat_map(|number| [number, rng.random_range(1..=8)]).collect::<Vec<_>>(),
        8,
    )
}

/// A shark on every cell of one checkerboard colour.
fn crowd(rng: &mut Rng, k: i32) -> String {
    let mut sharks: Vec<_> = (1..=200).collect();
    sharks.shuffle(rng);
    let cells: Vec<_> =
        (0..400).map(|i| if (i / 20 + i) % 2 == 0 { sharks[i / 2] } else { 0 }).collect();
    let headings: Vec<_> = (0..200).map(|_| rng.random_range(1..=4)).collect();
    let mut preferences = [1, 2, 3, 4].repeat(4 * 200);
    preferences.chunks_mut(4).for_each(|list| list.shuffle(rng));
    format!("20 200 {k}\n{}{}{}", lines(&cells, 20), lines(&headings, 200), lines(&preferences, 4))
}
