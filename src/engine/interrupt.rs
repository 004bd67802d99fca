//! Ctrl-C as a request: every loop winds down and keeps what it has.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Asks all work to stop. Returns whether that had been asked before.
pub(crate) fn request() -> bool {
    REQUESTED.swap(true, Ordering::Relaxed)
}

pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
