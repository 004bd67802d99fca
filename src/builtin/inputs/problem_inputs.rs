//! The engine's [`Inputs`] for a [`DynProblem`]: a built-in problem, or a library user's own.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::sizes::SizeMix;
use super::{batches, exhaustive, reduce, shipped, split};
use crate::Choices;
use crate::InputError;
use crate::builtin::kit::built_in_problem::BuiltInProblem;
use crate::builtin::kit::dyn_problem::DynProblem;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::inputs::{
    Enumeration, Inputs, MutationHints, SampleSize, Sampling, Scale, ShrinkDriver, SizeUnit,
    Validity,
};
use crate::engine::oracle::Answer;
use crate::inputs::multitest::SingleTests;

pub(crate) struct ProblemInputs {
    pub model: DynProblem,
    pub small_size: usize,
    /// What only a built-in problem has: solvers that say which cases are unusual.
    pub built_in: Option<&'static BuiltInProblem>,
    /// The cases of the project's corpus, simplest first.
    pub shipped: Vec<Case>,
}

impl ProblemInputs {
    pub(crate) fn new(model: DynProblem) -> Self {
        let small_size = (model.sizes.start() + 5).min(*model.sizes.end());
        Self { model, small_size, built_in: None, shipped: Vec::new() }
    }

    pub(crate) fn built_in(built_in: &'static BuiltInProblem) -> Self {
        Self {
            model: built_in.model.clone(),
            small_size: built_in.info.small_size,
            built_in: Some(built_in),
            shipped: shipped::cases(built_in, |_| true),
        }
    }

    /// What is known of the game on `case`, which without a reference is nothing.
    pub(crate) fn observe(&self, case: &Case) -> Answer {
        self.built_in.map(|built_in| built_in.observe(&case.text)).unwrap_or_default()
    }

    /// The right answer by the fastest means, which without a solver is nothing.
    pub(crate) fn quick_answer(&self, case: &Case) -> String {
        self.built_in.map(|built_in| (built_in.solve)(&case.text)).unwrap_or_default()
    }

    /// The problem's sizes, up to `max_size`.
    pub(crate) fn sizes(&self, max_size: usize) -> RangeInclusive<usize> {
        let (low, high) = self.model.sizes.clone().into_inner();
        low..=max_size.clamp(low, high)
    }

    /// A valid case a few changes away from `case`.
    pub(crate) fn near(&self, case: &Case, choices: &mut dyn Choices) -> Case {
        let changes = 1 + choices.weighted(&[4, 2, 1, 1]);
        (0..changes)
            .fold(case.clone(), |case, _| (self.model.mutate)(&case, choices).unwrap_or(case))
    }

    /// The cases of every run that are too large to store.
    pub(crate) fn large_cases(&self) -> impl Iterator<Item = Case> {
        const GENERATED: u64 = 2;
        let largest = *self.model.sizes.end();
        let generated =
            (0..GENERATED).map(move |i| (self.model.generate)(&mut Seeded::new(0, i), largest));
        generated.chain(self.built_in.into_iter().flat_map(|built_in| (built_in.worst_cases)()))
    }

    pub(crate) fn quantities(&self) -> usize {
        self.built_in.map_or(0, |built_in| built_in.reference.quantities.len())
    }
}

impl Inputs for ProblemInputs {
    fn scale(&self) -> Scale {
        let sizes = self.model.sizes.clone();
        Scale { unit: SizeUnit::Side, sizes, small: self.small_size, max_bytes: 16 << 20 }
    }

    fn validate(&self, text: &str) -> Result<Validity> {
        Ok((self.model.validate)(text)
            .map_or_else(|why| Validity::Invalid(why.to_string()), Validity::Valid))
    }

    fn fixed_cases(&self) -> Result<Vec<Case>> {
        Ok(self.shipped.iter().cloned().chain(self.large_cases()).collect())
    }

    fn work(&self, case: &Case) -> usize {
        self.built_in.map_or(0, |built_in| built_in.reference.steps(&case.text) * case.text.len())
    }

    fn shipped_cases(&self) -> Vec<Case> {
        self.shipped.clone()
    }

    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>> {
        Ok(batches::block(self, sampling, block))
    }

    fn mutate(
        &self,
        case: &Case,
        _: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<Case>> {
        Ok(Some(self.near(case, choices)))
    }

    fn sample(&self, seed: u64, index: u64, size: SampleSize) -> Result<Case> {
        let choices = &mut Seeded::new(seed, index);
        let size = match size {
            SampleSize::Any => {
                SizeMix::SAMPLE.draw(choices, self.sizes(usize::MAX), self.small_size)
            }
            SampleSize::AtMost(most) => {
                SizeMix::SAMPLE.draw(choices, self.sizes(most), self.small_size)
            }
            SampleSize::Near(size) => *self.sizes(size).end(),
        };
        Ok((self.model.generate)(choices, size))
    }

    fn enumerate(&self, max_size: usize) -> Option<Enumeration> {
        let built_in = self.built_in?;
        Some(Box::new(self.sizes(max_size).flat_map(move |size| exhaustive::draws(built_in, size))))
    }

    fn reduce(&self, driver: &mut dyn ShrinkDriver) -> Result<()> {
        reduce::reduce(self, driver)
    }
}

impl SingleTests for ProblemInputs {
    fn split(&self, text: &str) -> Result<Vec<Case>, InputError> {
        split::tests(&self.model, text)
    }

    fn read(&self, text: &str) -> Result<Case, InputError> {
        (self.model.validate)(text)
    }

    fn draw(&self, choices: &mut dyn Choices, size: usize) -> Case {
        (self.model.generate)(choices, size)
    }

    fn draw_small(&self, choices: &mut dyn Choices) -> Case {
        let size = SizeMix::SMALL.draw(choices, self.sizes(usize::MAX), self.small_size);
        self.draw(choices, size)
    }

    fn starts_with_test_count(&self) -> bool {
        self.built_in.is_some_and(|it| it.starts_with_test_count)
    }
}
