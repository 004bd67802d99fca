//! What the kind of a failure suggests.

use super::details::difference;
use super::dialogue;
use crate::engine::comparison::Severity;
use crate::engine::inputs::SizeUnit;
use crate::engine::subject::Termination;
use crate::engine::verdict::{Failure, Trial, Verdict};
use crate::i18n::{Message, say};
use crate::pipeline::Report;
use crate::runner::{self, SanitizerFindingKind};

pub(super) fn hint(report: &Report, failure: &Failure) -> Option<Message> {
    let trial = &failure.trial;
    let is_small = failure.case.size <= report.scale.small;
    let overflows =
        report.sanitizer.as_ref().is_some_and(|it| it.kind == SanitizerFindingKind::SignedOverflow);
    if let Some(hint) = dialogue::hint(failure) {
        return Some(hint);
    }
    Some(match failure.verdict() {
        Verdict::WrongAnswer if trial.run.dialogue.is_some() => return None,
        Verdict::WrongAnswer => return wrong_answer(report, trial),
        Verdict::RuntimeError if report.survives_plain_build && overflows => {
            say!("An integer overflows, and the output depends on that: use a wider type.")
        }
        Verdict::RuntimeError if report.survives_plain_build => {
            say!(
                "The sanitizers found this. A plain build may survive it, as this one did, but a \
             judge's may crash or answer wrongly."
            )
        }
        Verdict::RuntimeError if trial.ends_right() => {
            say!(
                "It printed the right answer before it failed. Does the file hold a second program, or \
             exit with a status other than 0?"
            )
        }
        Verdict::Flaky => {
            say!(
                "One input gave different results. Look for uninitialized memory, a read outside an \
             array, or a use of random numbers or hash order."
            )
        }
        Verdict::TimeLimit if !is_small => {
            say!(
                "This case is large, so the program may be slow rather than stuck. --time-limit allows \
             it more, --max-size keeps to smaller cases, and Python can run under --interpreter pypy3."
            )
        }
        Verdict::TimeLimit if trial.run.termination == (Termination::TimeLimit { idle: false }) => {
            match report.scale.unit {
                SizeUnit::Side => {
                    say!(
                        "The board is small, so look for a loop that never ends, or work that multiplies."
                    )
                }
                SizeUnit::Tokens => {
                    say!(
                        "The input is short, so look for a loop that never ends, or one that runs as \
                     often as a value is large."
                    )
                }
            }
        }
        _ => return None,
    })
}

fn wrong_answer(report: &Report, trial: &Trial) -> Option<Message> {
    let (expected, output) = (trial.expected_text()?, &trial.run.stdout);
    let severity = difference(trial).map(|difference| difference.severity);
    let (wanted, printed) = (sorted_tokens(expected), sorted_tokens(output));
    let prints_more = printed.len() > wanted.len();
    // A problem with known rules has one right answer, in one form.
    let is_open = report.built_in.is_none() && severity.is_some();
    Some(match severity {
        _ if runner::exception(&trial.run.stderr).is_some() && printed.len() < wanted.len() => {
            say!(
                "An exception ended one of its threads, but the program still exited with status 0."
            )
        }
        Some(Severity::Layout) => {
            say!(
                "The values are right: only the layout (spaces and line breaks) differs from what the \
             problem asks for."
            )
        }
        Some(Severity::LetterCase) => {
            say!("Only the case of letters differs. If the judge takes either, add --ignore-case.")
        }
        Some(Severity::Rounding) => {
            say!(
                "The numbers differ only slightly. If the statement allows an error, give it, as in \
             --tolerance 1e-6."
            )
        }
        _ if report.mixes_streams && (printed == wanted || prints_more && !trial.ends_right()) => {
            say!(
                "It turns sync_with_stdio off and prints with both cout and printf, so lines do not \
             come out in the order that they were printed in. Keep to one of the two, and send \
             debug prints to standard error."
            )
        }
        _ if report.last_line && prints_more && holds_lines(output, expected) => {
            say!(
                "The right answer is in the output, but other lines follow it, and --last-line judges \
             only the end."
            )
        }
        _ if report.last_line => return None,
        _ if prints_more && trial.ends_right() => {
            say!(
                "The last line is right, but a judge reads all of the output. Remove the debug prints, \
             or add --last-line to test the logic anyway."
            )
        }
        _ if prints_more && report.built_in.is_some() => {
            say!(
                "It prints more than the answer. If those are debug prints, --last-line ignores them."
            )
        }
        _ if is_open && is_rounded_early(trial) => {
            say!(
                "The numbers agree as far as the shorter is written. Print more digits, or if the \
             statement allows an error, give it with --tolerance."
            )
        }
        _ if is_open && may_be_another_answer(trial, printed == wanted) => {
            say!(
                "If the problem has several right answers, this may be one of them: judge them with a \
             program of yours, through --checker FILE."
            )
        }
        _ => return None,
    })
}

fn holds_lines(output: &str, expected: &str) -> bool {
    let lines =
        |text: &str| text.lines().fold("\n".to_owned(), |all, line| all + line.trim() + "\n");
    lines(output).contains(&lines(expected.trim()))
}

fn sorted_tokens(text: &str) -> Vec<&str> {
    let mut tokens: Vec<_> = text.split_ascii_whitespace().collect();
    tokens.sort_unstable();
    tokens
}

/// As `0.33` is for `0.333333`.
fn is_rounded_early(trial: &Trial) -> bool {
    let check = || {
        let difference = difference(trial)?;
        let pair = [
            &trial.expected_text()?[difference.expected.clone()],
            &trial.actual()[difference.actual.clone()],
        ];
        let [a, b] =
            pair.map(|token| Some((token.parse::<f64>().ok()?, token.split_once('.')?.1.len())));
        let ((x, digits), (y, other_digits)) = (a?, b?);
        Some(
            digits != other_digits && (x - y).abs() < 0.1_f64.powi(digits.min(other_digits) as i32),
        )
    };
    check().unwrap_or(false)
}

/// The same items in another order, or the same verdict or total followed by another construction.
fn may_be_another_answer(trial: &Trial, has_same_tokens: bool) -> bool {
    let (expected, actual) = (trial.expected_text().unwrap_or_default(), trial.actual());
    let widths = |text: &str| -> Vec<usize> {
        text.trim().lines().map(|line| line.split_ascii_whitespace().count()).collect()
    };
    let is_list = widths(expected).iter().any(|&width| width > 1);
    has_same_tokens || (is_list && widths(expected) == widths(actual))
}
