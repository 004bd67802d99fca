//! Separate files: a problem that is given as a reference, and a generator or a format, with no
//! directory of its own.

mod editors;
mod find;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use self::find::{Gathered, gather, stem};
use super::assemble::{self, LEAST_MEMORY, Options, USUAL_LIMITS};
use super::samples::with_answer;
use super::statement::{DraftFormat, StatementFile, doubt_about_layout, texts_of};
use super::{Task, interactive};
use crate::engine::comparison::{Comparison, Notation, Spacing};
use crate::engine::corpus::CorpusKey;
use crate::engine::inputs::Inputs;
use crate::engine::oracle::{NoOracle, Oracle};
use crate::engine::subject::Limits;
use crate::engine::text::verbatim;
use crate::i18n::{Message, say};
use crate::inputs::format::Format;
use crate::inputs::generator::Generated;
use crate::inputs::guessed::Guessed;
use crate::inputs::samples::Samples;
use crate::inputs::statement::Judging;
use crate::oracle::{Acceptance, Checker, Reference, References};
use crate::runner::Interactor;
use crate::runner::support_program::{ProgramFactory, Purpose, SupportProgram};

const LAYOUT_WARNING: Message = say!(
    "some outputs differ from the reference's only in layout (spaces and line breaks), which most \
     judges forgive; --exact counts that as wrong"
);

/// The files that the user has named.
#[derive(Clone, Copy, Default)]
pub(crate) struct Files<'a> {
    pub solution: Option<&'a Path>,
    pub reference: Option<&'a Path>,
    pub generator: Option<&'a Path>,
}

/// What is not named is looked for beside the solution. Also returns what the user should be told
/// before the run: what was taken from there, and what was read in it.
pub(crate) fn open(files: &Files<'_>, options: &Options) -> Result<(Task<'static>, Vec<Message>)> {
    let gathered = gather(files, options)?;
    let draft = draft(&gathered, options)?;
    let mut notices = notices(&gathered, draft.as_ref());
    let prose = gathered.statement.as_ref().map(|it| it.statement.prose());
    let description =
        prose.or(gathered.format.as_ref().map(|it| it.text.clone())).unwrap_or_default();
    let Gathered {
        function,
        interactor,
        reference,
        generator,
        mut format,
        sample_files,
        sample_texts,
        judging,
        ..
    } = gathered;
    let mut guess = None;
    match draft {
        Some(DraftFormat { text, doubt: None }) => {
            format = Some(assemble::parse_format(text, "", function.as_deref())?)
        }
        Some(DraftFormat { text, doubt: Some(doubt) }) => guess = Some((text, doubt)),
        None => {}
    }
    let builder = ProgramFactory { function: function.clone(), ..options.builder() };
    let part = |purpose, path: &Option<PathBuf>| {
        path.as_ref().map(|it| builder.part(purpose, it)).transpose()
    };
    let (reference, generator) =
        (part(Purpose::Reference, &reference)?, part(Purpose::Generator, &generator)?);
    let validator = part(Purpose::Validator, &options.validator)?;
    let checker = part(Purpose::Checker, &options.checker)?;
    let interactor = part(Purpose::Interactor, &interactor)?;

    // These texts identify the problem in the corpus. A case is only as valid as its generator, and
    // another problem may use the same file names.
    let is_interactive = interactor.is_some();
    let judge = interactor.as_ref().or(reference.as_ref());
    let mut texts: Vec<_> = [judge, generator.as_ref(), validator.as_ref()]
        .into_iter()
        .flatten()
        .map(content)
        .collect();
    texts.extend(format.iter().map(|format| format.text.clone()));
    texts.extend(options.generator_arguments.iter().flatten().cloned());
    texts.extend(guess.iter().filter(|_| validator.is_none()).map(|(text, _)| text.clone()));
    let name = judge.or(generator.as_ref()).map_or("format".into(), |part| stem(&part.path));
    let heading = match (judge, &generator) {
        (Some(interactor), _) if is_interactive => {
            say!("hidden cases, against {interactor}", interactor)
        }
        (Some(reference), Some(generator)) => {
            say!("inputs from {generator}, against {reference}", generator, reference)
        }
        (Some(reference), None) if format.is_some() || guess.is_some() => {
            say!("the format's inputs, against {reference}", reference)
        }
        (Some(reference), None) => say!("the problem of {reference}", reference),
        (None, _) => say!("the format's inputs, with no reference"),
    };

    let key = CorpusKey::by_content(&name, &texts, &judge.map(content).unwrap_or_default());
    let are_guessed = options.samples.is_none();
    let has_no_source = generator.is_none() && format.is_none();
    let lacks_inputs = (has_no_source && guess.is_none() && (are_guessed || sample_files.is_empty()))
    .then(|| match interactor {
        Some(_) => say!(
            "there are no hidden cases to try. Give a generator after the solution, or the \
             constraints, as in --format 'n:1..100; secret:1..n'"
        ),
        None => say!(
            "there are no inputs to try. Give the statement, as in --statement problem.md, or a \
             generator as the third file, or the constraints, as in --format 'n:1..2e5; a[n]:1..1e9'"
        )
    });
    let inputs: Arc<dyn Inputs> = match has_no_source {
        true => {
            let (text, doubt) = guess.unzip();
            Arc::new(Guessed {
                format: text
                    .map(|text| Format::parse_for(function.as_deref(), &text, ""))
                    .transpose()?,
                programs: Generated::new(Vec::new(), validator, sample_files.clone(), false),
                doubt: Arc::new(doubt.unwrap_or_else(doubt_about_layout)),
                shrinks_valid_input: options.minimizes,
            })
        }
        false => {
            assemble::inputs(Vec::from_iter(generator), validator, format, sample_files.clone())
        }
    };
    let sample_files = sample_files.into_iter().map(with_answer).collect();
    let samples = Samples::new(&inputs, sample_files, sample_texts, Vec::new(), are_guessed);
    if checker.is_none() && !is_interactive {
        notices.extend(how_compared(&judging));
    }
    let usual = match interactor {
        Some(_) => interactive::usual_checker(),
        None => usual_checker(&judging, function.is_some()),
    };
    let checker = Arc::new(options.checker(checker, usual)?);
    let limits = options.limits(Limits {
        time: judging.time.unwrap_or(USUAL_LIMITS.time),
        memory: judging.memory.map_or(USUAL_LIMITS.memory, |it| it.max(LEAST_MEMORY)),
        ..USUAL_LIMITS
    });
    let interactor = interactor.map(|it| Arc::new(Interactor::new(it)));
    let oracle: Box<dyn Oracle> = match (&interactor, reference) {
        (Some(it), reference) => Box::new(Acceptance::new(it.clone(), reference, checker, limits)),
        (None, Some(it)) => Box::new(References::new(
            vec![Reference::new(it)],
            checker,
            samples.clone(),
            limits,
            true,
        )),
        (None, None) => Box::new(NoOracle),
    };
    let heading = heading.to_string();
    Ok((
        Task {
            heading,
            key,
            limits,
            samples,
            lacks_inputs,
            description,
            function,
            interactor,
            ..Task::new(&name, inputs, oracle)
        },
        notices,
    ))
}

