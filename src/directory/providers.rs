//! Where cases come from: generators, and the fixed inputs with their answer files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::layout::answer_name;
use super::part::{Once, Part, TOOL_LIMITS, excerpt};
use super::validator::with_plain_line_ends;
use super::{Directory, MAX_INPUT};
use crate::engine::case::Case;
use crate::engine::choices::{Choices, Seeded};
use crate::engine::decode::decode;
use crate::engine::judge::Admission;
use crate::engine::subject::Ending;
use crate::reducer::measure;
use crate::runner::Invocation;

/// A generator with two possible outputs passes for one that uses its seed, bar one chance in 2³⁹.
const SEEDS_TO_DIFFER: i32 = 40;

pub(super) struct Generator {
    pub part: Part,
    follows_seed: Once<()>,
}

impl Generator {
    pub(super) fn new(part: Part) -> Self {
        Self { part, follows_seed: Once::new() }
    }

    /// Checks, once, that its output depends on the seed and on nothing else.
    pub(super) fn check_seeding(&self) -> Result<()> {
        self.follows_seed.get(|| self.try_seeds()).copied()
    }

    fn try_seeds(&self) -> Result<()> {
        let (part, advice) = (&self.part, "seed it with its first argument");
        let first = self.print(1)?;
        for seed in 2..=SEEDS_TO_DIFFER {
            let other = self.print(seed)?;
            if other != first {
                ensure!(
                    self.print(1)? == first && self.print(seed)? == other,
                    "the problem's {part} prints different inputs for the same seed: {advice}"
                );
                return Ok(());
            }
        }
        bail!(
            "the problem's {part} ignores its seed: {SEEDS_TO_DIFFER} seeds gave the same input; \
             {advice}, or name it singlegen* if it is meant to print one input"
        )
    }

    fn print(&self, seed: i32) -> Result<String> {
        print_input(&self.part, &[&seed.to_string()], &format!("with seed {seed}"))
    }
}

fn print_input(part: &Part, args: &[&str], occasion: &str) -> Result<String> {
    let run = part.run(&Invocation { args, ..Invocation::reading("", TOOL_LIMITS, false) })?;
    match run.ending {
        Ending::Finished => Ok(with_plain_line_ends(&run.stdout).into_owned()),
        Ending::OutputLimit => {
            bail!("the problem's {part} prints more than {} MiB {occasion}", MAX_INPUT >> 20)
        }
        _ => Err(part.blame(&run, occasion)),
    }
}

/// A case that comes with the problem.
pub(super) struct Fixed {
    pub case: Case,
    /// The name of its answer file, and the answer.
    pub answer: Option<(String, String)>,
}

impl Directory {
    /// Case `index` of the stream that `seed` stands for. The generators take turns.
    pub(crate) fn generate_one(&self, seed: u64, index: u64) -> Result<Case> {
        ensure!(!self.generators.is_empty(), "{} has no generator* file", self.name);
        let (generator, seed) = self.turn(seed, index);
        generator.check_seeding()?;
        self.validated(generator.print(seed)?, &generator.part, &format!("with seed {seed}"))
    }

    /// The same without the validator, for a caller that will throw most cases away.
    pub(super) fn generate_unchecked(&self, seed: u64, index: u64) -> Option<Case> {
        let (generator, seed) = (!self.generators.is_empty()).then(|| self.turn(seed, index))?;
        generator.print(seed).ok().map(measure)
    }

    /// Whose turn it is, and a seed that fits the `int` that it may be parsed into.
    fn turn(&self, seed: u64, index: u64) -> (&Generator, i32) {
        let generator = &self.generators[(index % self.generators.len() as u64) as usize];
        (generator, Seeded::new(seed, index).int(0..=999_999_999))
    }

    fn validated(&self, text: String, author: &Part, occasion: &str) -> Result<Case> {
        match self.objection(&text, false)? {
            None => Ok(measure(text)),
            Some(objection) => bail!(
                "the problem's {author} prints an invalid input {occasion}\n{objection}\n{}",
                excerpt(&text)
            ),
        }
    }

    /// Smallest first.
    pub(super) fn fixed(&self) -> Result<&[Fixed]> {
        self.fixed.get(|| self.load_fixed()).map(Vec::as_slice)
    }

    fn load_fixed(&self) -> Result<Vec<Fixed>> {
        if self.metadata.output_only {
            return Ok(vec![Fixed { case: measure(String::new()), answer: None }]);
        }
        let mut fixed = Vec::new();
        for name in &self.inputs {
            let case = match self.admit_pasted(&read_text(&self.folder.join(name))?)? {
                Admission::Valid(case) => case,
                Admission::Invalid(why) => {
                    bail!("the problem's {} is invalid\n{why}", excerpt(name))
                }
            };
            fixed.push(Fixed { case, answer: self.answer_file(answer_name(name))? });
        }
        for part in &self.singlegens {
            let occasion = "when it is run";
            let case = self.validated(print_input(part, &[], occasion)?, part, occasion)?;
            fixed.push(Fixed { case, answer: self.answer_file(Some(part.name.clone() + ".out"))? });
        }
        fixed.sort_by(|a, b| a.case.cmp(&b.case));
        Ok(fixed)
    }

    fn answer_file(&self, name: Option<String>) -> Result<Option<(String, String)>> {
        let Some(name) = name.filter(|name| self.folder.join(name).is_file()) else {
            return Ok(None);
        };
        Ok(Some((excerpt(&name), read_text(&self.folder.join(name))?)))
    }
}

/// UTF-8 is kept as it is, since any character may matter to some problem.
fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let size = fs::metadata(path)?.len();
        ensure!(size <= MAX_INPUT as u64, "it is larger than {} MiB", MAX_INPUT >> 20);
        let text = String::from_utf8(fs::read(path)?).unwrap_or_else(|e| decode(e.as_bytes()));
        Ok(with_plain_line_ends(&text).into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
