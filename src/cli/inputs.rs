//! `banrye solve` and `banrye validate`.

use anyhow::Result;

use super::args::{Inputs, SolveArgs};
use super::target::{Target, file_name};
use super::{Status, console};

/// Stops at the first invalid input, so that no answer is taken for another file's.
pub(super) fn solve(args: &SolveArgs) -> Result<()> {
    let target = Target::open(&args.inputs.problem, &args.inputs.directory, false)?;
    for file in &args.inputs.files {
        let case = target.read_case(file)?;
        let answer = match target.entry() {
            Some(entry) if args.reference => entry.reference.answer(&case.text),
            Some(entry) => (entry.solve)(&case.text)?,
            None => target.judge().answer(&case)?.text,
        };
        console::print_exact(&format!("{}\n", answer.trim_end()))?;
    }
    Ok(())
}

pub(super) fn validate(args: &Inputs) -> Result<Status> {
    let target = Target::open(&args.problem, &args.directory, false)?;
    let mut status = Status::Agree;
    for file in &args.files {
        match target.read_case(file) {
            Ok(_) => console::print_plain(&format!("{}: valid", file_name(file)))?,
            Err(error) => {
                console::error(&format!("{error:#}"));
                status = Status::Trouble;
            }
        }
    }
    if let Target::Directory(directory) = &target {
        directory.notes().iter().for_each(|note| console::warning(note));
    }
    Ok(status)
}
