//! The search and the shrinker, on model generators.

mod model;
mod puzzles;

use std::sync::atomic::Ordering::Relaxed;

use self::model::{ModelGenerator, ModelReducer};
use self::puzzles::{PUZZLES, Puzzle, has_a_repeat, list, rows};
use super::{Start, Steer, Steering, Survey, shrink};
use crate::engine::case::Case;

const SEEDS: u64 = 15;

type Stream = fn(&Survey, u64, u64) -> Steering;

/// The shrunk case, and how many runs of any program that took, from the survey on.
fn find_and_shrink(puzzle: &Puzzle, stream: Stream, seed: u64, jobs: usize) -> (Case, usize) {
    let generator = ModelGenerator::new(puzzle.print);
    let survey = Survey::of(&generator).unwrap().unwrap();
    let mut passed = 0;
    let failing = |index| {
        let steering = stream(&survey, seed, index);
        let text = generator.steer(&steering).unwrap()?.text;
        let is_tried = steering.is_fair() || survey.is_plausible(&text, index);
        passed += usize::from(is_tried);
        (is_tried && (puzzle.is_wrong)(&text)).then(|| (steering, Case::of_tokens(text)))
    };
    let (origin, case) = (0..5000).find_map(failing).expect(puzzle.name);
    let mut reducer = ModelReducer::new(case, puzzle.is_wrong, seed, jobs);
    let start =
        Start { generator: &generator, survey: &survey, origin: Some(origin), is_valid: None };
    assert!(shrink(start, &mut reducer).unwrap());
    let compared = passed + reducer.compared.into_inner().unwrap().len();
    (reducer.best, generator.runs.load(Relaxed) + 2 * compared)
}

fn median(mut numbers: Vec<usize>) -> usize {
    numbers.sort_unstable();
    numbers[numbers.len() / 2]
}

fn assert_shrinks(puzzles: &[Puzzle], stream: Stream) {
    let (mut runs, mut misses) = (Vec::new(), Vec::new());
    for puzzle in puzzles {
        let results: Vec<_> =
            (0..SEEDS).map(|seed| find_and_shrink(puzzle, stream, seed, 1)).collect();
        let sizes: Vec<_> = results.iter().map(|(case, _)| case.size).collect();
        runs.push(median(results.iter().map(|&(_, runs)| runs).collect()));
        println!("{}: {} runs, sizes {sizes:?}", puzzle.name, runs[runs.len() - 1]);
        if median(sizes.clone()) != puzzle.least
            || sizes.iter().any(|size| 2 * size > 3 * puzzle.least)
        {
            misses.push(puzzle.name);
        }
    }
    assert_eq!(misses, [""; 0]);
    assert!(median(runs) <= 500);
}

#[test]
fn what_the_search_finds_shrinks_to_the_least_size_in_few_runs() {
    assert_shrinks(&PUZZLES, Survey::steering);
}

#[test]
fn a_failure_of_full_size_shrinks_as_far() {
    // Fair draws never make the first puzzle's repeat.
    assert_shrinks(&PUZZLES[1..], Survey::fair_steering);
}

#[test]
fn the_result_does_not_depend_on_the_number_of_workers() {
    for puzzle in &PUZZLES {
        let with = |jobs| find_and_shrink(puzzle, Survey::steering, 1, jobs).0;
        assert_eq!(with(1), with(3), "{}", puzzle.name);
    }
}

#[test]
fn numbers_that_fair_draws_keep_distinct_stay_so() {
    let is_wrong = |text: &str| rows(text)[1].len() > 2;
    let puzzle = Puzzle { name: "three", print: list, is_wrong, least: 4 };
    for seed in 0..SEEDS {
        let case = find_and_shrink(&puzzle, Survey::steering, seed, 1).0;
        assert!(case.size == 4 && case.text.len() == 8 && !has_a_repeat(&case.text), "{case:?}");
    }
}

#[test]
fn a_failure_that_needs_a_repeat_keeps_it() {
    assert_eq!(find_and_shrink(&PUZZLES[0], Survey::steering, 0, 1).0.text, "2\n1 1\n");
}
