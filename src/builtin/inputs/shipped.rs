//! The project's own corpus, compiled into the binary.
//!
//! `corpus/<problem>.txt` says why each case is there: its name, then its purposes.

use crate::builtin::kit::entry::Entry;
use crate::engine::case::Case;

/// The problem, the purposes and the input of every case; see `build.rs`.
static CASES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

/// The cases that serve some `wanted` purpose, such as `event:tie-on-row`, simplest first.
pub(crate) fn cases(entry: &Entry, wanted: impl Fn(&str) -> bool) -> Vec<Case> {
    let mut cases: Vec<Case> = (CASES.iter())
        .filter(|(problem, purposes, _)| {
            *problem == entry.model.name && purposes.split(' ').any(&wanted)
        })
        .map(|(_, _, input)| {
            (entry.model.validate)(input).expect("the tests check the shipped corpus")
        })
        .collect();
    cases.sort();
    cases
}

/// The cases that were chosen because a known mistake is wrong on them.
pub(crate) fn for_mistakes(entry: &Entry) -> Vec<Case> {
    cases(entry, |purpose| purpose.starts_with("mistake"))
}

/// For measuring the search on mistakes that it has not been shown. A case that was chosen for one
/// is left out even if it serves another purpose too.
#[cfg(test)]
pub(super) fn without_those_for_mistakes(entry: &Entry) -> Vec<Case> {
    let chosen = for_mistakes(entry);
    cases(entry, |_| true).into_iter().filter(|case| !chosen.contains(case)).collect()
}
