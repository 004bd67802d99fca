//! Warnings that come up while several threads work, each kept once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::i18n::Message;

#[derive(Debug)]
pub(crate) struct Notes<T = Message>(Mutex<Vec<T>>);

impl<T> Default for Notes<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone + PartialEq> Notes<T> {
    /// Returns whether the note is new.
    pub(crate) fn add(&self, note: T) -> bool {
        let mut notes = lock(&self.0);
        let is_new = !notes.contains(&note);
        notes.extend(is_new.then_some(note));
        is_new
    }

    pub(crate) fn all(&self) -> Vec<T> {
        lock(&self.0).clone()
    }
}

/// Ignores poisoning. Only for data that is consistent at every moment.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
