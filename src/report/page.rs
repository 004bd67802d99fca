//! A counterexample as a page: all that the terminal shows, and the game step by step.

use anyhow::Result;

use super::explain::{
    self, Marked, OutputTarget, Page, PageDetail, PageDiagnosis, PageFailure, PagePrints,
    PageWatched, Playback, StepSelection,
};
use super::window::TextBox;
use super::{
    Labelled, details, dialogue, labelled, multitest, other_findings, prints, suspects, text,
    watcher,
};
use crate::engine::conclusion::Finding;
use crate::engine::subject::Run;
use crate::engine::verdict::Failure;
use crate::i18n::say;
use crate::pipeline::Report;

const STDERR_LINES: usize = 200;

pub(crate) fn html(report: &Report, finding: &Finding, commands: &[Labelled]) -> Result<String> {
    let failure @ Failure { case, trial, contradiction } = &finding.failure;
    let playback = report.built_in.zip(report.failing_test()).map(|(it, game)| {
        Playback::for_page(it.reference, game, &StepSelection::Folded(OutputTarget::Page))
    });

    // A dialogue has all that was printed, so how it ended stands in the place of that.
    let cause = details::cause(report, &trial.run).map(|it| it.to_string());
    let (actual, cause) = match cause {
        Some(cause) if trial.run.dialogue.is_some() => (cause, None),
        cause => (trial.actual().to_owned(), cause),
    };
    let termination = cause.map(|cause| labelled(say!("Ending"), cause));
    let whole = TextBox { lines: dialogue::MOST_LINES, columns: dialogue::LONGEST_LINE };
    let then = contradiction.as_ref().map(|run| (say!("Then"), other_run(report, run)));
    let opening = (termination.into_iter().map(PageDetail::prose))
        .chain(dialogue::row(&trial.run, whole).map(PageDetail::quotation))
        .chain(then.map(PageDetail::quotation))
        .chain(details::remarks(report, failure).into_iter().map(PageDetail::prose))
        .chain(details::quotations(trial, STDERR_LINES).into_iter().map(PageDetail::quotation));
    let mut rows = Vec::new();
    rows.extend(details::note(report, failure));
    rows.extend(other_findings::rows(report));
    rows.extend(details::sanitizer_in_brief(report).map(|found| (say!("Sanitizer"), found)));
    rows.extend(
        report.watched.iter().flat_map(|it| watcher::remarks(report, it, OutputTarget::Page)),
    );
    rows.extend(suspects::for_page(report));
    rows.extend(prints::offer(report));
    rows.extend(report.path.as_ref().map(|path| (say!("Saved"), path.display().to_string())));
    rows.extend(multitest::saved(report));
    let rows = opening.chain(rows.into_iter().map(PageDetail::prose));
    let rows = rows.chain(commands.iter().cloned().map(PageDetail::command)).collect();

    let divergences: Vec<_> =
        report.diagnoses().iter().map(|it| details::divergence(report, it)).collect();
    let diagnoses =
        report.diagnoses().iter().zip(&divergences).map(|(diagnosis, divergence)| PageDiagnosis {
            mistake: diagnosis.mistake,
            evidence: details::evidence(diagnosis),
            divergence: divergence.as_ref(),
        });
    let difference = details::difference(trial);
    let marked = |text: &str, mark| Marked { text: text.to_owned(), mark };
    explain::html(&Page {
        title: &report.heading,
        input: marked(&case.text, details::failed_bytes(report, &case.text)),
        playback: playback.transpose()?.as_ref(),
        failure: Some(PageFailure {
            verdict: &text::verdict(report.conclusion.verdict()).to_string(),
            subject: &report.subject,
            history: &details::history(report, finding).to_string(),
            expected: marked(&details::expected(trial), difference.map(|it| it.expected.clone())),
            actual: marked(&actual, difference.map(|it| it.actual.clone())),
            details: rows,
            diagnoses: diagnoses.collect(),
            watched: report
                .watched
                .as_ref()
                .filter(|it| !it.snapshots.is_empty() && watcher::is_worth_showing(report, it))
                .map(|it| PageWatched {
                    heading: watcher::heading(it),
                    snapshots: watcher::snapshots(it),
                }),
            prints: report
                .prints
                .as_ref()
                .map(|it| PagePrints { remark: prints::remark(it), streams: prints::streams(it) }),
        }),
    })
}

fn other_run(report: &Report, run: &Run) -> String {
    let cause = details::cause(report, run).map(|cause| cause.to_string()).unwrap_or_default();
    let said = format!("{}\n{cause}", run.stdout.trim_end());
    if said.trim().is_empty() {
        say!("(no output)").to_string()
    } else {
        said.trim_matches('\n').to_owned()
    }
}
