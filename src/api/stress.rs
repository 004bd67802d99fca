//! A stress run on a function, for library users.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use crate::engine::corpus::Corpus;
use crate::engine::feed::{Shard, Stream};
use crate::engine::harness::Harness;
use crate::engine::in_process::Function;
use crate::engine::judge::Draw;
use crate::engine::stress::{Budget, stress};
use crate::engine::subject::Ending;
use crate::engine::workers::Workers;
use crate::kit::model::Model;
use crate::search::modelled::Modelled;
use crate::{Problem, Verdict};

/// A search for an input on which a function disagrees with a reference.
///
/// It runs for ten seconds on all cores with a random seed, unless it is told otherwise.
#[must_use]
pub struct Stress<'a> {
    judge: Modelled<'a>,
    seed: u64,
    cases: Option<u64>,
    time: Option<Duration>,
    jobs: Option<NonZero<usize>>,
    max_size: usize,
    corpus: Option<PathBuf>,
}

/// What a [`Stress`] run came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The seed that repeats the run.
    pub seed: u64,
    /// How many cases were compared, not counting those tried while shrinking.
    pub cases: u64,
    /// The shrunk disagreement, if there was one.
    pub counterexample: Option<Counterexample>,
    /// Trouble with the corpus: damaged entries, or a case that could not be saved.
    pub warnings: Vec<String>,
}

/// A valid input on which the function under test fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// How it fails.
    pub verdict: Verdict,
    /// The input.
    pub input: String,
    /// The reference's answer.
    pub expected: String,
    /// The function's answer, or the message of its panic.
    pub actual: String,
    /// Where it was saved, if the run had a corpus.
    pub path: Option<PathBuf>,
}

/// A run that could not be made, for example because a generator broke its problem's constraints.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct Error(anyhow::Error);

impl<'a> Stress<'a> {
    /// A run on problem `P`, in which `reference` gives the right answer to an input.
    pub fn new<P: Problem>(reference: impl Fn(&str) -> String + Sync + 'a) -> Self {
        Self::of(Modelled::new(Model::of::<P>(), reference))
    }

    pub(crate) fn of(judge: Modelled<'a>) -> Self {
        let seed = Draw::random_seed();
        Self {
            judge,
            seed,
            cases: None,
            time: None,
            jobs: None,
            max_size: usize::MAX,
            corpus: None,
        }
    }

    /// With a seed and a number of cases, the result is the same for any number of threads.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops after this many cases, and no longer after ten seconds.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Stops searching after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Uses this many threads; 0 means one per core.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: NonZero::new(jobs), ..self }
    }

    /// Tries no case of a larger [size](Problem::size).
    pub fn max_size(self, max_size: usize) -> Self {
        Self { max_size, ..self }
    }

    /// Runs the cases saved in this corpus first, and saves the counterexample there.
    pub fn corpus(self, folder: impl Into<PathBuf>) -> Self {
        Self { corpus: Some(folder.into()), ..self }
    }

    /// Tests `subject`, whose answers are compared token by token. A panic in it is a
    /// [`Verdict::RuntimeError`]; an endless loop in it is not caught.
    pub fn run(&self, subject: impl Fn(&str) -> String + Sync) -> Result<Summary, Error> {
        let judge = &self.judge;
        let corpus = self.corpus.as_ref().map(|root| Corpus::new(root, judge));
        let saved = corpus.as_ref().map(|corpus| corpus.load(judge)).unwrap_or_default();
        let (subject, workers) = (Function(subject), Workers::new(self.jobs).map_err(Error)?);
        let harness = Harness::new(judge, &subject, &workers);
        let draw = Draw { seed: self.seed, max_size: self.max_size, screened: false };
        let outcome = Stream::new(judge, &saved.cases, draw, Shard::WHOLE)
            .and_then(|mut stream| {
                stress(&harness, &mut stream, draw, Budget::new(self.time, self.cases))
            })
            .map_err(Error)?;

        let mut warnings = saved.damage;
        let counterexample = outcome.finding.map(|finding| {
            let verdict = finding.failure.verdict();
            let (input, trial) = (finding.failure.case.text, finding.failure.trial);
            let saved = corpus.map(|corpus| corpus.save(&input, &trial.expected.text));
            let path = saved
                .and_then(|saved| saved.map_err(|error| warnings.push(format!("{error:#}"))).ok());
            let actual = match trial.run.ending {
                Ending::Crashed { cause, .. } => cause,
                _ => trial.run.stdout,
            };
            Counterexample { verdict, input, expected: trial.expected.text, actual, path }
        });
        Ok(Summary { seed: self.seed, cases: outcome.coverage.cases, counterexample, warnings })
    }
}
