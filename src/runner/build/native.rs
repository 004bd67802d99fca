//! C and C++: which compiler and standard to use, and the recipe for what they build.

use std::path::Path;
use std::sync::Arc;
use std::{fs, path};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::compiler::{Compiler, Linked};
use super::dependencies::Dependencies;
use super::source::Source;
use super::tool::{self, Tool};
use super::{BuildOptions, Built, Toolchain, folder_of, gnu_headers, program_in, sanitizer};
use crate::engine::text::pattern;
use crate::i18n::say;
use crate::instrument::{Language, long_long};
use crate::runner::os;
use crate::runner::process::{Background, Launch, LaunchMode};
use crate::runner::recipe::{BatchRunner, Recipe};

/// A name for people, and the flag for it that older compilers know too.
type Standard = (&'static str, &'static str);
const C99: Standard = ("C99", "-std=gnu99");
const C11: Standard = ("C11", "-std=gnu11");
const CPP14: Standard = ("C++14", "-std=gnu++14");
const CPP17: Standard = ("C++17", "-std=gnu++17");
const CPP20: Standard = ("C++20", "-std=gnu++2a");
const CPP23: Standard = ("C++23", "-std=gnu++2b");

/// A C or C++ source, and the way that it compiles.
pub(in crate::runner) struct Native {
    pub(super) compiler: Arc<Compiler>,
    pub(in crate::runner) standard: &'static str,
    /// With the user's own types, which the compiler's copy may not have.
    pub(super) source: Source,
    /// The build with sanitizers, if it was started ahead.
    pub(super) sanitizing: Option<Background>,
    /// It is dropped in the middle of a run, which must not wait for the header.
    is_edited_copy: bool,
}

impl Drop for Native {
    /// A run that finds a counterexample is over before the header is precompiled. Finishing that
    /// takes a moment once, while the report is being read, and speeds up every later build.
    fn drop(&mut self) {
        self.sanitizing = None;
        if !self.is_edited_copy {
            self.compiler.finish_precompiling();
        }
    }
}

/// What the cache keeps beside an executable.
#[derive(Serialize, Deserialize)]
struct BuildMetadata {
    /// Which of the standards worked.
    standard: usize,
    linked: Linked,
}

pub(super) fn build(source: &Source, options: &BuildOptions) -> Result<Built> {
    let compiler = compiler(source, options)?;
    let (name, target) = (&source.name, compiler.target.clone());
    let wide = target.has_narrow_long().then(|| long_long::widened(source.language, &source.text));
    let wide = wide.flatten().map(|text| Source { text, ..source.clone() });
    // With 32-bit pointers, `%lld` would take two arguments for a size that is printed with `%ld`.
    let widened = wide.as_ref().filter(|_| !target.is_32_bit_x86());
    // Overloads for both `long` and `long long` do not survive it.
    if let Some(Ok(built)) = widened.map(|it| build_with(compiler.of_source(it), source, options)) {
        return Ok(built);
    }
    let mut built = build_with(compiler, source, options)?;
    if wide.is_some() {
        built.recipe.notes.push(say!(
            "{name} uses `long`, which has 32 bits on Windows and 64 on most judges: write `long \
             long`, or it may overflow only here",
            name
        ));
    }
    let uses = |words| pattern(words).is_match(&source.masked().code);
    if target.has_narrow_long_double() && uses(r"\blong\s+double\b") {
        built.recipe.notes.push(say!(
            "{name} uses `long double`, which here is only a `double`: its answers may be less \
             exact than on a judge",
            name
        ));
    }
    Ok(built)
}

