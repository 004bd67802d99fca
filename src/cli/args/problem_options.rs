//! The arguments that `stress`, `minimize` and `replay` have in common.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::help::heading;
use crate::cli::units;
use crate::engine::comparison::Spacing;
use crate::i18n::say;
use crate::pipeline::Tests;
use crate::task::{ComparisonOptions, Options};

#[derive(Args)]
pub(in crate::cli) struct CommonArgs {
    /// A built-in problem (number, slug or Korean title) or a problem directory; or, for any other
    /// problem, your solution. A solution alone is tested on the problem that its path names, or
    /// else with the brute* and gen* beside it. With nothing, every built-in problem is taken
    #[arg(value_name = "PROBLEM|SOLUTION")]
    pub problem: Option<PathBuf>,
    /// After a problem, your solution (left out: the problem's own); after a solution, the brute
    /// force. Programs are source files (.c .cpp .py .java .kt .go .rs .js) or executables
    #[arg(value_name = "SOLUTION|REFERENCE", conflicts_with = "mistake")]
    pub solution: Option<PathBuf>,
    /// A program that prints a random input. It needs no seed
    pub generator: Option<PathBuf>,
    /// Print one line of JSON per problem
    #[arg(long)]
    pub json: bool,
    /// The folder of saved cases
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    pub corpus: PathBuf,
    #[command(flatten, next_help_heading = heading(say!("Problem")))]
    parts: PartArgs,
    #[command(flatten, next_help_heading = heading(say!("Search")))]
    pub search: SearchArgs,
    #[command(flatten, next_help_heading = heading(say!("Subject")))]
    pub subject: SubjectArgs,
}

impl CommonArgs {
    pub fn options(&self) -> Options {
        let parts = &self.parts;
        let named =
            |files: &Vec<PathBuf>| files.iter().filter(|it| *it != NO_SAMPLES).cloned().collect();
        Options {
            format: parts.format.spec.clone(),
            statement: parts.statement.clone(),
            generator_arguments: parts.gen_args.as_deref().map(Vec::from),
            validator: parts.validator.clone(),
            checker: parts.checker.clone(),
            interactor: parts.interactor.clone(),
            samples: parts.samples.as_ref().map(named),
            comparison: ComparisonOptions {
                spacing: parts.exact.then_some(Spacing::Exact),
                ignores_case: parts.ignore_case,
                tolerance: parts.tolerance,
            },
            time_limit: self.subject.time_limit,
            testlib: parts.testlib.path.clone(),
            cold: self.subject.cold,
            workers: 0,
            minimizes: false,
        }
    }
}

const NO_SAMPLES: &str = "none";

#[derive(Args)]
struct PartArgs {
    /// The statement, as Markdown, a saved page or pasted text; - is standard input [default: a
    /// statement.* or problem.* beside the solution]
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArg,
    /// The generator's arguments, such as '100 SEED' [default: SEED, a number that changes]
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true, value_parser = units::words)]
    gen_args: Option<Box<[String]>>,
    /// A program that exits with 0 if its standard input is a valid input
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// A program that judges an output, run as `checker input output answer`
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// A program that the solution talks to, run as `interactor input output`. The file after the
    /// solution is then the generator [default: an interactor.* beside the solution]
    #[arg(long, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// Sample inputs, a folder of them, or none [default: those beside the solution]
    #[arg(long, value_name = "FILE")]
    samples: Option<Vec<PathBuf>>,
    /// Count every space and line break of the output
    #[arg(long)]
    exact: bool,
    /// Take Yes for YES
    #[arg(long)]
    ignore_case: bool,
    /// Allow decimals this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = units::tolerance)]
    tolerance: Option<f64>,
    #[command(flatten)]
    testlib: TestlibArg,
}

#[derive(Args)]
pub(in crate::cli) struct FormatArg {
    /// The input's constraints in one line, such as 'n:1..2e5; a[n]:-1e9..1e9', or a file of them
    #[arg(long = "format", value_name = "SPEC")]
    pub spec: Option<String>,
}

#[derive(Args)]
pub(in crate::cli) struct TestlibArg {
    /// Where testlib.h is, if a program needs it and it is not found
    #[arg(long = "testlib", value_name = "PATH")]
    pub path: Option<PathBuf>,
}

#[derive(Args)]
pub(in crate::cli) struct SearchArgs {
    /// The seed of the random cases [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// End `stress` after this many cases
    #[arg(long, value_name = "N")]
    pub cases: Option<NonZero<u64>>,
    /// How long `stress` searches, and how long shrinking may take [default: 10s; no end to the
    /// search if --cases is given]
    #[arg(long, value_parser = units::time)]
    pub time: Option<Duration>,
    /// How many cases to run at once [default: one per core]
    #[arg(long, short, value_name = "N", value_parser = units::jobs)]
    pub jobs: Option<u16>,
    /// The largest size to try: a board's side, or the moves or blocks (for any other problem,
    /// tokens)
    #[arg(long, value_name = "N")]
    pub max_size: Option<usize>,
}

#[derive(Args)]
pub(in crate::cli) struct SubjectArgs {
    /// Test this command; it is split into words, but no shell runs it
    #[arg(long, value_name = "CMD", conflicts_with = "mistake")]
    pub command: Option<String>,
    /// Test a known wrong variant; `banrye list PROBLEM` names them
    #[arg(long, value_name = "NAME")]
    pub mistake: Option<String>,
    /// Whether your solution to a built-in problem reads one test, or a number of tests and then
    /// those, as on the judge SWEA [default: found out by running it]
    #[arg(long, value_name = "HOW_MANY", value_parser = tests())]
    pub tests: Option<Tests>,
    /// Judge only the end of the output, ignoring debug prints before the answer
    #[arg(long)]
    pub last_line: bool,
    /// Show all that it prints on the counterexample, beside the right game if there is one
    #[arg(long, conflicts_with = "mistake")]
    pub show_prints: bool,
    /// CPU time per case [default: the problem's, with an allowance for slow languages]
    #[arg(long, value_name = "TIME", value_parser = units::time)]
    pub time_limit: Option<Duration>,
    /// Memory per case, such as 256MB [default: the problem's, with an allowance]
    #[arg(long, value_name = "SIZE", value_parser = units::memory)]
    pub memory_limit: Option<u64>,
    /// Start a fresh process for every case
    #[arg(long)]
    pub cold: bool,
    /// Compile the solution with this, such as clang++
    #[arg(long, value_name = "CMD")]
    pub compiler: Option<String>,
    /// More flags for the compiler, such as '-std=c++20 -O0'
    #[arg(long, allow_hyphen_values = true)]
    pub flags: Option<String>,
    /// Run the solution with this, such as pypy3
    #[arg(long, value_name = "CMD")]
    pub interpreter: Option<String>,
}

fn tests() -> impl TypedValueParser<Value = Tests> {
    let words = PossibleValuesParser::new(["one", "several"]);
    words.map(|word| if word == "one" { Tests::One } else { Tests::Several })
}
