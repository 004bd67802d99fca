//! The tests that drive the real binary or the public API. They are one executable, so that it is
//! linked once and all of them share the cores. `cargo test --test integration formats` runs a
//! folder.

mod architecture;
mod common;
mod corpus;
mod diagnosis;
mod directories;
mod examples;
mod explain;
mod formats;
mod functions;
mod generators;
mod inputs;
mod interactive;
mod languages;
mod library;
mod multitest;
mod page;
mod problems;
#[cfg(unix)]
mod published_cases;
mod separate_files;
mod show;
mod solutions;
mod statements;
mod stress;
mod suspects;
