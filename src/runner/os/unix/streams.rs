//! The standard streams that all the runs of one server share.
//!
//! Input and output are files, as on a judge: a program that never reads blocks nobody, and one
//! that asks for the size of its input gets it. Standard error has no limit, so it is a pipe.

use std::fs::{File, FileTimes};
use std::io::{self, PipeReader, Read, Seek};
use std::os::unix::fs::FileExt;
use std::process::Command;
use std::time::UNIX_EPOCH;

use rustix::fs::{OFlags, fcntl_setfl};

use super::files::text_of;
use super::kernel;
use crate::runner::process::STDERR_KEPT;

pub(in crate::runner) struct Streams {
    stdin: File,
    stdout: File,
    pub stderr: PipeReader,
    stderr_end: Vec<u8>,
}

impl Streams {
    /// Makes the streams and gives `command` their other ends.
    pub fn attach(command: &mut Command) -> io::Result<Self> {
        let (stdin, stdout) = (kernel::nameless_file()?, kernel::nameless_file()?);
        fcntl_setfl(&stdout, OFlags::APPEND)?;
        let (stderr, stderr_writer) = io::pipe()?;
        command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr_writer);
        Ok(Self { stdin, stdout, stderr, stderr_end: Vec::new() })
    }

    pub fn reset(&mut self, input: &[u8]) -> io::Result<()> {
        self.stdin.write_all_at(input, 0)?;
        self.stdin.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.stderr_end.clear();
        self.stdout.set_len(0)
    }

    pub fn mark_unread(&self) -> io::Result<()> {
        self.stdin.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))
    }

    /// Reading `/dev/stdin` does not move this file's position, but it counts as an access.
    pub fn was_read(&mut self) -> io::Result<bool> {
        Ok(self.stdin.stream_position()? > 0 || self.stdin.metadata()?.accessed()? != UNIX_EPOCH)
    }

    /// Blocks unless there is something to read.
    pub fn collect_stderr(&mut self) -> io::Result<()> {
        let mut chunk = vec![0; STDERR_KEPT];
        let length = self.stderr.read(&mut chunk)?;
        self.stderr_end.extend_from_slice(&chunk[..length]);
        self.stderr_end.drain(..self.stderr_end.len().saturating_sub(STDERR_KEPT));
        Ok(())
    }

    pub fn stdout_size(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    /// The first `size` bytes of standard output.
    pub fn stdout(&self, size: u64) -> io::Result<String> {
        let mut bytes = vec![0; size as usize];
        self.stdout.read_exact_at(&mut bytes, 0)?;
        Ok(text_of(bytes))
    }

    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.stderr_end).into_owned()
    }
}
