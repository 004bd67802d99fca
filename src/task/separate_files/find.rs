//! Looks beside the solution for the files that the user has not named.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::{Files, editors};
use crate::i18n::{Message, say};
use crate::inputs::samples::SampleText;
use crate::inputs::statement::Judging;
use crate::instrument::function::Signature;
use crate::runner;
use crate::task::assemble::{LoadedFormat, Options};
use crate::task::function;
use crate::task::samples::{self, files_in};
use crate::task::statement::{self, StatementFile};

/// A part of a problem, and how the names of its files start.
struct NamedPart {
    name: Message,
    starts: &'static [&'static str],
}

impl NamedPart {
    fn fits(&self, file: &Path) -> bool {
        self.starts.iter().any(|it| stem(file).to_lowercase().starts_with(it))
    }
}

const REFERENCE: NamedPart =
    NamedPart { name: say!("the reference"), starts: &["brute", "naive", "slow"] };
const GENERATOR: NamedPart = NamedPart { name: say!("the generator"), starts: &["gen"] };
const INTERACTOR: NamedPart = NamedPart { name: say!("the interactor"), starts: &["interactor"] };

/// All that a problem is made of, whether it was named or found.
pub(super) struct Gathered {
    pub function: Option<Arc<Signature>>,
    pub interactor: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub format: Option<LoadedFormat>,
    pub statement: Option<StatementFile>,
    pub sample_files: Vec<PathBuf>,
    pub sample_texts: Vec<SampleText>,
    pub judging: Judging,
    /// What was found, each as in "gen.py as the generator".
    pub taken: Vec<Message>,
}

pub(super) fn gather(files: &Files<'_>, options: &Options) -> Result<Gathered> {
    let mut taken = Vec::new();
    let mut find = |given: Option<&Path>, role: NamedPart| -> Result<_> {
        let (None, Some(solution)) = (given, files.solution) else {
            return Ok(given.map(PathBuf::from));
        };
        let found = beside(solution, &role, files.reference)?;
        taken.extend(found.iter().map(|file| say!("{file} as {role}", file, role = role.name)));
        Ok(found)
    };
    // Three files are a whole problem, whatever else lies beside them.
    let interactor = match files.generator {
        Some(_) => options.interactor.clone(),
        None => find(options.interactor.as_deref(), INTERACTOR)?,
    };
    // An interactor needs no reference, so a lone file is the generator unless its name says otherwise.
    let files = &match (&interactor, files.reference, files.generator) {
        (Some(_), Some(file), None) if !REFERENCE.fits(file) => {
            Files { reference: None, generator: Some(file), ..*files }
        }
        _ => *files,
    };
    let reference = find(files.reference, REFERENCE)?;
    let generator = match options.format.is_some() || options.statement.is_some() {
        true => files.generator.map(PathBuf::from),
        false => find(files.generator, GENERATOR)?,
    };
    let is_described = generator.is_some() || options.format.is_some();
    let found = files.solution.filter(|_| !is_described && options.statement.is_none());
    let found = found.and_then(statement::beside);
    taken.extend(found.iter().map(|file| say!("{file} as the statement", file)));
    let statement = options.statement.as_ref().or(found.as_ref());
    let programs = files.solution.into_iter().chain(reference.as_deref());
    let mut function = function::signature(programs.filter(|_| interactor.is_none()))?;
    let statement = statement.map(|it| StatementFile::read(it, function.as_mut())).transpose()?;
    let format = match (files.solution.and_then(Path::parent), &generator) {
        (Some(folder), None) => options.format_or_beside(folder, function.as_ref())?,
        _ => options.format(function.as_ref())?,
    };
    if format.is_some() && options.format.is_none() {
        taken.push(say!("format.txt as the format"));
    }
    let mut sample_texts = statement.as_ref().map(StatementFile::samples).unwrap_or_default();
    let mut judging = statement.as_ref().map(|it| it.statement.judging()).unwrap_or_default();
    if let Some(kept) = files.solution.and_then(editors::beside) {
        let file = kept.file;
        if !kept.samples.is_empty() && options.samples.is_none() && interactor.is_none() {
            taken.push(say!("{files} as samples", files = file));
            sample_texts.extend(kept.samples);
        }
        judging.time = judging.time.or(kept.judging.time);
        judging.memory = judging.memory.or(kept.judging.memory);
    }
    // The samples that come with an interactive problem are dialogues, and no hidden cases.
    if options.samples.as_ref().is_some_and(Vec::is_empty) || interactor.is_some() {
        sample_texts.clear();
    }
    let sample_files = match (&options.samples, files.solution) {
        (None, Some(solution)) if interactor.is_none() => {
            let mut files = samples::beside(solution);
            // An invalid sample ends the run, and one with no answer may be there to try the
            // validator.
            if format.is_none() && options.validator.is_some() {
                files.retain(|file| samples::with_answer(file.clone()).answer.is_some());
            }
            files
        }
        _ => options.samples()?,
    };
    if options.samples.is_none() && !sample_files.is_empty() {
        let names: Vec<_> = sample_files.iter().map(|file| file.display().to_string()).collect();
        taken.push(say!("{files} as samples", files = names.join(" ")));
    }
    if let (Some(solution), None, None, None, None) =
        (files.solution, &reference, &format, &statement, &interactor)
    {
        bail!(say!(
            "cannot tell from its path which problem {solution} solves, and there is no brute*, \
             naive* or slow* beside it. Name a built-in problem, as in `banrye stress 21609 \
             {solution}` (`banrye list` shows them), or a brute force and a generator, as in \
             `banrye stress {solution} brute.py gen.py`",
            solution
        ));
    }
    Ok(Gathered {
        function: function.map(Arc::new),
        interactor,
        reference,
        generator,
        format,
        statement,
        sample_files,
        sample_texts,
        judging,
        taken,
    })
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The source file beside `solution` whose name fits the role. Of several, it is the
/// one that is named after the solution, as `brute_b.py` is after `b.cpp`.
fn beside(
    solution: &Path,
    part @ NamedPart { name: role, starts }: &NamedPart,
    other: Option<&Path>,
) -> Result<Option<PathBuf>> {
    let name = |path: &Path| stem(path).to_lowercase();
    let is_named = |path: &Path| {
        [Some(solution), other].iter().flatten().any(|it| it.file_name() == path.file_name())
    };
    let mut found = files_in(solution.parent().unwrap_or(solution));
    found.retain(|file| runner::looks_like_source(file) && !is_named(file) && part.fits(file));
    let is_its = |file: &PathBuf| {
        starts.iter().any(|it| {
            name(file).trim_start_matches(it).trim_matches(['_', '-', '.']) == name(solution)
        })
    };
    // Another problem's interactor, as `interactor_e.py` is beside `a.cpp`, would refuse anything.
    found.retain(|file| !INTERACTOR.fits(file) || name(file) == "interactor" || is_its(file));
    for is_likelier in [&is_its as &dyn Fn(&PathBuf) -> bool, &|file| runner::is_source(file)] {
        if found.iter().any(is_likelier) {
            found.retain(is_likelier);
        }
    }
    if let [first, second, ..] = &found[..] {
        bail!(say!(
            "{first} and {second} could both be {role}; name the files, as in `banrye stress \
             SOLUTION REFERENCE GENERATOR`",
            role,
            first,
            second
        ));
    }
    Ok(found.pop())
}
