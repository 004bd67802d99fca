//! Cuts the cost of `<bits/stdc++.h>`, which is most of the time that a C++ solution takes to build.
//!
//! Two shortcuts do it: leaving out the parts that the source has no use for, which helps at once,
//! and precompiling the rest in the background, which helps from the next edit on.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{fs, thread};

use anyhow::Result;

use super::cache::Entry;
use super::source::pattern;
use super::tool::{self, Tool};
use crate::runner::process::Launch;

const NAME: &str = "bits/stdc++.h";
const STAND_IN: &str = include_str!("stdc++.h");
/// The include guards, less `_GLIBCXX_`, of large headers that solutions hardly ever use.
const RARE: &str = "ATOMIC CCOMPLEX CHARCONV CHRONO CODECVT COMPLEX CONDITION_VARIABLE CTGMATH \
    EXECUTION FILESYSTEM FUTURE LOCALE MEMORY_RESOURCE MUTEX RANDOM REGEX SHARED_MUTEX THREAD VALARRAY";
/// Signs that they are used after all. A miss only costs a second attempt.
const RARE_WORDS: &str = r#"atomic|_chars|chrono|codecvt|complex|execution|filesystem|future|locale|pmr|mutex|random|mt19937|_distribution|regex|thread|valarray|#\s*include\s*("|<ext/)"#;

pub(super) fn is_used(text: &str) -> bool {
    text.contains(NAME)
}

/// Flags that leave out the rare parts, unless `text` seems to need them.
pub(super) fn trimming(text: &str) -> Vec<String> {
    let is_safe = is_used(text) && !pattern(RARE_WORDS).is_match(text);
    RARE.split(' ').filter(|_| is_safe).map(|guard| format!("-D_GLIBCXX_{guard}")).collect()
}

/// Flags that provide the header where the compiler has none.
pub(super) fn stand_in() -> Result<[PathBuf; 2]> {
    let folder = Entry::of(STAND_IN)?.get_or_make(|folder| {
        fs::create_dir(folder.join("bits"))?;
        Ok(fs::write(folder.join(NAME), STAND_IN)?)
    })?;
    Ok(["-idirafter".into(), folder])
}

/// A folder with the header as `command` precompiles it. If there is none yet, work on it starts,
/// and nobody waits for that: it is dropped if the harness ends first.
pub(super) fn precompiled(compiler: &Tool, command: Launch) -> Option<PathBuf> {
    static STARTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let entry = Entry::of((NAME, compiler, &command.words)).ok()?;
    if entry.exists() {
        return Some(entry.folder);
    }
    // Only GCC looks for a precompiled header beside the real one.
    let is_gcc = !compiler.path.to_string_lossy().contains("clang");
    if is_gcc && STARTED.lock().unwrap_or_else(PoisonError::into_inner).insert(entry.folder.clone())
    {
        thread::spawn(move || precompile(entry, command));
    }
    None
}

fn precompile(entry: Entry, command: Launch) -> Result<PathBuf> {
    entry.get_or_make(|folder| {
        fs::create_dir(folder.join("bits"))?;
        fs::write(folder.join("all.h"), format!("#include <{NAME}>\n"))?;
        let command = command.args(["-x", "c++-header"]).arg(folder.join("all.h"));
        let command = command.arg("-o").arg(folder.join(format!("{NAME}.gch")));
        tool::run(Launch { background: true, ..command }, folder)?
            .map(drop)
            .map_err(anyhow::Error::msg)
    })
}
