//! One run from start to end: search, shrink, save, investigate.
//!
//! The command, the library and the fuzz targets all call [`run`]. It prints nothing, and what it
//! returns is plain data.

mod clues;
mod constant;
mod edit_search;
mod failed_test;
mod findings;
mod grounds;
mod limits;
mod mishaps;
mod overflow;
mod prints;
mod sanitizers;
mod searches;
mod several;

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Result, bail};

pub(crate) use self::constant::ConstantOutput;
pub(crate) use self::failed_test::FailedTest;
pub(crate) use self::findings::{Kind, Report};
pub(crate) use self::grounds::FEW_CASES;
pub(crate) use self::prints::{PrintedBy, Prints};
use self::several::Looping;
pub(crate) use self::several::{SeveralTests, Slip, Tests};
use crate::engine::case::Case;
use crate::engine::corpus::{Contents, Corpus};
use crate::engine::errors::with_causes;
use crate::engine::harness::{Harness, Progress};
use crate::engine::inputs::Sampling;
use crate::engine::interrupt::{self, Interruption};
use crate::engine::notes::Notes;
use crate::engine::shard::Shard;
use crate::engine::stress::Budget;
use crate::engine::workers::Workers;
use crate::lang::say;
use crate::task::{Task, Tested};

/// Which cases a run tries.
#[derive(Clone, Debug)]
pub(crate) enum Errand {
    /// Saved, fixed and generated ones, until one fails.
    Stress(Shard),
    /// Every input in order of size, until one fails.
    Exhaust(Shard),
    /// Just this one.
    Minimize(Case),
    /// All the saved and stored ones, with no shrinking.
    Replay,
}

#[derive(Clone)]
pub(crate) struct Request<'a> {
    pub errand: Errand,
    pub seed: u64,
    pub max_size: usize,
    pub budget: Budget,
    pub workers: &'a Workers,
    /// Where cases are read, and whether a counterexample is saved there.
    pub corpus: Option<&'a Path>,
    pub saves: bool,
    /// Judge only the end of the output.
    pub last_line: bool,
    /// How many tests the subject reads from an input, if that is not to be found out.
    pub tests: Option<Tests>,
    /// Whether anyone will read an explanation of the verdict.
    pub explains: bool,
    /// Whether that is to hold the subject's own prints.
    pub shows_prints: bool,
}

/// Hears of a run while it goes on.
pub(crate) trait Observer: Sync {
    fn progress(&self, _: Progress) {}

    /// The same warning may come more than once.
    fn warn(&self, _: &str) {}

    /// The verdict is in, and a counterexample is saved. The investigation comes next.
    fn decided(&self, _: &Report) -> Result<()> {
        Ok(())
    }
}

impl Observer for Notes<String> {
    fn warn(&self, warning: &str) {
        self.add(warning.to_owned());
    }
}

/// What the stages of a run share.
struct Stage<'a> {
    task: &'a Task<'a>,
    tested: &'a Tested<'a>,
    request: &'a Request<'a>,
    harness: &'a Harness<'a>,
    sampling: Sampling,
    saved: &'a Contents,
    /// The steps toward the limits that have been taken, and their sizes.
    climbed: RefCell<Vec<(u64, usize)>>,
}

