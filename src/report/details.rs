//! What is said about a counterexample, in words that the terminal, the page and the JSON share.

use std::ops::Range;

use super::explain::Divergence;
use super::{Labelled, dialogue, hint, labelled, multitest, text};
use crate::builtin::kit::built_in_problem::Caveat;
use crate::builtin::mistakes::Diagnosis;
use crate::engine::comparison::{Difference, Severity};
use crate::engine::conclusion::{Conclusion, Finding, Shortfall};
use crate::engine::oracle::Mismatch;
use crate::engine::subject::{Run, Termination};
use crate::engine::text::{last_lines, verbatim};
use crate::engine::validity_question::ValidityQuestion;
use crate::engine::verdict::{Failure, Trial, Verdict};
use crate::i18n::{Message, say};
use crate::pipeline::{FailedTest, Kind, Report};
use crate::runner::SanitizerFinding;

/// What was tested on which problem, escaped.
pub(super) fn title(report: &Report) -> Message {
    let [subject, problem] = [&report.subject, &report.heading].map(|it| text::escape(it));
    say!("{subject} on {problem}", subject, problem)
}

/// The right answer, or what stands for it in a case that the reference cannot answer.
pub(super) fn expected(trial: &Trial) -> String {
    if trial.run.dialogue.is_some() {
        return dialogue::ACCEPTS.to_string();
    }
    let unknown = say!("(not known: this case was run with no reference)");
    trial.expected_text().map_or_else(|| unknown.to_string(), str::to_owned)
}

/// How the case was found and shrunk.
pub(super) fn history(report: &Report, finding: &Finding) -> Message {
    let conclusion = &report.conclusion;
    let [from, to] =
        [&finding.original, &finding.failure.case].map(|it| text::size(&report.scale, it.size));
    let is_shrunk = finding.failure.case.size < finding.original.size;
    let (cases, time) = (conclusion.found_after.0, text::time(conclusion.found_after.1));
    let found = match (&report.kind, is_shrunk) {
        (Kind::Replay { .. }, _) if finding.failure.case.doubt.is_some() => {
            say!("The input fails, at {to}.", to)
        }
        (&Kind::Replay { total }, _) => return replayed(conclusion, total),
        (Kind::Minimize, true) => say!("The input fails; shrunk from {from} to {to}.", from, to),
        (Kind::Minimize, false) => say!("The input fails, at {to}.", to),
        (Kind::Stress { saved_failed: true, .. }, true) => {
            say!("A saved case still fails; shrunk from {from} to {to}.", from, to)
        }
        (Kind::Stress { saved_failed: true, .. }, false) => {
            say!("A saved case still fails, at {to}.", to)
        }
        (Kind::Stress { .. } | Kind::Exhaustive { .. }, true) => say!(
            "Found after {cases:,} {cases|case|cases} in {time}; shrunk from {from} to {to}.",
            cases,
            time,
            from,
            to
        ),
        (Kind::Stress { .. } | Kind::Exhaustive { .. }, false) => {
            say!("Found after {cases:,} {cases|case|cases} in {time}, at {to}.", cases, time, to)
        }
    };
    Message::joined("\n", [found].into_iter().chain(shortfall(finding)))
}

fn replayed(conclusion: &Conclusion, total: u64) -> Message {
    let (failures, cases) = (conclusion.failures, conclusion.statistics.cases());
    match cases == total {
        true => say!(
            "It fails {failures} of {cases:,} {cases|case|cases}; this is the simplest.",
            failures,
            cases
        ),
        false => say!(
            "It fails {failures} of {cases:,} {cases|case|cases} (the rest were not run); this is \
             the simplest.",
            failures,
            cases
        ),
    }
}

pub(super) fn shortfall(finding: &Finding) -> Option<Message> {
    Some(match finding.shortfall.as_ref()? {
        Shortfall::CutShort => {
            say!(
                "Shrinking was cut short, so a simpler case may exist: a longer --time gives it more."
            )
        }
        Shortfall::NotReproduced => {
            say!(
                "It is not shrunk, because the simpler case did not fail in the same way in a fresh process."
            )
        }
        Shortfall::TooSlow => {
            say!("It is not shrunk, because each step would take the whole time limit.")
        }
        Shortfall::Explained(why) => why.clone(),
    })
}

