//! C and C++: compiled with a judge's flags, and linked with the fork server.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cache::Entry;
use super::source::{Source, pattern};
use super::tool::{self, Tool};
use super::{BuildOptions, Built, Language, headers};
use crate::runner::process::{Launch, Mode, os};
use crate::runner::recipe::Recipe;

const SERVER: &str = include_str!("../servers/fork_server.c");
const JUDGE_FLAGS: [&str; 3] = ["-O2", "-DONLINE_JUDGE", "-w"];

/// A name for people, and the flag for it that older compilers know too.
type Standard = (&'static str, &'static str);
const C99: Standard = ("C99", "-std=gnu99");
const C11: Standard = ("C11", "-std=gnu11");
const CPP14: Standard = ("C++14", "-std=gnu++14");
const CPP17: Standard = ("C++17", "-std=gnu++17");
const CPP20: Standard = ("C++20", "-std=gnu++2a");
const CPP23: Standard = ("C++23", "-std=gnu++2b");

/// A C or C++ source, and the way to compile it.
pub(in crate::runner) struct Native {
    pub(super) source: Source,
    compiler: Tool,
    /// The user's.
    flags: Vec<String>,
    standard: Standard,
}

pub(super) fn build(source: &Source, options: &BuildOptions) -> Result<Built> {
    let (names, package) = match source.language {
        Language::C => (["gcc", "clang", "cc"], "GCC (apt install gcc)"),
        _ => (["g++", "clang++", "c++"], "GCC (apt install g++)"),
    };
    let compiler = Tool::choose("--compiler", options.compiler.as_deref(), &names, package)?;
    let mut flags = tool::split("--flags", options.flags.as_deref())?;
    flags.extend(options.include_dirs.iter().map(|folder| format!("-I{}", folder.display())));
    let mut standards = standards(source.language, options.language_tag.as_deref());
    if compiler.args.iter().chain(&flags).any(|flag| flag.starts_with("-std=")) {
        standards = &standards[..1];
    }
    let mut native = Native { source: source.clone(), compiler, flags, standard: standards[0] };
    let folder = native.entry(standards)?.get_or_make(|folder| native.make(standards, folder))?;

    let mut recipe = Recipe::of(Launch::new(folder.join("program")));
    let used = fs::read_to_string(folder.join("standard"))?;
    if let Some(&fallback) = standards[1..].iter().find(|(name, _)| *name == used) {
        let (name, usual) = (&source.name, standards[0].0);
        recipe.notes.push(format!("{name} does not compile as {usual}, so it was built as {used}"));
        native.standard = fallback;
    }
    if folder.join("serves").exists() {
        recipe.warm = Some(recipe.cold.clone().env("BANRYE_SERVE", "1").mode(Mode::Forking));
    } else if !options.cold {
        recipe.notes.push("fell back to cold runs: the fork server could not be linked in".into());
    }
    Ok(Built { recipe, native: Some(native) })
}

/// In the order that they are tried.
fn standards(language: Language, tag: Option<&str>) -> &'static [Standard] {
    match (language, tag) {
        (Language::C, Some("c99")) => &[C99],
        (Language::C, _) => &[C11],
        (_, Some("cpp14")) => &[CPP14, CPP17],
        (_, Some("cpp20")) => &[CPP20, CPP17, CPP14],
        (_, Some("cpp23")) => &[CPP23, CPP20, CPP17, CPP14],
        _ => &[CPP17, CPP14, CPP20],
    }
}

impl Native {
    /// The place in the cache for one `kind` of build of this source.
    pub(super) fn entry(&self, kind: impl std::hash::Hash) -> Result<Entry> {
        let headers =
            headers::local(&self.source, &[&self.compiler.args[..], &self.flags].concat());
        let Source { built_as, text, .. } = &self.source;
        Entry::of((kind, SERVER, JUDGE_FLAGS, &self.compiler, &self.flags, built_as, text, headers))
    }

    /// The compiler with a judge's flags, then `extra`, then the user's.
    pub(super) fn compiler(&self, extra: &[&str]) -> Launch {
        let launch = Launch::new(&self.compiler.path).args(&self.compiler.args).args(JUDGE_FLAGS);
        let chosen = self.compiler.args.iter().any(|arg| arg.starts_with("-std="));
        launch.args((!chosen).then_some(self.standard.1)).args(extra).args(&self.flags)
    }

    /// The arguments that compile the copy in `folder` as if it were in the user's.
    pub(super) fn with_source(&self, launch: Launch, folder: &Path) -> Result<Launch> {
        // `__FILE__`, as in a failed assertion, is then the bare name.
        let bare = format!("-fmacro-prefix-map={}/=", folder.display());
        Ok(launch.arg(bare).arg("-iquote").arg(&self.source.folder).arg(self.source.stage(folder)?))
    }

    fn make(&mut self, standards: &[Standard], folder: &Path) -> Result<()> {
        let object = folder.join("program.o");
        self.compile(standards, &object, folder)?;
        fs::write(folder.join("standard"), self.standard.0)?;
        self.link(&object, folder)?;
        Ok(fs::remove_file(object)?)
    }

    /// Settles on the first standard that works. If none does, the first one's errors are shown.
    fn compile(&mut self, standards: &[Standard], object: &Path, folder: &Path) -> Result<()> {
        let mut complaint = None;
        for &standard in standards {
            self.standard = standard;
            let launch = self.with_source(self.compiler(&["-c"]), folder)?;
            match tool::run(launch.arg("-o").arg(object), folder)? {
                Ok(_) => return Ok(()),
                Err(words) => complaint.get_or_insert(words),
            };
        }
        Err(self.source.rejected(folder, &complaint.unwrap_or_default()))
    }

    /// Links in the fastest way that works: a static executable starts and forks much faster.
    fn link(&self, object: &Path, folder: &Path) -> Result<()> {
        // Static threads crash with an older C library.
        let has_threads = pattern(r"thread|<future>|async").is_match(&self.source.text);
        let kinds: &[&str] = if has_threads { &["-pthread"] } else { &["-static", "-pthread"] };
        let mut complaint = String::new();
        for server in self.server().ok().map(Some).into_iter().chain([None]) {
            for kind in kinds {
                // The server comes first so that its constructor does, and libraries come last.
                let launch = self.compiler.launch().args(&server).arg(object).arg(kind);
                let launch = launch.args(server.as_ref().map(|_| os::WRAP_MAIN)).args(&self.flags);
                match tool::run(launch.arg("-lm").arg("-o").arg(folder.join("program")), folder)? {
                    Ok(_) if server.is_some() => return Ok(fs::write(folder.join("serves"), "")?),
                    Ok(_) => return Ok(()),
                    Err(words) => complaint = words,
                }
            }
        }
        Err(self.source.rejected(folder, &complaint))
    }

    fn server(&self) -> Result<PathBuf> {
        let folder = Entry::of((SERVER, &self.compiler))?.get_or_make(|folder| {
            fs::write(folder.join("server.c"), SERVER)?;
            let launch = self.compiler.launch().args(["-O2", "-w", "-c", "-x", "c"]);
            let launch = launch.arg(folder.join("server.c")).arg("-o").arg(folder.join("server.o"));
            tool::run(launch, folder)?.map(drop).map_err(anyhow::Error::msg)
        })?;
        Ok(folder.join("server.o"))
    }
}
