//! The arguments. A released command or flag keeps its name and its meaning.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use super::units;
use crate::engine::feed::Shard;
use crate::report::explain::Steps;

const EXAMPLES: &str = "\
Examples:
  banrye stress 21609 my.cpp                             find a small input that my.cpp gets wrong
  banrye stress 21609 --mistake rainbow-stays-visited    watch it catch a known mistake
  banrye explain 21609 case.in                           see a case played step by step

Exit status: 0 no disagreement, 1 a disagreement, 2 anything else.";

/// Finds a tiny valid input on which a solution is wrong, and shows why.
#[derive(Parser)]
#[command(name = "banrye", version, after_help = EXAMPLES, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Search for a disagreement, shrink it and save it
    Stress(StressArgs),
    /// Shrink an input that fails
    Minimize(MinimizeArgs),
    /// Run every case of the corpus
    Replay(Comparison),
    /// Show a case being played, step by step
    Explain(ExplainArgs),
    /// Print the right answers
    Solve(SolveArgs),
    /// Print a valid random input, or write many
    Generate(GenerateArgs),
    /// Check inputs against a problem's constraints
    Validate(Inputs),
    /// List the problems, or one problem's known mistakes and rule events
    List(ListArgs),
    /// Write a small working problem directory to start from
    Init {
        /// The folder to write it in
        dir: PathBuf,
    },
    /// Rebuild the corpus that ships with banrye (for maintainers)
    Curate(CurateArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What `stress`, `minimize` and `replay` have in common.
#[derive(Args)]
pub(super) struct Comparison {
    /// A number, slug, Korean title or problem directory. Left out: the problem that the
    /// solution's path names. With neither, `stress` and `replay` take every built-in problem
    pub problem: Option<PathBuf>,
    /// A source file (.c .cpp .py .java .rs .js) or an executable. Left out: banrye's own
    /// optimized solver
    #[arg(conflicts_with_all = ["command", "mistake"])]
    pub solution: Option<PathBuf>,
    /// Print one line of JSON per problem
    #[arg(long)]
    pub json: bool,
    /// The folder of saved cases
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    pub corpus: PathBuf,
    #[command(flatten)]
    pub directory: DirectoryArgs,
    #[command(flatten, next_help_heading = "Search")]
    pub search: SearchArgs,
    #[command(flatten, next_help_heading = "Subject")]
    pub subject: SubjectArgs,
}

#[derive(Args)]
pub(super) struct SearchArgs {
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
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The largest board side to try (for a problem directory, the most tokens)
    #[arg(long, value_name = "N")]
    pub max_size: Option<usize>,
}

#[derive(Args)]
pub(super) struct SubjectArgs {
    /// Test this command; it is split into words, but no shell runs it
    #[arg(long, value_name = "CMD", conflicts_with = "mistake")]
    pub command: Option<String>,
    /// Test a known wrong variant; `banrye list PROBLEM` names them
    #[arg(long, value_name = "NAME")]
    pub mistake: Option<String>,
    /// Judge only the end of the output, ignoring debug prints before the answer
    #[arg(long)]
    pub last_line: bool,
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

#[derive(Args, Default)]
pub(super) struct DirectoryArgs {
    /// Where testlib.h is, if a problem directory needs it and it is not found
    #[arg(long, value_name = "PATH")]
    pub testlib: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct StressArgs {
    /// Also write the counterexample as a page
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub comparison: Comparison,
    /// Try every valid input in order of size, instead of random ones
    #[arg(long, help_heading = "Search")]
    pub exhaustive: bool,
    /// Run only part I of N of this seed's cases
    #[arg(long, value_name = "I/N", help_heading = "Search")]
    pub shard: Option<Shard>,
}

#[derive(Args)]
pub(super) struct MinimizeArgs {
    /// The failing input; - is standard input
    #[arg(long, value_name = "FILE", required_unless_present = "artifact")]
    pub input: Option<PathBuf>,
    /// A libFuzzer artifact from one of the fuzz targets
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    pub artifact: Option<PathBuf>,
    /// Also write the counterexample as a page
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub comparison: Comparison,
}

#[derive(Args)]
pub(super) struct ExplainArgs {
    /// A built-in problem's number, slug or Korean title
    pub problem: PathBuf,
    /// The input; - is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// The steps to show: all, 7, 10-20 or 10- [default: those that matter]
    #[arg(long, value_name = "RANGE")]
    pub steps: Option<Steps>,
    /// Write a page instead
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    /// Print the frames as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Inputs {
    /// A number, slug, Korean title or problem directory
    pub problem: PathBuf,
    /// The inputs; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub directory: DirectoryArgs,
}

#[derive(Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Use the naive reference instead of the optimized solver
    #[arg(long)]
    pub reference: bool,
}

#[derive(Args)]
pub(super) struct GenerateArgs {
    /// A number, slug, Korean title or problem directory
    pub problem: PathBuf,
    /// The seed [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many inputs to write
    #[arg(long, value_name = "N", requires = "out")]
    pub count: Option<u64>,
    /// Write the inputs to DIR/*.in
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The largest board side
    #[arg(long, value_name = "N")]
    pub max_size: Option<usize>,
    /// This board side, or the next smaller one that the problem allows
    #[arg(long, value_name = "N", conflicts_with = "max_size")]
    pub size: Option<usize>,
    #[command(flatten)]
    pub directory: DirectoryArgs,
}

#[derive(Args)]
pub(super) struct ListArgs {
    /// A number, slug or Korean title
    pub problem: Option<PathBuf>,
    /// Print one line of JSON per problem
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct CurateArgs {
    /// A number, slug or Korean title [default: every built-in problem]
    pub problem: Option<PathBuf>,
    /// The corpus to rebuild; cases that its indexes do not list are left alone
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    pub corpus: PathBuf,
}
