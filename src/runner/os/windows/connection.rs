//! The harness's end of one server. Fresh processes have none on Windows, so for them this gives
//! the replies itself.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::os::windows::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use super::job::{self, JobObject};
use super::pipes::Pipes;
use super::process_list;
use super::streams::Streams;
use crate::runner::MIB;
use crate::runner::process::protocol::{Reply, split_pipes};
use crate::runner::process::usage::{Activity, Usage};
use crate::runner::process::{Launch, LaunchMode};

/// A limit is on the memory that a run touches, but a job counts all that it asks for. So the job
/// allows this much more, and only stops a run that grows too fast for polling to catch.
const UNTOUCHED: u64 = 4096 * MIB;

/// Dropping it ends all that it has started.
pub(in crate::runner) struct Connection {
    /// Of the run in progress, or of the warm server. It goes first, as they hold what follows.
    job: JobObject,
    child: Option<Child>,
    /// To a warm server.
    pipes: Option<Pipes>,
    /// How many processes the warm server has by itself, with any launcher.
    own_processes: usize,
    /// Replies that it gives in a server's place.
    pending: VecDeque<Reply>,
    launch: Launch,
    folder: PathBuf,
    pub streams: Streams,
}

impl Connection {
    /// No process outlives a harness that is killed, so nothing here can remove `temp_root` then.
    pub fn open(launch: &Launch, folder: &Path, _temp_root: &Path) -> io::Result<Self> {
        let mut connection = Self {
            job: JobObject::new()?,
            child: None,
            pipes: None,
            own_processes: 0,
            pending: VecDeque::new(),
            launch: launch.clone(),
            folder: folder.to_owned(),
            streams: Streams::new()?,
        };
        if launch.mode == LaunchMode::Fresh {
            connection.pending.push_back(Reply::Ready);
        } else {
            let mut command = launch.command();
            connection.pipes = Some(Pipes::attach(&mut command)?);
            connection.start(&mut command, None)?;
        }
        Ok(connection)
    }

    pub fn request(&mut self, args: &[&str], memory_limit: u64) -> io::Result<()> {
        if self.pipes.is_none() {
            self.job = JobObject::new()?;
        }
        self.job.limit(Some(memory_limit.saturating_add(UNTOUCHED)))?;
        match &mut self.pipes {
            Some(pipes) => pipes.request(args),
            None => {
                let (pipes, args) = split_pipes(args);
                self.start(self.launch.command().args(args), pipes)?
            }
        }
        Ok(())
    }

    fn start(&mut self, command: &mut Command, pipes: Option<[&str; 2]>) -> io::Result<()> {
        self.streams.attach(command.current_dir(&self.folder), self.launch.one_stream)?;
        if let Some([input, output]) = pipes {
            command.stdin(File::open(input)?).stdout(File::options().write(true).open(output)?);
        }
        let started = self.job.start(command, self.launch.background);
        let pid = started.map(|child| self.child.insert(child).id() as i32);
        self.pending.push_back(pid.map_or_else(Reply::Error, Reply::Pid));
        Ok(())
    }

    /// Waits at most `timeout` for a reply.
    pub fn reply(&mut self, timeout: Duration) -> io::Result<Option<Reply>> {
        if let Some(reply) = self.pending.pop_front() {
            return Ok(Some(reply));
        }
        let Some(child) = &mut self.child else { return Ok(Some(Reply::Lost)) };
        match self.pipes.as_ref().map(|pipes| pipes.reply(timeout)) {
            Some(Some(reply)) => return Ok(Some(self.with_leftovers(reply))),
            Some(None) => {}
            None => job::wait(child, timeout),
        }
        let Some(status) = child.try_wait()? else {
            return self.streams.trim_stderr().map(|()| None);
        };
        let usage = Usage { time: self.job.time(), memory: job::memory(child).1 };
        self.job.empty();
        Ok(Some(match self.pipes {
            Some(_) => Reply::Lost,
            None => Reply::End { status, usage, tainted: false },
        }))
    }

    /// A warm server is tainted if its run left a process behind, which only the job can see.
    fn with_leftovers(&mut self, mut reply: Reply) -> Reply {
        match &mut reply {
            Reply::Ready => self.own_processes = self.job.members().len(),
            Reply::End { tainted, .. } => *tainted |= self.job.members().len() > self.own_processes,
            _ => {}
        }
        reply
    }

    /// The usage of the run whose main process is `pid`. It is cheap, and may miss its children.
    pub fn usage(&self, _pid: i32) -> Usage {
        let memory = self.child.as_ref().map_or(0, |child| job::memory(child).0);
        Usage { time: self.job.time(), memory }
    }

    /// The sum over all of that run's processes, which takes a scan of the process list.
    pub fn tree_activity(&self, _pid: i32) -> Activity {
        let mut activity = process_list::of(&self.job.members());
        activity.usage.time = activity.usage.time.max(self.job.time());
        activity
    }

    /// Of a warm server. Nothing where jobs keep no time, as under Wine.
    pub fn cpu_time(&self, _pid: i32) -> Option<Duration> {
        Some(self.job.time()).filter(|time| !time.is_zero())
    }

    /// The CPU time of the thread in which a JVM collects garbage. Older JVMs name no threads here,
    /// but this is the first that any of them gives the highest priority.
    pub fn collector_time(&self, _pid: i32) -> Option<Duration> {
        process_list::most_urgent_thread_time(&self.job.members())
    }

    pub fn kill(&self, _pid: i32) {
        self.job.empty();
    }
}

/// How many connections may be open at once. A process may have millions of handles.
pub(in crate::runner) fn max_connections() -> usize {
    usize::MAX
}

/// From the wait status that a server reports.
pub(in crate::runner) fn exit_status(status: i32) -> ExitStatus {
    ExitStatus::from_raw(status as u32 >> 8)
}
