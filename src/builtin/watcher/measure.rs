//! Whether the watcher ever accuses a right program, and how long it takes.
//!
//! A measurement and not a test; it lives here because it needs parts that are not public.

use std::path::Path;
use std::time::Instant;

use super::{Upshot, watch};
use crate::builtin::inputs::modelled::Modelled;
use crate::engine::harness::Harness;
use crate::engine::subject::RunOptions;
use crate::engine::verdict::Failure;
use crate::engine::workers::Workers;
use crate::runner::{BuildOptions, Program, Solution};
use crate::task::{ComparisonOptions, built_in};

/// For each solution, spread over the small cases of the shipped corpus, which are like real
/// counterexamples in being tiny and odd.
const CASES: usize = 6;

/// `SOLUTIONS` lists right solutions, with spaces between them. Each file's name starts with its
/// problem's number and a hyphen. Each case is passed off to the watcher as a counterexample.
#[test]
#[ignore = "makes figures of docs/watcher.md, from solutions that are not part of the project"]
fn right_solutions() {
    let workers = Workers::new(None).unwrap();
    for path in std::env::var("SOLUTIONS").unwrap().split_whitespace().map(Path::new) {
        let name = path.file_name().unwrap().to_string_lossy();
        let entry = crate::builtin::problems::find(name.split('-').next().unwrap()).unwrap();
        let (task, problem) =
            (built_in::open(entry, ComparisonOptions::default()), Modelled::built_in(entry));
        let program = Program::from_file(path, &BuildOptions::default()).unwrap();
        let limits = program.allowance(task.limits);
        let solution = Solution::new(program, limits);
        solution.program().warm_up(workers.count());
        let harness = Harness::new(&*task.inputs, &*task.oracle, &solution, &workers);

        let small: Vec<_> =
            problem.shipped.iter().filter(|it| it.size <= problem.small_size).collect();
        let mut results = Vec::new();
        for &case in small.iter().step_by(small.len().div_ceil(CASES)) {
            let trial = harness
                .compare(case, Some(entry.observe(&case.text)), RunOptions::default())
                .unwrap();
            assert!(!trial.failed(), "{name} is wrong on\n{}", case.text);
            let failure = Failure { case: case.clone(), trial, contradiction: None };
            let start = Instant::now();
            let sighting =
                watch(&solution, &problem, &harness, &failure, &|_| None).unwrap().unwrap();
            let result = match sighting.upshot {
                Upshot::Parts { .. } => format!("PARTS {:?}", case.text),
                Upshot::Agrees { .. } => "agrees".to_owned(),
                Upshot::Unsure => "unsure".to_owned(),
                Upshot::Blind(why) => format!("{why:?}"),
            };
            results.push(format!("{result} {:.2} s", start.elapsed().as_secs_f64()));
        }
        println!("{name}: {}", results.join(", "));
    }
}
