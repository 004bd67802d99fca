//! Users' programs, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod building;
mod containment;
mod draft;
mod habits;
mod verdicts;
mod warm;