fn build_with(compiler: Compiler, source: &Source, options: &BuildOptions) -> Result<Built> {
    let (compiler, is_edited_copy) = (Arc::new(compiler), options.text.is_some());
    let mut standards = standards(source, options.language_tag.as_deref());
    if compiler.tool.args.iter().chain(&compiler.flags).any(|flag| flag.starts_with("-std=")) {
        standards = &standards[..1];
    } else if let Some(known) = standards.iter().find(|it| Some(it.1) == options.standard) {
        standards = std::slice::from_ref(known);
    }
    let sanitizing = (options.sanitize_ahead && !is_edited_copy).then(|| {
        let (compiler, (_, standard)) = (compiler.clone(), standards[0]);
        Background::start(move || sanitizer::build(&compiler, standard))
    });
    let folder = compiler
        .cache_entry(standards)?
        .get_or_build(|folder, dependencies| make(&compiler, standards, folder, dependencies))?;
    let metadata: BuildMetadata = serde_json::from_slice(&fs::read(folder.join("record.json"))?)?;

    let mut recipe = Recipe::of(Launch::new(program_in(&folder)));
    let ((usual, _), (used, standard)) = (standards[0], standards[metadata.standard]);
    if used != usual {
        let name = &source.name;
        recipe.notes.push(say!(
            "{name} does not compile as {usual}, so it was built as {used}",
            name,
            usual,
            used
        ));
    }
    let batch = || BatchRunner::Process(recipe.cold.clone().env("BANRYE_BATCH", "1"));
    recipe.batch = metadata.linked.batch_loop.then(batch);
    if metadata.linked.fork_server {
        recipe.warm = Some(recipe.cold.clone().env("BANRYE_SERVE", "1").mode(LaunchMode::Forking));
    } else if os::CAN_FORK && !options.cold {
        recipe.why_cold = Some(say!("the fork server could not be linked in"));
    }
    let sanitizing = sanitizing.filter(|_| used == usual);
    let native = Native { compiler, standard, source: source.clone(), sanitizing, is_edited_copy };
    Ok(Built { native: Some(native), ..recipe.into() })
}

fn compiler(source: &Source, options: &BuildOptions) -> Result<Compiler> {
    let toolchain = if source.language == Language::C { Toolchain::C } else { Toolchain::Cpp };
    let tool = Tool::choose(source, "--compiler", options.compiler.as_deref(), toolchain)?;
    let flags = tool::split("--flags", options.flags.as_deref())?;
    let support = options.instrumentation.map(|it| folder_of(it.files)).transpose()?;
    let folders = support.iter().chain(&options.include_dirs).map(path::absolute);
    let folders: Vec<_> = folders.collect::<Result<_, _>>()?;
    let with = |tool| Compiler::new(tool, flags.clone(), folders.clone(), source.clone());
    let usual = with(tool)?;
    let falls_short = options.compiler.is_none() && usual.target.is_clang;
    match falls_short.then(|| gnu_headers::gcc_for(source)).flatten() {
        Some(gcc) => with(gcc),
        None => Ok(usual),
    }
}

/// In the order that they are tried.
fn standards(source: &Source, tag: Option<&str>) -> &'static [Standard] {
    match (source.language, tag) {
        (Language::C, Some("c99")) => &[C99],
        (Language::C, _) => &[C11],
        (_, Some("cpp14")) => &[CPP14, CPP17],
        (_, Some("cpp20")) => &[CPP20, CPP17, CPP14],
        (_, Some("cpp23")) => &[CPP23, CPP20, CPP17, CPP14],
        _ if source.function.as_ref().is_some_and(|it| it.gets_libraries()) => {
            &[CPP17, CPP20, CPP23]
        }
        _ => &[CPP17, CPP14, CPP20],
    }
}

fn make(
    compiler: &Compiler,
    standards: &[Standard],
    folder: &Path,
    dependencies: &mut Dependencies,
) -> Result<()> {
    compiler.source.stage(folder)?;
    let flags: Vec<&str> = standards.iter().map(|(_, flag)| *flag).collect();
    let (standard, object) = compiler.compile(&flags, folder, dependencies)?;
    let linked = compiler.link(&object, folder, dependencies)?;
    let metadata = serde_json::to_vec(&BuildMetadata { standard, linked })?;
    Ok(fs::write(folder.join("record.json"), metadata)?)
}
