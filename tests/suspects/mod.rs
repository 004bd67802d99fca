//! Looking inside a wrong program, for the place where it goes wrong.

mod crashes;
mod endless;
mod marked;
mod truth;
mod watching;
