//! The logic of the `cargo fuzz` targets, kept here so that it is tested like the rest.
//!
//! If the environment variable `BANRYE_MISTAKE` names a known mistake, that mistake stands in for
//! the optimized solver: a canary, which shows that a target can fail.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use arbitrary::Unstructured;

use crate::engine::case::Case;
use crate::engine::choices::{Fuzzed, Seeded};
use crate::engine::comparison::same_tokens;
use crate::engine::decode::decode;
use crate::engine::notes::Notes;
use crate::engine::stress::Budget;
use crate::engine::subject::{Ending, Manner, Subject};
use crate::engine::workers::Workers;
use crate::format::properties::{any_format, exercise};
use crate::kit::entry::Entry;
use crate::pipeline::{self, Errand, Request};
use crate::task::{ComparisonWishes, Tested, built_in};
use crate::{Choices, problems};

/// The mistake that `BANRYE_MISTAKE` plants.
pub(crate) static PLANTED: LazyLock<Option<String>> =
    LazyLock::new(|| std::env::var("BANRYE_MISTAKE").ok().filter(|name| !name.is_empty()));

/// Builds a valid case of `problem` from `data`, and compares the solver with the reference on it.
///
/// # Panics
///
/// On a disagreement, after shrinking it and saving it in `corpus`.
pub fn differential(problem: &str, data: &[u8], corpus: impl AsRef<Path>) {
    let entry = problems::find(problem).expect("the target names a built-in problem");
    let case = generate(entry, data);
    assert_eq!(
        (entry.model.admit)(&case.text).as_ref(),
        Ok(&case),
        "the generator broke a constraint"
    );
    compare(entry, case, PLANTED.as_deref(), corpus.as_ref())
        .unwrap_or_else(|error| panic!("{error:#}"));
}

/// Gives `data` to every problem's reader as a file. What one accepts must be the numbers that are
/// written there, and is then compared like any other case.
///
/// # Panics
///
/// If a reader panics or misreads, or on a disagreement, as [`differential`] does.
pub fn parsers(data: &[u8], corpus: impl AsRef<Path>) {
    let text = decode(data);
    for entry in problems::ALL {
        let Ok(case) = (entry.model.admit)(&text) else { continue };
        let numbers =
            |text: &str| text.split_whitespace().map(str::parse).collect::<Vec<Result<i64, _>>>();
        assert_eq!(numbers(&case.text), numbers(&text), "{} misread its input", entry.model.name);
        let planted = PLANTED.as_deref().filter(|name| entry.mistake(name).is_ok());
        compare(entry, case, planted, corpus.as_ref()).unwrap_or_else(|error| panic!("{error:#}"));
    }
}

/// Reads `data` as a format and, after a zero byte, an input; then as the choices that write a
/// well-formed format and generate its cases.
///
/// # Panics
///
/// If anything panics, or a case that a format gives does not read back as itself.
#[doc(hidden)]
pub fn format(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (source, input) = text.split_once('\0').unwrap_or((&text, ""));
    let choices = &mut Fuzzed(Unstructured::new(data));
    exercise(source, input, &mut Seeded::new(0, 0));
    exercise(&any_format(choices), input, choices);
}

/// The case that an artifact of either kind of target stands for.
pub(crate) fn case_of_artifact(entry: &Entry, data: &[u8]) -> Case {
    (entry.model.admit)(&decode(data)).unwrap_or_else(|_| generate(entry, data))
}

fn generate(entry: &Entry, data: &[u8]) -> Case {
    /// A fuzzer's few thousand bytes cannot fill a larger board.
    const MAX_SIZE: usize = 64;
    let choices: &mut dyn Choices = &mut Fuzzed(Unstructured::new(data));
    let (low, high) = entry.model.sizes.clone().into_inner();
    let high = if choices.chance(5) { high.min(MAX_SIZE) } else { entry.sheet.small_size };
    let size = choices.count(low..=high);
    (entry.model.generate)(choices, size)
}

/// An error describes the shrunk disagreement.
fn compare(entry: &'static Entry, case: Case, planted: Option<&str>, corpus: &Path) -> Result<()> {
    let (solver, mistake) = (entry.solver(), planted.map(|name| entry.mistake(name)).transpose()?);
    let subject: &dyn Subject = mistake.as_ref().map_or(&solver, |mistake| mistake);
    let run = subject.run(&case.text, Manner::default())?;
    if run.ending == Ending::Finished
        && same_tokens(&run.stdout, &entry.reference.answer(&case.text))
    {
        return Ok(());
    }

    let mut task = built_in::open(entry, ComparisonWishes::default());
    let tested = match mistake {
        Some(mistake) => Tested::in_process(mistake.name, mistake),
        None => task.own_solutions()?.remove(0).tested,
    };
    let request = Request {
        errand: Errand::Minimize(case.clone()),
        seed: 0,
        max_size: usize::MAX,
        budget: Budget::new(None, None),
        workers: &Workers::new(None)?,
        corpus: Some(corpus),
        saves: true,
        last_line: false,
        explains: false,
        shows_prints: false,
    };
    let warnings = Notes::default();
    let report = pipeline::run(&task, &tested, &request, &warnings)?;
    let Some(finding) = report.finding() else {
        anyhow::bail!("a disagreement that did not happen again, on\n{}", case.text);
    };
    let (verdict, input) = (finding.failure.verdict().name(), &finding.failure.case.text);
    let trial = &finding.failure.trial;
    let (expected, actual) =
        (trial.expected_text().unwrap_or_default(), trial.run.output_or_cause());
    let saved = match &report.path {
        Some(path) => format!("saved as {}", path.canonicalize().unwrap_or(path.clone()).display()),
        None => warnings.all().join("\n"),
    };
    anyhow::bail!("{verdict} on\n{input}expected: {expected}\nactual: {actual}\n{saved}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inputs() -> impl Iterator<Item = Vec<u8>> {
        (0..150).map(|seed| {
            let mut random = Seeded::new(seed, 0);
            (0..2 * seed).map(|_| random.int(0..=255) as u8).collect()
        })
    }

    #[test]
    fn every_target_runs_clean_and_saves_nothing() {
        let corpus = tempfile::tempdir().unwrap();
        for entry in problems::ALL {
            for data in inputs().step_by(3) {
                differential(entry.model.name, &data, corpus.path());
                parsers(&data, corpus.path());
                parsers(
                    generate(entry, &data).text.replace(' ', "\t0").replace("0-", "-").as_bytes(),
                    corpus.path(),
                );
            }
        }
        assert_eq!(corpus.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn the_format_target_runs_clean() {
        inputs().for_each(|data| format(&data));
        format(b"n:1..9; a[n]:1..n distinct\x002\n2 1\n");
    }

    #[test]
    fn a_planted_mistake_is_shrunk_into_the_corpus() {
        let corpus = tempfile::tempdir().unwrap();
        let entry = problems::find("21609").unwrap();
        let planted = Some("rainbow-stays-visited");
        let error = inputs()
            .find_map(|data| compare(entry, generate(entry, &data), planted, corpus.path()).err());
        assert!(error.unwrap().to_string().starts_with("wrong-answer on\n2 2\n"));
        assert_eq!(corpus.path().join("21609").read_dir().unwrap().count(), 2);
    }
}
