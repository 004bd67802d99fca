//! A reference, generator, validator, checker or interactor: built on first use, and blamed by name
//! when it breaks.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::{BuildOptions, CompileError, Invocation, Program};
use crate::engine::errors::with_causes;
use crate::engine::inputs::Scale;
use crate::engine::subject::{Limits, Run, Termination};
use crate::engine::text::{escape, excerpt, last_lines};
use crate::i18n::{Argument, Message, ToArgument, say};
use crate::instrument::Language;
use crate::instrument::function::Signature;

/// Among a generator's arguments, this stands for the seed.
pub(crate) const SEED: &str = "SEED";

/// What a generator, a validator or a checker may use.
pub(crate) const TOOL_LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2 << 30,
    output: Scale::TOKENS.max_bytes as u64,
};

/// For generators, validators and checkers. Most of testlib is never called, and leaving that out
/// builds them four times sooner than `-O2` does, at nearly the same speed. Their inputs have a
/// judge's line ends, which testlib on Windows would otherwise refuse for want of a CR.
pub(crate) const TOOL_FLAGS: &str = "-Og -fwhole-program -DFOR_LINUX";

/// A result that is computed once, and whose error can be returned many times.
#[derive(Debug)]
pub(crate) struct Once<T>(OnceLock<Result<T, String>>);

impl<T> Once<T> {
    pub(crate) fn new() -> Self {
        Self(OnceLock::new())
    }

    pub(crate) fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let made = self.0.get_or_init(|| make().map_err(|error| with_causes(&error)));
        made.as_ref().map_err(|message| anyhow!("{message}"))
    }

    pub(crate) fn if_made(&self) -> Option<&T> {
        self.0.get()?.as_ref().ok()
    }
}

/// What a program is to its problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Reference,
    Solution,
    Generator,
    Validator,
    Checker,
    Interactor,
}

/// What the programs of one problem are built with.
#[derive(Default)]
pub(crate) struct ProgramFactory {
    /// The folder that their names start from.
    pub folder: PathBuf,
    /// Language tags by name.
    pub tags: BTreeMap<String, String>,
    /// `testlib.h` or its folder, if the user says where it is.
    pub testlib: Option<PathBuf>,
    pub cold: bool,
    /// How many threads will run them at once. Zero if that is not known.
    pub workers: usize,
    /// What a generator is run with, if not a seed alone.
    pub generator_arguments: Option<Vec<String>>,
    /// The problem's, if its solutions are functions.
    pub function: Option<Arc<Signature>>,
}

impl ProgramFactory {
    pub(crate) fn part(&self, purpose: Purpose, name: impl AsRef<Path>) -> Result<SupportProgram> {
        let path = self.folder.join(&name);
        ensure!(path.exists(), say!("{path}: no such file", path));
        let name = name.as_ref().display().to_string();
        let is_tool = !matches!(purpose, Purpose::Reference | Purpose::Solution);
        let options = BuildOptions {
            function: self.function.clone().filter(|_| !is_tool),
            language_tag: self.tags.get(&name).cloned(),
            include_dirs: self.find_testlib(&path)?.into_iter().collect(),
            cold: self.cold,
            asserts: purpose != Purpose::Solution,
            ..BuildOptions::default()
        };
        let arguments = self.generator_arguments.clone().unwrap_or_else(|| vec![SEED.into()]);
        let (workers, program) = (self.workers, Once::new());
        let part = SupportProgram { purpose, name, path, arguments, workers, options, program };
        Ok(part.with_native_flags(TOOL_FLAGS).filter(|_| is_tool).unwrap_or(part))
    }

    /// The folder that holds `testlib.h`: the one asked for, the program's own, or an ancestor's.
    fn find_testlib(&self, program: &Path) -> Result<Option<PathBuf>> {
        let has_header = |folder: &PathBuf| folder.join("testlib.h").is_file();
        let Some(asked) = &self.testlib else {
            let program = path::absolute(program)?;
            let vendored = program.ancestors().map(|above| above.join("third_party/testlib"));
            return Ok(program
                .parent()
                .map(Into::into)
                .into_iter()
                .chain(vendored)
                .find(has_header));
        };
        let mut place = path::absolute(asked)?;
        if place.is_file() {
            place.pop();
        }
        let found = Some(place).filter(has_header);
        found.with_context(|| say!("there is no testlib.h at {path}", path = asked)).map(Some)
    }
}

/// A program that comes with the problem, and so is one *part* of it, unlike the user's solution.
pub(crate) struct SupportProgram {
    purpose: Purpose,
    pub name: String,
    pub path: PathBuf,
    /// Only a generator gets them.
    pub(crate) arguments: Vec<String>,
    /// How many threads will run it at once.
    pub workers: usize,
    options: BuildOptions,
    program: Once<Program>,
}

impl SupportProgram {
    /// The same source, to be built in another way.
    pub(crate) fn with_options(&self, change: impl FnOnce(&mut BuildOptions)) -> Self {
        let (name, path, mut options) =
            (self.name.clone(), self.path.clone(), self.options.clone());
        change(&mut options);
        Self {
            purpose: self.purpose,
            name,
            path,
            arguments: self.arguments.clone(),
            workers: self.workers,
            options,
            program: Once::new(),
        }
    }

    /// Nothing unless it is written in C or C++.
    pub(crate) fn with_native_flags(&self, flags: &str) -> Option<Self> {
        matches!(self.language(), Some(Language::C | Language::Cpp))
            .then(|| self.with_options(|options| options.flags = Some(flags.to_owned())))
    }

