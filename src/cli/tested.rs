//! The subject that a command names.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::args::SubjectArgs;
use super::target::Target;
use crate::engine::subject::{Limits, Subject};
use crate::runner::{BuildOptions, Program, Solution};

/// What is on trial, and what reports call it.
pub(super) struct Tested {
    pub name: String,
    pub form: Form,
}

pub(super) enum Form {
    InProcess(Box<dyn Subject>),
    External(Box<Solution>),
}

impl Tested {
    /// Builds the subject, which for a source file means compiling it.
    pub(super) fn new(
        target: &mut Target,
        solution: Option<&Path>,
        args: &SubjectArgs,
    ) -> Result<Self> {
        let options = BuildOptions {
            compiler: args.compiler.clone(),
            flags: args.flags.clone(),
            interpreter: args.interpreter.clone(),
            cold: args.cold,
            ..BuildOptions::default()
        };
        let (name, program) = match (solution, &args.command) {
            (Some(path), _) => {
                ensure!(
                    args.command.is_none() && args.mistake.is_none(),
                    "give only one of a solution, --command and --mistake"
                );
                (path.display().to_string(), Program::from_file(path, &options)?)
            }
            (None, Some(command)) => (command.clone(), Program::from_command(command)?),
            (None, None) => return Self::own(target, args.mistake.as_deref()),
        };
        let allowed = program.allowance(target.limits());
        let limits = Limits {
            time: args.time_limit.unwrap_or(allowed.time),
            memory: args.memory_limit.unwrap_or(allowed.memory),
            ..allowed
        };
        Ok(Self::external(name, Solution::new(program, limits)))
    }

    pub(super) fn external(name: String, solution: Solution) -> Self {
        Self { name, form: Form::External(Box::new(solution)) }
    }

    /// A subject that comes with the problem.
    fn own(target: &mut Target, mistake: Option<&str>) -> Result<Self> {
        let (name, subject): (_, Box<dyn Subject>) = match (target, mistake) {
            (Target::BuiltIn(entry, _), Some(name)) => {
                (format!("the mistake {name}"), Box::new(entry.mistake(name)?))
            }
            (Target::BuiltIn(entry, judge), None) => {
                judge.solver = None;
                ("the optimized solver".to_owned(), Box::new(entry.solver()))
            }
            (Target::Directory(_), Some(_)) => bail!("only built-in problems have known mistakes"),
            (Target::Directory(directory), None) => {
                directory.trust_only_main_reference();
                let last = directory.own_solutions()?.into_iter().rfind(|own| !own.must_fail);
                let own = last.context("the directory has no correct solution")?;
                return Ok(Self::external(own.name, own.solution));
            }
        };
        Ok(Self { name, form: Form::InProcess(subject) })
    }

    pub(super) fn subject(&self) -> &dyn Subject {
        match &self.form {
            Form::InProcess(subject) => &**subject,
            Form::External(solution) => &**solution,
        }
    }

    pub(super) fn solution(&self) -> Option<&Solution> {
        match &self.form {
            Form::InProcess(_) => None,
            Form::External(solution) => Some(solution),
        }
    }
}
