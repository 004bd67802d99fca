//! Interactive problems: a solution talks to an *interactor*, which alone knows the case.
//!
//! A [`Program`] that has an interactor is run like any other, and so are its edited copies. The
//! input of the run goes to the interactor as the *hidden case*, and a [`session`] runs both, with a
//! [`referee`] between them. The run then ends as [`Termination::Refused`], in a
//! [`Termination::Deadlock`], or as the solution did. Its output is what the interactor wrote for a
//! checker, by its [`convention`].
//!
//! This file decides who is to blame. Where one dialogue leaves that open, it holds another with
//! one thing changed.

mod convention;
mod referee;
mod session;

use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};

use self::convention::{Convention, Judgement};
use self::referee::{RefereeOptions, Stoppage};
use self::session::{SeatedRun, Session, SessionRecord};
use super::process::RawRun;
use super::support_program::{Once, SupportProgram, TOOL_LIMITS, on_input, quoted};
use super::worker::RunKind;
use super::{Invocation, Program, exception};
use crate::engine::dialogue::Speaker;
use crate::engine::interrupt;
use crate::engine::subject::{Limits, Run, Termination};
use crate::engine::text::{excerpt, last_lines, pattern};
use crate::i18n::{Message, say};

/// How long both sides have to be still before they are probed. A warm run answers within a
/// millisecond. A cold one may be reported, and starts with work that the system does for it.
const WARM_SILENCE: Duration = Duration::from_millis(15);
const COLD_SILENCE: Duration = Duration::from_millis(100);
/// How an interactor dies that reads past the end of its input.
const DEATHS_AT_THE_END: &str = concat!(
    r"^(?:EOFError|StopIteration|IndexError|NoSuchElement|NullPointer|Assertion)",
    r"|^ValueError: .*(?:''|got 0\))$|^NumberFormatException: .*null|Assertion .* failed"
);
/// An error message shows so many of the last lines of a dialogue.
const QUOTED_LINES: usize = 8;

pub(crate) struct Interactor {
    pub part: SupportProgram,
    /// Found out on the first case.
    convention: Once<Convention>,
    unbuffered: OnceLock<Option<Program>>,
}

impl std::fmt::Debug for Interactor {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", self.part)
    }
}

impl Interactor {
    pub fn new(part: SupportProgram) -> Self {
        Self { part, convention: Once::new(), unbuffered: OnceLock::new() }
    }

    /// Fails if it objects to a solution that has not said anything yet.
    pub fn check_listens(&self, hidden: &str) -> Result<()> {
        let record = self.alone(hidden.as_bytes(), self.convention(hidden.as_bytes())?)?;
        if record.ends_in(Judgement::Refuses) {
            let name = self.part.title();
            let fault = say!("{name} refuses before the solution has said anything", name);
            let reason = excerpt(&record.dialogue.reason);
            bail!("{}", [on_input(fault, hidden), reason].join("\n").trim_end());
        }
        Ok(())
    }

    /// A run of `solution` on the hidden case of `call`. Nothing if its server died. An error is the
    /// interactor's fault, or the system's.
    pub(super) fn judge(
        &self,
        (solution, kind): (&Program, RunKind),
        call: &Invocation,
        run: SeatedRun<'_>,
    ) -> Result<Option<RawRun>> {
        let session = self.session((solution, kind), call.stdin, call.limits)?;
        let mut record = self.hold(session, run)?;
        let is_out_of_time = matches!(record.interactor.termination, Termination::TimeLimit { .. });
        if record.ends_in(Judgement::Fails) && !is_out_of_time && session.interactor.runs_warm() {
            // What earlier runs have left in its process is not its fault.
            record = self.hold(Session { cold: true, ..session }, run)?;
            if !record.ends_in(Judgement::Fails) && !interrupt::requested() {
                session.interactor.distrust_warm_runs();
            }
        }
        let termination = match record.stoppage {
            _ if interrupt::requested() => Some(Termination::Interrupted),
            _ if record.solution.is_none() => return Ok(None),
            Stoppage::Deadlock => {
                self.check_flushes(session, &record, run)?;
                Some(Termination::Deadlock)
            }
            _ if record.ends_in(Judgement::Fails) => return Err(self.blame(session, &record)),
            _ if record.ends_in(Judgement::Refuses) && !record.interactor_met_end => {
                Some(Termination::Refused)
            }
            _ if record.ends_in(Judgement::Accepts) || !record.has_solution_finished() => None,
            _ => Some(Termination::Refused),
        };
        let stdout = match termination.is_none() && record.has_solution_finished() {
            true => record.interactor.stdout,
            false => record.dialogue.said_by(Speaker::Solution),
        };
        let dialogue = Some(record.dialogue.into());
        Ok(record.solution.map(|raw| RawRun {
            stopped: termination.or(raw.stopped),
            stdout,
            dialogue,
            ..raw
        }))
    }

