//! A counterexample as a page: the game step by step, with both answers and the diagnosis.

use anyhow::Result;

use super::explain::{self, Film, Marked, Medium, Page, PageDiagnosis, PageFailure, Steps};
use super::{Report, failure};
use crate::engine::verdict::Failure;

pub(crate) fn html(report: &Report, failed: &Failure) -> Result<String> {
    let (input, run) = (&failed.case.text, &failed.trial.run);
    let film =
        report.entry.map(|entry| Film::shoot(entry.reference, input, &Steps::Folded(Medium::Page)));
    let details = [
        ("Ending", failure::cause(report, run)),
        ("Sanitizer", failure::sanitizer(report)),
        ("Note", failure::hint(report, failed).map(str::to_owned)),
    ];
    let diagnoses = report.diagnoses.iter().map(|(diagnosis, divergence)| PageDiagnosis {
        mistake: diagnosis.mistake,
        evidence: failure::evidence(diagnosis),
        divergence: divergence.as_ref(),
    });
    explain::html(&Page {
        title: &report.heading,
        input: Marked::from(input.as_str()),
        film: film.transpose()?.as_ref(),
        failure: Some(PageFailure {
            verdict: failed.verdict().name(),
            subject: &report.subject,
            history: "",
            expected: failed.trial.expected.text.as_str().into(),
            actual: run.stdout.as_str().into(),
            details: details.into_iter().filter_map(|(label, text)| Some((label, text?))).collect(),
            diagnoses: diagnoses.collect(),
        }),
    })
}
