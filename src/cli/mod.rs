//! The command line: arguments in, one call, a report out.

mod args;
mod console;
mod curate;
mod explain;
mod generate;
mod guess;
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
mod words;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use crate::engine::errors::with_causes;
use crate::engine::interrupt::{self, Interruption};
use crate::lang::Lang;
use crate::task::directory;

/// The exit status. A later one outranks an earlier one when a command has several results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Agree,
    Trouble,
    Disagree,
}

/// Runs the `banrye` command with this process's arguments.
pub fn main() -> ExitCode {
    let status = run(Cli::parse_from(words::of_this_process())).unwrap_or_else(|error| {
        // Ctrl-C cuts programs short, and what they then seem to have done is not their fault.
        console::error(&match interrupt::requested() {
            true => error.downcast::<Interruption>().unwrap_or_default().to_string(),
            false => with_causes(&error),
        });
        Status::Trouble
    });
    ExitCode::from(match status {
        Status::Agree => 0,
        Status::Disagree => 1,
        Status::Trouble => 2,
    })
}

fn run(Cli { command, lang }: Cli) -> Result<Status> {
    let lang = Lang::choose(lang)?;
    lang.adopt();
    match command {
        Command::Stress(args) => return stress::run(&args),
        Command::Minimize(args) => return minimize::run(&args),
        Command::Replay(args) => return replay::run(&args),
        Command::Validate(args) => return inputs::validate(&args),
        Command::Solve(args) => inputs::solve(&args)?,
        Command::Explain(args) => explain::run(&args)?,
        Command::Generate(args) => generate::run(&args)?,
        Command::List(args) => list::run(&args)?,
        Command::Show { problem } => show::run(&problem, lang)?,
        Command::Curate(args) => curate::run(&args)?,
        Command::Init { dir } => {
            for path in directory::init(&dir)? {
                console::print_plain(&path.display().to_string())?;
            }
            let check = console::command(["stress".as_ref(), dir.as_os_str()]);
            console::note(&format!(
                "check the directory with `{check}`, and add a solution's path to test it"
            ));
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
            console::print_exact(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(Status::Agree)
}
