//! How one run is carried out: through a server (warm) or in a fresh process (cold), and with or
//! without the files that the source names.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Invocation, Program};
use crate::engine::interrupt;
use crate::engine::subject::Limits;
use crate::i18n::{Message, say};
use crate::runner::local_files::{GeneratedFile, LocalFiles};
use crate::runner::process::RawRun;
use crate::runner::recipe::Runtime;
use crate::runner::worker::{InputFiles, RunKind, Worker};
use crate::runner::{jvm_stack, termination};

/// An interpreter that stays holds on to memory, so it cannot measure that of a large case. Reading
/// this many bytes takes about as long as starting a fresh one.
const LARGEST_INTERPRETED_WARM: usize = 256 << 10;

impl Program {
    /// From now on no file is taken for its answer: see [`Program::generated_file`].
    pub fn treat_as_generator(&self) {
        self.recipe.local_files.iter().for_each(|it| it.is_generator.store(true, Relaxed));
    }

    /// What a run may have left in `folder` as an input.
    pub fn generated_file(&self, folder: &Path, limit: u64) -> Option<GeneratedFile> {
        let unnamed = LocalFiles::default();
        self.recipe.local_files.as_deref().unwrap_or(&unnamed).generated(folder, limit)
    }

    pub(super) fn run_on(&self, worker: &mut Worker, call: &Invocation) -> Result<RawRun> {
        let Some(local) = &self.recipe.local_files else {
            return self.run_as_on_judge(worker, call, InputFiles::default());
        };
        let are_given = self.needs_input_files(local, worker, call)?;
        let mut raw =
            self.run_as_on_judge(worker, call, InputFiles { are_given, detects_stdin_use: false })?;
        self.note(local.take_output(&mut raw, call, &worker.scratch.folder));
        Ok(raw)
    }

    fn needs_input_files(
        &self,
        local: &LocalFiles,
        worker: &mut Worker,
        call: &Invocation,
    ) -> Result<bool> {
        /// Without its input a program may never end.
        const TRIAL: Duration = Duration::from_millis(500);
        if call.stdin.is_empty() || local.inputs().next().is_none() {
            return Ok(false);
        } else if let Some(known) = local.needs_input.get() {
            return Ok(*known);
        }
        // The call's own limit may be meant for a warm run. A start that only just fits in it
        // would stop one trial and not the other, as if the files had made the difference.
        let time = TRIAL + self.startup(true);
        let call = Invocation { limits: Limits { time, ..call.limits }, ..*call };
        let trial = |are_given| {
            self.run_fresh(
                worker,
                RunKind::Cold,
                &call,
                InputFiles { are_given, detects_stdin_use: true },
            )
        };
        let Some(found) = local.detect_input_use(trial)? else { return Ok(true) };
        let needs = *local.needs_input.get_or_init(|| found);
        self.note(local.input_warning().filter(|_| needs));
        Ok(needs)
    }

    /// Runs it warm if that ends as a judge's run would. See [`jvm_stack`] for the one case in
    /// doubt.
    fn run_as_on_judge(
        &self,
        worker: &mut Worker,
        call: &Invocation,
        files: InputFiles,
    ) -> Result<RawRun> {
        let has_two_stacks = self.recipe.small_stack.is_some();
        let is_large = self.is_interpreted() && call.stdin.len() > LARGEST_INTERPRETED_WARM;
        let mut exception = None;
        if self.run_kind(call.cold || is_large) == RunKind::Warm
            && let Some(raw) = self.run_warm(worker, call, files)?
            && (!has_two_stacks || !jvm_stack::overflowed(&raw) || self.overflows.load(Relaxed))
        {
            exception = self.unconfirmed_exception(&raw);
            if exception.is_none() {
                return Ok(raw);
            }
        }
        let mut raw = self.run_fresh(worker, RunKind::Cold, call, files)?;
        match exception.filter(|_| raw.stopped.is_none()) {
            Some(_) if raw.status.success() => _ = self.distrust_warm_runs(),
            Some(exception) => _ = self.confirmed_exceptions.add(exception),
            None => {}
        }
        let had_full_time = call.limits.time >= self.full_time;
        if has_two_stacks && had_full_time && jvm_stack::may_have_been_overflowing(&raw) {
            let limits = Limits { time: jvm_stack::SMALL_STACK_TIME, ..call.limits };
            let small_stack = self.run_fresh(
                worker,
                RunKind::SmallStack,
                &Invocation { limits, ..*call },
                files,
            )?;
            if jvm_stack::overflowed(&small_stack) {
                raw = small_stack;
            }
        }
        self.overflows.fetch_or(jvm_stack::overflowed(&raw), Relaxed);
        Ok(raw)
    }