    pub(crate) fn language(&self) -> Option<Language> {
        Language::of(&self.path, self.options.language_tag.as_deref()).ok().flatten()
    }

    /// Nothing for an executable.
    pub(crate) fn source(&self) -> Option<&str> {
        self.program().ok()?.original_source().map(|original| original.text.as_str())
    }

    pub(crate) fn program(&self) -> Result<&Program> {
        self.program.get(|| self.build())
    }

    /// Builds it, and starts its workers' servers for runs within `limits`. An error is left for
    /// the first run to report.
    pub(crate) fn warm_up(&self, limits: Limits) {
        self.program().into_iter().for_each(|it| it.warm_up_within(limits.memory, self.workers));
    }

    /// A copy of the program that the caller owns.
    pub(crate) fn build(&self) -> Result<Program> {
        // testcase.ac's default is C++23, which few programs need and which is slow to compile.
        let as_cpp23 = |error| {
            let applies =
                self.language() == Some(Language::Cpp) && self.options.language_tag.is_none();
            let options =
                BuildOptions { language_tag: Some("cpp23".into()), ..self.options.clone() };
            applies.then(|| Program::from_file(&self.path, &options).ok()).flatten().ok_or(error)
        };
        Program::from_file(&self.path, &self.options).or_else(as_cpp23).map_err(|error| {
            let names_testlib = |error: &CompileError| error.errors.contains("testlib.h");
            if self.options.include_dirs.is_empty()
                && error.downcast_ref().is_some_and(names_testlib)
            {
                return anyhow!(say!(
                    "{name} needs testlib.h: put it beside that file or in third_party/testlib/ \
                     of a folder above it, or pass --testlib",
                    name = self
                ));
            }
            error.context(say!("{program} cannot be built", program = self.title()))
        })
    }

    pub(crate) fn run(&self, invocation: &Invocation) -> Result<Run> {
        self.program()?
            .run(invocation)
            .with_context(|| say!("cannot use {program}", program = self.title()))
    }

    /// Such as "the reference brute.py".
    pub(crate) fn title(&self) -> Message {
        let name = self;
        match self.purpose {
            Purpose::Reference => say!("the reference {name}", name),
            Purpose::Solution => say!("the solution {name}", name),
            Purpose::Generator => say!("the generator {name}", name),
            Purpose::Validator => say!("the validator {name}", name),
            Purpose::Checker => say!("the checker {name}", name),
            Purpose::Interactor => say!("the interactor {name}", name),
        }
    }

    /// The sentence that a run of it ended in this way.
    pub(crate) fn how_it_ended(&self, termination: &Termination) -> Message {
        let name = self.title();
        match termination {
            Termination::Finished => say!("{name} finished", name),
            Termination::Crashed { cause, .. } => say!("{name} failed ({cause})", name, cause),
            Termination::Refused => say!("{name} was refused by the interactor", name),
            Termination::TimeLimit { .. } | Termination::Deadlock => {
                say!("{name} ran out of time", name)
            }
            Termination::MemoryLimit => say!("{name} ran out of memory", name),
            Termination::OutputLimit if self.purpose == Purpose::Generator => {
                say!("{name} prints more than {limit} MiB", name, limit = TOOL_LIMITS.output >> 20)
            }
            Termination::OutputLimit => say!("{name} printed too much", name),
            Termination::Interrupted => say!("{name} was interrupted", name),
        }
    }

    /// Blames this program for how `run` ended. `occasion` extends that sentence with when it
    /// happened.
    pub(crate) fn blame<T: fmt::Display>(
        &self,
        run: &Run,
        occasion: impl FnOnce(Message) -> T,
    ) -> Error {
        let fault = occasion(self.how_it_ended(&run.termination));
        match excerpt(last_lines(run.stderr.trim(), 3)) {
            words if words.is_empty() => anyhow!("{fault}"),
            words => anyhow!("{fault}\n{}", say!("{name} said: {words}", words, name = self)),
        }
    }

    /// What the user should know about how it was built and is run.
    pub(crate) fn notes(&self) -> Vec<Message> {
        self.program.if_made().map(Program::notes).unwrap_or_default()
    }
}

impl fmt::Display for SupportProgram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&escape(&self.name))
    }
}

impl ToArgument for SupportProgram {
    fn to_argument(&self) -> Argument {
        self.to_string().to_argument()
    }
}

/// The sentence `fault`, with the input that brings it out.
pub(crate) fn on_input(fault: Message, input: &str) -> String {
    quoted(say!("{fault} on this input:", fault), input)
}

/// The start of `text`, under a heading.
pub(crate) fn quoted(heading: Message, text: &str) -> String {
    format!("{heading}\n{}", excerpt(text))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_nearest_testlib_wins_unless_one_is_asked_for() {
        let root = tempfile::tempdir().unwrap();
        let (problem, vendored) =
            (root.path().join("a/b"), root.path().join("third_party/testlib"));
        let find = |testlib: Option<PathBuf>| {
            ProgramFactory { testlib, ..ProgramFactory::default() }
                .find_testlib(&problem.join("gen.cpp"))
        };
        fs::create_dir_all(&problem).unwrap();
        fs::create_dir_all(&vendored).unwrap();
        assert!(find(Some(vendored.clone())).is_err());
        fs::write(vendored.join("testlib.h"), "").unwrap();
        assert_eq!(find(None).unwrap().unwrap(), vendored);
        fs::write(problem.join("testlib.h"), "").unwrap();
        assert_eq!(find(None).unwrap().unwrap(), problem);
        assert_eq!(find(Some(vendored.join("testlib.h"))).unwrap().unwrap(), vendored);
    }
}