/// The format to use where the user gives none. Beside a generator, only one that is certain is.
fn draft(gathered: &Gathered, options: &Options) -> Result<Option<DraftFormat>> {
    let samples = || {
        let mut texts = texts_of(&gathered.sample_files);
        texts.extend(gathered.sample_texts.iter().map(|it| it.input.clone()));
        texts
    };
    let read = |file: &StatementFile| match gathered.interactor {
        Some(_) => interactive::draft(file),
        None => file.draft(&samples()),
    };
    Ok(match (&gathered.statement, &gathered.generator) {
        _ if gathered.format.is_some() => None,
        (Some(file), None) => Some(read(file)?),
        (Some(file), Some(_)) => read(file).ok().filter(|it| it.doubt.is_none()),
        (None, None) if !options.minimizes => DraftFormat::inferred(
            &Vec::from_iter(samples().iter().map(String::as_str)),
            gathered.function.as_deref(),
        ),
        (None, _) => None,
    })
}

fn notices(gathered: &Gathered, draft: Option<&DraftFormat>) -> Vec<Message> {
    let Gathered { taken, statement, judging, .. } = gathered;
    let files = Message::joined(", ", taken.clone());
    let taken = (!taken.is_empty()).then(|| say!("taking {files}", files));
    let format = draft.map(|DraftFormat { text, doubt }| {
        let heading = match (statement.as_ref().map(|it| &it.path), doubt) {
            (Some(path), None) => say!("{path} reads as this format:", path),
            (Some(path), Some(_)) => {
                say!("{path} reads as this format, but for the # lines:", path)
            }
            (None, _) => {
                say!("with only samples to go by, the inputs are guessed to have this format:")
            }
        };
        let lines = text.lines().map(|line| verbatim(&format!("    {line}")));
        Message::joined("\n", [heading].into_iter().chain(lines))
    });
    let time = judging.time.map(|it| format!("{} s", it.as_secs_f64()));
    let memory = judging.memory.map(|it| format!("{} MB", it >> 20));
    let limits = Vec::from_iter(time.into_iter().chain(memory)).join(", ");
    let limits = (!limits.is_empty()).then(|| say!("the problem's limits are {limits}", limits));
    [taken, format, limits].into_iter().flatten().collect()
}

fn how_compared(judging: &Judging) -> impl Iterator<Item = Message> {
    let error = judging.tolerance.map(|it| format!("{it:e}"));
    let rules = [
        error.map(|error| say!("decimals may be off by {error}", error)),
        judging.ignores_case.then_some(say!("the case of a letter does not count")),
        judging.ignores_order.then_some(say!("a list may be returned in any order")),
        judging.has_several_answers.then_some(say!(
            "several answers may be right, so without --checker a difference is no failure"
        )),
    ];
    rules.into_iter().flatten()
}

fn usual_checker(judging: &Judging, is_function: bool) -> Checker {
    let &Judging { tolerance, ignores_case, ignores_order, has_several_answers, .. } = judging;
    let usual = match (is_function, ignores_order) {
        (false, _) => Comparison::default(),
        (true, false) => Comparison::of_results(Notation::Json),
        (true, true) => Comparison::of_results(Notation::JsonInAnyOrder),
    };
    let comparison = Comparison { tolerance: tolerance.or(usual.tolerance), ignores_case, ..usual };
    let strict = Comparison { spacing: Spacing::Lines, ..comparison };
    let comparing =
        Checker::Comparing { comparison, strict_warning: Some((strict, LAYOUT_WARNING)) };
    if has_several_answers { Checker::Missing(Box::new(comparing)) } else { comparing }
}

fn content(part: &SupportProgram) -> String {
    String::from_utf8_lossy(&fs::read(&part.path).unwrap_or_default()).into_owned()
}
