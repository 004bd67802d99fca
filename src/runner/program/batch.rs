//! A batch: many small cases in one run of a program, which spares a process for each.
//!
//! The run's standard input has a line with the microseconds after which no further case is
//! started. Then each case has a line `LENGTH STEPS MUTANT SCRIPT_LENGTH`, the bytes of a script,
//! and its own. After the output of each case the program's loop prints a zero byte and a line
//! `end STATUS MICROSECONDS`. So the cases `1 2` and `5` of a sum go in as
//! `250000\n3 0 0 0\n1 21 0 0 0\n5`, and come out as `3\n\0end 0 14\n5\n\0end 0 9\n`. If the run ends
//! early, the cases before that still count.
//!
//! Steps matter only to a copy from [`crate::instrument::coverage`], which is stopped once it has
//! entered so many blocks. Its last line goes on with a word `BLOCK:COUNT` for each block that ran,
//! and `SITE:OUTCOMES:LEFT:RIGHT` for each comparison. The mutant is the number to turn on in a
//! woven copy, or 0. A script takes the place of the program's own until the next one.
//!
//! An interactive case has a batch to itself. In place of an input it has a zero byte, and the names
//! of the two pipes that are its standard input and output, each ended by another.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::{Invocation, Program};
use crate::engine::subject::{Limits, Termination};
use crate::instrument::function::take_prints;
use crate::runner::Interactor;
use crate::runner::process::{RawRun, Seat};
use crate::runner::recipe::BatchRunner;
use crate::runner::worker::{InputFiles, RunKind};

/// As a rule no case is started after this long. It is ten times what Windows takes to start a process.
pub(super) const BATCH_TIME: Duration = Duration::from_millis(250);
/// A case that is still running this much later is given up. A server that is slow to start again
/// gets longer.
const OVERTIME: Duration = Duration::from_millis(100);
const END_OF_CASE: &str = "\0end ";

#[derive(Clone, Copy)]
pub(super) struct BatchCase<'a> {
    pub input: &'a str,
    pub steps: u64,
    pub mutant: usize,
    /// Empty for the program as it was built.
    pub script: &'a str,
}

impl<'a> BatchCase<'a> {
    pub fn all(inputs: &[&'a str], steps: u64) -> Vec<Self> {
        inputs.iter().map(|&input| Self { input, steps, mutant: 0, script: "" }).collect()
    }
}

/// A case of a batch that came to an end.
#[derive(Debug, PartialEq)]
pub(super) struct BatchRun {
    pub stdout: String,
    pub has_succeeded: bool,
    pub time: Duration,
    /// If the batch took too much memory, any of its cases may be the one that did.
    pub is_within_memory: bool,
    /// What its probes counted.
    pub words: String,
}

impl Program {
    pub(super) fn can_run_batches(&self) -> bool {
        let reads_stdin = self.recipe.local_files.as_ref().is_none_or(|local| {
            local.inputs().next().is_none() || local.needs_input.get() == Some(&false)
        });
        self.recipe.batch.is_some() && reads_stdin
    }

    /// Runs as many of the first `cases` as start within the `slice` of time, and at least one. A
    /// case that ends the batch has no run.
    pub(super) fn run_batch(
        &self,
        cases: &[BatchCase<'_>],
        limits: Limits,
        slice: Duration,
    ) -> Vec<Option<BatchRun>> {
        let time = slice + OVERTIME.max(2 * self.recipe.runtime.startup());
        let limits = Limits { time, ..limits };
        if let Some(interactor) = &self.recipe.interactor {
            let started = Instant::now();
            let due =
                cases.iter().enumerate().take_while(|it| it.0 == 0 || started.elapsed() < slice);
            return due.map(|(_, case)| self.run_against(interactor, case, limits)).collect();
        }
        let raw = self.send_batch(&pack(cases, slice), limits, None);
        let mut runs = Vec::from_iter(raw.iter().flat_map(unpack).map(Some));
        if self.recipe.function.is_some() {
            runs.iter_mut().flatten().for_each(|it| drop(take_prints(&mut it.stdout)));
        }
        if runs.is_empty() || raw.is_some_and(|it| it.stopped.is_some() || !it.status.success()) {
            runs.push(None);
        }
        runs.truncate(cases.len());
        runs
    }

    /// It has succeeded only if the interactor accepts.
    fn run_against(
        &self,
        interactor: &Interactor,
        case: &BatchCase<'_>,
        limits: Limits,
    ) -> Option<BatchRun> {
        let (raw, output) = interactor.try_out(self, (case.input, limits), &mut |seat| {
            let input = &format!("\0{}\0{}\0", seat.pipes[0], seat.pipes[1]);
            let batch = pack(&[BatchCase { input, ..*case }], BATCH_TIME);
            Ok(self.send_batch(&batch, limits, Some(seat)))
        })?;
        let run = unpack(&raw).next()?;
        let has_succeeded = run.has_succeeded && output.is_some();
        Some(BatchRun { stdout: output.unwrap_or_default(), has_succeeded, ..run })
    }

    fn send_batch(&self, batch: &str, limits: Limits, seat: Option<&Seat>) -> Option<RawRun> {
        let mut worker = self.take_worker().ok()?;
        let call = Invocation { seat, ..Invocation::reading(batch, limits, false) };
        let (kind, call) = match self.recipe.batch.as_ref()? {
            BatchRunner::WarmServer => {
                (RunKind::Warm, Invocation { args: &["BANRYE_BATCH"], ..call })
            }
            BatchRunner::Process(_) => (RunKind::Batch, call),
        };
        let raw = worker.run(&self.recipe, kind, &call, InputFiles::default());
        self.keep_worker(worker);
        raw.ok()?
    }
}

fn pack(cases: &[BatchCase<'_>], slice: Duration) -> String {
    let (mut batch, mut current) = (format!("{}\n", slice.as_micros()), "");
    for &BatchCase { input, steps, mutant, script } in cases {
        let new = if std::mem::replace(&mut current, script) == script { "" } else { script };
        let _ = write!(batch, "{} {steps} {mutant} {}\n{new}{input}", input.len(), new.len());
    }
    batch
}

fn unpack(raw: &RawRun) -> impl Iterator<Item = BatchRun> {
    let is_within_memory = raw.stopped != Some(Termination::MemoryLimit);
    let mut rest = raw.stdout.as_str();
    std::iter::from_fn(move || {
        let (stdout, end) = rest.split_at(rest.find('\0')?);
        let (line, after) = end.strip_prefix(END_OF_CASE)?.split_once('\n')?;
        let mut parts = line.splitn(3, ' ');
        let (status, micros) = (parts.next()?, parts.next()?.parse().ok()?);
        rest = after;
        Some(BatchRun {
            stdout: stdout.to_owned(),
            has_succeeded: status == "0",
            time: Duration::from_micros(micros),
            is_within_memory,
            words: parts.next().unwrap_or_default().to_owned(),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_counts_once_its_last_line_is_out() {
        let stdout = "1\n\0end 0 5 3:1 4:2\n2\n\0end 1 7\n3\n".into();
        let mut raw = RawRun { stdout, ..RawRun::default() };
        let facts = |it: BatchRun| (it.stdout, it.has_succeeded, it.time.as_micros(), it.words);
        let expected =
            [("1\n".into(), true, 5, "3:1 4:2".into()), ("2\n".into(), false, 7, "".into())];
        assert_eq!(Vec::from_iter(unpack(&raw).map(facts)), expected);
        raw.stopped = Some(Termination::MemoryLimit);
        assert!(unpack(&raw).all(|it| !it.is_within_memory));
    }
}
