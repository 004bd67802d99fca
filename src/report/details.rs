//! What is said about a counterexample, in words that the terminal, the page and the JSON share.

use std::ops::Range;

use super::explain::Divergence;
use super::text::{self, count, figure};
use super::{Labelled, hint};
use crate::engine::comparison::{Difference, Gravity};
use crate::engine::conclusion::{Finding, Shortfall};
use crate::engine::oracle::Objection;
use crate::engine::subject::{Ending, Run};
use crate::engine::text::last_lines;
use crate::engine::verdict::{Failure, Trial, Verdict};
use crate::pipeline::{FailedTest, Kind, Report};
use crate::search::diagnose::Diagnosis;

/// What stands for the answer to a case that the reference cannot answer.
pub(super) const UNKNOWN: &str = "(not known: this case was run with no reference)";

/// How the case was come by.
pub(super) fn history(report: &Report, finding: &Finding) -> String {
    let conclusion = &report.conclusion;
    let found = match &report.kind {
        Kind::Replay { total } => {
            let cases = count(conclusion.coverage.cases(), "case");
            let rest =
                if conclusion.coverage.cases() == *total { "" } else { " (the rest were not run)" };
            return format!(
                "It fails {} of {cases}{rest}; this is the simplest.",
                conclusion.failures
            );
        }
        Kind::Minimize => "The input fails".to_owned(),
        Kind::Stress { saved_failed: true, .. } => "A saved case still fails".to_owned(),
        Kind::Stress { .. } | Kind::Exhaustive { .. } => {
            let (cases, time) = conclusion.found_after;
            format!("Found after {} in {}", count(cases, "case"), text::time(time))
        }
    };
    let [from, to] =
        [&finding.original, &finding.failure.case].map(|it| text::size(&report.scale, it.size));
    let shrunk = match finding.failure.case.size < finding.original.size {
        true => format!("; shrunk from {from} to {to}"),
        false => format!(", at {to}"),
    };
    let shortfall = shortfall(finding).map(|why| format!("\n{why}")).unwrap_or_default();
    format!("{found}{shrunk}.{shortfall}")
}

pub(super) fn shortfall(finding: &Finding) -> Option<String> {
    Some(match finding.shortfall.as_ref()? {
        Shortfall::CutShort => {
            "Shrinking was cut short, so a simpler case may exist: a longer --time gives it more."
                .to_owned()
        }
        Shortfall::TooSlow => {
            "It is not shrunk, because each step would take the whole time limit.".to_owned()
        }
        Shortfall::Conceded(why) => why.english(),
    })
}

/// Sentences that follow the two answers.
pub(super) fn remarks(report: &Report, Failure { case, trial, .. }: &Failure) -> Vec<Labelled> {
    let mut rows = Vec::from_iter(place_of_difference(trial).map(|place| ("Differs", place)));
    rows.extend(report.failed_test.as_ref().map(|test| ("Test", failed_test(test))));
    let vague = report.rules.map(|entry| entry.reference.vague_points(&case.text));
    let vague = vague.filter(|_| trial.verdict == Verdict::WrongAnswer).unwrap_or_default();
    rows.extend(vague.into_iter().map(|point| ("Vague", point.to_string())));
    rows
}

/// What the checker and the program said. `lines` of the latter are enough.
pub(super) fn quotations(trial: &Trial, lines: usize) -> Vec<Labelled> {
    let refusal = match &trial.objection {
        Some(Objection::Refused(words)) if words.is_empty() => "(refuses it, and gives no reason)",
        Some(Objection::Refused(words)) => words,
        _ => "",
    };
    // Java names its exception first and Python last.
    let stderr = trial.run.stderr.trim_end();
    let end = stderr.len() - last_lines(stderr, lines - 1).len();
    let start = stderr.rfind("Exception in thread \"").map_or(end, |start| start.min(end));
    let stderr = format!("{}{}", if start > 0 { "...\n" } else { "" }, &stderr[start..]);
    let rows = [("Checker", refusal), ("Stderr", &stderr)].into_iter();
    rows.filter(|(_, text)| !text.trim().is_empty())
        .map(|(label, text)| (label, text.to_owned()))
        .collect()
}

pub(super) fn difference(trial: &Trial) -> Option<&Difference> {
    trial.objection.as_ref()?.difference()
}

/// The line, from 1, of the expected token that differs or that follows the spaces that do.
pub(super) fn line_of(difference: &Difference, expected: &str) -> usize {
    let at = difference.expected.end.min(expected.trim_end().len());
    expected[..at].matches('\n').count() + 1
}

