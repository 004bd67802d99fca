//! A built program, which any number of threads may run at once.

mod batch;
mod coverage;
mod mutants;
mod run_mode;
mod screening;

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use self::coverage::CoveredProgram;
pub(crate) use self::coverage::Unreached;
pub(crate) use self::mutants::{MutantRun, MutatedProgram};
use self::screening::BatchYield;
use super::build::{self, BuildOptions, Built, Native, OriginalSource, Sanitized};
use super::process::{LaunchMode, Seat};
use super::recipe::{BatchRunner, Recipe, Runtime};
use super::worker::{RunKind, Worker};
use super::{Interactor, MIB, termination};
use crate::engine::interrupt;
use crate::engine::multitest_layout::MultitestLayout;
use crate::engine::notes::{Notes, lock};
use crate::engine::subject::{Limits, Run, Termination};
use crate::i18n::{Message, say};
use crate::instrument::{Instrumentation, Language};

/// One run of a program.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Invocation<'a> {
    pub stdin: &'a [u8],
    pub args: &'a [&'a str],
    /// Names and contents, written to the program's working folder first.
    pub files: &'a [(&'a str, &'a [u8])],
    pub limits: Limits,
    /// Start a fresh process, as a judge would.
    pub cold: bool,
    /// Its place in a dialogue, whose pipes the arguments or a batch name.
    pub seat: Option<&'a Seat>,
}

impl<'a> Invocation<'a> {
    /// A run that reads only `stdin`.
    pub fn reading(stdin: &'a str, limits: Limits, cold: bool) -> Self {
        Self { stdin: stdin.as_bytes(), args: &[], files: &[], limits, cold, seat: None }
    }
}

pub(crate) struct Program {
    pub(super) recipe: Recipe,
    native: Option<Native>,
    original: Option<OriginalSource>,
    idle: IdleWorkers,
    /// The memory limit that [`Program::warm_up`] starts servers for.
    pub(super) usual_memory: u64,
    /// The whole time limit. A run that is given less proves nothing by timing out.
    pub(super) full_time: Duration,
    /// It loops over tests in this form, and each run gives it one test.
    pub(super) only_test: Option<MultitestLayout>,
    warm_runs: AtomicU64,
    servers_lost: AtomicU64,
    gone_cold: AtomicBool,
    batch_yield: BatchYield,
    covered: OnceLock<Option<Box<CoveredProgram>>>,
    /// The exceptions that have ended a fresh process as well as a warm run.
    confirmed_exceptions: Notes<String>,
    /// A run has overflowed even a judge's stack.
    overflows: AtomicBool,
    notes: Notes,
}

#[derive(Default)]
struct IdleWorkers(Mutex<Vec<Worker>>);

impl Drop for IdleWorkers {
    /// All at once, since each waits for its processes to be gone.
    fn drop(&mut self) {
        thread::scope(|scope| {
            for worker in lock(&self.0).drain(..) {
                scope.spawn(|| drop(worker));
            }
        });
    }
}

impl Program {
    /// Builds a source file, or takes an executable as it is.
    pub fn from_file(path: &Path, options: &BuildOptions) -> Result<Self> {
        build::file(path, options).map(Self::new)
    }

    /// Takes a command line, split as a shell would split it but never given to one.
    pub fn from_command(command: &str) -> Result<Self> {
        Ok(Self::new(build::command(command)?.into()))
    }

    pub(super) fn new(Built { recipe, native, original }: Built) -> Self {
        let program = Self {
            usual_memory: 512 * MIB,
            full_time: Duration::ZERO,
            notes: Notes::default(),
            only_test: None,
            recipe,
            native,
            original,
            idle: IdleWorkers::default(),
            warm_runs: AtomicU64::new(0),
            servers_lost: AtomicU64::new(0),
            gone_cold: AtomicBool::new(false),
            batch_yield: BatchYield::default(),
            covered: OnceLock::new(),
            confirmed_exceptions: Notes::default(),
            overflows: AtomicBool::new(false),
        };
        program.recipe.why_cold.iter().for_each(|why| program.go_cold(why));
        program
    }

    /// With an interactor, the input of a run is its hidden case.
    pub fn against(mut self, interactor: Option<&Arc<Interactor>>) -> Self {
        let Some(interactor) = interactor else { return self };
        let Recipe { runtime, batch, local_files, .. } = &mut self.recipe;
        // A file that stands in for its input would give the case away.
        *local_files = None;
        // The loop for JavaScript has its streams in memory.
        batch.take_if(|_| *runtime == Runtime::Node);
        if let Some(BatchRunner::Process(launch)) = batch {
            // Each case is a batch, and must not cost a process.
            *launch = launch.clone().env("BANRYE_BATCH", "serve").mode(LaunchMode::Resident);
        }
        self.recipe.interactor = Some(interactor.clone());
        self
    }

