//! Looking inside a wrong program, for the place where it goes wrong.

mod crashes;
mod endless;
mod fixes;
mod marked;
mod watcher_soundness;
mod watching;
