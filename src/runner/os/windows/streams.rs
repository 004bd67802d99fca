//! The standard streams that all the runs of one server share.
//!
//! All three are files, as on a judge. A run shares its position in each with the harness.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::Command;

use super::files::text_of;
use crate::runner::MIB;
use crate::runner::process::STDERR_KEPT;

/// Standard error has no limit, so it is emptied when it has grown to this.
const MAX_STDERR_BYTES: u64 = 16 * MIB;

pub(in crate::runner) struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
    /// The end of standard error when it was last emptied.
    stderr_before: Vec<u8>,
}

impl Streams {
    pub(super) fn new() -> io::Result<Self> {
        let file = tempfile::tempfile;
        Ok(Self { stdin: file()?, stdout: file()?, stderr: file()?, stderr_before: Vec::new() })
    }

    pub(super) fn attach(&self, command: &mut Command, one_stream: bool) -> io::Result<()> {
        let stderr = if one_stream { &self.stdout } else { &self.stderr };
        command.stdin(self.stdin.try_clone()?).stdout(self.stdout.try_clone()?);
        command.stderr(stderr.try_clone()?);
        Ok(())
    }

    pub fn reset(&mut self, input: &[u8]) -> io::Result<()> {
        [&self.stdin, &self.stdout, &self.stderr].into_iter().try_for_each(empty)?;
        self.stderr_before.clear();
        self.stdin.write_all(input)?;
        self.stdin.rewind()
    }

    /// Needless here, since the file's position shows whether it was read.
    pub fn mark_unread(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn was_read(&mut self) -> io::Result<bool> {
        Ok(self.stdin.stream_position()? > 0)
    }

    pub(super) fn trim_stderr(&mut self) -> io::Result<()> {
        if self.stderr.metadata()?.len() > MAX_STDERR_BYTES {
            self.stderr_before = self.end_of_stderr()?;
            empty(&self.stderr)?;
        }
        Ok(())
    }

    pub fn stdout_size(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    /// The first `size` bytes of standard output.
    pub fn stdout(&self, size: u64) -> io::Result<String> {
        read(&self.stdout, 0, size).map(text_of)
    }

    pub fn stderr(&self) -> String {
        text_of(self.end_of_stderr().unwrap_or_default())
    }

    fn end_of_stderr(&self) -> io::Result<Vec<u8>> {
        let (size, kept) = (self.stderr.metadata()?.len(), STDERR_KEPT as u64);
        let newer = read(&self.stderr, size.saturating_sub(kept), size.min(kept))?;
        let older = &self.stderr_before[newer.len().min(self.stderr_before.len())..];
        Ok([older, &newer].concat())
    }
}

fn empty(mut file: &File) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()
}

fn read(mut file: &File, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize);
    if length > 0 {
        file.seek(SeekFrom::Start(start))?;
        file.take(length).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
