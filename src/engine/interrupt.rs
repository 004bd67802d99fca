//! Ctrl-C as a request: every loop winds down and keeps what it has.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::i18n::{Message, say};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// The error of work that Ctrl-C cut short, which says how far it had come.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Interruption(pub Message);

impl Default for Interruption {
    fn default() -> Self {
        Self(say!("interrupted"))
    }
}

/// Asks all work to stop. Returns whether that had been asked before.
pub(crate) fn request() -> bool {
    REQUESTED.swap(true, Ordering::Relaxed)
}

pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
