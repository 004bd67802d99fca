//! The harness's end of one supervisor: its pipes, and the protocol that is spoken over them.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, fcntl_dupfd_cloexec};
use rustix::process::{Resource, setrlimit};

use super::descriptors::INHERITED;
pub(in crate::runner) use super::descriptors::max_connections;
use super::process_tree::{descendants, kill};
use super::streams::Streams;
use super::supervisor::{CONFIG_VARIABLE, SupervisorConfig};
use super::{REPLIES, REQUESTS, SHUTDOWN, kernel};
use crate::engine::notes::lock;
use crate::runner::process::Launch;
use crate::runner::process::protocol::{self, Reply};
use crate::runner::process::usage::{Activity, Usage};

/// Held from the first pipe of a connection until its supervisor has started. macOS marks a pipe
/// close-on-exec only after making it, and a supervisor that started in between would keep
/// another's pipe open.
pub(super) static OPENING: Mutex<()> = Mutex::new(());

/// Dropping it ends the supervisor and all below it.
pub(in crate::runner) struct Connection {
    supervisor: Child,
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    shutdown: PipeWriter,
    pub streams: Streams,
}

impl Connection {
    pub fn open(launch: &Launch, folder: &Path, temp_root: &Path) -> io::Result<Self> {
        let _opening = lock(&OPENING);
        // SAFETY: this installs no code. Writing to a dead supervisor must not end a harness whose
        // `main` is not Rust's, which does the same.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
        let config = SupervisorConfig { launch: launch.clone(), temp_root: temp_root.into() };
        let mut command = Command::new(kernel::own_executable()?);
        // The argument is only a label. In its own group, it survives what kills the harness's.
        command.arg0("banrye").arg("--supervisor").process_group(0);
        command.env(CONFIG_VARIABLE, serde_json::to_string(&config)?).current_dir(folder);
        let streams = Streams::attach(&mut command)?;

        let (request_reader, requests) = io::pipe()?;
        let (replies, reply_writer) = io::pipe()?;
        let (shutdown_reader, shutdown) = io::pipe()?;
        let _request_reader = pass(&mut command, request_reader.into(), REQUESTS)?;
        let _reply_writer = pass(&mut command, reply_writer.into(), REPLIES)?;
        let _shutdown_reader = pass(&mut command, shutdown_reader.into(), SHUTDOWN)?;
        let inherited = *INHERITED;
        // SAFETY: the closure makes one system call, in the child.
        unsafe { command.pre_exec(move || Ok(setrlimit(Resource::Nofile, inherited)?)) };
        Ok(Self {
            supervisor: command.spawn()?,
            requests,
            replies: BufReader::new(replies),
            shutdown,
            streams,
        })
    }

    /// Only Windows needs the memory limit here.
    pub fn request(&mut self, args: &[&str], _memory_limit: u64) -> io::Result<()> {
        // A dead server shows in its reply.
        let _ = self.requests.write_all(&protocol::request(args));
        Ok(())
    }

    /// Waits at most `timeout` for a reply, and collects standard error meanwhile.
    pub fn reply(&mut self, timeout: Duration) -> io::Result<Option<Reply>> {
        if self.replies.buffer().is_empty() && !self.wait(timeout)? {
            return Ok(None);
        }
        let mut line = Vec::new();
        self.replies.read_until(b'\n', &mut line)?;
        let reply = Reply::of(&line);
        if !matches!(reply, Reply::Pid(_)) {
            // The end of standard error may have come after the wait above.
            self.wait(Duration::ZERO)?;
        }
        Ok(Some(reply))
    }

    /// The usage of the run whose main process is `pid`. It is cheap, and may miss its children.
    pub fn usage(&self, pid: i32) -> Usage {
        kernel::process(pid).map(|process| process.activity.usage).unwrap_or_default()
    }

    /// The sum over all of that run's processes, which takes a scan of the process list.
    pub fn tree_activity(&self, pid: i32) -> Activity {
        let all = kernel::processes();
        // The main process's parent has no other run, and adopts this one's orphans.
        let parent = all.iter().find(|process| process.pid == pid).map(|process| process.parent);
        let tree = parent.map(|parent| descendants(&all, parent)).unwrap_or_default();
        tree.iter().map(|process| process.activity).sum()
    }

    /// Of a resident server.
    pub fn cpu_time(&self, pid: i32) -> Option<Duration> {
        kernel::cpu_time(pid)
    }

    /// The CPU time of the thread in which a JVM collects garbage.
    pub fn collector_time(&self, pid: i32) -> Option<Duration> {
        kernel::thread_time(pid, "VM Thread")
    }

    pub fn kill(&self, pid: i32) {
        kill(pid);
    }

    /// Returns whether there is a reply to read.
    fn wait(&mut self, timeout: Duration) -> io::Result<bool> {
        let pipes = [self.replies.get_ref(), &self.streams.stderr];
        let mut polled = pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN));
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [reply, stderr] = polled.map(|pipe| !pipe.revents().is_empty());
        if stderr {
            self.streams.collect_stderr()?;
        }
        Ok(reply)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.shutdown.write_all(b"\n");
        let _ = self.supervisor.wait();
    }
}

/// Has the child find `pipe` as descriptor `number`. The result must stay open until it starts.
fn pass(command: &mut Command, pipe: OwnedFd, number: i32) -> io::Result<OwnedFd> {
    // Above all the numbers that are passed, so that passing one cannot close another.
    let pipe = fcntl_dupfd_cloexec(pipe, SHUTDOWN + 1)?;
    let source = pipe.as_raw_fd();
    // SAFETY: the closure makes one system call, in the child, on a descriptor that is open.
    unsafe {
        command.pre_exec(move || match libc::dup2(source, number) {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        })
    };
    Ok(pipe)
}

/// From the wait status that a server reports.
pub(in crate::runner) fn exit_status(status: i32) -> ExitStatus {
    ExitStatus::from_raw(status)
}
