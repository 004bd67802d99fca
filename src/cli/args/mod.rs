//! The arguments. A released command or flag keeps its name and its meaning.

mod problem_options;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

pub(super) use self::problem_options::CommonArgs;
use self::problem_options::{FormatArg, TestlibArg};
use super::help::heading;
use super::units;
use crate::engine::shard::Shard;
use crate::i18n::{Lang, Message, say};
use crate::inputs::format::cheat_sheet;
use crate::report::explain::StepSelection;

const EXAMPLES: Message = say!(
    "Examples:
  banrye stress sol.cpp brute.py --statement problem.md
                                           any problem: find a small failing input
  banrye stress sol.cpp brute.py gen.py    the same, with inputs from your generator
  banrye stress sol.cpp brute.py --format 'n:1..2e5; a[n]:1..1e9'
                                           no generator: see `banrye stress --help`
  banrye stress Solution.java brute.py --statement problem.txt
                                           a function, as on Programmers or LeetCode
  banrye stress sol.cpp gen.py --interactor judge.py
                                           an interactive problem
  banrye stress 21609 my.cpp               a built-in problem needs only the solution
  banrye show 21609                        read its rules
  banrye explain 21609 case.in             see a case played step by step

Exit status: 0 no disagreement, 1 a disagreement, 2 anything else."
);

const ABOUT: Message = say!("Finds a tiny valid input on which a solution is wrong, and shows why");

#[derive(Parser)]
#[command(name = "banrye", version, max_term_width = 100)]
#[command(about = ABOUT.to_string(), after_help = EXAMPLES.to_string())]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// The language of reports, errors and this help [default: BANRYE_LANG, or the locale]
    #[arg(long, global = true, value_name = "ko|en", display_order = 100)]
    pub lang: Option<Lang>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Search for a disagreement, shrink it and save it
    #[command(after_help = cheat_sheet())]
    Stress(StressArgs),
    /// Shrink an input that fails
    Minimize(MinimizeArgs),
    /// Run every case of the corpus
    Replay(CommonArgs),
    /// Print the format that a statement describes, to edit and give as --format
    Format {
        /// Markdown, a saved page or pasted text; - is standard input
        statement: PathBuf,
    },
    /// Show a case being played, step by step
    Explain(ExplainArgs),
    /// Print the right answers
    Solve(SolveArgs),
    /// Print a valid random input, or write many
    #[command(after_help = cheat_sheet())]
    Generate(GenerateArgs),
    /// Check inputs against a problem's constraints
    #[command(after_help = cheat_sheet())]
    Validate(ValidateArgs),
    /// List the problems, or one problem's known mistakes and rule events
    List(ListArgs),
    /// Print a problem's rules, input format and limits, with a worked example
    Show {
        /// A built-in problem's number, slug or Korean title
        problem: PathBuf,
    },
    /// Write a small working problem directory to start from
    Init {
        /// The folder to write it in
        dir: PathBuf,
        /// Write an interactive problem, with an interactor to start from
        #[arg(long)]
        interactive: bool,
    },
    /// List the compilers and interpreters that were found, and how to install the others
    Doctor {
        /// Print a line of JSON for each
        #[arg(long)]
        json: bool,
    },
    /// Rebuild the corpus that ships with banrye (for maintainers)
    Curate(CurateArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct StressArgs {
    /// Also write the counterexample as a page
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub comparing: CommonArgs,
    /// Try every valid input in order of size, instead of random ones
    #[arg(long, help_heading = heading(say!("Search")))]
    pub exhaustive: bool,
    /// Run only part I of N of this seed's cases
    #[arg(long, value_name = "I/N", help_heading = heading(say!("Search")))]
    pub shard: Option<Shard>,
}

#[derive(Args)]
pub(super) struct MinimizeArgs {
    /// The failing input, or several; - is standard input
    #[arg(long, value_name = "FILE", required_unless_present = "artifact")]
    pub input: Vec<PathBuf>,
    /// A libFuzzer artifact from one of the fuzz targets, or several
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    pub artifact: Vec<PathBuf>,
    /// Also write the counterexample as a page
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub comparing: CommonArgs,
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
    pub steps: Option<StepSelection>,
    /// Write a page instead
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    /// Print the frames as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct ValidateArgs {
    /// A number, slug, Korean title or problem directory; left out with --format
    #[arg(required_unless_present = "spec")]
    pub problem: Option<PathBuf>,
    /// The inputs; - is standard input [default: -]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub format: FormatArg,
    #[command(flatten)]
    pub testlib: TestlibArg,
}

#[derive(Args)]
pub(super) struct SolveArgs {
    /// A number, slug, Korean title or problem directory
    pub problem: PathBuf,
    /// The inputs; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub testlib: TestlibArg,
    /// Use the naive reference instead of the optimized solver
    #[arg(long)]
    pub reference: bool,
}

#[derive(Args)]
pub(super) struct GenerateArgs {
    /// A number, slug, Korean title or problem directory
    #[arg(required_unless_present = "spec")]
    pub problem: Option<PathBuf>,
    #[command(flatten)]
    pub format: FormatArg,
    /// The seed [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many inputs to write
    #[arg(long, value_name = "N", requires = "out")]
    pub count: Option<u64>,
    /// Write the inputs to DIR/*.in
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The largest size: a board's side, or the moves or blocks (for a format, tokens)
    #[arg(long, value_name = "N")]
    pub max_size: Option<usize>,
    /// This size, or the next smaller one that the problem allows; max is the largest
    #[arg(long, value_name = "N", conflicts_with = "max_size", value_parser = units::size)]
    pub size: Option<usize>,
    #[command(flatten)]
    pub testlib: TestlibArg,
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
