//! How well the search finds and shrinks the known mistakes, beside a uniform random generator.
//!
//! A measurement and not a test; it lives here because it needs parts that are not public.

use banrye_reference::{Mistake, Outcome, Trace};

use super::modelled::Modelled;
use super::shipped;
use super::tests::{run, sampling, workers};
use super::two_solvers::TwoSolvers;
use crate::Choices;
use crate::engine::choices::Seeded;
use crate::engine::harness::Harness;
use crate::engine::shard::Shard;
use crate::kit::entry::Entry;
use crate::problems::ALL;

const SEEDS: [u64; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];
/// About what a slow Python solution gets through in the default time.
const CASES: u64 = 2000;

/// The cases up to the first failure, and the size of the case that is reported.
type Catch = Option<(u64, usize)>;

#[test]
#[ignore = "prints the table of docs/detection.md, which takes minutes"]
fn detection() {
    let wanted = std::env::var("PROBLEMS").unwrap_or_default();
    println!(
        "| Problem | Search | Found | Cases: median | Cases: most | Size: mean | At the least size |"
    );
    for entry in ALL.iter().filter(|entry| wanted.is_empty() || wanted.contains(entry.model.name)) {
        let mistakes = entry.reference.mistakes;
        let searches: [(&str, Vec<Vec<Catch>>); 3] = [
            ("banrye", mistakes.iter().map(|mistake| directed(entry, mistake, true)).collect()),
            ("unaided", mistakes.iter().map(|mistake| directed(entry, mistake, false)).collect()),
            ("uniform", uniform(entry)),
        ];
        let least = |m: usize| {
            searches
                .iter()
                .flat_map(|(_, all)| all[m].iter().flatten())
                .map(|&(_, size)| size)
                .min()
        };
        for (name, catches) in &searches {
            let found: Vec<_> = catches.iter().flatten().flatten().collect();
            let mut cases: Vec<_> = found.iter().map(|&&(cases, _)| cases).collect();
            cases.sort();
            let size =
                found.iter().map(|&&(_, size)| size as f64).sum::<f64>() / found.len() as f64;
            let at_least = |m: usize| {
                catches[m].iter().flatten().filter(|&&(_, size)| Some(size) == least(m)).count()
            };
            let (total, minimal) =
                (mistakes.len() * SEEDS.len(), (0..mistakes.len()).map(at_least).sum::<usize>());
            let (problem, median, most) =
                (entry.model.name, cases[cases.len() / 2], cases[cases.len() - 1]);
            println!(
                "| {problem} | {name} | {} of {total} | {median} | {most} | {size:.1} | {minimal} |",
                found.len()
            );
            for (m, mistake) in mistakes.iter().enumerate() {
                let found = catches[m].iter().flatten().count();
                if found < SEEDS.len() || (*name != "uniform" && at_least(m) < found) {
                    println!(
                        "  {}: {found} found, {} at the least size",
                        mistake.name,
                        at_least(m)
                    );
                }
            }
        }
    }
}

/// With the cases and the shrinking allowance that another process would get.
fn directed(entry: &'static Entry, mistake: &Mistake, with_their_cases: bool) -> Vec<Catch> {
    let mut problem = Modelled::built_in(entry);
    if !with_their_cases {
        problem.shipped = shipped::without_those_for_mistakes(entry);
    }
    let (workers, oracle) = (workers(), TwoSolvers::of(entry));
    let harness = Harness::new(&problem, &oracle, &mistake, &workers);
    let catch = |seed| {
        let outcome = run(&harness, sampling(seed, true), Shard::WHOLE, CASES);
        outcome.finding.map(|finding| (outcome.coverage.cases(), finding.failure.case.size))
    };
    SEEDS.map(catch).into()
}

/// Every size and every number drawn evenly, and no shrinking.
fn uniform(entry: &'static Entry) -> Vec<Vec<Catch>> {
    let mistakes = entry.reference.mistakes;
    let by_seed = workers().map(&SEEDS, None, |&seed| {
        let choices: &mut dyn Choices = &mut Seeded::new(seed, 0);
        let cases = std::iter::repeat_with(|| {
            let size = choices.count(entry.model.sizes.clone());
            (entry.uniform)(choices, size)
        });
        let mut catches: Vec<Catch> = vec![None; mistakes.len()];
        for (count, case) in (1..=CASES).zip(cases.flatten()) {
            let right = Outcome::Answer((entry.solve)(&case.text)?);
            for (catch, mistake) in
                catches.iter_mut().zip(mistakes).filter(|(catch, _)| catch.is_none())
            {
                *catch = (mistake.play(&case.text, &mut Trace::off()) != right)
                    .then_some((count, case.size));
            }
            if catches.iter().all(Option::is_some) {
                break;
            }
        }
        Ok(catches)
    });
    let by_seed = by_seed.unwrap();
    (0..mistakes.len()).map(|m| by_seed.iter().map(|catches| catches[m]).collect()).collect()
}
