//! One server, and one run on it from the request to the account.

use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::background::must_stop;
use super::pool::Seat;
use super::protocol::Reply;
use super::usage::Usage;
use super::watch::{GLANCE, Terms, Watch, excess};
use super::{Launch, Mode};
use crate::engine::interrupt::Interruption;
use crate::engine::subject::Ending;
use crate::lang::say;
use crate::runner::os::Link;

/// Long enough for a JVM on a crowded machine.
const STARTUP: Duration = Duration::from_secs(30);
/// How long a server gets to report the end of a run that was stopped.
const LAST_WORD: Duration = Duration::from_secs(2);
/// How much is kept of output that passed its limit.
const FLOOD_KEPT: u64 = 64 << 10;

/// The bare facts of a run.
#[derive(Debug, Default)]
pub(in crate::runner) struct Account {
    pub status: ExitStatus,
    /// The limit that it passed, or the interruption; `status` then means nothing.
    pub stopped: Option<Ending>,
    pub stdout: String,
    pub stderr: String,
    pub usage: Usage,
    /// It read standard input, if its [`Terms`] asked about that.
    pub read_stdin: bool,
    /// The server must not be used again.
    pub spent: bool,
}

impl Account {
    /// Whether it ended well without reading or printing anything.
    pub fn did_nothing(&self) -> bool {
        self.stopped.is_none()
            && self.status.success()
            && !self.read_stdin
            && self.stdout.is_empty()
    }
}

pub(in crate::runner) struct Server {
    link: Link,
    name: String,
    /// A server that does the runs itself, with its size before the first.
    resident: Option<(i32, u64)>,
    /// It comes last, to be given up once the link is closed.
    _seat: Seat,
}

impl Server {
    /// Starts it in `folder`. If the harness is killed, the folder `litter` is removed.
    pub fn start(launch: &Launch, folder: &Path, litter: &Path) -> Result<Self> {
        let name = launch.words[0].to_string_lossy().into_owned();
        let seat = Seat::take();
        let mut link =
            Link::open(launch, folder, litter).context(say!("cannot start a process"))?;
        let (started, mut ready, mut pid) = (Instant::now(), false, None);
        while !ready || (launch.mode != Mode::Fresh && pid.is_none()) {
            match link.reply(GLANCE)? {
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
        let size = |pid| link.glance(pid).memory;
        let resident = pid.filter(|_| launch.mode == Mode::Resident).map(|pid| (pid, size(pid)));
        Ok(Self { link, name, resident, _seat: seat })
    }

    /// Returns nothing if the server died, which says nothing about the program.
    pub fn run(&mut self, stdin: &[u8], args: &[&str], terms: Terms) -> Result<Option<Account>> {
        let limits = terms.limits;
        self.link.streams.reset(stdin)?;
        if terms.minds_stdin {
            self.link.streams.mark_unread()?;
        }
        let earlier = self.resident.map(|(pid, _)| self.link.cpu_time(pid).unwrap_or_default());
        let mut watch = Watch::start(terms, earlier);
        self.link.request(args, limits.memory)?;
        let Some(mut account) = self.follow(&mut watch)? else { return Ok(None) };

        let size = self.link.streams.stdout_size()?;
        account.stopped = account.stopped.or(excess(limits, account.usage, size));
        let kept = if size > limits.output { size.min(FLOOD_KEPT) } else { size };
        account.stdout = self.link.streams.stdout(kept)?;
        account.read_stdin = terms.minds_stdin && self.link.streams.was_read()?;
        account.stderr = self.link.streams.stderr();
        Ok(Some(account))
    }

    /// Waits for the end of the run, and brings it about if the run passes a limit.
    fn follow(&mut self, watch: &mut Watch) -> Result<Option<Account>> {
        let mut pid = self.resident.map(|(pid, _)| pid);
        loop {
            match self.link.reply(GLANCE)? {
                Some(Reply::Pid(child)) => pid = Some(child),
                Some(Reply::End { status, usage, spent }) => {
                    let usage = self.settle(usage, watch);
                    return Ok(Some(Account { status, usage, spent, ..Account::default() }));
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
                return self.stop(pid, Ending::Interrupted, watch).map(Some);
            } else if let Some(running) = pid.filter(|_| watch.is_due())
                && let Some(ending) = watch.look(&self.link, running)?
            {
                return self.stop(pid, ending, watch).map(Some);
            }
        }
    }

    /// Kills the run. The server stays in use only if it then reports a clean end.
    fn stop(&mut self, pid: Option<i32>, ending: Ending, watch: &Watch) -> Result<Account> {
        let cut =
            Account { stopped: Some(ending), usage: watch.peak, spent: true, ..Account::default() };
        let Some(pid) = pid.filter(|_| self.resident.is_none()) else { return Ok(cut) };
        self.link.kill(pid);
        let killed = Instant::now();
        while killed.elapsed() < LAST_WORD {
            match self.link.reply(GLANCE)? {
                Some(Reply::End { usage, spent, .. }) => {
                    return Ok(Account { usage: self.settle(usage, watch), spent, ..cut });
                }
                Some(_) => break,
                None => {}
            }
        }
        Ok(cut)
    }

    /// Joins the server's account of a run with what was seen of it.
    fn settle(&self, told: Usage, watch: &Watch) -> Usage {
        match self.resident {
            // It tells only of its heap. Where its CPU time is unknown, the wall clock stands in.
            Some((pid, size)) => Usage {
                time: watch.share_of(self.link.cpu_time(pid).unwrap_or(Duration::MAX)),
                memory: size + told.memory,
            },
            None => Usage {
                time: told.time.max(watch.peak.time),
                memory: told.memory.max(watch.peak.memory),
            },
        }
    }
}