    /// For a caller that needs no one to blame: the solution's own run, and if it was accepted, what
    /// the interactor wrote for a checker.
    pub(super) fn try_out(
        &self,
        solution: &Program,
        (hidden, limits): (&str, Limits),
        run: SeatedRun<'_>,
    ) -> Option<(RawRun, Option<String>)> {
        let session = self.session((solution, RunKind::Batch), hidden.as_bytes(), limits).ok()?;
        let record = session.hold(run).ok()?;
        let output = record.ends_in(Judgement::Accepts).then_some(record.interactor.stdout);
        Some((record.solution?, output))
    }

    fn session<'a>(
        &'a self,
        (solution, kind): (&Program, RunKind),
        hidden: &'a [u8],
        limits: Limits,
    ) -> Result<Session<'a>> {
        let interactor = self.part.program()?;
        let silence = match kind {
            _ if [solution, interactor].into_iter().any(may_wake_while_reading) => limits.time,
            RunKind::Warm | RunKind::Batch => WARM_SILENCE,
            RunKind::Cold | RunKind::SmallStack => COLD_SILENCE,
        };
        let options = RefereeOptions { limits, silence, withholds_end: false };
        Ok(Session {
            interactor,
            convention: self.convention(hidden)?,
            cold: false,
            hidden,
            options,
        })
    }

    /// An interactor that dies at the end of its input is not broken if it would have waited for
    /// more. The record is then that of a dialogue in which it does.
    fn hold(&self, session: Session<'_>, run: SeatedRun<'_>) -> Result<SessionRecord> {
        let record = session.hold(run)?;
        let is_in_doubt = record.ends_in(Judgement::Fails)
            && record.interactor_met_end
            && (!record.has_solution_finished()
                || self.may_have_died_of_the_end(&record.interactor));
        if !is_in_doubt {
            return Ok(record);
        }
        let options = RefereeOptions { withholds_end: true, ..session.options };
        let mut again = Session { options, ..session }.hold(run)?;
        again.dialogue.is_cut_short = again.stoppage == Stoppage::Abandoned;
        Ok(if again.dialogue.is_cut_short { again } else { record })
    }

    fn may_have_died_of_the_end(&self, run: &Run) -> bool {
        // Such an interactor waits for the end, whatever it has been told.
        let reads_all = pattern(r"stdin\.(?:buffer\.)?read(?:lines)?\(\)|System\.in\.readAllBytes");
        !self.part.source().is_some_and(|it| reads_all.is_match(it))
            && match (exception(&run.stderr), &run.termination) {
                (Some(exception), _) => pattern(DEATHS_AT_THE_END).is_match(&exception),
                (None, Termination::Crashed { status, .. }) => status.is_none(),
                (None, termination) => *termination != Termination::Finished,
            }
    }

    /// Fails unless the deadlock is surely not for want of a flush in the interactor.
    fn check_flushes(
        &self,
        session: Session<'_>,
        record: &SessionRecord,
        run: SeatedRun<'_>,
    ) -> Result<()> {
        // Exiting flushes every buffer but one of the program's own.
        let own_buffer =
            r"PrintWriter|[Bb]uffered(?:Writer|OutputStream)|bufio\.NewWriter|BufWriter";
        let has_flushed =
            matches!(
                record.interactor.termination,
                Termination::Finished | Termination::Crashed { status: Some(_), .. }
            ) && !self.part.source().is_some_and(|it| pattern(own_buffer).is_match(it));
        if has_flushed && !record.interactor_spoke_late {
            return Ok(());
        }
        // What it says as it exits may have been held back, or may be its answer to the end.
        let name = self.part.title();
        let fault = match self.unbuffered.get_or_init(|| session.interactor.unbuffered()) {
            Some(interactor) => {
                let again = Session { interactor, cold: true, ..session }.hold(run)?;
                let lines =
                    |it: &SessionRecord| it.dialogue.said_by(Speaker::Interactor).lines().count();
                if lines(&again) <= lines(record) {
                    return Ok(());
                }
                say!("{name} does not flush its output, so both programs wait", name)
            }
            None if record.dialogue.last_speaker() == Some(Speaker::Interactor) => return Ok(()),
            None => {
                say!("either the solution or {name} does not flush its output, so both wait", name)
            }
        };
        Err(anyhow!(occasion(fault, session, record)))
    }

    fn blame(&self, session: Session<'_>, record: &SessionRecord) -> Error {
        self.part.blame(&record.interactor, |fault| {
            let fault = match record.interactor.termination {
                Termination::Finished => {
                    say!("{name} ended without a verdict", name = self.part.title())
                }
                _ => fault,
            };
            let may_be_provoked = record.dialogue.last_speaker() == Some(Speaker::Solution)
                && exception(&record.interactor.stderr).is_some();
            let advice = say!("If the solution's last line is not allowed, the interactor should refuse it with status 1.");
            let text = occasion(fault, session, record);
            if may_be_provoked { format!("{text}\n{advice}") } else { text }
        })
    }

    /// Kattis's if its file says so, or if only then it gets as far as listening.
    fn convention(&self, hidden: &[u8]) -> Result<Convention> {
        let detect = || {
            let file = fs::read(&self.part.path).unwrap_or_default();
            let file = String::from_utf8_lossy(&file);
            if ["judgemessage.txt", "teammessage.txt"].iter().any(|it| file.contains(it)) {
                return Ok(Convention::Kattis);
            }
            let usual = self.alone(hidden, Convention::Testlib)?;
            let gives_up = usual.stoppage == Stoppage::Over
                && !matches!(usual.interactor.termination, Termination::TimeLimit { .. });
            let listens = || self.alone(hidden, Convention::Kattis).map(|it| it.stoppage);
            let is_kattis = gives_up && listens()? == Stoppage::Abandoned;
            Ok(if is_kattis { Convention::Kattis } else { Convention::Testlib })
        };
        self.convention.get(detect).copied()
    }

    /// With a solution that says nothing, and whose output never ends.
    fn alone(&self, hidden: &[u8], convention: Convention) -> Result<SessionRecord> {
        let options =
            RefereeOptions { limits: TOOL_LIMITS, silence: WARM_SILENCE, withholds_end: true };
        Session { interactor: self.part.program()?, convention, cold: false, hidden, options }
            .hold(&mut |_| Ok(None))
    }
}

/// Whether one part of it may read the probe while another waits for a timer, and speaks later.
fn may_wake_while_reading(program: &Program) -> bool {
    let has = |words: &[&str]| {
        program.original_source().is_some_and(|it| words.iter().any(|word| it.text.contains(word)))
    };
    has(&["setTimeout", "setInterval", "threading.Timer", "TimerTask"])
        || has(&["sleep", "Sleep"])
            && has(&["Thread(", "thread(", "thread ", "pthread_", "async", "go func", "spawn("])
}

/// The sentence `fault`, with the case and the end of the dialogue.
fn occasion(fault: Message, session: Session<'_>, record: &SessionRecord) -> String {
    let input = on_input(fault, &String::from_utf8_lossy(session.hidden));
    match last_lines(&record.dialogue.script(), QUOTED_LINES) {
        "" => input,
        end => format!("{input}\n{}", quoted(say!("The dialogue ended:"), end)),
    }
}
