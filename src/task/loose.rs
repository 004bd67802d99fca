//! A problem that is named file by file: a reference, and a generator or a format.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::Task;
use super::assemble::{self, Options, USUAL_LIMITS};
use super::samples::{self, with_answer};
use crate::engine::comparison::{Comparison, Spacing};
use crate::engine::corpus::CorpusKey;
use crate::engine::oracle::{NoOracle, Oracle};
use crate::programs::{Part, Purpose, Reach, Referee, Reference, References, Samples};
use crate::runner;

const REFERENCE_NAMES: [&str; 3] = ["brute", "naive", "slow"];
const GENERATOR_NAMES: [&str; 1] = ["gen"];

const LAYOUT_WARNING: &str = "some outputs differ from the reference's only in layout (spaces and \
                              line breaks), which most judges forgive; --exact counts that as wrong";
const SAMPLE_ADVICE: &str = "Correct the format. If this is no sample of this problem, name the \
                             right ones with --samples, or give --samples none.";

/// The files that the user has named.
#[derive(Default)]
pub(crate) struct Files<'a> {
    pub solution: Option<&'a Path>,
    pub reference: Option<&'a Path>,
    pub generator: Option<&'a Path>,
}

/// What is not named is looked for beside the solution. Also returns what was taken from there.
pub(crate) fn open(files: &Files<'_>, options: &Options) -> Result<(Task<'static>, Vec<String>)> {
    let mut taken = Vec::new();
    let mut find = |given: Option<&Path>, starts: &[&str], role: &str| -> Result<_> {
        let (None, Some(solution)) = (given, files.solution) else {
            return Ok(given.map(PathBuf::from));
        };
        let found = beside(solution, starts, role, files.reference)?;
        taken.extend(found.iter().map(|file| format!("{} as the {role}", file.display())));
        Ok(found)
    };
    let reference = find(files.reference, &REFERENCE_NAMES, "reference")?;
    let generator = match options.format {
        Some(_) => files.generator.map(PathBuf::from),
        None => find(files.generator, &GENERATOR_NAMES, "generator")?,
    };
    let format = match (files.solution.and_then(Path::parent), &generator) {
        (Some(folder), None) => options.format_or_beside(folder)?,
        _ => options.format()?,
    };
    if format.is_some() && options.format.is_none() {
        taken.push("format.txt as the format".to_owned());
    }
    // Only a format can tell whether a file that lies there is an input of this problem.
    let sample_files = match (&options.samples, files.solution) {
        (None, Some(solution)) if format.is_some() => samples::beside(solution),
        _ => options.samples()?,
    };
    if options.samples.is_none() && !sample_files.is_empty() {
        let names: Vec<_> = sample_files.iter().map(|file| file.display().to_string()).collect();
        taken.push(format!("{} as samples", names.join(" ")));
    }
    if let (Some(solution), None, None) = (files.solution, &reference, &format) {
        bail!(
            "cannot tell from its path which problem {0} solves, and there is no brute*, naive* or \
             slow* beside it. Name a built-in problem, as in `banrye stress 21609 {0}` (`banrye \
             list` shows them), or a brute force and a generator, as in `banrye stress {0} brute.py \
             gen.py`",
            solution.display()
        );
    }

    let workshop = options.workshop();
    let part = |purpose, path: &Option<PathBuf>| {
        path.as_ref().map(|it| workshop.part(purpose, it)).transpose()
    };
    let (reference, generator) =
        (part(Purpose::Reference, &reference)?, part(Purpose::Generator, &generator)?);
    let validator = part(Purpose::Validator, &options.validator)?;
    let checker = part(Purpose::Checker, &options.checker)?;

    // A case is only as valid as what made it, and the next problem has another reference.
    let mut texts: Vec<_> =
        [&reference, &generator, &validator].into_iter().flatten().map(content).collect();
    texts.extend(format.iter().map(|format| format.text.clone()));
    let name =
        reference.as_ref().or(generator.as_ref()).map_or("format".into(), |part| stem(&part.path));
    let heading = match (&reference, &generator) {
        (Some(reference), Some(generator)) => {
            format!("inputs from {generator}, against {reference}")
        }
        (Some(reference), None) if format.is_some() => {
            format!("the format's inputs, against {reference}")
        }
        (Some(reference), None) => format!("the problem of {reference}"),
        (None, _) => "the format's inputs, with no reference".to_owned(),
    };

    let reach = if format.is_some() { Reach::for_all_sizes() } else { Reach::for_generator() };
    let advice = if format.is_some() { SAMPLE_ADVICE } else { "" };
    let inputs =
        assemble::inputs(Vec::from_iter(generator), validator, format, sample_files.clone());
    let samples = Samples::new(
        &inputs,
        sample_files.into_iter().map(with_answer).collect(),
        Vec::new(),
        advice,
    );
    let by_tokens = Referee::Comparing {
        comparison: Comparison::default(),
        leniency: Some((Comparison::spaced(Spacing::Lines), LAYOUT_WARNING)),
    };
    let referee = Arc::new(options.referee(checker, by_tokens)?);
    let limits = options.limits(USUAL_LIMITS);
    let oracle: Box<dyn Oracle> = match reference.map(Reference::new) {
        Some(it) => {
            Box::new(References::new(vec![it], referee, samples.clone(), limits, Some(reach)))
        }
        None => Box::new(NoOracle),
    };
    let key = CorpusKey::by_content(&name, &texts);
    Ok((Task { heading, key, limits, samples, ..Task::new(&name, inputs, oracle) }, taken))
}

fn content(part: &Part) -> String {
    String::from_utf8_lossy(&fs::read(&part.path).unwrap_or_default()).into_owned()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The source file beside `solution` whose name has one of these `starts`. Of several, it is the
/// one that is named after the solution, as `brute_b.py` is after `b.cpp`.
fn beside(
    solution: &Path,
    starts: &[&str],
    role: &str,
    other: Option<&Path>,
) -> Result<Option<PathBuf>> {
    let name = |path: &Path| stem(path).to_lowercase();
    let is_named = |path: &Path| {
        [Some(solution), other].iter().flatten().any(|it| it.file_name() == path.file_name())
    };
    let mut found = files_in(solution.parent().unwrap_or(solution));
    found.retain(|file| {
        runner::looks_like_source(file)
            && !is_named(file)
            && starts.iter().any(|it| name(file).starts_with(it))
    });
    let is_its = |file: &PathBuf| {
        starts.iter().any(|it| {
            name(file).trim_start_matches(it).trim_matches(['_', '-', '.']) == name(solution)
        })
    };
    for is_likelier in [&is_its as &dyn Fn(&PathBuf) -> bool, &|file| runner::is_source(file)] {
        if found.iter().any(is_likelier) {
            found.retain(is_likelier);
        }
    }
    if let [first, second, ..] = &found[..] {
        bail!(
            "{} and {} could both be the {role}; name the files, as in `banrye stress SOLUTION \
             REFERENCE GENERATOR`",
            first.display(),
            second.display()
        );
    }
    Ok(found.pop())
}

/// The plain files of a folder, in order. The empty path is the present folder.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
    files.retain(|file| file.is_file());
    files.sort();
    files
}
