//! Users' programs, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod building;
mod cache;
mod containment;
mod draft;
mod habits;
mod local_files;
mod reports;
mod starting;
mod verdicts;
mod waiting;
mod warm;
