//! The four pipes between the harness and the two sides of a dialogue. They are FIFOs, since a warm
//! server takes new ones for each run, and Java can open only what has a name.

use std::collections::VecDeque;
use std::ffi::CString;
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionread};

use super::connection::OPENING;
use crate::engine::dialogue::Speaker;
use crate::engine::notes::lock;
use crate::runner::os::RelayEvent;

/// As much as a pipe holds.
const CHUNK: usize = 64 << 10;

pub(in crate::runner) struct Relay {
    sides: [SidePipes; 2],
    /// Brings the number of each side whose run has ended.
    ends: PipeReader,
    end_writer: Arc<PipeWriter>,
    events: VecDeque<(Speaker, RelayEvent)>,
    buffer: Vec<u8>,
}

struct SidePipes {
    paths: [PathBuf; 2],
    /// Nothing once the end of the input has been passed on.
    input: Option<File>,
    /// Shows what is unread. With it open, no write can fail.
    input_reader: File,
    unsent: VecDeque<u8>,
    is_closing: bool,
    /// Nothing once that has ended.
    output: Option<File>,
    /// Held until the side has written, or its output would seem to have ended before it began.
    output_writer: Option<File>,
}

impl Relay {
    /// The pipes are made in `folder`, and used again by the next relay there.
    pub fn open(folder: &Path) -> io::Result<Self> {
        let side = |names: [&str; 2]| SidePipes::open(names.map(|name| folder.join(name)));
        let sides = [side(["pipe-0", "pipe-1"])?, side(["pipe-2", "pipe-3"])?];
        let (ends, end_writer) = {
            let _opening = lock(&OPENING);
            io::pipe()?
        };
        let (events, buffer) = (VecDeque::new(), vec![0; CHUNK]);
        Ok(Self { sides, ends, end_writer: Arc::new(end_writer), events, buffer })
    }

    /// What a side opens as its standard input and output.
    pub fn names(&self, side: Speaker) -> [String; 2] {
        self.sides[side as usize].paths.each_ref().map(|it| it.to_string_lossy().into_owned())
    }

    /// To be called when the side's run has ended.
    pub fn notifier(&mut self, side: Speaker) -> impl FnOnce() + Send + use<> {
        let writer = self.end_writer.clone();
        move || drop((&*writer).write_all(&[side as u8]))
    }

    /// Never blocks.
    pub fn send(&mut self, side: Speaker, bytes: &[u8]) {
        let side = &mut self.sides[side as usize];
        side.unsent.extend(bytes);
        side.write();
    }

    /// Ends the side's input after all that has been sent.
    pub fn close(&mut self, side: Speaker) {
        let side = &mut self.sides[side as usize];
        side.is_closing = true;
        side.write();
    }

    /// Whether the side has read all that has been sent.
    pub fn is_drained(&self, side: Speaker) -> bool {
        let side = &self.sides[side as usize];
        side.unsent.is_empty() && ioctl_fionread(&side.input_reader).is_ok_and(|count| count == 0)
    }

    /// Waits at most `timeout`.
    pub fn next(&mut self, timeout: Duration) -> io::Result<Option<(Speaker, RelayEvent)>> {
        if self.events.is_empty() {
            self.wait(timeout)?;
        }
        Ok(self.events.pop_front())
    }

    fn wait(&mut self, timeout: Duration) -> io::Result<()> {
        let ends = (None, PollFd::from_borrowed_fd(self.ends.as_fd(), PollFlags::IN));
        let pipes = Speaker::BOTH.into_iter().zip(&self.sides).flat_map(|(who, side)| {
            let input = side.input.iter().filter(|_| !side.unsent.is_empty());
            let output = side.output.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN));
            let pipes = output.chain(input.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
            pipes.map(move |pipe| (Some(who), pipe))
        });
        let (owners, mut polled): (Vec<_>, Vec<_>) = pipes.chain([ends]).unzip();
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(0) => self.sides.iter().for_each(SidePipes::release_opener),
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready = owners.into_iter().zip(polled).filter(|(_, it)| !it.revents().is_empty());
        for owner in Vec::from_iter(ready.map(|(owner, _)| owner)) {
            let Some(who) = owner else { return self.take_end() };
            self.sides[who as usize].write();
            self.read(who);
        }
        Ok(())
    }

    /// All that the side has said comes before its end.
    fn take_end(&mut self) -> io::Result<()> {
        let mut number = [0];
        self.ends.read_exact(&mut number)?;
        let who = Speaker::BOTH[usize::from(number[0])];
        // A process that the run has left behind may go on writing.
        while self.read(who) == CHUNK && self.events.len() < 16 {}
        self.sides[who as usize].output = None;
        self.events.push_back((who, RelayEvent::Ended));
        Ok(())
    }

    /// Returns how many bytes there were.
    fn read(&mut self, who: Speaker) -> usize {
        let side = &mut self.sides[who as usize];
        let Some(output) = &mut side.output else { return 0 };
        match output.read(&mut self.buffer) {
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                0
            }
            Ok(0) | Err(_) => {
                side.output = None;
                self.events.push_back((who, RelayEvent::Closed));
                0
            }
            Ok(length) => {
                side.output_writer = None;
                self.events.push_back((who, RelayEvent::Said(self.buffer[..length].to_vec())));
                length
            }
        }
    }
}

impl SidePipes {
    fn open(paths: [PathBuf; 2]) -> io::Result<Self> {
        let (input_reader, input) = both_ends(&paths[0])?;
        let (output, output_writer) = both_ends(&paths[1])?;
        Ok(Self {
            paths,
            input: Some(input),
            input_reader,
            unsent: VecDeque::new(),
            is_closing: false,
            output: Some(output),
            output_writer: Some(output_writer),
        })
    }

    /// As much as the pipe takes.
    fn write(&mut self) {
        while let (Some(input), false) = (&mut self.input, self.unsent.is_empty()) {
            let Ok(length) = input.write(self.unsent.as_slices().0) else { return };
            self.unsent.drain(..length);
        }
        self.input.take_if(|_| self.is_closing);
    }

    /// Opening a FIFO waits for a writer, and the input may have ended before the side got so far.
    fn release_opener(&self) {
        if self.input.is_none() {
            let _ = open(&self.paths[0], true);
        }
    }
}

/// The reading end and the writing end of an empty FIFO.
fn both_ends(path: &Path) -> io::Result<(File, File)> {
    let mut reader = open(path, false).or_else(|_| {
        let name = CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: the name ends in a zero and outlives the call.
        unsafe { libc::mkfifo(name.as_ptr(), 0o600) };
        open(path, false)
    })?;
    // It keeps what it holds for as long as a warm server has a stray copy of either end.
    let _ = io::copy(&mut reader, &mut io::sink());
    Ok((reader, open(path, true)?))
}

fn open(path: &Path, writes: bool) -> io::Result<File> {
    File::options().read(!writes).write(writes).custom_flags(libc::O_NONBLOCK).open(path)
}
