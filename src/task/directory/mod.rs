//! A problem that is a folder of programs, in the format of testcase.ac.

mod init;
mod layout;
mod metadata;
mod no_input;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rayon::prelude::*;

pub(crate) use self::init::init;
use self::layout::Layout;
use self::metadata::Metadata;
use self::no_input::NoInput;
use super::assemble::{self, Options};
use super::samples::with_answer;
use super::{OwnSolution, SelfCheck, Task, Tested, UNCHECKED};
use crate::engine::comparison::{Comparison, Spacing};
use crate::engine::corpus::CorpusKey;
use crate::engine::inputs::{Inputs, Wanted};
use crate::programs::{Part, Purpose, Reach, Referee, Reference, References, Samples, Workshop};
use crate::runner::Solution;

/// A self-check validates this many generated cases for each generator first.
const CASES_PER_GENERATOR: u64 = 20;

/// Its programs are built when they are first needed.
pub(crate) fn open(path: &Path, options: &Options) -> Result<Task<'static>> {
    let unusable = || format!("{} is not a usable problem directory", path.display());
    let folder = path.canonicalize().with_context(unusable)?;
    let layout = Layout::scan(&folder).with_context(unusable)?;
    let metadata = Metadata::read(&folder)?;
    let workshop =
        Workshop { folder: folder.clone(), tags: metadata.language_tags(), ..options.workshop() };
    let parts = |purpose, names: &[String]| -> Result<Vec<Part>> {
        names.iter().map(|name| workshop.part(purpose, name)).collect()
    };
    // One that the user names replaces the directory's.
    let tool = |purpose, given: &Option<_>, own: &Option<String>| match given {
        Some(path) => options.workshop().part(purpose, path).map(Some),
        None => own.as_ref().map(|name| workshop.part(purpose, name)).transpose(),
    };

    let files: Vec<_> = layout.inputs.iter().map(|name| folder.join(name)).collect();
    let format = options.format_or_beside(&folder)?;
    let reach = || format.is_some().then(Reach::for_all_sizes);
    let (reach, own_reach) = (reach(), reach());
    let mut notes = layout.notes.clone();
    let inputs: Arc<dyn Inputs> = if metadata.output_only == Some(true) {
        Arc::new(NoInput)
    } else {
        let generators = parts(Purpose::Generator, &layout.generators)?;
        if generators.is_empty() && format.is_none() {
            notes.push("there is no generator* file, so no case is made up".to_owned());
        }
        let validator = tool(Purpose::Validator, &options.validator, &layout.validator)?;
        assemble::inputs(generators, validator, format, files.clone())
    };
    if !inputs.checks_validity() {
        notes.push(UNCHECKED.to_owned());
    }
    let samples = match metadata.output_only {
        Some(true) => Samples::none(&inputs),
        _ => {
            let files = files.into_iter().chain(options.samples()?).map(with_answer).collect();
            Samples::new(&inputs, files, parts(Purpose::Generator, &layout.singlegens)?, "")
        }
    };

    let checker = tool(Purpose::Checker, &options.checker, &layout.checker)?;
    let referee = Arc::new(options.referee(checker, referee(metadata.is_special_judge))?);
    let correct: Vec<_> =
        parts(Purpose::Reference, &layout.correct)?.into_iter().map(Reference::new).collect();
    let limits = options.limits(metadata.limits());
    let oracle = References::new(correct.clone(), referee.clone(), samples.clone(), limits, reach);

    let rejected = parts(Purpose::Solution, &layout.rejected)?;
    let generated = CASES_PER_GENERATOR * layout.generators.len() as u64;
    let (own_inputs, own_samples) = (inputs.clone(), samples.clone());
    let self_check = move || {
        // The other references cannot give second opinions on themselves.
        let main = correct.iter().find(|it| it.part.build().is_ok()).unwrap_or(&correct[0]);
        let oracle = References::new(vec![main.clone()], referee, own_samples, limits, own_reach);
        own_inputs.prepare()?;
        let sample = |index| own_inputs.sample(0, index, Wanted::Any).map(drop);
        (0..generated)
            .into_par_iter()
            .map(sample)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<()>>()?;
        oracle.check_answer_files()?;

        // The reference goes last: alone it shows only that it does not crash.
        let right = correct.iter().map(|reference| (&reference.part, false));
        let mut parts: Vec<_> = right.chain(rejected.iter().map(|part| (part, true))).collect();
        parts.rotate_left(1);
        let build = |(part, must_fail): (&Part, bool)| {
            let program = part.build()?;
            let limits = program.allowance(limits);
            let tested = Tested::external(part.name.clone(), Solution::new(program, limits));
            Ok(OwnSolution { tested, must_fail })
        };
        let solutions = parts.into_par_iter().map(build).collect::<Result<_>>()?;
        Ok(SelfCheck { oracle: Box::new(oracle), solutions })
    };

    let name = folder.file_name().unwrap_or("root".as_ref()).to_string_lossy().into_owned();
    Ok(Task {
        heading: metadata.title.iter().fold(name.clone(), |name, title| name + " " + title),
        name,
        key: CorpusKey::Place(folder),
        limits,
        inputs,
        samples,
        oracle: Box::new(oracle),
        rules: None,
        self_check: Some(Box::new(self_check)),
        notes,
    })
}

/// How outputs are compared where there is no checker.
fn referee(is_special_judge: Option<bool>) -> Referee {
    const WARNING: &str = "there is no checker, so decimals within 1e-6 count as equal; \
                           `isSpecialJudge: false` in metadata.yaml compares them exactly";
    let tolerant = |spacing| {
        let strict = Comparison::spaced(spacing);
        let comparison = Comparison { tolerance: Some(1e-6), ..strict };
        Referee::Comparing { comparison, leniency: Some((strict, WARNING)) }
    };
    match is_special_judge {
        Some(false) => {
            Referee::Comparing { comparison: Comparison::spaced(Spacing::Amount), leniency: None }
        }
        None => tolerant(Spacing::Amount),
        Some(true) => Referee::Unsure(Box::new(tolerant(Spacing::Ignored))),
    }
}
