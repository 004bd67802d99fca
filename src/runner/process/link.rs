//! The harness's end of one keeper: its pipes, and the protocol that is spoken over them.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, fcntl_dupfd_cloexec};

use super::keeper::{ORDERS, Orders};
use super::streams::Streams;
use super::usage::Usage;
use super::{LIFELINE, Launch, REPLIES, REQUESTS, os};

pub(super) enum Reply {
    Ready,
    Pid(i32),
    End {
        status: ExitStatus,
        usage: Usage,
        spent: bool,
    },
    Error(io::Error),
    /// The server is dead, or talks nonsense.
    Lost,
}

/// Dropping it ends the keeper and all below it.
pub(super) struct Link {
    keeper: Child,
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    lifeline: PipeWriter,
    /// While these are open, writing to a dead keeper raises no `SIGPIPE`.
    _readers: [OwnedFd; 2],
    pub streams: Streams,
}

impl Link {
    pub fn open(launch: &Launch, folder: &Path, litter: &Path) -> io::Result<Self> {
        let orders = Orders { launch: launch.clone(), litter: litter.into() };
        let mut command = Command::new(os::own_executable()?);
        // The argument is only a label. In its own group, it survives what kills the harness's.
        command.arg0("banrye").arg("--keeper").process_group(0);
        command.env(ORDERS, serde_json::to_string(&orders)?).current_dir(folder);
        let streams = Streams::attach(&mut command)?;

        let (request_reader, requests) = io::pipe()?;
        let (replies, reply_writer) = io::pipe()?;
        let (lifeline_reader, lifeline) = io::pipe()?;
        let request_reader = pass(&mut command, request_reader.into(), REQUESTS)?;
        let _reply_writer = pass(&mut command, reply_writer.into(), REPLIES)?;
        let lifeline_reader = pass(&mut command, lifeline_reader.into(), LIFELINE)?;
        Ok(Self {
            keeper: command.spawn()?,
            requests,
            replies: BufReader::new(replies),
            lifeline,
            _readers: [request_reader, lifeline_reader],
            streams,
        })
    }

    pub fn request(&mut self, args: &[&str]) -> io::Result<()> {
        let body: Vec<u8> = args.iter().flat_map(|arg| arg.bytes().chain([0])).collect();
        self.requests.write_all(&[&(body.len() as u32).to_le_bytes(), &body[..]].concat())
    }

    /// Waits at most `timeout` for a reply, and collects standard error meanwhile.
    pub fn reply(&mut self, timeout: Duration) -> io::Result<Option<Reply>> {
        if self.replies.buffer().is_empty() && !self.wait(timeout)? {
            return Ok(None);
        }
        let mut line = Vec::new();
        self.replies.read_until(b'\n', &mut line)?;
        let reply = parse(&String::from_utf8_lossy(&line)).unwrap_or(Reply::Lost);
        if !matches!(reply, Reply::Pid(_)) {
            // The last words on standard error may have come after the wait above.
            self.wait(Duration::ZERO)?;
        }
        Ok(Some(reply))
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

impl Drop for Link {
    fn drop(&mut self) {
        let _ = self.lifeline.write_all(b"\n");
        let _ = self.keeper.wait();
    }
}

/// Has the child find `pipe` as descriptor `number`. The result must stay open until it starts.
fn pass(command: &mut Command, pipe: OwnedFd, number: i32) -> io::Result<OwnedFd> {
    // Above all the numbers that are passed, so that passing one cannot close another.
    let pipe = fcntl_dupfd_cloexec(pipe, LIFELINE + 1)?;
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

fn parse(line: &str) -> Option<Reply> {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    Some(match words[..] {
        ["ready"] => Reply::Ready,
        ["pid", pid] => Reply::Pid(pid.parse().ok()?),
        ["end", status, micros, memory, spent] => Reply::End {
            status: ExitStatus::from_raw(status.parse().ok()?),
            usage: Usage {
                time: Duration::from_micros(micros.parse().ok()?),
                memory: memory.parse().ok()?,
            },
            spent: spent == "1",
        },
        ["error", code] => Reply::Error(io::Error::from_raw_os_error(code.parse().ok()?)),
        _ => return None,
    })
}
