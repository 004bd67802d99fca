//! `banrye solve` and `banrye validate`, and how any command reads a user's input file.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::args::{SolveArgs, ValidateArgs};
use super::{Status, console, problem};
use crate::builtin::kit::built_in_problem::BuiltInProblem;
use crate::engine::case::Case;
use crate::engine::decode::{decode, read_at_most, read_file};
use crate::engine::errors::with_causes;
use crate::engine::inputs::{Inputs, Validity};
use crate::engine::multitest_layout::MultitestLayout;
use crate::i18n::{Message, say};
use crate::task::{NO_VALIDATOR_WARNING, Options, Task, built_in};

/// A built-in solver takes about as long as one write, so this many files share one. That is a few
/// milliseconds of work on usual inputs.
const FILES_PER_WRITE: usize = 64;

/// Stops at the first invalid input, so that no answer is taken for another file's.
pub(super) fn solve(args: &SolveArgs) -> Result<()> {
    let options = Options { testlib: args.testlib.path.clone(), ..Options::default() };
    let task = match problem::find(&args.problem) {
        Some(built_in) => built_in::open_without_shipped_cases(built_in),
        None => problem::open(Some(&args.problem), &options)?,
    };
    let solver = task.built_in.filter(|_| !args.reference);
    for files in args.files.chunks(if solver.is_some() { FILES_PER_WRITE } else { 1 }) {
        let mut answers = String::new();
        let solved = files.iter().try_for_each(|it| solve_file(&task, solver, it, &mut answers));
        console::print_exact(&answers)?;
        solved?;
    }
    Ok(())
}

/// Adds to `answers` those of `solver`, or without one those of the oracle.
fn solve_file(
    task: &Task<'_>,
    solver: Option<&BuiltInProblem>,
    file: &Path,
    answers: &mut String,
) -> Result<()> {
    let text = read_text(&*task.inputs, file)?;
    // One valid test is parsed only once, which on a small board is much of the work.
    if let Some(Ok(answer)) = solver.map(|it| (it.check_and_solve)(&text)) {
        answers.extend([answer.trim_end(), "\n"]);
        return Ok(());
    }
    let (tests, form) = tests_of(task, &text, file)?;
    for (number, case) in (1..).zip(&tests) {
        let answer = match solver {
            Some(built_in) => (built_in.solve)(&case.text),
            None => {
                task.oracle.answer(case)?.with_context(|| Message::joined("\n", task.notes()))?.text
            }
        };
        answers.extend([&form.unwrap_or_default().answer(number, &answer), "\n"]);
    }
    Ok(())
}

pub(super) fn validate(args: &ValidateArgs) -> Result<Status> {
    // With a format, the first name is already a file.
    let problem =
        args.problem.as_deref().filter(|it| args.format.spec.is_none() || problem::is_problem(it));
    let first = args.problem.iter().filter(|_| problem.is_none());
    let mut files: Vec<PathBuf> = first.chain(&args.files).cloned().collect();
    if files.is_empty() {
        files.push("-".into());
    }
    let options = Options {
        format: args.format.spec.clone(),
        testlib: args.testlib.path.clone(),
        ..Options::default()
    };
    let task = problem::open(problem, &options)?;
    let mut status = Status::Agree;
    for file in &files {
        match read_text(&*task.inputs, file).and_then(|text| tests_of(&task, &text, file)) {
            Ok((_, None)) => console::print_plain(say!("{file}: valid", file = file_name(file)))?,
            Ok((tests, Some(_))) => console::print_plain(say!(
                "{file}: valid, for a solution that first reads the number of tests ({count})",
                file = file_name(file),
                count = tests.len()
            ))?,
            Err(error) => {
                console::error(with_causes(&error));
                status = Status::Other;
            }
        }
    }
    if !task.inputs.checks_validity() {
        console::warning(NO_VALIDATOR_WARNING);
    }
    Ok(status)
}

/// The case in a file's `text`, or its several tests with the form of their answers.
fn tests_of(
    task: &Task<'_>,
    text: &str,
    file: &Path,
) -> Result<(Vec<Case>, Option<MultitestLayout>)> {
    let may_hold_several =
        task.single_tests.as_ref().is_some_and(|it| !it.starts_with_test_count());
    match (task.inputs.validate(text)?, task.multitest_inputs()) {
        (Validity::Invalid(_), Some(multitest)) if may_hold_several => {
            let tests = multitest.tests(&multitest.validate(text)?.require(file_name(file))?);
            Ok((tests, Some(MultitestLayout { label_gap: Some(' '), joins_lines: false })))
        }
        (validity, _) => Ok((vec![validity.require(file_name(file))?], None)),
    }
}

/// Reads a valid case from a file, or from standard input for `-`.
pub(super) fn read_one_of(inputs: &dyn Inputs, file: &Path) -> Result<Case> {
    inputs.validate(&read_text(inputs, file)?)?.require(file_name(file))
}

fn read_text(inputs: &dyn Inputs, file: &Path) -> Result<String> {
    let limit = inputs.scale().max_bytes;
    match is_stdin(file) {
        true => Ok(decode(&read_at_most(io::stdin(), limit).with_context(|| file_name(file))?)),
        false => read_file(file, limit),
    }
}

pub(super) fn is_stdin(file: &Path) -> bool {
    file == Path::new("-")
}

fn file_name(file: &Path) -> String {
    if is_stdin(file) { "stdin".to_owned() } else { file.display().to_string() }
}
