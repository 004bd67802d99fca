//! The command line: arguments in, one call, a report out.
//!
//! For `banrye stress 21609 my.cpp`, [`args`] parses the words, [`problem`] turns the names into a
//! task, [`plan`] builds the solution, and [`present`] runs the pipeline and prints its report.

mod args;
mod argv;
mod console;
mod curate;
mod explain;
mod format;
mod generate;
mod guess;
mod help;
mod inputs;
mod list;
mod minimize;
mod next_steps;
mod page_file;
mod plan;
mod present;
mod problem;
mod replay;
mod show;
mod stress;
mod units;
mod unknown;
mod usage;

use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;

use self::args::{Cli, Command};
use crate::engine::errors::with_causes;
use crate::engine::interrupt::{self, Interruption};
use crate::i18n::{Lang, say};
use crate::report::toolchains;
use crate::runner::Toolchain;
use crate::task::directory;

/// The exit status. A later one outranks an earlier one when a command has several results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Agree,
    /// An error, an interruption or an unconfirmed failure.
    Other,
    Disagree,
}

/// Runs the `banrye` command with this process's arguments.
pub fn main() -> ExitCode {
    let status = parse().and_then(|(command, lang)| run(command, lang)).unwrap_or_else(|error| {
        // Ctrl-C cuts programs short, and what they then seem to have done is not their fault.
        console::error(match interrupt::requested() {
            true => error.downcast::<Interruption>().unwrap_or_default().to_string(),
            false => with_causes(&error),
        });
        Status::Other
    });
    ExitCode::from(match status {
        Status::Agree => 0,
        Status::Disagree => 1,
        Status::Other => 2,
    })
}

/// The language comes first, because the parser itself may have something to say.
fn parse() -> Result<(Command, Lang)> {
    let words = argv::of_this_process();
    let lang = Lang::choose(argv::language(&words));
    lang.clone().unwrap_or_else(|_| Lang::of_system()).adopt();
    let matches = help::command().try_get_matches_from(words);
    let cli = matches.and_then(|matches| Cli::from_arg_matches(&matches));
    Ok((cli.unwrap_or_else(|error| usage::exit(&error)).command, lang?))
}

fn run(command: Command, lang: Lang) -> Result<Status> {
    match command {
        Command::Stress(args) => return stress::run(&args),
        Command::Minimize(args) => return minimize::run(&args),
        Command::Replay(args) => return replay::run(&args),
        Command::Validate(args) => return inputs::validate(&args),
        Command::Format { statement } => return format::run(&statement),
        Command::Solve(args) => inputs::solve(&args)?,
        Command::Explain(args) => explain::run(&args)?,
        Command::Generate(args) => generate::run(&args)?,
        Command::List(args) => list::run(&args)?,
        Command::Show { problem } => show::run(&problem, lang)?,
        Command::Doctor { json: true } => {
            console::print_exact(&toolchains::json(&Toolchain::find_all()))?
        }
        Command::Doctor { json: false } => {
            console::print(&toolchains::table(&Toolchain::find_all()))?
        }
        Command::Curate(args) => curate::run(&args)?,
        Command::Init { dir, interactive } => {
            for path in directory::init(&dir, interactive)? {
                console::print_plain(path.display())?;
            }
            let check = console::command(["stress".as_ref(), dir.as_os_str()]);
            console::note(say!(
                "check the directory with `{check}`, and add a solution's path to test it",
                check
            ));
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut help::command(), "banrye", &mut script);
            console::print_exact(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(Status::Agree)
}
