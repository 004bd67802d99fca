//! One server, and one run on it from the request to the result.

use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::background::must_stop;
use super::monitor::{Monitor, MonitorOptions, POLL_INTERVAL, excess};
use super::pool::Permit;
use super::protocol::Reply;
use super::usage::Usage;
use super::{Launch, LaunchMode, Seat};
use crate::engine::dialogue::Dialogue;
use crate::engine::interrupt::Interruption;
use crate::engine::subject::Termination;
use crate::i18n::say;
use crate::runner::os::Connection;

/// Long enough for a JVM on a crowded machine.
const STARTUP: Duration = Duration::from_secs(30);
/// How long a server gets to report the end of a run that was stopped.
const REPORT_TIMEOUT: Duration = Duration::from_secs(2);
/// How much is kept of output that passed its limit.
const EXCESS_OUTPUT_KEPT: u64 = 64 << 10;

/// A run as the system reports it, before `termination` interprets it.
#[derive(Debug, Default)]
pub(in crate::runner) struct RawRun {
    pub status: ExitStatus,
    /// The limit that it passed, or the interruption; `status` then means nothing.
    pub stopped: Option<Termination>,
    pub stdout: String,
    pub stderr: String,
    pub usage: Usage,
    /// It read standard input, if its [`MonitorOptions`] asked about that.
    pub read_stdin: bool,
    /// The server must not be used again.
    pub tainted: bool,
    pub dialogue: Option<Arc<Dialogue>>,
}

pub(in crate::runner) struct Server {
    connection: Connection,
    name: String,
    /// A server that does the runs itself, with its size before the first.
    resident: Option<(i32, u64)>,
    /// It comes last, to be given up once the connection is closed.
    _permit: Permit,
}

impl Server {
    /// Starts it in `folder`. If the harness is killed, the folder `temp_root` is removed.
    pub fn start(launch: &Launch, folder: &Path, temp_root: &Path) -> Result<Self> {
        let name = launch.words[0].to_string_lossy().into_owned();
        let permit = Permit::take();
        let mut connection =
            Connection::open(launch, folder, temp_root).context(say!("cannot start a process"))?;
        let (started, mut ready, mut pid) = (Instant::now(), false, None);
        while !ready || (launch.mode != LaunchMode::Fresh && pid.is_none()) {
            match connection.reply(POLL_INTERVAL)? {
                Some(Reply::Ready) => ready = true,
                Some(Reply::Pid(server)) => pid = Some(server),
                Some(_) => bail!(say!("the server for {name} ended as it started", name)),
                None if must_stop() => bail!(Interruption::default()),
                None if started.elapsed() > STARTUP => {
                    bail!(say!("the server for {name} did not start", name))
                }
                None => {}
            }
        }
        let size = |pid| connection.usage(pid).memory;
        let resident =
            pid.filter(|_| launch.mode == LaunchMode::Resident).map(|pid| (pid, size(pid)));
        Ok(Self { connection, name, resident, _permit: permit })
    }

    /// Returns nothing if the server died, which says nothing about the program.
    pub fn run(
        &mut self,
        stdin: &[u8],
        args: &[&str],
        options: MonitorOptions,
    ) -> Result<Option<RawRun>> {
        self.run_in(None, stdin, args, options)
    }