pub(crate) fn run(
    task: &Task<'_>,
    tested: &Tested<'_>,
    request: &Request<'_>,
    observer: &dyn Observer,
) -> Result<Report> {
    let Request { seed, max_size, workers, .. } = *request;
    task.prepare()?;
    let program = tested.solution().map(|solution| solution.program());
    program.inspect(|program| program.warm_up(workers.count()));
    let pass_on_notes = || {
        let notes = program.iter().flat_map(|program| program.notes()).chain(task.notes());
        notes.for_each(|note| observer.warn(&note.to_string()));
    };
    pass_on_notes();

    let detection = several::detect(task, tested, request)?;
    let looping = Looping::of(task, tested, request, detection);
    let errand = several::fitted(&request.errand, task, looping.is_some())?;
    let request = &Request { errand, ..request.clone() };
    let corpus = request.corpus.map(|root| Corpus::new(root, &task.key));
    let saved = match (&corpus, &request.errand) {
        (Some(corpus), Errand::Stress(_) | Errand::Replay) => {
            load(corpus, task, looping.as_ref(), observer)?
        }
        _ => Contents::default(),
    };
    let progress = |progress| observer.progress(progress);
    let harness = |inputs, oracle, subject| {
        let mut harness = Harness::new(inputs, oracle, subject, workers);
        (harness.last_line, harness.progress) = (request.last_line, &progress);
        harness
    };
    let sampling = Sampling { seed, max_size, runs_are_dear: program.is_some() };
    let stage = |task, tested, harness, saved| Stage {
        task,
        tested,
        request,
        harness,
        sampling,
        saved,
        climbed: RefCell::default(),
    };
    let (looping, nothing) = (looping.as_ref(), Contents::default());
    let alone = looping.map(|it| harness(&*task.inputs, &it.alone_oracle, it.alone.subject()));
    let alone =
        looping.zip(alone.as_ref()).map(|(it, harness)| stage(task, &it.alone, harness, &nothing));
    let (searched, subject) = looping.map_or((task, tested), |it| (&it.task, &it.tested));
    let harness = harness(&*searched.inputs, &*searched.oracle, subject.subject());
    let stage = stage(searched, subject, &harness, &saved);

    let report = stage.search().and_then(|report| stage.sanitize(report));
    if harness.distrusts_warm_runs() {
        let warning = say!(
            "some failures did not happen again in a fresh process, so every later case got one"
        );
        observer.warn(&warning.to_string());
    }
    pass_on_notes();
    let mut report = report?;
    if let Some(crash) =
        report.conclusion.shown().and(report.conclusion.coverage.crashed_on.example())
    {
        observer.warn(crash);
    }
    several::question(detection, &mut report.conclusion);
    if let Some(warning) = several::warning(detection, &report.conclusion) {
        observer.warn(&warning.to_string());
    }

    if let Some((looping, alone)) = looping.zip(alone.as_ref()) {
        looping.describe(&stage, alone, &mut report)?;
    }
    if let Some(corpus) = corpus.filter(|_| request.saves) {
        save(&corpus, &saved, &mut report)
            .unwrap_or_else(|error| observer.warn(&with_causes(&error)));
    }
    if request.explains {
        stage.take_first_look(&mut report);
    }
    observer.decided(&report)?;
    if request.explains {
        stage.investigate(alone.as_ref().unwrap_or(&stage), &mut report)?;
        pass_on_notes();
    }
    Ok(report)
}

/// An input of several tests is stored apart, and its failing test as a plain case.
fn save(corpus: &Corpus, saved: &Contents, report: &mut Report) -> Result<()> {
    let Some(finding) = &report.conclusion.finding else { return Ok(()) };
    let (case, trial) = (&finding.failure.case, &finding.failure.trial);
    if let Some(SeveralTests { culprit: Some(culprit), path, .. }) = &mut report.several {
        report.path = Some(corpus.save(&culprit.test.text, culprit.answer.as_deref())?);
        *path = Some(corpus.save_several(&case.text)?);
    } else {
        let known = saved.path_of(case).map(|path| Ok(path.to_owned()));
        report.path =
            Some(known.unwrap_or_else(|| corpus.save(&case.text, trial.expected_text()))?);
    }
    Ok(())
}

fn load(
    corpus: &Corpus,
    task: &Task<'_>,
    looping: Option<&Looping<'_>>,
    observer: &dyn Observer,
) -> Result<Contents> {
    let mut saved = corpus.load(&*task.inputs, &*task.oracle);
    if let Some(looping) = looping {
        saved = corpus.load_several(saved, &*looping.task.inputs)?;
    }
    if interrupt::requested() {
        bail!(Interruption(say!("interrupted before any case was compared")));
    }
    for damage in &saved.damage {
        observer.warn(&say!("damaged corpus entry: {damage}", damage).to_string());
    }
    Ok(saved)
}
