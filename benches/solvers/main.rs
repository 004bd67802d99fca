//! Each optimized solver against its reference, from text to answer on one core.
//!
//! `cargo bench --bench solvers -- [PROBLEM...]`. If `BANRYE_BASELINES` names a folder, a
//! `<problem>.cpp` in it is compiled with `-O2` and measured in the same run.

mod workloads;

use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use banrye::BuiltIn;

fn main() {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter_map(|name| BuiltIn::find(&name))
        .map(BuiltIn::name)
        .collect();
    println!(
        "problem  {:32}  {:>10}  {:>10}  {:>7}  against the baseline",
        "workload", "solver", "reference", "ratio"
    );
    for problem in
        BuiltIn::all().filter(|problem| wanted.is_empty() || wanted.contains(&problem.name()))
    {
        let baseline = Baseline::build(problem);
        let general = workloads::general(problem).map(|workload| (workload, None));
        let particular = workloads::particular(problem)
            .into_iter()
            .map(|workload| (workload, baseline.as_ref()));
        for ((name, inputs), baseline) in general.into_iter().chain(particular) {
            for input in &inputs {
                assert_eq!(problem.solve(input).unwrap(), problem.reference(input).unwrap());
            }
            let solver = per_case(&inputs, |input| problem.solve_unchecked(input));
            // `BuiltIn::reference` validates first, which is no part of the reference's work.
            let reference = per_case(&inputs, |input| problem.reference(input))
                .saturating_sub(per_case(&inputs, |input| problem.validate(input)));
            let against = baseline.map(|baseline| {
                let time = baseline.per_case(problem, &inputs);
                format!("{:.0}x ({time:.1?})", time.div_duration_f64(solver))
            });
            let ratio = reference.div_duration_f64(solver);
            let (problem, against) = (problem.name(), against.unwrap_or_default());
            println!(
                "{problem:7}  {name:32}  {solver:>10.1?}  {reference:>10.1?}  {ratio:>6.1}x  {against}"
            );
        }
    }
}

/// The mean time per input in the quickest of several rounds, which is the least disturbed one.
fn per_case<T>(inputs: &[String], work: impl Fn(&str) -> T) -> Duration {
    let (started, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < 3 || started.elapsed() < Duration::from_millis(200) {
        let round = Instant::now();
        inputs.iter().for_each(|input| drop(black_box(work(black_box(input)))));
        rounds.push(round.elapsed());
    }
    rounds.into_iter().min().unwrap() / inputs.len() as u32
}

/// Someone else's compiled solution.
struct Baseline(PathBuf);

impl Baseline {
    fn build(problem: BuiltIn) -> Option<Self> {
        let source = PathBuf::from(std::env::var_os("BANRYE_BASELINES")?)
            .join(problem.name())
            .with_extension("cpp");
        source.exists().then(|| {
            let program = PathBuf::from(env!("CARGO_TARGET_TMPDIR"))
                .join(format!("baseline-{}", problem.name()));
            let compiled =
                Command::new("g++").args(["-O2", "-w", "-o"]).arg(&program).arg(source).status();
            assert!(compiled.unwrap().success());
            Self(program)
        })
    }

    /// Without the cost of starting a process, which a smallest case shows.
    fn per_case(&self, problem: BuiltIn, inputs: &[String]) -> Duration {
        let start_up = per_case(&vec![problem.generate(0, 0); 20], |input| self.run(input));
        per_case(inputs, |input| self.run(input)).saturating_sub(start_up)
    }

    fn run(&self, input: &str) {
        let mut child =
            Command::new(&self.0).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
    }
}
