//! Runs a solution and an interactor against each other, and records how both ended.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::convention::{Convention, Judgement};
use super::referee::{Referee, RefereeOptions, Stoppage};
use crate::engine::dialogue::{Dialogue, Speaker};
use crate::engine::subject::{Limits, Run};
use crate::i18n::say;
use crate::runner::os::{self, Relay};
use crate::runner::process::{DialoguePermit, RawRun, Seat};
use crate::runner::support_program::TOOL_LIMITS;
use crate::runner::worker::Worker;
use crate::runner::{Invocation, Program, termination};

/// Problems have two or three.
const MOST_PASSES: usize = 16;
/// The referee limits its time.
const INTERACTOR_LIMITS: Limits = Limits { time: Duration::MAX, ..TOOL_LIMITS };

/// Runs the solution once in its seat. Nothing if its server died.
pub(in crate::runner) type SeatedRun<'a> = &'a mut dyn FnMut(&Seat) -> Result<Option<RawRun>>;

#[derive(Clone, Copy)]
pub(super) struct Session<'a> {
    pub interactor: &'a Program,
    pub convention: Convention,
    /// The interactor gets a fresh process.
    pub cold: bool,
    pub hidden: &'a [u8],
    pub options: RefereeOptions,
}

pub(super) struct SessionRecord {
    /// Nothing if its server died.
    pub solution: Option<RawRun>,
    /// Its output is what it left for a checker.
    pub interactor: Run,
    /// It means nothing unless the stoppage is [`Stoppage::Over`].
    pub judgement: Judgement,
    pub dialogue: Dialogue,
    pub stoppage: Stoppage,
    /// See [`Transcript`](super::referee::Transcript).
    pub interactor_met_end: bool,
    pub interactor_spoke_late: bool,
}

impl SessionRecord {
    pub fn ends_in(&self, judgement: Judgement) -> bool {
        self.stoppage == Stoppage::Over && self.judgement == judgement
    }

    pub fn has_solution_finished(&self) -> bool {
        self.solution.as_ref().is_some_and(has_finished)
    }
}

impl Session<'_> {
    pub fn hold(mut self, solution: SeatedRun<'_>) -> Result<SessionRecord> {
        let _permit = DialoguePermit::take();
        let mut worker = self.interactor.take_worker()?;
        loop {
            let record = self.hold_passes(&mut worker, solution)?;
            let Stoppage::Spoilt(pause) = record.stoppage else {
                self.interactor.keep_worker(worker);
                return Ok(record);
            };
            self.options.silence = (4 * self.options.silence).max(2 * pause);
        }
    }

    /// An interactor may ask for a new run of both, on an input that it has written.
    fn hold_passes(&self, worker: &mut Worker, solution: SeatedRun<'_>) -> Result<SessionRecord> {
        self.convention.prepare(&worker.scratch.folder)?;
        let mut record = self.hold_pass(self.hidden, worker, solution)?;
        for _ in 0..MOST_PASSES {
            let goes_on = record.ends_in(Judgement::Accepts) && record.has_solution_finished();
            let next = goes_on.then(|| self.convention.take_next_pass(&worker.scratch.folder));
            let Some(input) = next.flatten() else { return Ok(record) };
            let earlier = record.dialogue.turns;
            record = self.hold_pass(&input, worker, solution)?;
            record.dialogue.turns.splice(..0, earlier);
        }
        let name = &self.interactor.recipe.name;
        bail!(say!("{name} asks for more than {most} passes", name, most = MOST_PASSES))
    }

    fn hold_pass(
        &self,
        input: &[u8],
        worker: &mut Worker,
        solution: SeatedRun<'_>,
    ) -> Result<SessionRecord> {
        let no_pipes = || say!("cannot connect the solution to the interactor");
        let mut relay = Relay::open(worker.scratch.root()).with_context(no_pipes)?;
        let seats = Speaker::BOTH.map(|who| Seat::new(relay.names(who)));
        let [solution_ended, interactor_ended] = Speaker::BOTH.map(|who| relay.notifier(who));
        let referee = Referee::new(relay, &seats, self.options);
        let (transcript, interactor, solution) = thread::scope(|scope| {
            let interactor = scope.spawn(|| {
                let run = self.run_interactor(input, worker, &seats[1]);
                let accepts = |run: &Run| self.convention.judgement(run) == Judgement::Accepts;
                seats[1].state().has_ended_well = run.as_ref().is_ok_and(accepts);
                interactor_ended();
                run
            });
            let transcript = scope.spawn(|| referee.preside());
            let run = solution(&seats[0]);
            seats[0].state().has_ended_well = matches!(&run, Ok(Some(raw)) if has_finished(raw));
            solution_ended();
            (joined(transcript), joined(interactor), run)
        });
        let (transcript, mut interactor) = (transcript.with_context(no_pipes)?, interactor?);

        let (judgement, folder) = (self.convention.judgement(&interactor), &worker.scratch.folder);
        let turns = transcript.turns.into_iter().map(|(who, bytes)| (who, os::text_of(bytes)));
        let mut dialogue = Dialogue { turns: turns.collect(), ..Dialogue::default() };
        match judgement {
            _ if transcript.stoppage != Stoppage::Over => {}
            Judgement::Accepts => interactor.stdout = self.convention.output(folder),
            Judgement::Refuses => dialogue.reason = self.convention.reason(&interactor, folder),
            Judgement::Fails => {}
        }
        Ok(SessionRecord {
            solution: solution?,
            interactor,
            judgement,
            dialogue,
            stoppage: transcript.stoppage,
            interactor_met_end: transcript.interactor_met_end,
            interactor_spoke_late: transcript.interactor_spoke_late,
        })
    }

    fn run_interactor(&self, input: &[u8], worker: &mut Worker, seat: &Seat) -> Result<Run> {
        let call = Invocation {
            args: &[&seat.arguments(), self.convention.arguments()].concat(),
            files: &Convention::files(input),
            seat: Some(seat),
            ..Invocation::reading("", INTERACTOR_LIMITS, self.cold)
        };
        match self.interactor.run_once(worker, &call)? {
            Some(raw) => {
                termination::conclude(raw, &self.interactor.recipe, &worker.scratch.folder)
            }
            None => Ok(Run::crashed(say!("the program's parent process was killed"))),
        }
    }
}

fn has_finished(raw: &RawRun) -> bool {
    raw.stopped.is_none() && raw.status.success()
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