    /// The same, for one side of a dialogue if there is a `seat`.
    pub fn run_in(
        &mut self,
        seat: Option<&Seat>,
        stdin: &[u8],
        args: &[&str],
        options: MonitorOptions,
    ) -> Result<Option<RawRun>> {
        let limits = options.limits;
        self.connection.streams.reset(stdin)?;
        if options.detects_stdin_use {
            self.connection.streams.mark_unread()?;
        }
        let earlier =
            self.resident.map(|(pid, _)| self.connection.cpu_time(pid).unwrap_or_default());
        let mut monitor = Monitor::start(options, earlier, seat);
        self.connection.request(args, limits.memory)?;
        if let Some(mut state) = seat.map(Seat::state) {
            (state.has_started, state.is_resident) = (true, self.resident.is_some());
        }
        let Some(mut raw) = self.follow(&mut monitor, seat)? else { return Ok(None) };

        let size = self.connection.streams.stdout_size()?;
        raw.stopped = raw.stopped.or(excess(limits, raw.usage, size));
        // The peak of a resident server never comes down again.
        raw.tainted |= self.resident.is_some() && raw.stopped == Some(Termination::MemoryLimit);
        let kept = if size > limits.output { size.min(EXCESS_OUTPUT_KEPT) } else { size };
        raw.stdout = self.connection.streams.stdout(kept)?;
        raw.read_stdin = options.detects_stdin_use && self.connection.streams.was_read()?;
        raw.stderr = self.connection.streams.stderr();
        Ok(Some(raw))
    }

    /// Waits for the end of the run, and stops it if it passes a limit.
    fn follow(&mut self, monitor: &mut Monitor, seat: Option<&Seat>) -> Result<Option<RawRun>> {
        let mut pid = self.resident.map(|(pid, _)| pid);
        loop {
            match self.connection.reply(POLL_INTERVAL)? {
                Some(Reply::Pid(child)) => pid = Some(child),
                Some(Reply::End { status, usage, tainted }) => {
                    let usage = self.final_usage(usage, monitor);
                    return Ok(Some(RawRun { status, usage, tainted, ..RawRun::default() }));
                }
                Some(Reply::Error(cause))
                    if cause.kind() == ErrorKind::NotFound && Path::new(&self.name).exists() =>
                {
                    bail!(say!(
                        "cannot run {name}: the loader or interpreter that it names is missing",
                        name = self.name
                    ))
                }
                Some(Reply::Error(cause)) => {
                    return Err(cause).context(say!("cannot run {name}", name = self.name));
                }
                Some(Reply::Ready | Reply::Lost) => return Ok(None),
                None => {}
            }
            if must_stop() {
                return self.stop(pid, Termination::Interrupted, monitor).map(Some);
            } else if let Some(why) = pid.and(seat).and_then(|it| it.state().stop.clone()) {
                return self.stop(pid, why, monitor).map(Some);
            } else if let Some(running) = pid.filter(|_| monitor.is_due())
                && let Some(termination) = monitor.poll(&self.connection, running)?
            {
                return self.stop(pid, termination, monitor).map(Some);
            }
        }
    }

    /// Kills the run. The server stays in use only if it then reports a clean end.
    fn stop(
        &mut self,
        pid: Option<i32>,
        termination: Termination,
        monitor: &Monitor,
    ) -> Result<RawRun> {
        let cut = RawRun {
            stopped: Some(termination),
            usage: monitor.peak,
            tainted: true,
            ..RawRun::default()
        };
        let Some(pid) = pid.filter(|_| self.resident.is_none()) else { return Ok(cut) };
        self.connection.kill(pid);
        let killed = Instant::now();
        while killed.elapsed() < REPORT_TIMEOUT {
            match self.connection.reply(POLL_INTERVAL)? {
                Some(Reply::End { usage, tainted, .. }) => {
                    return Ok(RawRun { usage: self.final_usage(usage, monitor), tainted, ..cut });
                }
                Some(_) => break,
                None => {}
            }
        }
        Ok(cut)
    }

    /// Combines the usage that the server reports with what the monitor has measured.
    fn final_usage(&self, reported: Usage, monitor: &Monitor) -> Usage {
        match self.resident {
            // It reports only what it has grown by. Where its CPU time is unknown, the wall clock is used.
            Some((pid, size)) => Usage {
                time: monitor.share_of(self.connection.cpu_time(pid).unwrap_or(Duration::MAX)),
                memory: (size + reported.memory).max(monitor.peak_unless_jvm()),
            },
            None => Usage {
                time: reported.time.max(monitor.peak.time),
                memory: reported.memory.max(monitor.peak.memory),
            },
        }
    }
}
