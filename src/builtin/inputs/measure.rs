//! How well the search finds and shrinks the known mistakes, beside a uniform random generator.
//!
//! A measurement and not a test; it lives here because it needs parts that are not public.

use banrye_reference::{Mistake, Outcome, Trace};

use super::modelled::Modelled;
use super::shipped;
use super::tests::{run, sampling, workers};
use crate::Choices;
use crate::builtin::kit::entry::Entry;
use crate::builtin::oracle::TwoSolvers;
use crate::builtin::problems::ALL;
use crate::engine::choices::Seeded;
use crate::engine::harness::Harness;
use crate::engine::shard::Shard;

const SEEDS: [u64; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];
/// About what a slow Python solution gets through in the default time.
const CASES: u64 = 2000;

/// The cases up to the first failure, and the size of the case that is reported.
type Catch = Option<(u64, usize)>;

#[test]
#[ignore = "prints the table of docs/detection.md, which takes minutes"]
fn detection() {
    let is_wanted = |list, name| std::env::var(list).ok().is_none_or(|names| names.contains(name));
    println!("| Problem | Search | Runs | Found | Median | Most | Mean size | At the least size |");
    for entry in ALL.iter().filter(|entry| is_wanted("PROBLEMS", entry.model.name)) {
        let mistakes = entry.reference.mistakes;
        let each = |aided| mistakes.iter().map(|it| directed(entry, it, aided)).collect();
        for search in ["shipped", "unaided", "uniform"] {
            if is_wanted("SEARCHES", search) {
                let catches: Vec<_> = match search {
                    "uniform" => uniform(entry),
                    _ => each(search == "shipped"),
                };
                print_row(entry, search, &catches);
            }
        }
    }
}

/// `catches` has a list for each mistake. Those that some seed missed are named below the row.
fn print_row(entry: &Entry, search: &str, catches: &[Vec<Catch>]) {
    let (mut cases, sizes): (Vec<_>, Vec<_>) = catches.iter().flatten().flatten().copied().unzip();
    cases.sort();
    let (mut minimal, mut remarks) = (0, String::new());
    for (mistake, catches) in entry.reference.mistakes.iter().zip(catches) {
        let purpose = format!("mistake:{}", mistake.name);
        let least = shipped::cases(entry, |it| it == purpose).pop().map(|case| case.size);
        let found = catches.iter().flatten().count();
        let at_least = catches.iter().flatten().filter(|&&(_, size)| Some(size) <= least).count();
        minimal += at_least;
        if found < SEEDS.len() || (search != "uniform" && at_least < found) {
            remarks +=
                &format!("  {}: {found} found, {at_least} at the least size\n", mistake.name);
        }
    }
    let (problem, runs, found) = (entry.model.name, catches.len() * SEEDS.len(), cases.len());
    let (median, most) = (cases[found / 2], cases[found - 1]);
    let size = sizes.iter().sum::<usize>() as f64 / found as f64;
    print!(
        "| {problem} | {search} | {runs} | {found} | {median} | {most} | {size:.1} | {minimal} |\n{remarks}"
    );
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
            let right = Outcome::Answer((entry.solve)(&case.text));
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
