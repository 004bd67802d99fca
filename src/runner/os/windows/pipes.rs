//! The two pipes to a warm server. They have names, as Java can open nothing else.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::process::Command;
use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS, PeekNamedPipe,
};

use super::{checked, wide};
use crate::runner::process::protocol::{self, Reply};

pub(super) const BUFFER: u32 = 64 << 10;

pub(super) struct Pipes {
    requests: File,
    replies: Receiver<Reply>,
    name_of_replies: String,
}

impl Pipes {
    /// Makes them, and tells `command` their names.
    pub fn attach(command: &mut Command) -> io::Result<Self> {
        let (name_of_requests, name_of_replies) = (new_name(), new_name());
        let (requests, pipe) = (create(&name_of_requests)?, create(&name_of_replies)?);
        command.env("BANRYE_REQUESTS", name_of_requests).env("BANRYE_REPLIES", &name_of_replies);
        let (sender, replies) = mpsc::channel();
        // Reading a pipe has no timeout, but reading a channel has.
        thread::spawn(move || {
            connect(&pipe);
            let mut lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(Reply::of(&line)))
        });
        Ok(Self { requests, replies, name_of_replies })
    }

    /// A dead server shows in its reply.
    pub fn request(&mut self, args: &[&str]) {
        let _ = self.requests.write_all(&protocol::request(args));
    }

    pub fn reply(&self, timeout: Duration) -> Option<Reply> {
        match self.replies.recv_timeout(timeout) {
            Ok(reply) => Some(reply),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Reply::Lost),
        }
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        free(&self.name_of_replies);
    }
}

pub(super) fn new_name() -> String {
    format!(r"\\.\pipe\banrye-{:032x}", rand::random::<u128>())
}

/// Waits for the client.
pub(super) fn connect(pipe: &File) {
    // SAFETY: the handle is open. A client that was first to connect makes this fail, harmlessly.
    unsafe { ConnectNamedPipe(pipe.as_raw_handle(), null_mut()) };
}

/// Fails if the client has closed its end.
pub(super) fn check_connected(pipe: &File) -> io::Result<()> {
    // SAFETY: the handle is open, and the call is given nothing to write to.
    checked(unsafe {
        PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), null_mut(), null_mut())
    })
}

/// Frees a thread that still waits for a client that never came.
pub(super) fn free(name: &str) {
    let _ = File::options().write(true).open(name);
}

/// For one client on this machine.
pub(super) fn create(name: &str) -> io::Result<File> {
    let (access, mode) =
        (PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS);
    // SAFETY: the name ends in a zero and outlives the call, and the handle is new.
    unsafe {
        let pipe =
            CreateNamedPipeW(wide(name).as_ptr(), access, mode, 1, BUFFER, BUFFER, 0, null());
        checked(i32::from(pipe != INVALID_HANDLE_VALUE))?;
        Ok(File::from_raw_handle(pipe))
    }
}