    /// Builds it again from `text`, an edited copy of its source, with any `instrumentation`.
    /// Optimizing C and C++ takes longer than a few tiny cases do, so it is left out for a copy
    /// that `runs_briefly`.
    pub fn edited(
        &self,
        text: String,
        instrumentation: Option<Instrumentation>,
        runs_briefly: bool,
    ) -> Result<Program> {
        let OriginalSource { language, path, options, .. } =
            self.original_source().context(say!("it has no source"))?;
        let mut options = BuildOptions { text: Some(text), instrumentation, ..options.clone() };
        options.standard = self.native.as_ref().map(|it| it.standard);
        if runs_briefly && matches!(language, Language::C | Language::Cpp) {
            options.flags = Some(options.flags.unwrap_or_default() + " -O0");
        }
        let mut program =
            Program::from_file(path, &options)?.against(self.recipe.interactor.as_ref());
        if let (Some(own), Some(usual)) = (&program.recipe.local_files, &self.recipe.local_files)
            && let Some(&needs_input) = usual.needs_input.get()
        {
            own.needs_input.get_or_init(|| needs_input);
        }
        program.usual_memory = self.usual_memory;
        Ok(program)
    }

    /// What the user should know about how it was built and is run. Each note names the program.
    pub fn notes(&self) -> Vec<Message> {
        [self.recipe.notes.clone(), self.notes.all()].concat()
    }

    /// Nothing for a command or an executable.
    pub fn original_source(&self) -> Option<&OriginalSource> {
        self.original.as_ref()
    }

    /// A problem's limits with the allowance for this program's language.
    pub fn allowance(&self, limits: Limits) -> Limits {
        self.recipe.runtime.allowance(limits)
    }

    /// Starts servers for so many callers now. An error is left for the first run to report.
    pub fn warm_up(&self, workers: usize) {
        self.warm_up_within(self.usual_memory, workers);
    }

    pub(super) fn warm_up_within(&self, memory_limit: u64, workers: usize) {
        let start = || -> Result<()> {
            let mut worker = Worker::new(&self.recipe)?;
            worker.warm_up(&self.recipe, self.run_kind(false), memory_limit)?;
            self.idle().push(worker);
            Ok(())
        };
        let missing = workers.saturating_sub(self.idle().len());
        thread::scope(|scope| (0..missing).for_each(|_| drop(scope.spawn(start))));
    }

    /// An error means that the harness itself failed, or that the program cannot start on any
    /// input.
    pub fn run(&self, call: &Invocation) -> Result<Run> {
        Ok(self.run_and_collect(call, |_| ())?.0)
    }

    /// Runs it, and then lets `collect` read what it left in its working folder.
    pub fn run_and_collect<T: Default>(
        &self,
        call: &Invocation,
        collect: impl FnOnce(&Path) -> T,
    ) -> Result<(Run, T)> {
        self.run_as(self.only_test, call, collect)
    }

    /// With `only_test`, the input is wrapped as a list of one test, and the answer is unwrapped
    /// again.
    pub(super) fn run_as<T: Default>(
        &self,
        only_test: Option<MultitestLayout>,
        call: &Invocation,
        collect: impl FnOnce(&Path) -> T,
    ) -> Result<(Run, T)> {
        if let Some(form) = only_test {
            let input = MultitestLayout::input(&[String::from_utf8_lossy(call.stdin)]);
            let call = Invocation { stdin: input.as_bytes(), ..*call };
            let (run, collected) = self.run_as(None, &call, collect)?;
            return Ok((Run { stdout: form.plain(&run.stdout), ..run }, collected));
        }
        let interrupted =
            || (Run { termination: Termination::Interrupted, ..Run::default() }, T::default());
        if interrupt::requested() {
            return Ok(interrupted());
        }
        if let Some(function) = &self.recipe.function {
            function.check_input(&self.recipe.name, &String::from_utf8_lossy(call.stdin))?;
        }
        let mut worker = self.take_worker()?;
        let raw = match self.run_on(&mut worker, call) {
            Err(_) if interrupt::requested() => return Ok(interrupted()),
            raw => raw?,
        };
        let run = termination::conclude(raw, &self.recipe, &worker.scratch.folder)?;
        let collected = collect(&worker.scratch.folder);
        self.keep_worker(worker);
        Ok((run, collected))
    }

    pub(super) fn take_worker(&self) -> Result<Worker> {
        let idle = self.idle().pop();
        idle.map_or_else(|| Worker::new(&self.recipe), Ok)
    }

    pub(super) fn keep_worker(&self, worker: Worker) {
        self.idle().push(worker);
    }

    /// The same program with sanitizers, if it is in C or C++.
    pub fn sanitized(&self, limits: Limits) -> Option<Sanitized<'_>> {
        let sanitized = self.native.as_ref()?.sanitized(self, limits);
        if sanitized.is_none() && !interrupt::requested() {
            self.notes.add(say!(
                "{name} was not run under sanitizers, as its compiler has none, so an overrun may go unnoticed",
                name = self.recipe.name
            ));
        }
        sanitized
    }

    /// Roughly how many of its usual runs one fresh process costs: 1 if they are cold anyway.
    pub fn startup_cost(&self) -> u32 {
        if self.runs_warm() { self.recipe.runtime.startup_cost() } else { 1 }
    }

    /// The CPU time that a run needs before it does any work.
    pub fn startup(&self, cold: bool) -> Duration {
        if self.run_kind(cold) == RunKind::Cold {
            self.recipe.runtime.startup()
        } else {
            Default::default()
        }
    }

    pub(super) fn runs_warm(&self) -> bool {
        self.run_kind(false) == RunKind::Warm
    }

    fn run_kind(&self, cold: bool) -> RunKind {
        let warm = !cold && self.recipe.warm.is_some() && !self.gone_cold.load(Relaxed);
        if warm { RunKind::Warm } else { RunKind::Cold }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        lock(&self.idle.0)
    }
}
