//! The four pipes between the harness and the two sides of a dialogue. Each has a thread, since
//! reading or writing one has no timeout.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::pipes::{BUFFER, check_connected, connect, create, free, new_name};
use crate::engine::dialogue::Speaker;
use crate::runner::os::RelayEvent;

/// How long the output of a run that has ended is waited for. It stays open only if a warm server
/// has a stray copy of it.
const LINGER: Duration = Duration::from_secs(1);

type Events = Sender<(Speaker, RelayEvent)>;

pub(in crate::runner) struct Relay {
    sides: [SidePipes; 2],
    events: Receiver<(Speaker, RelayEvent)>,
    sender: Events,
}

struct SidePipes {
    names: [String; 2],
    /// Nothing once the end of the input has been passed on.
    input: Option<Sender<Vec<u8>>>,
    /// How many of the bytes that were sent are not known to have been read.
    unread: Arc<AtomicUsize>,
    /// Hangs up when all of the output has been heard.
    heard: Option<Receiver<()>>,
}

impl Relay {
    /// Only Unix needs a folder.
    pub fn open(_folder: &Path) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let [solution, interactor] = Speaker::BOTH.map(|who| SidePipes::open(who, sender.clone()));
        Ok(Self { sides: [solution?, interactor?], events, sender })
    }

    /// What a side opens as its standard input and output.
    pub fn names(&self, side: Speaker) -> [String; 2] {
        self.sides[side as usize].names.clone()
    }

    /// To be called when the side's run has ended. All that it has said comes before its end.
    pub fn notifier(&mut self, side: Speaker) -> impl FnOnce() + Send + use<> {
        let SidePipes { names: [_, output], heard, .. } = &mut self.sides[side as usize];
        let (output, heard, sender) = (output.clone(), heard.take(), self.sender.clone());
        move || {
            free(&output);
            let _ = heard.map(|heard| heard.recv_timeout(LINGER));
            let _ = sender.send((side, RelayEvent::Ended));
        }
    }

    /// Never blocks.
    pub fn send(&mut self, side: Speaker, bytes: &[u8]) {
        let side = &self.sides[side as usize];
        if let Some(input) = &side.input {
            side.unread.fetch_add(bytes.len(), SeqCst);
            let _ = input.send(bytes.to_vec());
        }
    }

    /// Ends the side's input after all that has been sent.
    pub fn close(&mut self, side: Speaker) {
        self.sides[side as usize].input = None;
    }

    /// Whether the side has read all that has been sent.
    pub fn is_drained(&self, side: Speaker) -> bool {
        self.sides[side as usize].unread.load(SeqCst) == 0
    }

    /// Waits at most `timeout`.
    pub fn next(&mut self, timeout: Duration) -> io::Result<Option<(Speaker, RelayEvent)>> {
        Ok(self.events.recv_timeout(timeout).ok())
    }
}

impl SidePipes {
    fn open(who: Speaker, events: Events) -> io::Result<Self> {
        let names = [new_name(), new_name()];
        let (to_side, from_side) = (create(&names[0])?, create(&names[1])?);
        let ((input, messages), (listening, heard)) = (mpsc::channel(), mpsc::channel());
        let unread = Arc::<AtomicUsize>::default();
        let counter = unread.clone();
        thread::spawn(move || deliver(to_side, &messages, &counter));
        thread::spawn(move || {
            listen(from_side, who, &events);
            drop(listening);
        });
        Ok(Self { names, input: Some(input), unread, heard: Some(heard) })
    }
}

impl Drop for SidePipes {
    fn drop(&mut self) {
        self.names.iter().for_each(|name| free(name));
    }
}

fn deliver(mut pipe: File, messages: &Receiver<Vec<u8>>, unread: &AtomicUsize) -> io::Result<()> {
    connect(&pipe);
    while let Ok(first) = messages.recv() {
        let bytes = Vec::from_iter([first].into_iter().chain(messages.try_iter()).flatten());
        pipe.write_all(&bytes)?;
        // For a pipe, this returns once the other end has read it all, or has been closed.
        pipe.sync_all()?;
        check_connected(&pipe)?;
        unread.fetch_sub(bytes.len(), SeqCst);
    }
    Ok(())
}

fn listen(mut pipe: File, who: Speaker, events: &Events) {
    connect(&pipe);
    let mut buffer = vec![0; BUFFER as usize];
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        // Text mode puts CR before each LF, which it does not on a judge.
        let bytes = Vec::from_iter(buffer[..length].iter().copied().filter(|&it| it != b'\r'));
        if !bytes.is_empty() && events.send((who, RelayEvent::Said(bytes))).is_err() {
            return;
        }
    }
    let _ = events.send((who, RelayEvent::Closed));
}