/// Nothing where each answer is one short token, which needs no pointing out.
fn place_of_difference(trial: &Trial) -> Option<String> {
    const SHORT: usize = 20;
    let (difference, expected, actual) =
        (difference(trial)?, trial.expected_text()?, trial.actual());
    let (want, got) = (&expected[difference.expected.clone()], &actual[difference.actual.clone()]);
    let (tokens, lines) =
        (expected.split_ascii_whitespace().count(), expected.trim_end().lines().count());
    let line = line_of(difference, expected);
    let token = difference.tokens_before + 1;
    let mut place = format!("token {} of {}", figure(token), figure(tokens));
    if lines > 1 {
        place = format!("line {} of {}, {place}", figure(line), figure(lines));
    }
    let same = want.chars().zip(got.chars()).take_while(|(a, b)| a == b).count();
    Some(match () {
        () if difference.gravity == Gravity::Layout => {
            let place = if token > tokens { "the end".to_owned() } else { place };
            let [want, got] = [want, got].map(|gap| &gap[..gap.len().min(SHORT)]);
            format!("only in layout, before {place}: {got:?} in place of {want:?}")
        }
        () if actual.trim().is_empty() => return None,
        () if got.is_empty() => format!("at {place}: the output has ended"),
        () if want.is_empty() => {
            format!("after all {}: the output goes on", count(tokens as u64, "token"))
        }
        () if want.len().max(got.len()) > SHORT => {
            format!("at {place}, from character {}", figure(same + 1))
        }
        () if tokens == 1 => return None,
        () => format!("at {place}: {got} in place of {want}"),
    })
}

fn failed_test(FailedTest { number, count, lines, passes_alone }: &FailedTest) -> String {
    let place = match lines.len() {
        1 => format!("line {}", lines.end),
        _ => format!("lines {} to {}", lines.start + 1, lines.end),
    };
    let alone = match passes_alone {
        true if *number > 1 => {
            " It is right when it comes alone, so look for state that an earlier test leaves behind."
        }
        _ => "",
    };
    format!("test {number} of {count} fails: {place} of the input.{alone}")
}

/// The bytes of the test that fails, in an input of many.
pub(super) fn failed_bytes(report: &Report, input: &str) -> Option<Range<usize>> {
    let lines = &report.failed_test.as_ref()?.lines;
    let offset = |line| input.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
    Some(offset(lines.start)..offset(lines.end) - 1)
}

/// Why a run did not finish.
pub(super) fn cause(report: &Report, run: &Run) -> Option<String> {
    Some(match (&run.ending, report.limits) {
        (Ending::Finished | Ending::Interrupted, _) => return None,
        (Ending::Crashed { cause, .. }, _) => format!("crashed: {cause}"),
        (Ending::TimeLimit { idle: true }, _) => {
            "kept waiting or sleeping, and was stopped".to_owned()
        }
        (Ending::TimeLimit { .. }, Some(limits)) => {
            format!("ran past the limit of {}", text::time(limits.time))
        }
        (Ending::MemoryLimit, Some(limits)) => {
            format!("used more than {}", text::megabytes(limits.memory))
        }
        (Ending::OutputLimit, Some(limits)) => {
            format!("printed more than {}", text::megabytes(limits.output))
        }
        (_, None) => "never ends".to_owned(),
    })
}

pub(super) fn sanitizer(report: &Report) -> Option<String> {
    let found = report.sanitizer.as_ref()?;
    let line = found.line.iter().map(|(number, text)| format!("\nline {number}: {}", text.trim()));
    Some(line.fold(found.summary.clone(), |summary, line| summary + &line))
}

/// The same for people, without what the suspects and the cause of a crash have told them.
pub(super) fn sanitizer_in_brief(report: &Report) -> Option<String> {
    let found = report.sanitizer.as_ref()?;
    if !report.suspects.iter().any(|it| found.trace.contains(&it.place.line)) {
        return sanitizer(report);
    }
    let gist = found.summary.trim_start_matches("throwing an instance of '").trim_end_matches('\'');
    let cause = cause(report, &report.finding()?.failure.trial.run).unwrap_or_default();
    (!cause.contains(gist)).then(|| found.summary.clone())
}

pub(super) fn note(report: &Report, failure: &Failure) -> Option<Labelled> {
    hint::hint(report, failure).map(|hint| ("Note", hint.to_owned()))
}

pub(super) fn evidence<M>(Diagnosis { cases, wrong, .. }: &Diagnosis<M>) -> String {
    format!("same answers on {cases} of {cases} cases; it is wrong on {wrong}")
}

/// Where the mistaken game leaves the right one, on the counterexample.
pub(super) fn divergence(report: &Report, diagnosis: &Diagnosis) -> Option<Divergence> {
    Divergence::find(
        report.rules?.reference,
        diagnosis.mistake,
        &report.finding()?.failure.case.text,
    )
}
