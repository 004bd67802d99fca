//! Shrinking: making a failing case simpler while it still fails in the same way.
//!
//! The work is split in two. A *shrinker* knows what the inputs mean, and offers candidates. The
//! [`driver`] knows the programs: it runs each candidate that is valid and strictly simpler, and
//! keeps the best. Shrinkers see it as a [`ShrinkDriver`](super::inputs::ShrinkDriver).
//!
//! # Adding a pass
//!
//! A pass is a function that edits the best case in one way, and offers the results. Write it
//! beside the shrinker whose inputs it understands, and add it to that shrinker's `TIERS`. Those are
//! groups of passes, the cheapest group first; a group runs only once those before it are stuck.
//!
//! | Inputs | What a pass edits | `TIERS` is in |
//! | --- | --- | --- |
//! | A format | the values of a parsed input | `inputs/format/shrink/mod.rs` |
//! | A generator | the random draws that it made | `inputs/generator/draws/shrink/mod.rs` |
//! | Any text, with a validator | the same as for a format, which is inferred | `inputs/format/shrink/mod.rs` |
//! | Several tests in one input | the list of tests | `inputs/multitest/reduce.rs` |
//! | A built-in problem | a board, by the problem's own edits | `builtin/inputs/reduce.rs` |
//!
//! An edit for one built-in problem goes in the `shrink.rs` of its folder. A generator's pass that
//! lowers values, and does not shorten the case, is called after the tiers, in the same file.
//!
//! Build it from the functions that all shrinkers share. A new one that needs no knowledge of the
//! inputs belongs with them, in this folder:
//!
//! - [`schedule`] decides which pass runs next.
//! - [`chunks`] lists the halves, quarters and so on of a list, to remove or to simplify.
//! - [`integers`] bisects for the least number that fails, and replaces numbers by their ranks.
//! - [`candidates`] tries candidates in parallel, and newly generated cases simplest first.
//! - [`search`] looks among fresh cases and mutants, when edits have stalled.
//!
//! For example, this pass leaves out ever shorter chunks of the best case's lines. A shrinker
//! gives its passes a type of its own, which holds the driver.
//!
//! ```text
//! fn remove_lines(driver: &mut dyn ShrinkDriver) -> Result<()> {
//!     let text = driver.best().text.clone();
//!     let lines: Vec<&str> = text.split_inclusive('\n').collect();
//!     let without = |cut: Range<usize>| lines[..cut.start].concat() + &lines[cut.end..].concat();
//!     driver.attempt(&mut halving_chunks(lines.len(), lines.len() / 2).map(without)).map(drop)
//! }
//! ```

mod candidates;
mod chunks;
mod driver;
mod integers;
mod schedule;
mod search;

pub(crate) use self::candidates::TriedCandidates;
pub(crate) use self::chunks::{halving_chunks, halvings};
pub(super) use self::driver::{ShrinkBudget, shrink};
pub(crate) use self::integers::{bisect, ranking};
pub(crate) use self::schedule::{Shrinker, run_tiers};
pub(crate) use self::search::search_simpler;
