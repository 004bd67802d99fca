//! All there is to say about one run on one problem.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::{Campaign, ConstantOutput, FailedTest, MultitestInfo, Prints};
use crate::builtin::kit::built_in_problem::BuiltInProblem;
use crate::builtin::mistakes::{Diagnosis, OtherFindings};
use crate::builtin::watcher::WatchReport;
use crate::diagnose::repair::Fix;
use crate::diagnose::{FailureCondition, MAX_SUSPECTS, Suspect};
use crate::engine::conclusion::{Conclusion, Finding};
use crate::engine::inputs::{Bound, Scale};
use crate::engine::shard::Shard;
use crate::engine::statistics::Tally;
use crate::engine::subject::Limits;
use crate::i18n::Message;
use crate::runner::{SanitizerFinding, Unreached};

pub(crate) struct Report {
    pub problem: String,
    /// The problem's name and title, for people.
    pub heading: String,
    /// The built-in problem, if it is one.
    pub built_in: Option<&'static BuiltInProblem>,
    pub scale: Scale,
    pub subject: String,
    /// The limits that the subject ran under, if it is a process.
    pub limits: Option<Limits>,
    pub seed: u64,
    pub max_size: usize,
    pub last_line: bool,
    /// Whether its inputs are the hidden cases of an interactor.
    pub is_interactive: bool,
    pub kind: Kind,
    pub conclusion: Conclusion,
    /// Whether some entry of the corpus could not be used.
    pub met_damage: bool,
    /// Folders of the corpus whose cases were saved with another reference, and were not run.
    pub left_out: Vec<PathBuf>,
    /// Why there were no inputs to generate, unless the user asked for samples alone.
    pub lacks_inputs: Option<Message>,
    /// Where its [failing test](Self::failing_test) is stored.
    pub path: Option<PathBuf>,
    /// What the size parameters of an input may be, as far as that is known.
    pub bounds: Vec<Option<Bound>>,
    /// The lines of a subject that passed which its measured cases did not run.
    pub unreached: Option<Unreached>,
    pub failed_test: Option<FailedTest>,
    /// Nothing unless the subject loops over tests of a problem that has only one in an input.
    pub multitest: Option<MultitestInfo>,
    /// Whether the source prints through two buffers, which are flushed in no set order.
    pub mixes_streams: bool,
    /// Why a judge would refuse the source of a subject that passes.
    pub refusal: Option<Message>,
    /// If the subject prints one thing whatever the input, nothing else is looked for.
    pub constant_output: Option<ConstantOutput>,
    /// Nothing unless the known mistakes were all tried.
    pub diagnoses: Option<Vec<Diagnosis>>,
    /// Nothing unless they were sought, because no known mistake matched.
    pub other_findings: Option<OtherFindings>,
    /// Nothing unless they were asked for.
    pub prints: Option<Prints>,
    /// The cases that ran under the sanitizers, and what those found.
    pub sanitized: Tally,
    pub sanitizer: Option<SanitizerFinding>,
    /// What the watcher saw, if it was run.
    pub watched: Option<WatchReport>,
    /// Whether the counterexample fails only under the sanitizers.
    pub survives_plain_build: bool,
    /// At most three, best first.
    pub suspects: Vec<Suspect>,
    pub fix: Option<Fix>,
    /// What the failures have in common.
    pub condition: Option<FailureCondition>,
    /// The subject's source as it was built, and its file.
    pub source: Option<(String, PathBuf)>,
}

/// What kind of run it was, with what only that kind knows.
pub(crate) enum Kind {
    Stress {
        /// How many saved cases came first.
        saved: u64,
        /// Whether the case that failed was one of them.
        saved_failed: bool,
    },
    Exhaustive {
        /// The sizes of which every input of this shard was compared.
        finished: Option<RangeInclusive<usize>>,
        shard: Shard,
    },
    Minimize,
    Replay {
        /// How many cases there were to run.
        total: u64,
    },
}

impl Report {
    pub(super) fn new(campaign: &Campaign<'_>, kind: Kind, conclusion: Conclusion) -> Self {
        let Campaign { task, tested, request, saved, .. } = campaign;
        Self {
            problem: task.name.clone(),
            heading: task.heading.clone(),
            built_in: task.built_in,
            scale: task.inputs.scale(),
            subject: tested.name.clone(),
            limits: tested.subject().limits(),
            seed: request.seed,
            max_size: request.max_size,
            last_line: request.last_line,
            is_interactive: task.interactor.is_some(),
            kind,
            conclusion,
            met_damage: !saved.damage.is_empty(),
            left_out: saved.left_out.clone(),
            lacks_inputs: task.lacks_inputs.clone(),
            path: None,
            bounds: Vec::new(),
            unreached: None,
            failed_test: None,
            multitest: None,
            mixes_streams: false,
            refusal: None,
            constant_output: None,
            diagnoses: None,
            other_findings: None,
            prints: None,
            sanitized: Tally::default(),
            sanitizer: None,
            watched: None,
            survives_plain_build: false,
            suspects: Vec::new(),
            fix: None,
            condition: None,
            source: tested
                .solution()
                .and_then(|it| Some(it.original_source()?.text.clone()))
                .zip(tested.source.clone()),
        }
    }

    /// Adds to the suspects, behind those that it has, up to the limit. A line is named once.
    pub(super) fn suspect(&mut self, suspects: impl IntoIterator<Item = Suspect>) {
        for suspect in suspects {
            let is_new = self.suspects.iter().all(|it| it.place.line != suspect.place.line);
            if is_new && self.suspects.len() < MAX_SUSPECTS {
                self.suspects.push(suspect);
            }
        }
    }

    pub(crate) fn finding(&self) -> Option<&Finding> {
        self.conclusion.finding.as_ref()
    }

    /// The one test that fails: the counterexample, or one of its tests.
    pub(crate) fn failing_test(&self) -> Option<&str> {
        match &self.multitest {
            Some(multitest) => Some(&multitest.culprit.as_ref()?.test.text),
            None => Some(&self.finding()?.failure.case.text),
        }
    }

    /// The file of the counterexample as the subject reads it.
    pub(crate) fn path_as_run(&self) -> Option<&PathBuf> {
        self.multitest.as_ref().map_or(self.path.as_ref(), |it| it.path.as_ref())
    }

    /// Whether the subject behaves exactly like a known mistake, or like a pair of them.
    pub(crate) fn is_diagnosed(&self) -> bool {
        !self.diagnoses().is_empty()
            || self.other_findings.as_ref().is_some_and(|it| !it.pairs.is_empty())
    }

    pub(crate) fn diagnoses(&self) -> &[Diagnosis] {
        self.diagnoses.as_deref().unwrap_or_default()
    }
}
