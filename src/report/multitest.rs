//! What is said of a solution that loops over several tests, for the terminal, the page and JSON.

use serde_json::{Value, json};

use super::{Labelled, labelled};
use crate::i18n::{Message, say};
use crate::pipeline::{FailureCause, MultitestInfo, Report};

/// That it was given inputs of that form, after a pass.
pub(super) fn tested(report: &Report) -> Vec<(Message, Message)> {
    let Some(several) = &report.multitest else { return Vec::new() };
    let mut rows = vec![(say!("Form"), form(several))];
    if report.last_line {
        rows.push((say!("Note"), say!("--last-line judges only the last test of each input.")));
    }
    rows
}

/// Whether the fault lies in the failing test's own game, and where else if not.
pub(super) fn failed(report: &Report) -> Vec<Labelled> {
    let Some(several @ MultitestInfo { culprit: Some(culprit), .. }) = &report.multitest else {
        return Vec::new();
    };
    let is_only_test = report.failed_test.is_none();
    let why = match culprit.cause {
        FailureCause::FailsAlone if is_only_test => {
            Some(say!("One test is enough to make it fail, so no earlier test is to blame."))
        }
        FailureCause::FailsAlone => {
            Some(say!("That test fails alone too, so no earlier test is to blame."))
        }
        FailureCause::Leftover => Some(say!(
            "That test is right when it comes alone, so an earlier one leaves something behind. Look for an array, a list or a counter that is not reset for each test, or for input that is left unread."
        )),
        FailureCause::StopsEarly => Some(say!(
            "The program ends before that test. Look for an exit, a return or a break that leaves the loop over the tests."
        )),
        FailureCause::Writing => Some(say!(
            "The values are right, but not the way they are written. Each answer starts a new line, and a label is #, the test's number from 1, and a space."
        )),
        FailureCause::Unknown => None,
    };
    let why = why.map(|why| labelled(say!("Cause"), why));
    why.into_iter().chain([labelled(say!("Form"), form(several))]).collect()
}

/// The file that holds the counterexample as the solution reads it.
pub(super) fn saved(report: &Report) -> Option<Labelled> {
    Some((say!("As run"), report.multitest.as_ref()?.path.as_ref()?.display().to_string()))
}

fn form(multitest: &MultitestInfo) -> Message {
    match multitest.is_detected {
        true => say!(
            "It reads the number of tests first, so it was given several in one input, with the time limit for each. If it does not, add --tests one."
        ),
        false => say!("It was given several tests in one input, with the time limit for each."),
    }
}

pub(super) fn json(report: &Report) -> Value {
    let Some(MultitestInfo { form, is_detected, culprit, path }) = &report.multitest else {
        return Value::Null;
    };
    let failure = culprit.as_ref().map(|culprit| {
        json!({
            "cause": match culprit.cause {
                FailureCause::FailsAlone => "own-game",
                FailureCause::Leftover => "leftover-state",
                FailureCause::StopsEarly => "stops-early",
                FailureCause::Writing => "writing",
                FailureCause::Unknown => "unknown",
            },
            "tests": report.failed_test.as_ref().map_or(1, |test| test.count),
            "input": culprit.test.text,
            "expected": culprit.answer,
            "path": path.as_ref().map(|path| path.to_string_lossy()),
        })
    });
    json!({"detected": is_detected, "labelled": form.label_gap.is_some(), "failure": failure})
}
