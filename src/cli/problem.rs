//! From the names on a command line to tasks. This is the one place that knows the ways to name
//! one.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::args::CommonArgs;
use super::{console, guess, unknown};
use crate::builtin::kit::built_in_problem::BuiltInProblem;
use crate::builtin::problems;
use crate::i18n::say;
use crate::runner;
use crate::task::separate_files::{self, Files};
use crate::task::{Options, Task, built_in, directory};

/// The built-in problem of that name. `./21609` is a path, and `21609` is not, whatever is on disk.
pub(super) fn find(name: &Path) -> Option<&'static BuiltInProblem> {
    name.to_str().filter(|name| !name.contains(['/', '.'])).and_then(problems::find)
}

pub(super) fn require_built_in(name: &Path) -> Result<&'static BuiltInProblem> {
    find(name).with_context(|| unknown::not_built_in(name))
}

/// The one that is named, or all of them.
pub(super) fn named_or_all(name: Option<&Path>) -> Result<Vec<&'static BuiltInProblem>> {
    name.map_or(Ok(problems::ALL.iter().collect()), |name| Ok(vec![require_built_in(name)?]))
}

/// Whether this is the name of a built-in problem or of a directory.
pub(super) fn is_problem(name: &Path) -> bool {
    find(name).is_some() || name.is_dir()
}

/// A built-in problem or a directory, or with no name the problem that a format describes.
pub(super) fn open(name: Option<&Path>, options: &Options) -> Result<Task<'static>> {
    let Some(name) = name else {
        ensure!(options.format.is_some(), say!("name a problem, or give --format"));
        return Ok(separate_files::open(&Files::default(), options)?.0);
    };
    match find(name) {
        Some(built_in) => open_built_in(built_in, options),
        None if name.is_dir() => directory::open(name, options),
        None => bail!(unknown::no_problem(name, None)),
    }
}

fn open_built_in(built_in: &'static BuiltInProblem, options: &Options) -> Result<Task<'static>> {
    ensure!(
        !options.names_parts(),
        say!(
            "{problem} is built in, so --statement, --format, --gen-args, --validator, --checker, --interactor and --samples do not apply",
            problem = built_in.model.name
        )
    );
    Ok(built_in::open(built_in, options.comparison))
}

/// The tasks of a comparing command, and the solution's file if it names one.
pub(super) fn tasks(
    args: &CommonArgs,
    options: Options,
) -> Result<(Vec<Task<'static>>, Option<&Path>)> {
    let subject = &args.subject;
    let names: Vec<&Path> = [&args.problem, &args.solution, &args.generator]
        .into_iter()
        .flatten()
        .map(|it| it.as_path())
        .collect();
    let is_program =
        |name: &Path| !is_problem(name) && (name.is_file() || runner::looks_like_source(name));
    let from_files = |files: Files<'_>| -> Result<_> {
        let (task, notices) = separate_files::open(&files, &options)?;
        notices.into_iter().for_each(console::note);
        Ok(vec![task])
    };
    match names[..] {
        [] if (options.format.is_some()
            || options.statement.is_some()
            || options.interactor.is_some())
            && subject.command.is_some() =>
        {
            Ok((from_files(Files::default())?, None))
        }
        [] if subject.command.is_some() => bail!(say!("name the problem that the command solves")),
        [] if options.names_parts() => bail!(say!("name a solution to test")),
        [] => Ok((all_with_mistake(subject.mistake.as_deref(), &options)?, None)),
        [reference, ref rest @ ..] if is_program(reference) && subject.command.is_some() => {
            ensure!(
                rest.len() < 2,
                say!("with --command, name only the reference and the generator")
            );
            let files = Files {
                solution: None,
                reference: Some(reference),
                generator: rest.first().copied(),
            };
            Ok((from_files(files)?, None))
        }
        [solution, ref rest @ ..] if is_program(solution) => {
            ensure!(solution.exists(), say!("{path}: no such file", path = solution));
            if let Some(problem) = rest.first().filter(|name| is_problem(name)) {
                let words = ["stress".as_ref(), problem.as_os_str(), solution.as_os_str()];
                bail!(say!(
                    "name the problem before the solution, as in `{command}`",
                    command = console::command(words)
                ));
            }
            let guessed =
                guess::problem_of(solution).filter(|_| rest.is_empty() && !options.names_parts());
            let Some(built_in) = guessed else {
                let (reference, generator) = (rest.first().copied(), rest.get(1).copied());
                return Ok((
                    from_files(Files { solution: Some(solution), reference, generator })?,
                    Some(solution),
                ));
            };
            console::note(say!(
                "going by its path, this solves {problem}",
                problem = built_in.heading()
            ));
            Ok((vec![open_built_in(built_in, &options)?], Some(solution)))
        }
        [problem, ref rest @ ..] => {
            ensure!(is_problem(problem), unknown::no_problem(problem, rest.first().copied()));
            let task = open(Some(problem), &options)?;
            ensure!(
                rest.len() < 2,
                say!(
                    "{problem} has its own generator, so name only a solution after it",
                    problem = task.name
                )
            );
            let solution = rest.first().copied();
            if let (Some(given), Some(guessed)) =
                (find(problem), solution.and_then(guess::problem_of))
                && given.model.name != guessed.model.name
            {
                let (given, guessed) = (given.model.name, guessed.model.name);
                console::warning(say!(
                    "testing against {given}, though the solution's path names {guessed}",
                    given,
                    guessed
                ));
            }
            Ok((vec![task], solution))
        }
    }
}

fn all_with_mistake(mistake: Option<&str>, options: &Options) -> Result<Vec<Task<'static>>> {
    let fitting =
        problems::ALL.iter().filter(|it| mistake.is_none_or(|name| it.mistake(name).is_ok()));
    let tasks: Vec<_> = fitting.map(|it| built_in::open(it, options.comparison)).collect();
    ensure!(
        !tasks.is_empty(),
        say!("no problem has that known mistake; `banrye list PROBLEM` shows them")
    );
    Ok(tasks)
}

/// Refuses a size that leaves no case to try.
pub(super) fn check_size(task: &Task<'_>, size: usize) -> Result<()> {
    let smallest = *task.inputs.scale().sizes.start();
    ensure!(
        size >= smallest,
        say!(
            "{problem} has no case of size {size} or less; its smallest size is {smallest}",
            problem = task.name,
            size,
            smallest
        )
    );
    Ok(())
}
