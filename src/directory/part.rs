//! One of a directory's programs: built on first use, and blamed by name when it breaks.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use super::MAX_INPUT;
use super::metadata::Metadata;
use crate::engine::subject::{Ending, Limits, Run};
use crate::runner::{BuildOptions, Invocation, Program};

/// What a generator, a validator or a checker may use.
pub(super) const TOOL_LIMITS: Limits =
    Limits { time: Duration::from_secs(10), memory: 2 << 30, output: MAX_INPUT as u64 };

/// For generators, validators and checkers. Most of testlib is never called, and leaving that out
/// builds them four times sooner than `-O2` does, at nearly the same speed.
pub(super) const TOOL_FLAGS: &str = "-Og -fwhole-program";

/// A result that is worked out once, and whose error can be told many times.
#[derive(Debug)]
pub(super) struct Once<T>(OnceLock<Result<T, String>>);

impl<T> Once<T> {
    pub(super) fn new() -> Self {
        Self(OnceLock::new())
    }

    pub(super) fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let made = self.0.get_or_init(|| make().map_err(|error| format!("{error:#}")));
        made.as_ref().map_err(|message| anyhow!("{message}"))
    }
}

/// What the programs of one directory are built with.
pub(super) struct Workshop<'a> {
    pub folder: &'a Path,
    pub metadata: &'a Metadata,
    pub testlib: Option<PathBuf>,
    pub cold: bool,
}

impl Workshop<'_> {
    pub(super) fn part(&self, name: &str, flags: Option<&str>) -> Part {
        let path = self.folder.join(name);
        let is_native = path.extension().is_some_and(|e| NATIVE.iter().any(|native| e == *native));
        let options = BuildOptions {
            flags: flags.filter(|_| is_native).map(String::from),
            language_tag: self.metadata.codes.get(name).cloned(),
            include_dirs: self.testlib.iter().cloned().collect(),
            cold: self.cold,
            ..BuildOptions::default()
        };
        Part { name: name.into(), is_native, path, options, program: Once::new() }
    }
}

const NATIVE: [&str; 4] = ["c", "cc", "cpp", "cxx"];

pub(super) struct Part {
    pub name: String,
    /// Written in C or C++.
    pub is_native: bool,
    path: PathBuf,
    options: BuildOptions,
    program: Once<Program>,
}

impl Part {
    pub(super) fn program(&self) -> Result<&Program> {
        self.program.get(|| self.build())
    }

    /// A copy of the program that the caller owns.
    pub(super) fn build(&self) -> Result<Program> {
        // The format's default is C++23, which few programs need and which is slow to compile.
        let as_cpp23 = |error| {
            let applies = self.name.ends_with(".cpp") && self.options.language_tag.is_none();
            let options =
                BuildOptions { language_tag: Some("cpp23".into()), ..self.options.clone() };
            applies.then(|| Program::from_file(&self.path, &options).ok()).flatten().ok_or(error)
        };
        Program::from_file(&self.path, &self.options).or_else(as_cpp23).map_err(|error| {
            let lacks_testlib =
                self.options.include_dirs.is_empty() && format!("{error:#}").contains("testlib.h");
            if lacks_testlib {
                return anyhow!(
                    "{self} needs testlib.h: put it beside the problem or in \
                     third_party/testlib/ of a folder above it, or pass --testlib"
                );
            }
            error.context(format!("the problem's {self} cannot be built"))
        })
    }

    pub(super) fn run(&self, invocation: &Invocation) -> Result<Run> {
        self.program()?.run(invocation)
    }

    /// Blames this program for how `run` ended; `occasion` is such as "with seed 7".
    pub(super) fn blame(&self, run: &Run, occasion: &str) -> Error {
        let said = match run.stderr.trim() {
            "" => String::new(),
            said => format!("\n{self} said: {}", excerpt(last_lines(said, 3))),
        };
        anyhow!("the problem's {self} {} {occasion}{said}", misfortune(&run.ending))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&excerpt(&self.name))
    }
}

fn misfortune(ending: &Ending) -> String {
    match ending {
        Ending::Finished => "finished".into(),
        Ending::Crashed { cause, .. } => format!("failed ({})", excerpt(cause)),
        Ending::TimeLimit { .. } => "ran out of time".into(),
        Ending::MemoryLimit => "ran out of memory".into(),
        Ending::OutputLimit => "printed too much".into(),
        Ending::Interrupted => "was interrupted".into(),
    }
}

pub(super) fn last_lines(text: &str, count: usize) -> &str {
    text.rmatch_indices('\n').nth(count - 1).map_or(text, |(at, _)| &text[at + 1..])
}

/// The start of another program's text, safe to show in a message.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim_end();
    let end = text.floor_char_boundary(600);
    let end = text[..end].match_indices('\n').nth(20).map_or(end, |(at, _)| at);
    let mut shown = String::new();
    for c in text[..end].chars() {
        if c.is_control() && c != '\n' {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    if end < text.len() {
        shown += &format!("… ({} more bytes)", text.len() - end);
    }
    shown
}

/// The occasion of a fault that one input brings out.
pub(super) fn on_input(text: &str) -> String {
    format!("on this input:\n{}", excerpt(text))
}
