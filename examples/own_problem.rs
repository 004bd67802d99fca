//! Adds a problem of its own and stress-tests a closure: the largest sum of a stretch of numbers.

use std::ops::RangeInclusive;

use banrye::{Choices, InputError, Moves, Pass, Problem, Reader, Stress, Writer};

#[derive(Clone)]
struct Numbers(Vec<i32>);

impl Problem for Numbers {
    const NAME: &str = "largest-sum";
    const SIZES: RangeInclusive<usize> = 1..=100;
    const SHRINK: &[Pass<Self>] = &[remove_one, halve_one];

    fn read(reader: &mut Reader<'_>) -> Result<Self, InputError> {
        let [n] = reader.fields([("N", 1..=100)])?;
        Ok(Self(reader.list("number", n as usize, -1000..=1000)?))
    }

    fn write(&self, writer: &mut Writer) {
        writer.line(&[self.0.len() as i32]);
        writer.line(&self.0);
    }

    fn size(&self) -> usize {
        self.0.len()
    }

    fn generate(choices: &mut dyn Choices, size: usize) -> Self {
        Self((0..size).map(|_| choices.int(-1000..=1000)).collect())
    }
}

fn remove_one(Numbers(all): &Numbers) -> Moves<'_, Numbers> {
    Box::new((0..all.len()).map(|i| Numbers([&all[..i], &all[i + 1..]].concat())))
}

fn halve_one(Numbers(all): &Numbers) -> Moves<'_, Numbers> {
    Box::new((0..all.len()).map(|i| Numbers([&all[..i], &[all[i] / 2], &all[i + 1..]].concat())))
}

fn numbers(input: &str) -> Vec<i32> {
    input.split_whitespace().skip(1).map(|token| token.parse().unwrap()).collect()
}

/// Tries every stretch of at least one number.
fn reference(input: &str) -> String {
    let numbers = numbers(input);
    let stretches = (1..=numbers.len()).flat_map(|len| numbers.windows(len));
    stretches.map(|stretch| stretch.iter().sum::<i32>()).max().unwrap().to_string()
}

fn main() -> Result<(), banrye::Error> {
    let summary = Stress::new::<Numbers>(reference).seed(1).run(|input| {
        // The bug: this allows a stretch of no numbers.
        let (mut best, mut ending_here) = (0, 0);
        for number in numbers(input) {
            ending_here = number.max(ending_here + number);
            best = best.max(ending_here);
        }
        best.to_string()
    })?;

    let found = summary.counterexample.expect("the closure has a bug");
    println!("{}expected {}, got {}", found.input, found.expected, found.actual);
    assert_eq!(found.input, "1\n-1\n");
    Ok(())
}

#[test]
fn the_example_ends_in_the_smallest_counterexample() {
    main().unwrap();
}
