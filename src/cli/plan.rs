//! What `stress`, `minimize` or `replay` is asked to do, once its arguments are understood.

use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::args::CommonArgs;
use super::{console, problem};
use crate::engine::inputs::Sampling;
use crate::engine::stress::Budget;
use crate::engine::subject::Limits;
use crate::engine::workers::Workers;
use crate::i18n::say;
use crate::pipeline::{Mode, Request};
use crate::runner::{BuildOptions, Program, Solution, side_by_side};
use crate::task::{NamedSubject, Options, OwnSolution, Task, function};

pub(super) struct Plan<'a> {
    pub args: &'a CommonArgs,
    solution: Option<&'a Path>,
    seed: u64,
    max_size: usize,
    workers: Workers,
}

impl<'a> Plan<'a> {
    /// The plan, and the problems to carry it out on.
    pub(super) fn new(
        args: &'a CommonArgs,
        options: Options,
    ) -> Result<(Self, Vec<Task<'static>>)> {
        let workers = Workers::new(args.search.jobs.and_then(|jobs| NonZero::new(jobs.into())))?;
        let options = Options { workers: workers.count(), ..options };
        let (mut tasks, solution) = problem::tasks(args, options)?;
        let max_size = args.search.max_size.unwrap_or(usize::MAX);
        // Among many problems, those with no case that small are passed over.
        if tasks.iter().any(|task| problem::check_size(task, max_size).is_ok()) {
            tasks.retain(|task| problem::check_size(task, max_size).is_ok());
        }
        tasks.iter().try_for_each(|task| problem::check_size(task, max_size))?;
        let seed = args.search.seed.unwrap_or_else(Sampling::random_seed);
        Ok((Self { args, solution, seed, max_size, workers }, tasks))
    }

    pub(super) fn request(&self, mode: Mode, budget: Budget) -> Request<'_> {
        Request {
            mode,
            seed: self.seed,
            max_size: self.max_size,
            budget,
            workers: &self.workers,
            corpus: Some(&self.args.corpus),
            saves: true,
            last_line: self.args.subject.last_line,
            tests: self.args.subject.tests,
            explains: true,
            shows_prints: self.args.subject.show_prints,
        }
    }

    /// Builds what is to be tested: the subject that the user names, or else the problem's own
    /// solutions. The problem's programs are built, and their servers started, meanwhile.
    pub(super) fn subjects(&self, task: &mut Task<'_>) -> Result<Vec<OwnSolution>> {
        console::catch_interrupts();
        let args = &self.args.subject;
        let named = [self.solution.is_some(), args.command.is_some(), args.mistake.is_some()];
        let named = named.into_iter().filter(|&is_named| is_named).count();
        ensure!(named < 2, say!("give only one of a solution, --command and --mistake"));
        if named == 0 {
            return task.own_solutions();
        }
        // The pipeline would prepare the task too, but only once the subject is built.
        let (tested, prepared) = side_by_side(|| self.named_subject(task), || task.prepare());
        let tested = tested?;
        prepared.map(|()| vec![OwnSolution { tested, must_fail: false }])
    }

    /// The one subject of a command that tests only one.
    pub(super) fn subject(&self, task: &mut Task<'_>) -> Result<NamedSubject<'static>> {
        let first = self.subjects(task)?.into_iter().find(|own| !own.must_fail);
        Ok(first.context(say!("the problem has no solution of its own"))?.tested)
    }

    fn named_subject(&self, task: &Task<'_>) -> Result<NamedSubject<'static>> {
        let args = &self.args.subject;
        let options = BuildOptions {
            compiler: args.compiler.clone(),
            flags: args.flags.clone(),
            interpreter: args.interpreter.clone(),
            cold: args.cold,
            sanitize_ahead: true,
            function: task.function.clone(),
            ..BuildOptions::default()
        };
        self.solution.iter().try_for_each(|it| function::check_fits(it, task.function.as_ref()))?;
        let (name, program) = match (self.solution, &args.command) {
            (Some(path), _) => (path.display().to_string(), Program::from_file(path, &options)?),
            (None, Some(command)) => (command.clone(), Program::from_command(command)?),
            (None, None) => {
                let name = args.mistake.as_deref().unwrap_or_default();
                let built_in =
                    task.built_in.context(say!("only built-in problems have known mistakes"))?;
                return Ok(NamedSubject::in_process(
                    &say!("the mistake {name}", name).to_string(),
                    built_in.mistake(name)?,
                ));
            }
        };
        ensure!(
            task.interactor.is_none() || !args.last_line,
            say!("an interactor reads all that the solution prints, so --last-line does not apply")
        );
        let program = program.against(task.interactor.as_ref());
        let allowed = program.allowance(task.limits);
        let limits = Limits {
            time: args.time_limit.unwrap_or(allowed.time),
            memory: args.memory_limit.unwrap_or(allowed.memory),
            ..allowed
        };
        let solution = Solution::new(program, limits);
        solution.program().warm_up(self.workers.count());
        let mut tested = NamedSubject::external(name, solution);
        tested.source = self.solution.map(Into::into);
        Ok(tested)
    }
}