/// Sentences that follow the two answers.
pub(super) fn remarks(report: &Report, Failure { case, trial, .. }: &Failure) -> Vec<Labelled> {
    let mut rows =
        Vec::from_iter(place_of_difference(trial).map(|place| labelled(say!("Differs"), place)));
    let test =
        report.failed_test.as_ref().map(|test| failed_test(test, report.multitest.is_none()));
    rows.extend(test.map(|test| labelled(say!("Test"), test)));
    rows.extend(multitest::failed(report));
    let vague = report
        .built_in
        .zip(report.failing_test())
        .map(|(it, game)| it.reference.vague_points(game));
    let vague = vague.filter(|_| trial.verdict == Verdict::WrongAnswer).unwrap_or_default();
    rows.extend(vague.into_iter().map(|point| labelled(say!("Vague"), point)));
    let is_guess = report.built_in.is_some_and(|it| it.info.caveat == Some(Caveat::Unconfirmed));
    if is_guess && matches!(trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        rows.push(labelled(say!("Note"), say!("This problem's limits are unconfirmed.")));
    }
    if let Some(ValidityQuestion { question, reason, advice }) = case.doubt.as_deref() {
        rows.push(labelled(
            say!("Question"),
            Message::joined("\n", [question, advice].map(Clone::clone)),
        ));
        rows.push(labelled(say!("Why ask"), reason.clone()));
    }
    rows
}

/// What the interactor, the checker and the program said. `lines` of the latter are enough.
pub(super) fn quotations(trial: &Trial, lines: usize) -> Vec<Labelled> {
    let refusal = match &trial.mismatch {
        Some(Mismatch::Refused(words)) if words.is_empty() => {
            say!("(refuses it, and gives no reason)").to_string()
        }
        Some(Mismatch::Refused(words)) => words.to_string(),
        _ => String::new(),
    };
    // Java names its exception first and Python last.
    let stderr = trial.run.stderr.trim_end();
    let end = stderr.len() - last_lines(stderr, lines - 1).len();
    let start = stderr.rfind("Exception in thread \"").map_or(end, |start| start.min(end));
    let stderr = format!("{}{}", if start > 0 { "...\n" } else { "" }, &stderr[start..]);
    let rows = [(say!("Checker"), refusal), (say!("Stderr"), stderr)];
    dialogue::reason(&trial.run)
        .into_iter()
        .chain(rows)
        .filter(|(_, text)| !text.trim().is_empty())
        .collect()
}

pub(super) fn difference(trial: &Trial) -> Option<&Difference> {
    trial.mismatch.as_ref()?.difference()
}

/// The line, from 1, of the expected token that differs or that follows the spaces that do.
pub(super) fn line_of(difference: &Difference, expected: &str) -> usize {
    let at = difference.expected.end.min(expected.trim_end().len());
    expected[..at].matches('\n').count() + 1
}

/// Nothing where each answer is one short token, which needs no pointing out.
fn place_of_difference(trial: &Trial) -> Option<Message> {
    const SHORT: usize = 20;
    let (difference, expected, actual) =
        (difference(trial)?, trial.expected_text()?, trial.actual());
    let (want, got) = (&expected[difference.expected.clone()], &actual[difference.actual.clone()]);
    let (tokens, lines) =
        (expected.split_ascii_whitespace().count(), expected.trim_end().lines().count());
    let line = line_of(difference, expected);
    let token = difference.tokens_before + 1;
    let place = match lines > 1 {
        true => say!(
            "line {line:,} of {lines:,}, token {token:,} of {tokens:,}",
            line,
            lines,
            token,
            tokens
        ),
        false => say!("token {token:,} of {tokens:,}", token, tokens),
    };
    let same = want.chars().zip(got.chars()).take_while(|(a, b)| a == b).count();
    Some(match () {
        () if difference.severity == Severity::Layout => {
            let [want, got] = [want, got].map(|gap| format!("{:?}", &gap[..gap.len().min(SHORT)]));
            match token > tokens {
                true => say!("only in layout, before the end: {got} in place of {want}", got, want),
                false => say!(
                    "only in layout, before {place}: {got} in place of {want}",
                    place,
                    got,
                    want
                ),
            }
        }
        () if actual.trim().is_empty() => return None,
        () if got.is_empty() => say!("at {place}: the output has ended", place),
        () if want.is_empty() => {
            say!("after all {tokens:,} {tokens|token|tokens}: the output goes on", tokens)
        }
        () if want.len().max(got.len()) > SHORT => {
            say!("at {place}, from character {character:,}", place, character = same + 1)
        }
        () if tokens == 1 => return None,
        () => say!("at {place}: {got} in place of {want}", place, got, want),
    })
}

