//! Rust: one file, compiled by `rustc`.

use anyhow::Result;

use super::BuildOptions;
use super::cache::Entry;
use super::source::Source;
use super::tool::{self, Tool};
use crate::runner::process::Launch;
use crate::runner::recipe::Recipe;

const JUDGE_FLAGS: [&str; 4] =
    ["-Copt-level=2", "--cfg=ONLINE_JUDGE", "-Awarnings", "-Cstrip=debuginfo"];

pub(super) fn build(source: &Source, options: &BuildOptions) -> Result<Recipe> {
    let compiler =
        Tool::choose("--compiler", options.compiler.as_deref(), &["rustc"], "Rust (rustup)")?;
    let flags = tool::split("--flags", options.flags.as_deref())?;
    // It refuses a second edition rather than take the last.
    let has_edition = compiler.args.iter().chain(&flags).any(|flag| flag.starts_with("--edition"));
    let folder =
        Entry::of((JUDGE_FLAGS, &compiler, &flags, &source.text))?.get_or_make(|folder| {
            let launch = compiler
                .launch()
                .args(JUDGE_FLAGS)
                .args((!has_edition).then_some("--edition=2021"));
            let launch =
                launch.args(&flags).arg(format!("--remap-path-prefix={}=", folder.display()));
            let launch = launch.arg(source.stage(folder)?).arg("-o").arg(folder.join("program"));
            tool::run(launch, folder)?.map(drop).map_err(|words| source.rejected(folder, &words))
        })?;
    Ok(Recipe::of(Launch::new(folder.join("program")).env("RUST_BACKTRACE", "0")))
}
