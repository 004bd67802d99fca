//! The inputs that come with a problem, and their answer files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::generator::prints_invalid_input;
use super::part::{Once, Part};
use super::printer::print_input;
use crate::engine::case::Case;
use crate::engine::decode::read_verbatim;
use crate::engine::inputs::{Admission, Inputs};
use crate::engine::text::{escape, excerpt};
use crate::lang::{Message, say};

const MAX_ANSWER: usize = 256 << 20;

/// An input, and where its answer is if it has one.
pub(crate) struct SampleFile {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub(crate) struct Samples {
    inputs: Arc<dyn Inputs>,
    files: Vec<SampleFile>,
    /// Programs that print one input each. The answer to `a.py` is `a.py.out`.
    printers: Vec<Part>,
    /// What to do about one that is invalid, if there is more to say than to mend it.
    advice: Option<Message>,
    loaded: Once<Vec<Sample>>,
}

pub(super) struct Sample {
    pub case: Case,
    /// The name of its answer file, and the answer.
    pub answer: Option<(String, String)>,
}

impl Samples {
    pub(crate) fn new(
        inputs: &Arc<dyn Inputs>,
        files: Vec<SampleFile>,
        printers: Vec<Part>,
        advice: Option<Message>,
    ) -> Arc<Self> {
        Arc::new(Self { inputs: inputs.clone(), files, printers, advice, loaded: Once::new() })
    }

    pub(crate) fn none(inputs: &Arc<dyn Inputs>) -> Arc<Self> {
        Self::new(inputs, Vec::new(), Vec::new(), None)
    }

    /// Fails unless all are valid.
    pub(crate) fn cases(&self) -> Result<Vec<Case>> {
        Ok(self.all()?.iter().map(|sample| sample.case.clone()).collect())
    }

    pub(super) fn all(&self) -> Result<&[Sample]> {
        self.loaded.get(|| self.load()).map(Vec::as_slice)
    }

    /// Builds the programs among them, side by side.
    pub(crate) fn prepare(&self) -> Result<()> {
        let built: Vec<_> = self.printers.par_iter().map(|part| part.program().map(drop)).collect();
        built.into_iter().collect()
    }

    fn load(&self) -> Result<Vec<Sample>> {
        let read = self.files.iter().map(|SampleFile { input, answer }| {
            let text = read_verbatim(input, self.inputs.scale().max_bytes)?;
            let fault = say!("the sample {name} is invalid", name = name(input));
            self.sample(&text, fault, answer.as_deref())
        });
        let printed = self.printers.iter().map(|part| {
            let answer = part.path.with_added_extension("out");
            self.sample(&print_input(part)?, prints_invalid_input(part), Some(&answer))
        });
        read.chain(printed).collect()
    }

    fn sample(&self, text: &str, fault: Message, answer: Option<&Path>) -> Result<Sample> {
        let case = match self.inputs.admit(text)? {
            Admission::Valid(case) => case,
            Admission::Invalid(why) => {
                let advice = self.advice.as_ref().map(Message::to_string).unwrap_or_default();
                bail!("{fault}\n{why}\n{}\n{advice}", excerpt(text))
            }
        };
        let read = |path| anyhow::Ok((name(path), read_verbatim(path, MAX_ANSWER)?));
        Ok(Sample { case, answer: answer.filter(|path| path.is_file()).map(read).transpose()? })
    }
}

fn name(path: &Path) -> String {
    escape(&path.file_name().unwrap_or_default().to_string_lossy())
}