fn failed_test(
    FailedTest { number, count, lines, passes_alone }: &FailedTest,
    advises: bool,
) -> Message {
    let (first, last) = (lines.start + 1, lines.end);
    let place = match lines.len() {
        1 => say!("test {number} of {count} fails: line {last} of the input.", number, count, last),
        _ => say!(
            "test {number} of {count} fails: lines {first} to {last} of the input.",
            number,
            count,
            first,
            last
        ),
    };
    let alone = (advises && *passes_alone && *number > 1).then_some(say!(
        "It is right when it comes alone, so look for state that an earlier test leaves behind."
    ));
    Message::joined(" ", [place].into_iter().chain(alone))
}

/// The bytes of the test that fails, in an input of many.
pub(super) fn failed_bytes(report: &Report, input: &str) -> Option<Range<usize>> {
    let lines = &report.failed_test.as_ref()?.lines;
    let offset = |line| input.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
    Some(offset(lines.start)..offset(lines.end) - 1)
}

/// What stands beside the expected answer. A dialogue shows what was printed.
pub(super) fn printed<'a>(run: &Run, output: &'a str) -> &'a str {
    if run.dialogue.is_some() && run.termination != Termination::Finished { "" } else { output }
}

/// Why a run did not finish.
pub(super) fn cause(report: &Report, run: &Run) -> Option<Message> {
    Some(match (&run.termination, report.limits) {
        (Termination::Finished | Termination::Interrupted, _) => return None,
        (Termination::Refused | Termination::Deadlock, _) => return dialogue::cause(run),
        (Termination::Crashed { cause, .. }, _) => say!("crashed: {cause}", cause),
        (Termination::TimeLimit { idle: true }, _) => {
            say!("kept waiting or sleeping, and was stopped")
        }
        (Termination::TimeLimit { .. }, Some(limits)) => {
            say!("ran past the limit of {limit}", limit = text::time(limits.time))
        }
        (Termination::MemoryLimit, Some(limits)) => {
            say!("used more than {limit}", limit = text::megabytes(limits.memory))
        }
        (Termination::OutputLimit, Some(limits)) => {
            say!("printed more than {limit}", limit = text::megabytes(limits.output))
        }
        (_, None) => say!("never ends"),
    })
}

pub(super) fn sanitizer(report: &Report) -> Option<Message> {
    let SanitizerFinding { summary, line, .. } = report.sanitizer.as_ref()?;
    let line =
        line.iter().map(|(line, text)| say!("line {line}: {text}", line, text = text.trim()));
    Some(Message::joined("\n", [verbatim(summary)].into_iter().chain(line)))
}

/// The same for people, without what the suspects and the cause of a crash already say.
pub(super) fn sanitizer_in_brief(report: &Report) -> Option<String> {
    let found = report.sanitizer.as_ref()?;
    if !report.suspects.iter().any(|it| found.trace.contains(&it.place.line)) {
        return sanitizer(report).map(|found| found.to_string());
    }
    let gist = found.summary.trim_start_matches("throwing an instance of '").trim_end_matches('\'');
    let cause = cause(report, &report.conclusion.shown()?.failure.trial.run);
    cause.is_none_or(|cause| !cause.english().contains(gist)).then(|| found.summary.to_string())
}

pub(super) fn note(report: &Report, failure: &Failure) -> Option<Labelled> {
    hint::hint(report, failure).map(|hint| labelled(say!("Note"), hint))
}

pub(super) fn evidence<M>(Diagnosis { cases, wrong, .. }: &Diagnosis<M>) -> Message {
    say!("same answers on {cases} of {cases} cases; it is wrong on {wrong}", cases, wrong)
}

/// Where the mistaken game leaves the right one, on the counterexample.
pub(super) fn divergence(report: &Report, diagnosis: &Diagnosis) -> Option<Divergence> {
    Divergence::find(report.built_in?.reference, diagnosis.mistake, report.failing_test()?)
}