    fn is_interpreted(&self) -> bool {
        matches!(self.recipe.runtime, Runtime::Python | Runtime::PyPy)
    }

    /// The kind of exception that ended a warm run, if none has ended a fresh process yet. It may
    /// come from what an earlier run left in a library, and no program must be blamed for that.
    fn unconfirmed_exception(&self, raw: &RawRun) -> Option<String> {
        let crashed = self.is_interpreted() && raw.stopped.is_none() && !raw.status.success();
        let words = crashed.then(|| termination::exception(&raw.stderr).unwrap_or_default())?;
        let kind = words.split(':').next()?.to_owned();
        (!self.confirmed_exceptions.all().contains(&kind)).then_some(kind)
    }

    /// From now on every run is cold. Returns whether any was warm before.
    pub fn distrust_warm_runs(&self) -> bool {
        let was_warm = self.runs_warm();
        if was_warm {
            self.go_cold(&say!("it behaves differently in a fresh process"));
        }
        was_warm
    }

    /// A run that is not repeated whatever comes of it, as one side of a dialogue cannot be. Nothing
    /// if its server died.
    pub(in crate::runner) fn run_once(
        &self,
        worker: &mut Worker,
        call: &Invocation,
    ) -> Result<Option<RawRun>> {
        match self.run_kind(call.cold) {
            RunKind::Warm => self.run_warm(worker, call, InputFiles::default()),
            kind => worker.run(&self.recipe, kind, call, InputFiles::default()),
        }
    }

    /// Has `run` carry out the call, against the interactor if there is one.
    fn attempt(
        &self,
        kind: RunKind,
        call: &Invocation,
        mut run: impl FnMut(&Invocation) -> Result<Option<RawRun>>,
    ) -> Result<Option<RawRun>> {
        let Some(interactor) = &self.recipe.interactor else { return run(call) };
        interactor.judge((self, kind), call, &mut |seat| {
            run(&Invocation { stdin: b"", args: &seat.arguments(), seat: Some(seat), ..*call })
        })
    }

    fn run_fresh(
        &self,
        worker: &mut Worker,
        kind: RunKind,
        call: &Invocation,
        files: InputFiles,
    ) -> Result<RawRun> {
        self.attempt(kind, call, |call| worker.run(&self.recipe, kind, call, files))?
            .context(say!("the program's parent process was killed"))
    }

    fn run_warm(
        &self,
        worker: &mut Worker,
        call: &Invocation,
        files: InputFiles,
    ) -> Result<Option<RawRun>> {
        self.warm_runs.fetch_add(1, Relaxed);
        let mut has_started = true;
        let raw = self.attempt(RunKind::Warm, call, |call| {
            let raw = worker.run(&self.recipe, RunKind::Warm, call, files);
            has_started &= raw.is_ok();
            Ok(raw.unwrap_or_default())
        })?;
        match &raw {
            None if interrupt::requested() => {}
            None if !has_started => self.go_cold(&say!("the warm server did not start")),
            None => self.lose_server(say!("the warm server keeps dying")),
            Some(RawRun { tainted: true, stopped: None, status, stderr, .. })
                if status.success() =>
            {
                self.lose_server(if stderr.contains("OutOfMemoryError") {
                    say!("the program's threads keep running out of memory")
                } else {
                    say!("the program leaves processes or threads behind")
                });
            }
            Some(_) => {}
        }
        Ok(raw)
    }

    /// A server costs more to start than a cold run. So after three losses, warm runs stop as soon
    /// as more than a quarter of them have lost theirs.
    fn lose_server(&self, why: Message) {
        let lost = self.servers_lost.fetch_add(1, Relaxed) + 1;
        if lost >= 3 && lost * 4 > self.warm_runs.load(Relaxed) {
            self.go_cold(&why);
        }
    }

    pub(super) fn go_cold(&self, why: &Message) {
        if !self.gone_cold.swap(true, Relaxed) {
            self.notes.add(say!(
                "{name} fell back to cold runs: {why}",
                why,
                name = self.recipe.name
            ));
        }
    }

    fn note(&self, note: Option<Message>) {
        if let Some(note) = note {
            self.notes.add(note);
        }
    }
}
