//! A counterexample as a page: the game step by step, with both answers and the diagnosis.

use anyhow::Result;

use super::explain::{self, Film, Medium, Page, PageDiagnosis, PageFailure, Steps};
use super::{Report, failure};
use crate::engine::verdict::Failure;

pub(crate) fn html(report: &Report, failed: &Failure) -> Result<String> {
    let (input, run) = (&failed.case.text, &failed.trial.run);
    let film =
        report.entry.map(|entry| Film::shoot(entry.reference, input, &Steps::Folded(Medium::Page)));
    let details = [
        failure::cause(report, run),
        failure::sanitizer(report),
        failure::hint(report, failed).map(str::to_owned),
    ];
    let diagnoses = report.diagnoses.iter().map(|(diagnosis, divergence)| PageDiagnosis {
        mistake: diagnosis.mistake,
        evidence: failure::evidence(diagnosis),
        divergence: divergence.as_ref(),
    });
    explain::html(&Page {
        title: &report.heading,
        input,
        film: film.transpose()?.as_ref(),
        failure: Some(PageFailure {
            verdict: failed.verdict().name(),
            subject: &report.subject,
            expected: &failed.trial.expected.text,
            actual: &run.stdout,
            details: details.into_iter().flatten().collect(),
            diagnoses: diagnoses.collect(),
        }),
    })
}
