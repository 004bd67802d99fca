//! The report of a counterexample. It comes in two parts, so that the case is on the screen while
//! the diagnosis is still being worked out.

use banrye_reference::Reference;

use super::explain::side_by_side;
use super::text::{self, BAD, BOLD, count, escape, labelled, shorten, wrap};
use super::{Kind, Report};
use crate::engine::harness::{answer_part, last_lines};
use crate::engine::judge::same_tokens;
use crate::engine::outcome::{Finding, Stop};
use crate::engine::subject::{Ending, Run};
use crate::engine::verdict::{Failure, Verdict};
use crate::search::diagnose::Diagnosis;

const INPUT_LINES: usize = 26;
const OUTPUT_LINES: usize = 8;

/// The verdict, the input and both answers.
pub(crate) fn case(report: &Report, finding: &Finding) -> String {
    let Failure { case, trial, contradiction } = &finding.failure;
    let mut out = format!(
        "{BAD}{}{BAD:#}: {} on {}\n{}\n\n{BOLD}Input{BOLD:#}\n{}\n\n",
        finding.failure.verdict().name(),
        escape(&report.subject),
        escape(&report.heading),
        history(report, finding),
        shorten(&case.text, INPUT_LINES),
    );
    out += &labelled("Expected", &shorten(&trial.expected.text, OUTPUT_LINES));
    out += &labelled("Actual", &behaviour(report, &trial.run));
    if let Some(other) = contradiction {
        out += &labelled("Then", &behaviour(report, other));
    }
    if trial.verdict == Verdict::RuntimeError && !trial.run.stderr.trim().is_empty() {
        out += &labelled(
            "Stderr",
            &shorten(last_lines(&trial.run.stderr, OUTPUT_LINES), OUTPUT_LINES),
        );
    }
    if let Some(hint) = hint(report, &finding.failure) {
        out += &labelled("Note", &wrap(hint));
    }
    out
}

/// Why it fails, as far as that is known, and what to do next.
pub(crate) fn advice(report: &Report) -> String {
    let mut out = report.entry.map(|entry| diagnosis(report, entry.reference)).unwrap_or_default();
    if let Some(sanitizer) = sanitizer(report) {
        out += &format!("\n{}", labelled("Sanitizer", &shorten(&sanitizer, OUTPUT_LINES)));
    }
    out += "\n";
    if let Some(path) = &report.path {
        out += &labelled("Saved", &escape(&path.display().to_string()));
    }
    report.commands.iter().for_each(|(label, command)| out += &labelled(label, &escape(command)));
    out
}

fn diagnosis(report: &Report, reference: &Reference) -> String {
    let [(diagnosis, divergence), others @ ..] = &report.diagnoses[..] else {
        let none = format!("none of the {} known mistakes was matched", reference.mistakes.len());
        let is_wrong = report.outcome.verdict() == Verdict::WrongAnswer;
        return if is_wrong && report.is_diagnosed {
            labelled("Diagnosis", &none)
        } else {
            String::new()
        };
    };
    let mistake = diagnosis.mistake;
    let name = format!("{BOLD}{}{BOLD:#} ({})", mistake.name, evidence(diagnosis));
    let mut out =
        format!("\n{}", labelled("Diagnosis", &format!("{name}\n{}", wrap(mistake.summary))));
    out += &labelled("Rule", &wrap(mistake.rule));
    for (Diagnosis { mistake, .. }, _) in others {
        out += &labelled("Or", &wrap(&format!("{}: {}", mistake.name, mistake.summary)));
    }
    if let Some(divergence) = divergence {
        out += &format!("\n{}", side_by_side(divergence, 80));
    }
    out
}

pub(super) fn evidence(diagnosis: &Diagnosis) -> String {
    let Diagnosis { cases, wrong, .. } = diagnosis;
    format!("same answers on {cases} of {cases} cases; it is wrong on {wrong}")
}

pub(super) fn sanitizer(report: &Report) -> Option<String> {
    let found = report.sanitizer.as_ref()?;
    let line = found.line.iter().map(|(number, text)| format!("\nline {number}: {}", text.trim()));
    Some(line.fold(found.summary.clone(), |summary, line| summary + &line))
}

/// How the case was come by.
fn history(report: &Report, finding: &Finding) -> String {
    let outcome = &report.outcome;
    let cases = count(outcome.coverage.cases, "case");
    let found = match &report.kind {
        Kind::Replay { failures } => {
            let rest =
                if outcome.stop == Stop::Exhausted { "" } else { " (the rest were not run)" };
            return format!("It fails {} of {cases}{rest}; this is the simplest.", failures.len());
        }
        Kind::Minimize => "The input fails".to_owned(),
        Kind::Stress { saved_failed: true, .. } => "A saved case still fails".to_owned(),
        Kind::Stress { .. } | Kind::Exhaustive { .. } => {
            format!("Found after {cases} in {}", text::time(outcome.elapsed))
        }
    };
    let (from, to) = (&finding.original, &finding.failure.case);
    let shrunk = match report.size(to.size) {
        size if to.size < from.size => {
            format!("; shrunk from {} to {size}", report.size(from.size))
        }
        size => format!(", at {size}"),
    };
    let cut = if finding.cut_short {
        "\nShrinking was cut short, so a simpler case may exist: a longer --time gives it more."
    } else {
        ""
    };
    format!("{found}{shrunk}.{cut}")
}

/// What a run printed, or why it did not finish.
fn behaviour(report: &Report, run: &Run) -> String {
    let printed = shorten(&run.stdout, OUTPUT_LINES);
    match cause(report, run).map(|cause| shorten(&cause, OUTPUT_LINES)) {
        None if printed.is_empty() => "(no output)".to_owned(),
        None => printed,
        Some(cause) if printed.is_empty() => cause,
        Some(cause) => format!("{printed}\nand then {cause}"),
    }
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

/// What the kind of failure suggests.
pub(crate) fn hint(report: &Report, failure: &Failure) -> Option<&'static str> {
    let (expected, run) = (&failure.trial.expected.text, &failure.trial.run);
    let ends_right = same_tokens(answer_part(&run.stdout, expected), expected);
    let tokens = |text: &str| text.split_whitespace().count();
    Some(match failure.verdict() {
        Verdict::WrongAnswer if ends_right => {
            "The last line is right, but a judge reads all of the output. Remove the debug prints, \
             or add --last-line to test the logic anyway."
        }
        Verdict::WrongAnswer
            if report.entry.is_some() && tokens(&run.stdout) > tokens(expected) =>
        {
            "It prints more than the answer. If those are debug prints, --last-line ignores them."
        }
        Verdict::RuntimeError if ends_right => {
            "It printed the right answer before it failed. Does the file hold a second program, or \
             exit with a status other than 0?"
        }
        Verdict::Flaky => {
            "One input gave different results. Look for uninitialized memory, a read outside an \
             array, or a use of random numbers or hash order."
        }
        Verdict::TimeLimit
            if report.entry.is_some_and(|entry| failure.case.size > entry.sheet.small_size) =>
        {
            "This case is large, so the program may be slow rather than stuck. --time-limit allows \
             it more, --max-size keeps to smaller cases, and Python can run under --interpreter pypy3."
        }
        Verdict::TimeLimit
            if report.entry.is_some() && run.ending == (Ending::TimeLimit { idle: false }) =>
        {
            "The board is small, so look for a loop that never ends, or work that multiplies."
        }
        _ => return None,
    })
}
