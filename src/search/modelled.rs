//! The judge of a problem whose model and reference are Rust code.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::sizes::Mix;
use super::{reduce, screen, shipped};
use crate::Choices;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::judge::{Admission, Answer, Draw, Judge, Reducer, same_tokens};
use crate::kit::entry::{Entry, Solver};
use crate::kit::model::Model;

pub(crate) struct Modelled<'a> {
    pub model: Model,
    small_size: usize,
    reference: Box<dyn Fn(&str) -> Answer + Sync + 'a>,
    /// What only a built-in problem has.
    pub entry: Option<&'static Entry>,
    /// The optimized solver, as a quick screen and a second opinion. Absent while it is on trial.
    pub solver: Option<Solver>,
    /// The cases of the project's corpus, simplest first.
    pub shipped: Vec<Case>,
}

impl<'a> Modelled<'a> {
    pub(crate) fn new(model: Model, reference: impl Fn(&str) -> String + Sync + 'a) -> Self {
        Self {
            small_size: (model.sizes.start() + 5).min(*model.sizes.end()),
            model,
            reference: Box::new(move |input| Answer {
                text: reference(input),
                ..Answer::default()
            }),
            entry: None,
            solver: None,
            shipped: Vec::new(),
        }
    }

    pub(crate) fn built_in(entry: &'static Entry) -> Self {
        Self {
            model: entry.model.clone(),
            small_size: entry.sheet.small_size,
            reference: Box::new(|input| {
                let (text, facts) = entry.reference.observe(input);
                Answer { text, facts }
            }),
            entry: Some(entry),
            solver: Some(entry.solve),
            shipped: shipped::cases(entry, |_| true),
        }
    }

    pub(crate) fn observe(&self, case: &Case) -> Answer {
        (self.reference)(&case.text)
    }

    /// The right answer by the fastest means.
    pub(crate) fn quick_answer(&self, case: &Case) -> String {
        let solved = self.solver.and_then(|solve| solve(&case.text).ok());
        solved.unwrap_or_else(|| self.observe(case).text)
    }

    /// The problem's sizes, up to `max_size`.
    pub(crate) fn sizes(&self, max_size: usize) -> RangeInclusive<usize> {
        let (low, high) = self.model.sizes.clone().into_inner();
        low..=max_size.clamp(low, high)
    }

    /// A generated case of any small size.
    pub(crate) fn small_case(&self, choices: &mut dyn Choices) -> Case {
        let size = Mix::SMALL.draw(choices, self.sizes(usize::MAX), self.small_size);
        (self.model.generate)(choices, size)
    }

    /// A valid case a few changes away from `case`.
    pub(crate) fn near(&self, case: &Case, choices: &mut dyn Choices) -> Case {
        let changes = 1 + choices.weighted(&[4, 2, 1, 1]);
        (0..changes)
            .fold(case.clone(), |case, _| (self.model.mutate)(&case, choices).unwrap_or(case))
    }

    pub(crate) fn quantities(&self) -> usize {
        self.entry.map_or(0, |entry| entry.reference.quantities.len())
    }
}

impl Judge for Modelled<'_> {
    fn name(&self) -> &str {
        self.model.name
    }

    fn admit(&self, text: &str) -> Result<Admission> {
        Ok((self.model.admit)(text)
            .map_or_else(|why| Admission::Invalid(why.to_string()), Admission::Valid))
    }

    fn answer(&self, case: &Case) -> Result<Answer> {
        Ok(self.observe(case))
    }

    fn vouch(&self, case: &Case, expected: &str) -> Result<()> {
        let (name, text) = (self.name(), &case.text);
        if let Err(why) = (self.model.admit)(text) {
            anyhow::bail!("the generator of {name} made an invalid case ({why}):\n{text}");
        }
        let second = self.solver.map(|solve| solve(text)).transpose()?;
        ensure!(
            second.is_none_or(|second| same_tokens(&second, expected)),
            "this is a bug in banrye, not in your solution: its two solvers of {name} disagree on\n{text}"
        );
        Ok(())
    }

    fn fixed_cases(&self) -> Result<Vec<Case>> {
        const LARGEST_CASES: u64 = 2;
        let largest = *self.model.sizes.end();
        let generated =
            (0..LARGEST_CASES).map(|i| (self.model.generate)(&mut Seeded::new(0, i), largest));
        let giants = self.entry.into_iter().flat_map(|entry| (entry.giants)());
        Ok(self.shipped.iter().cloned().chain(generated).chain(giants).collect())
    }

    fn generate(&self, draw: &Draw, block: u64) -> Result<Vec<Case>> {
        Ok(screen::block(self, draw, block))
    }

    fn small_size(&self) -> usize {
        self.small_size
    }

    fn reduce(&self, reducer: &mut dyn Reducer) -> Result<()> {
        reduce::reduce(self, reducer)
    }
}
