//! Looking inside a wrong program, for the place where it goes wrong.

#[path = "../common/mod.rs"]
mod common;
mod crashes;
mod endless;
mod marked;
mod truth;
mod watching;
