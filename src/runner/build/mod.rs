//! Turns a user's file or command into a [`Recipe`] for running it. Their files are never changed.
//!
//! [`file()`] reads the source, applies the edits of [`crate::instrument`] to a copy, and hands
//! that to the module of its language, which builds it in the [`cache`]. A recipe has a *cold*
//! command line, which starts a fresh process for each run, and may have a *warm* one, which starts
//! a fork server or the like.
//!
//! # Adding a language
//!
//! 1. `instrument/language.rs`: add a [`Language`], with its extensions and tags, and take it out
//!    of `UNSUPPORTED`. `EXTENSIONS` lists them for an error message.
//! 2. `toolchain.rs`: add the [`Toolchain`] that builds it, also to the list in `find_all`.
//! 3. Add a module here with a `build` function, and call it from [`file()`]. `go.rs` is the
//!    shortest example.
//! 4. `runner/recipe.rs`: if judges give it extra time or memory, add a `Runtime`, also to the list
//!    in `allowances`.
//!
//! The compiler then points at the other `match`es: its comments and strings
//! (`instrument/mask.rs`), its random numbers (`instrument/randomness/`), its stack traces
//! (`diagnose/stack_trace.rs`) and the command that installs it (`runner/os/*/tools.rs`). It does
//! not point at the optional parts: a build that checks for overflow (`runner/debug_build.rs`), and
//! the patterns for a function's first line (`diagnose/source_map.rs`) and for a crash's message
//! (`report/explain/page/detail.rs`).
//!
//! Last, list it in the help (`cli/args/problem_options.rs`) and its translation
//! (`locales/ko/help.po`), in `README.md` and `README.ko.md`, and in `docs/solutions.md`. Each new
//! message needs its translation in `locales/ko/runner.po`.

mod bits_stdcxx;
mod cache;
mod command;
mod compiler;
mod dependencies;
mod gnu_headers;
mod go;
mod headers;
mod java;
mod jvm;
mod kotlin;
mod name_clash;
mod native;
mod node;
mod python;
mod rust;
mod sanitizer;
mod sibling_sources;
mod source;
mod target;
mod tool;
mod toolchain;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use cache::CacheEntry;
pub(super) use cache::files_in;
pub(super) use command::command;
pub(super) use native::Native;
pub(crate) use sanitizer::{LIBRARY_ASSERTIONS, Sanitized, SanitizerFinding, SanitizerFindingKind};
use source::Source;
pub(crate) use source::{CompileError, is_source, looks_like_source, signature_of};
pub(crate) use toolchain::{Installation, Toolchain};

use super::local_files::LocalFiles;
use super::os;
use super::recipe::Recipe;
use crate::i18n::say;
use crate::instrument::function::Signature;
use crate::instrument::{Instrumentation, Language, file_names};

/// The user's options for building and running a program.
#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    /// A command line, split as a shell would split it; so are `flags` and `interpreter`.
    pub compiler: Option<String>,
    /// For the compiler, or else the interpreter. They follow a judge's flags, so they win.
    pub flags: Option<String>,
    pub interpreter: Option<String>,
    /// A tag such as `cpp20` or `pypy3`, which overrides the file's extension.
    pub language_tag: Option<String>,
    /// The flag of the one standard of C or C++ to try.
    pub standard: Option<&'static str>,
    pub include_dirs: Vec<PathBuf>,
    /// Start a fresh process for every run, and never a fork server or the like.
    pub cold: bool,
    /// Turn on the JVM's `assert`, which a judge leaves off.
    pub asserts: bool,
    /// It will most likely run under sanitizers too, so that build starts together with the usual
    /// one.
    pub sanitize_ahead: bool,
    pub instrumentation: Option<Instrumentation>,
    /// The problem's, if its solutions are functions. A source that is one then gets a driver.
    pub function: Option<Arc<Signature>>,
    /// Is built in place of the file's text.
    pub text: Option<String>,
}

/// The folder in the cache that holds files with these names and texts.
fn folder_of(files: &[(&str, &str)]) -> Result<PathBuf> {
    CacheEntry::of(files)?.get_or_make(|folder| {
        Ok(files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?)
    })
}

/// The executable that a build makes in `folder`.
fn program_in(folder: &Path) -> PathBuf {
    folder.join("program").with_extension(env::consts::EXE_EXTENSION)
}

pub(super) struct Built {
    pub recipe: Recipe,
    /// What it takes to build C or C++ again, with sanitizers.
    pub native: Option<Native>,
    pub original: Option<OriginalSource>,
}

/// A program's source as its author wrote it, and how it was built.
#[derive(Clone, Debug)]
pub(crate) struct OriginalSource {
    pub language: Language,
    /// In UTF-8, with `\n` at the ends of lines.
    pub text: String,
    pub(super) path: PathBuf,
    pub(super) options: BuildOptions,
}

impl OriginalSource {
    /// What a run's standard error calls the file.
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }
}

impl From<Recipe> for Built {
    fn from(recipe: Recipe) -> Self {
        Self { recipe, native: None, original: None }
    }
}

pub(super) fn file(path: &Path, options: &BuildOptions) -> Result<Built> {
    let metadata = path.metadata().with_context(|| say!("cannot read {path}", path))?;
    if metadata.is_dir() {
        bail!(say!("{path} is a folder, not a source file or an executable", path));
    }
    let language = match Language::of(path, options.language_tag.as_deref()) {
        Ok(Some(language)) => language,
        Err(foreign) if !command::is_script(path) => return Err(foreign),
        _ => return Ok(command::executable(path)?.into()),
    };
    let mut source = Source::read(path, language)?;
    let function = options.function.as_ref().and_then(|_| Signature::read(language, &source.text));
    if let Some(text) = &options.text {
        source.text.clone_from(text);
    }
    source.function = function.zip(options.function.as_ref()).map(|(own, problem)| {
        let mut own = own.after_edit(language, options.text.as_deref());
        own.learn_types(problem);
        (own.has_32_bit_answer, own.is_reference) = (problem.has_32_bit_answer, options.asserts);
        Arc::new(own)
    });
    let text = source.text.clone();
    let original =
        OriginalSource { language, text, path: path.to_owned(), options: options.clone() };
    let local_files = file_names::redirect(language, &mut source.text)
        .map(|files| LocalFiles::new(&source.name, files));
    os::adapt(language, &mut source.text);
    if let Some(instrumentation) = &options.instrumentation {
        source.text = (instrumentation.rewrite)(language, &source.text);
    }
    if let Some(function) = &source.function {
        let program = function.with_driver(language, &source.text);
        source.text = program.with_context(|| say!("cannot call {path}", path))?;
    }
    let mut built: Built = match language {
        Language::C | Language::Cpp => native::build(&source, options)?,
        Language::Java => java::build(&mut source, options)?.into(),
        Language::Python => python::build(&source, options)?.into(),
        Language::JavaScript => node::build(&mut source, options)?.into(),
        Language::Go => go::build(&source, options)?.into(),
        Language::Kotlin => kotlin::build(&source, options)?.into(),
        Language::Rust => rust::build(&mut source, options)?.into(),
    };
    built.recipe.function = source.function;
    built.recipe.local_files = local_files.map(Arc::new);
    built.recipe.name = source.name;
    built.recipe.built_as = Some(source.built_as);
    if options.cold {
        (built.recipe.warm, built.recipe.batch) = (None, None);
    }
    Ok(Built { original: Some(original), ..built })
}
