//! Results for people and for scripts. Everything here returns text and prints nothing.

pub(crate) mod catalogue;
pub(crate) mod explain;
pub(crate) mod failure;
pub(crate) mod json;
pub(crate) mod page;
pub(crate) mod pass;
pub(crate) mod text;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use self::explain::Divergence;
use crate::engine::outcome::{Finding, Outcome};
use crate::engine::subject::Limits;
use crate::engine::verdict::Failure;
use crate::kit::entry::Entry;
use crate::runner;
use crate::search::diagnose::Diagnosis;

/// All there is to say about one run on one problem.
pub(crate) struct Report {
    pub problem: String,
    /// The problem's name and title, for people.
    pub heading: String,
    /// Absent for a problem directory.
    pub entry: Option<&'static Entry>,
    pub subject: String,
    /// The limits that the subject ran under, if it is a process.
    pub limits: Option<Limits>,
    pub seed: u64,
    pub kind: Kind,
    pub outcome: Outcome,
    /// Where the counterexample is stored.
    pub path: Option<PathBuf>,
    pub diagnoses: Vec<(Diagnosis, Option<Divergence>)>,
    /// Whether the known mistakes were all tried, so that an empty list means that none fits.
    pub is_diagnosed: bool,
    pub sanitizer: Option<runner::Complaint>,
    /// What to run next, each with a label.
    pub commands: Vec<(&'static str, String)>,
}

/// What kind of run it was, with what only that kind knows.
pub(crate) enum Kind {
    Stress {
        /// How many saved cases came first.
        saved: usize,
        /// Whether the case that failed was one of them.
        saved_failed: bool,
    },
    Exhaustive {
        /// The sizes of which every input was compared.
        finished: Option<RangeInclusive<usize>>,
    },
    Minimize,
    Replay {
        failures: Vec<Failure>,
    },
}

impl Report {
    pub(crate) fn finding(&self) -> Option<&Finding> {
        self.outcome.finding.as_ref()
    }

    /// "size 3", or "12 tokens" for a problem directory.
    fn size(&self, size: usize) -> String {
        match self.entry {
            Some(_) => format!("size {size}"),
            None => text::count(size as u64, "token"),
        }
    }

    fn sizes(&self, sizes: &RangeInclusive<usize>) -> String {
        match (sizes.start(), sizes.end(), self.entry) {
            (low, high, _) if low == high => self.size(*low),
            (low, high, Some(_)) => format!("sizes {low} to {high}"),
            (low, high, None) => format!("{low} to {high} tokens"),
        }
    }
}
