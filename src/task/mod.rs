//! A problem as a run needs it: its inputs and its oracle, with what else it has to offer.
//!
//! The user gives those as a [built-in problem](built_in), as a [directory] or as
//! [separate files](separate_files). Later code asks only what a [`Task`] offers, such as whether
//! it is `built_in`.

mod assemble;
pub(crate) mod built_in;
pub(crate) mod directory;
pub(crate) mod function;
mod interactive;
mod named_subject;
mod samples;
pub(crate) mod separate_files;
pub(crate) mod statement;

use std::sync::Arc;

use anyhow::{Context, Result};

pub(crate) use self::assemble::{ComparisonOptions, Options};
pub(crate) use self::named_subject::NamedSubject;
use crate::builtin::kit::built_in_problem::BuiltInProblem;
use crate::engine::corpus::CorpusKey;
use crate::engine::inputs::Inputs;
use crate::engine::oracle::Oracle;
use crate::engine::subject::Limits;
use crate::i18n::{Message, say};
use crate::inputs::multitest::{MultitestInputs, SingleTests};
use crate::inputs::samples::Samples;
use crate::instrument::function::Signature;
use crate::runner::{Interactor, side_by_side};

/// The warning that inputs cannot be validated.
pub(crate) const NO_VALIDATOR_WARNING: Message =
    say!("there is no validator, so every input is taken to be valid");

pub(crate) struct Task<'a> {
    /// Its name for scripts, and for people.
    pub name: String,
    pub heading: String,
    pub key: CorpusKey,
    /// What a solution may use, before the extra time and memory that judges give its language.
    pub limits: Limits,
    pub inputs: Arc<dyn Inputs>,
    pub samples: Arc<Samples>,
    pub oracle: Box<dyn Oracle + 'a>,
    /// The built-in problem, if it is one. Its rules can be played step by step, and it has
    /// known mistakes.
    pub built_in: Option<&'static BuiltInProblem>,
    /// What is called, if its solutions are functions.
    pub function: Option<Arc<Signature>>,
    /// What its solutions talk to, if it is interactive. Its inputs are then hidden cases.
    pub interactor: Option<Arc<Interactor>>,
    /// The inputs again, if a solution may read several of them from one file.
    pub single_tests: Option<Arc<dyn SingleTests>>,
    /// Why a stress run has no inputs to generate, unless the user asked for samples alone.
    pub lacks_inputs: Option<Message>,
    /// The statement's text, or else the format's, for the constants in it.
    pub description: String,
    self_check: Option<Box<dyn FnOnce() -> Result<SelfCheck> + Send + Sync>>,
    notes: Vec<Message>,
}

/// The solutions that come with a problem, and an oracle that does not depend on them.
struct SelfCheck {
    oracle: Box<dyn Oracle + Send>,
    solutions: Vec<OwnSolution>,
}

pub(crate) struct OwnSolution {
    pub tested: NamedSubject<'static>,
    /// It is there to show that the problem's cases can tell a wrong solution.
    pub must_fail: bool,
}

impl<'a> Task<'a> {
    /// A problem with nothing but its two parts.
    pub(crate) fn new(name: &str, inputs: Arc<dyn Inputs>, oracle: Box<dyn Oracle + 'a>) -> Self {
        Self {
            name: name.to_owned(),
            heading: name.to_owned(),
            key: CorpusKey::Name(name.to_owned()),
            limits: assemble::USUAL_LIMITS,
            samples: Samples::none(&inputs),
            inputs,
            oracle,
            built_in: None,
            function: None,
            interactor: None,
            single_tests: None,
            lacks_inputs: None,
            description: String::new(),
            self_check: None,
            notes: Vec::new(),
        }
    }

    /// Builds the problem's own solutions, to be tested in this order. From now on they are
    /// subjects, so the oracle no longer checks its answers against theirs.
    pub(crate) fn own_solutions(&mut self) -> Result<Vec<OwnSolution>> {
        let build = self.self_check.take().context(say!("name a solution to test"))?;
        let SelfCheck { oracle, solutions } = build()?;
        self.oracle = oracle;
        Ok(solutions)
    }

    /// Builds, side by side, every program that a search needs, and checks the samples and
    /// the oracle against each other. The results are kept, so a second call repeats no work.
    pub(crate) fn prepare(&self) -> Result<()> {
        let Self { inputs, samples, oracle, .. } = self;
        let (oracle, (inputs, samples)) = side_by_side(
            || oracle.prepare(),
            || side_by_side(|| inputs.prepare(), || samples.prepare()),
        );
        oracle.and(inputs).and(samples)?;
        self.samples.cases()?;
        self.oracle.check_samples()
    }

    /// The inputs that hold one test or several, where those can be told apart.
    pub(crate) fn multitest_inputs(&self) -> Option<MultitestInputs> {
        Some(MultitestInputs::new(self.single_tests.clone()?, false))
    }

    /// The warnings so far.
    pub(crate) fn notes(&self) -> Vec<Message> {
        [self.notes.clone(), self.inputs.notes(), self.oracle.notes()].concat()
    }
}
