//! Inputs that generator programs print, with or without a validator.
//!
//! `program` builds a generator, `output` finds where it puts its input, and [`draws`] supplies its
//! random numbers, by a [`DrawPlan`] for each run. `shrinking` shrinks those draws, then the text
//! if there is a validator, and has `resample` look among new cases where neither can be done.

pub(crate) mod draws;
pub(super) mod output;
pub(super) mod program;
mod resample;
mod shrinking;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use self::draws::{Controllable, DrawPlan, GeneratorRun, ValidityRisk};
use self::program::{Generator, prints_invalid_input, when_controlled};
use super::validator::{Validator, with_plain_line_ends};
use crate::engine::case::Case;
use crate::engine::choices::Choices;
use crate::engine::inputs::{
    Bound, Inputs, MutationHints, SampleSize, Sampling, Scale, ShrinkDriver, Validity,
};
use crate::engine::notes::Notes;
use crate::engine::text::excerpt;
use crate::engine::validity_question::ValidityQuestion;
use crate::i18n::{Message, say};
use crate::runner::support_program::{Once, SupportProgram, quoted};

/// Each case costs two processes, so blocks are short.
const BLOCK_CASES: u64 = 4;
/// A block ends early at this many bytes.
const BLOCK_BYTES: usize = 1 << 18;
/// How many arguments are tried on a generator that takes a size or a bound, to find one that it
/// accepts.
const ARGUMENTS: u64 = 16;
/// A generator has printed two of its largest cases within so many turns.
const LARGEST_WITHIN: u64 = 1024;

pub(crate) struct Generated {
    /// They take turns.
    generators: Vec<Generator>,
    validator: Option<Validator>,
    /// Files that show what else a valid input can look like.
    examples: Vec<PathBuf>,
    notes: Notes,
    arguments_checked: Once<()>,
}

/// Which generator printed a case, and on what draws.
struct CaseOrigin {
    generator: usize,
    plan: DrawPlan,
    /// That run again with its tape, once the case is mutated.
    run: OnceLock<Option<GeneratorRun>>,
}

impl CaseOrigin {
    fn of(case: &Case) -> Option<&Self> {
        case.origin.as_deref()?.downcast_ref()
    }
}

impl Generated {
    pub(crate) fn new(
        generators: Vec<SupportProgram>,
        validator: Option<SupportProgram>,
        examples: Vec<PathBuf>,
        has_format: bool,
    ) -> Self {
        let generators = generators.into_iter().map(Generator::new).collect();
        Self {
            generators,
            validator: validator.map(|part| Validator::new(part, !has_format)),
            examples,
            notes: Notes::default(),
            arguments_checked: Once::new(),
        }
    }

    /// The search skips an argument of ours that a generator refuses. One that refuses them all is
    /// an error.
    fn check_arguments(&self) -> Result<()> {
        let count = self.generators.len() as u64;
        for (at, generator) in (0..).zip(&self.generators) {
            let sample = |turn: u64| self.sample(0, turn * count + at, SampleSize::Any);
            if generator.prepare()?.1.takes_a_parameter()
                && (0..ARGUMENTS).all(|it| sample(it).is_err())
            {
                sample(0)?;
            }
        }
        Ok(())
    }

    /// Case `index` of the stream that `seed` stands for, unless it is skipped.
    fn generate_one(&self, seed: u64, index: u64) -> Result<Option<Case>> {
        let (generator, turn) = self.turn(index)?;
        let profile = generator.prepare()?.1;
        let plan = profile.plan(seed, turn);
        let is_ours = profile.is_our_choice(&plan);
        self.printed_from(index as usize % self.generators.len(), plan, is_ours)
    }

    /// The case, with its origin.
    fn printed_from(
        &self,
        generator: usize,
        plan: DrawPlan,
        is_ours: bool,
    ) -> Result<Option<Case>> {
        let case = self.printed(&self.generators[generator], &plan, is_ours)?;
        let origin = Arc::new(CaseOrigin { generator, plan, run: OnceLock::new() });
        Ok(case.map(|case| Case { origin: Some(origin), ..case }))
    }

    /// An invalid input is the generator's fault, unless the choice that led to it `is_ours`.
    fn printed(
        &self,
        generator: &Generator,
        plan: &DrawPlan,
        is_ours: bool,
    ) -> Result<Option<Case>> {
        let Some(text) = generator.print(plan)? else { return Ok(None) };
        let profile = generator.prepare()?.1;
        match self.objection(&text, false)? {
            None => {
                let risk = profile.risk(plan).filter(|_| self.validator.is_none());
                let doubt = risk.map(|it| Arc::new(doubt(&generator.part, it)));
                Ok(Some(Case { doubt, ..Case::of_tokens(text) }))
            }
            Some(objection) if !is_ours => {
                let fault = when_controlled(prints_invalid_input(&generator.part), profile, plan);
                bail!("{fault}\n{objection}\n{}", excerpt(&text))
            }
            Some(_) => Ok(None),
        }
    }

    /// An unbiased case without the validator, for a caller that will throw most cases away.
    fn generate_unchecked(&self, seed: u64, index: u64) -> Option<Case> {
        let (generator, turn) = self.turn(index).ok()?;
        let profile = generator.prepare().ok()?.1;
        if profile.takes_a_parameter() && self.validator.is_none() {
            return None;
        }
        generator.print(&profile.unbiased_plan(seed, turn)).ok()?.map(Case::of_tokens)
    }

    /// Whose turn it is, and how many turns it has had.
    fn turn(&self, index: u64) -> Result<(&Generator, u64)> {
        let count = self.generators.len() as u64;
        ensure!(count > 0, say!("there is no generator"));
        Ok((&self.generators[(index % count) as usize], index / count))
    }

