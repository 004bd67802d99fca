//! What a comparing command is asked to do, once its positional arguments are understood.

use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::args::Comparison;
use super::target::{self, Target};
use super::{console, guess};
use crate::engine::judge::Draw;
use crate::engine::workers::Workers;
use crate::{problems, runner};

pub(super) struct Plan<'a> {
    pub args: &'a Comparison,
    pub solution: Option<&'a Path>,
    pub seed: u64,
    pub max_size: usize,
    pub workers: Workers,
}

impl<'a> Plan<'a> {
    /// The plan, and the problems to carry it out on.
    pub(super) fn new(args: &'a Comparison) -> Result<(Self, Vec<Target>)> {
        console::catch_interrupts();
        let (mut targets, solution) = targets_and_solution(args)?;
        let max_size = args.search.max_size.unwrap_or(usize::MAX);
        // Among many problems, those with no case that small are passed over.
        if targets.iter().any(|target| target.check_size(max_size).is_ok()) {
            targets.retain(|target| target.check_size(max_size).is_ok());
        }
        targets.iter().try_for_each(|target| target.check_size(max_size))?;
        let seed = args.search.seed.unwrap_or_else(Draw::random_seed);
        let workers = Workers::new(args.search.jobs.and_then(|jobs| NonZero::new(jobs.into())))?;
        Ok((Self { args, solution, seed, max_size, workers }, targets))
    }

    /// Whether the user named something to test.
    pub(super) fn has_subject(&self) -> bool {
        self.solution.is_some()
            || self.args.subject.command.is_some()
            || self.args.subject.mistake.is_some()
    }
}

fn targets_and_solution(args: &Comparison) -> Result<(Vec<Target>, Option<&Path>)> {
    let open = |name| Target::open(name, &args.directory, args.subject.cold);
    match (args.problem.as_deref(), args.solution.as_deref()) {
        (Some(file), None)
            if target::find(file).is_none() && (file.is_file() || runner::is_source(file)) =>
        {
            ensure!(file.exists(), "{}: no such file", file.display());
            let target = Target::of(guess::problem_of(file)?);
            console::note(&format!("going by its path, this solves {}", target.heading()));
            Ok((vec![target], Some(file)))
        }
        (Some(name), solution) => {
            let target = open(name)?;
            if let (Some(entry), Some(Ok(guessed))) =
                (target.entry(), solution.map(guess::problem_of))
                && entry.model.name != guessed.model.name
            {
                let (given, guessed) = (entry.model.name, guessed.model.name);
                console::warning(&format!(
                    "testing against {given}, though the solution's path names {guessed}"
                ));
            }
            Ok((vec![target], solution))
        }
        (None, _) if args.subject.command.is_some() => {
            bail!("name the problem that the command solves")
        }
        (None, _) => {
            let mistake = args.subject.mistake.as_deref();
            let fitting = problems::ALL
                .iter()
                .filter(|entry| mistake.is_none_or(|name| entry.mistake(name).is_ok()));
            let targets: Vec<_> = fitting.map(Target::of).collect();
            ensure!(
                !targets.is_empty(),
                "no problem has that known mistake; `banrye list PROBLEM` shows them"
            );
            Ok((targets, None))
        }
    }
}
