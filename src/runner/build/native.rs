//! C and C++: which compiler and standard to use, and the recipe for what they build.

use std::path::Path;
use std::{fs, path};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::compiler::Compiler;
use super::dependencies::Dependencies;
use super::source::Source;
use super::tool::{self, Tool};
use super::{BuildOptions, Built, Language, Toolchain, program_in};
use crate::lang::say;
use crate::runner::os;
use crate::runner::process::{Launch, Mode};
use crate::runner::recipe::Recipe;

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
    pub(super) compiler: Compiler,
    pub(super) standard: &'static str,
}

/// What the cache keeps beside an executable.
#[derive(Serialize, Deserialize)]
struct Record {
    /// Which of the standards worked.
    standard: usize,
    has_server: bool,
}

pub(super) fn build(source: &Source, options: &BuildOptions) -> Result<Built> {
    let compiler = compiler(source, options)?;
    let mut standards = standards(source.language, options.language_tag.as_deref());
    if compiler.tool.args.iter().chain(&compiler.flags).any(|flag| flag.starts_with("-std=")) {
        standards = &standards[..1];
    }
    let folder = compiler
        .slot(standards)?
        .get_or_build(|folder, dependencies| make(&compiler, standards, folder, dependencies))?;
    let record: Record = serde_json::from_slice(&fs::read(folder.join("record.json"))?)?;

    let mut recipe = Recipe::of(Launch::new(program_in(&folder)));
    let ((usual, _), (used, standard)) = (standards[0], standards[record.standard]);
    if used != usual {
        let name = &source.name;
        recipe.notes.push(say!(
            "{name} does not compile as {usual}, so it was built as {used}",
            name,
            usual,
            used
        ));
    }
    if record.has_server {
        recipe.warm = Some(recipe.cold.clone().env("BANRYE_SERVE", "1").mode(Mode::Forking));
    } else if os::CAN_FORK && !options.cold {
        recipe.why_cold = Some(say!("the fork server could not be linked in"));
    }
    Ok(Built { native: Some(Native { compiler, standard }), ..recipe.into() })
}

fn compiler(source: &Source, options: &BuildOptions) -> Result<Compiler> {
    let toolchain = if source.language == Language::C { Toolchain::C } else { Toolchain::Cpp };
    let tool = Tool::choose(source, "--compiler", options.compiler.as_deref(), toolchain)?;
    let flags = tool::split("--flags", options.flags.as_deref())?;
    let grafted = options.graft.map(|graft| graft.folder()).transpose()?;
    let folders = grafted.iter().chain(&options.include_dirs).map(path::absolute);
    Compiler::new(tool, flags, folders.collect::<Result<_, _>>()?, source.clone())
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

fn make(
    compiler: &Compiler,
    standards: &[Standard],
    folder: &Path,
    dependencies: &mut Dependencies,
) -> Result<()> {
    compiler.source.stage(folder)?;
    let flags: Vec<&str> = standards.iter().map(|(_, flag)| *flag).collect();
    let (standard, object) = compiler.compile(&flags, folder, dependencies)?;
    let has_server = compiler.link(&object, folder, dependencies)?;
    let record = serde_json::to_vec(&Record { standard, has_server })?;
    Ok(fs::write(folder.join("record.json"), record)?)
}