    fn objection(&self, text: &str, cold: bool) -> Result<Option<String>> {
        self.validator.as_ref().map_or(Ok(None), |validator| validator.objection(text, cold))
    }
}

/// The question that a failure leaves open if `generator` printed its case with this `risk`.
fn doubt(generator: &SupportProgram, risk: ValidityRisk) -> ValidityQuestion {
    let reason = say!(
        "{generator} printed it on random draws that banrye chose, and none of its fair draws fails.",
        generator
    );
    let advice = say!(
        "If so, the solution is wrong, and --format or --validator makes this a plain failure. If \
         not, rule such inputs out with an `assert` in the reference."
    );
    match risk {
        ValidityRisk::Values => ValidityQuestion {
            question: say!("Does the statement allow this input?"),
            reason,
            advice,
        },
        ValidityRisk::Tie => {
            let question = say!("May two values be equal, as they are in this input?");
            ValidityQuestion { question, reason, advice }
        }
        ValidityRisk::Argument(argument) => ValidityQuestion {
            question: say!("Does the statement allow this input?"),
            reason: say!(
                "{generator} takes its argument for a size or a bound, and banrye chose {argument}.",
                generator,
                argument
            ),
            advice: say!(
                "If so, the solution is wrong. Give the generator arguments of its own, as in \
                 --gen-args {argument}, or give --format or --validator.",
                argument
            ),
        },
    }
}

impl Inputs for Generated {
    fn scale(&self) -> Scale {
        Scale::TOKENS
    }

    fn prepare(&self) -> Result<()> {
        let (validator, generators) = rayon::join(
            || self.validator.iter().try_for_each(|it| it.part.program().map(drop)),
            || self.generators.par_iter().map(|it| it.prepare().map(drop)).collect::<Vec<_>>(),
        );
        generators.into_iter().chain([validator]).collect::<Result<()>>()?;
        self.arguments_checked.get(|| self.check_arguments()).copied()
    }

    fn validate(&self, text: &str) -> Result<Validity> {
        match &self.validator {
            Some(validator) => validator.validate_pasted(text),
            None => Ok(Validity::Valid(Case::of_tokens(with_plain_line_ends(text).into_owned()))),
        }
    }

    fn checks_validity(&self) -> bool {
        self.validator.is_some()
    }

    fn verify(&self, Case { text, .. }: &Case) -> Result<()> {
        match self.objection(text, true)? {
            None => Ok(()),
            Some(objection) => {
                let fault = say!("but it had no objection before, on this input:");
                bail!("{objection}\n{}", quoted(fault, text))
            }
        }
    }

    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>> {
        let (mut cases, mut bytes) = (Vec::new(), 0);
        let count = self.generators.len() as u64;
        for place in 0..if count == 0 { 0 } else { BLOCK_CASES } {
            // A block is one generator's. It may end early, so each block starts one position later
            // than the last, and every kind of plan gets its turn.
            let round = block / count;
            let turn = round * BLOCK_CASES + (round + place) % BLOCK_CASES;
            let case = self.generate_one(sampling.seed, turn * count + block % count)?;
            bytes += case.as_ref().map_or(0, |case| case.text.len());
            cases.extend(case);
            if bytes >= BLOCK_BYTES {
                break;
            }
        }
        cases.sort();
        Ok(cases)
    }

    fn mutate(
        &self,
        case: &Case,
        hints: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<Case>> {
        let Some(origin) = CaseOrigin::of(case) else { return Ok(None) };
        let (built, profile) = self.generators[origin.generator].prepare()?;
        let record = || built.run_with(&origin.plan.clone().recorded()).ok().flatten();
        let parent =
            profile.is_controllable().then(|| origin.run.get_or_init(record).as_ref()).flatten();
        let Some(plan) = parent.and_then(|run| run.mutated(hints, choices)) else {
            return Ok(None);
        };
        self.printed_from(origin.generator, plan, true)
    }

    fn sample(&self, seed: u64, index: u64, size: SampleSize) -> Result<Case> {
        ensure!(size == SampleSize::Any, say!("generator programs choose their own sizes"));
        let (generator, turn) = self.turn(index)?;
        let plan = generator.prepare()?.1.unbiased_plan(seed, turn);
        self.printed(generator, &plan, false)?.with_context(|| {
            say!(
                "{generator} prints no valid input with the argument {argument}; --gen-args gives it its own",
                generator = generator.part.title(),
                argument = plan.argument
            )
        })
    }

    fn largest(&self, seed: u64) -> Vec<Case> {
        let count = self.generators.len() as u64;
        let is_largest = |&index: &u64| {
            let profile = self.turn(index).and_then(|(it, turn)| Ok((it.prepare()?.1, turn)));
            profile.is_ok_and(|(profile, turn)| profile.is_largest(turn))
        };
        let indices = (0..LARGEST_WITHIN * count).filter(is_largest).take(2 * count as usize);
        indices.filter_map(|index| self.generate_one(seed, index).ok()?).collect()
    }

    fn size_parameter_bounds(&self, sample: &Case) -> Vec<Option<Bound>> {
        self.validator.as_ref().map(|it| it.size_parameter_bounds(sample)).unwrap_or_default()
    }

    fn reduce(&self, driver: &mut dyn ShrinkDriver) -> Result<()> {
        self.shrink(driver)
    }

    fn notes(&self) -> Vec<Message> {
        let generators = self.generators.iter().flat_map(Generator::notes);
        let validator = self.validator.iter().flat_map(|it| it.part.notes());
        generators.chain(validator).chain(self.notes.all()).collect()
    }
}
