//! A problem that is a folder of programs, laid out as on testcase.ac, a site that finds
//! counterexamples.

mod init;
mod layout;
mod metadata;
mod self_check;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

pub(crate) use self::init::init;
use self::layout::ProblemFiles;
use self::metadata::Metadata;
use self::self_check::{SelfCheckOracle, SelfCheckSetup};
use super::assemble::{self, Options};
use super::samples::with_answer;
use super::{NO_VALIDATOR_WARNING, Task, function, interactive};
use crate::engine::comparison::{Comparison, Notation, Spacing};
use crate::engine::corpus::CorpusKey;
use crate::engine::inputs::Inputs;
use crate::engine::oracle::Oracle;
use crate::i18n::{Message, say};
use crate::inputs::empty::NoInput;
use crate::inputs::samples::Samples;
use crate::oracle::{Acceptance, Checker, Reference, References};
use crate::runner::Interactor;
use crate::runner::support_program::{ProgramFactory, Purpose, SupportProgram};

/// Its programs are built when they are first needed.
pub(crate) fn open(path: &Path, options: &Options) -> Result<Task<'static>> {
    let unusable = || say!("{path} is not a usable problem directory", path);
    ensure!(options.statement.is_none(), say!("--statement does not apply to a problem directory"));
    let folder = dunce::canonicalize(path).with_context(unusable)?;
    let layout =
        ProblemFiles::scan(&folder, options.interactor.is_some()).with_context(unusable)?;
    let metadata = Metadata::read(&folder)?;
    let correct = Vec::from_iter(layout.correct.iter().map(|name| folder.join(name)));
    let is_interactive = options.interactor.is_some() || layout.interactor.is_some();
    let function = function::signature(correct.iter().map(|it| &**it).filter(|_| !is_interactive))?;
    let function = function.filter(|_| metadata.output_only != Some(true)).map(Arc::new);
    let builder = ProgramFactory {
        function: function.clone(),
        folder: folder.clone(),
        tags: metadata.language_tags(),
        ..options.builder()
    };
    let parts = |purpose, names: &[String]| -> Result<Vec<SupportProgram>> {
        names.iter().map(|name| builder.part(purpose, name)).collect()
    };
    // One that the user names replaces the directory's.
    let tool = |purpose, given: &Option<_>, own: &Option<String>| match given {
        Some(path) => options.builder().part(purpose, path).map(Some),
        None => own.as_ref().map(|name| builder.part(purpose, name)).transpose(),
    };

    let files: Vec<_> = layout.inputs.iter().map(|name| folder.join(name)).collect();
    let format = options.format_or_beside(&folder, function.as_deref())?;
    // A `correct*` is a real solution, but a format may go past the limits that it was written for.
    let may_be_slow = format.is_some();
    let mut notes = layout.notes.clone();
    let description = format.as_ref().map(|it| it.text.clone()).unwrap_or_default();
    let inputs: Arc<dyn Inputs> = if metadata.output_only == Some(true) {
        Arc::new(NoInput)
    } else {
        let generators = parts(Purpose::Generator, &layout.generators)?;
        if generators.is_empty() && format.is_none() {
            notes.push(say!("there is no generator* file, so no case is made up"));
        }
        let validator = tool(Purpose::Validator, &options.validator, &layout.validator)?;
        assemble::inputs(generators, validator, format, files.clone())
    };
    if !inputs.checks_validity() {
        notes.push(NO_VALIDATOR_WARNING);
    }
    let samples = match metadata.output_only {
        Some(true) => Samples::none(&inputs),
        _ => {
            let files = files.into_iter().chain(options.samples()?).map(with_answer).collect();
            Samples::new(
                &inputs,
                files,
                Vec::new(),
                parts(Purpose::Generator, &layout.fixed_case_generators)?,
                false,
            )
        }
    };

    let checker = tool(Purpose::Checker, &options.checker, &layout.checker)?;
    let usual = match is_interactive {
        true => interactive::usual_checker(),
        false => usual_checker(metadata.is_special_judge, function.is_some()),
    };
    let checker = Arc::new(options.checker(checker, usual)?);
    let correct = parts(Purpose::Reference, &layout.correct)?;
    let limits = options.limits(metadata.limits());
    let interactor = tool(Purpose::Interactor, &options.interactor, &layout.interactor)?;
    let interactor = interactor.map(|it| Arc::new(Interactor::new(it)));
    let (oracle, own_oracle): (Box<dyn Oracle>, _) = match &interactor {
        Some(interactor) => {
            let oracle = || {
                let reference = correct.first().map(|it| it.with_options(|_| ()));
                Acceptance::new(interactor.clone(), reference, checker.clone(), limits)
            };
            let own = oracle().with_reference_under_test();
            (Box::new(oracle()), SelfCheckOracle::Acceptance(Box::new(own), correct))
        }
        None => {
            let correct = correct.into_iter().map(Reference::new).collect();
            let oracle = References::new(correct, checker, samples.clone(), limits, may_be_slow);
            let own = SelfCheckOracle::References(Box::new(oracle.fresh_copy()));
            (Box::new(oracle), own)
        }
    };

    let self_check = SelfCheckSetup {
        inputs: inputs.clone(),
        generators: layout.generators.len(),
        oracle: own_oracle,
        interactor: interactor.clone(),
        rejected: parts(Purpose::Solution, &layout.rejected)?,
        limits,
    };

    let name = folder.file_name().unwrap_or("root".as_ref()).to_string_lossy().into_owned();
    Ok(Task {
        heading: metadata.title.iter().fold(name.clone(), |name, title| name + " " + title),
        name,
        key: CorpusKey::Directory(folder),
        limits,
        inputs,
        samples,
        oracle,
        built_in: None,
        function,
        interactor,
        single_tests: None,
        lacks_inputs: None,
        description,
        self_check: Some(Box::new(|| self_check.begin())),
        notes,
    })
}

/// How outputs are compared where there is no checker.
fn usual_checker(is_special_judge: Option<bool>, is_function: bool) -> Checker {
    const WARNING: Message = say!(
        "there is no checker, so decimals within 1e-6 count as equal; `isSpecialJudge: false` in \
         metadata.yaml compares them exactly"
    );
    let tolerant = |spacing| {
        let strict = Comparison::spaced(spacing);
        let comparison = Comparison { tolerance: Some(1e-6), ..strict };
        Checker::Comparing { comparison, strict_warning: Some((strict, WARNING)) }
    };
    let results = || Checker::Comparing {
        comparison: Comparison::of_results(Notation::Json),
        strict_warning: None,
    };
    match is_special_judge {
        Some(true) if is_function => Checker::Missing(Box::new(results())),
        _ if is_function => results(),
        Some(false) => Checker::Comparing {
            comparison: Comparison::spaced(Spacing::Amount),
            strict_warning: None,
        },
        None => tolerant(Spacing::Amount),
        Some(true) => Checker::Missing(Box::new(tolerant(Spacing::Ignored))),
    }
}
