//! Cuts the cost of `<bits/stdc++.h>`, which is most of the time that a C++ solution takes to
//! build.
//!
//! Two shortcuts do it: leaving out the parts that the source has no use for, which helps at once,
//! and precompiling the rest in the background, which helps from the next edit on.
//!
//! Each set of flags needs a [`Header`] of its own, which takes seconds. So a process precompiles
//! only one, and finishes it: the solution's in the first run, say, the sanitizers' after the first
//! edit, and a generator's when the next one is built.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::cache::CacheEntry;
use super::headers::{self, SearchPath};
use super::target::Target;
use super::tool::{self, Tool};
use crate::engine::text::pattern;
use crate::runner::process::{Background, Launch};

const NAME: &str = "bits/stdc++.h";
const GNU: &str = "gnu.h";
/// What GCC's library has and others lack.
pub(super) const STAND_INS: [(&str, &str); 2] =
    [(NAME, include_str!("stdc++.h")), (GNU, include_str!("gnu.h"))];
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

/// Flags that provide the header, and GCC's extensions, where the compiler has none.
pub(super) fn stand_ins(target: &Target, text: &str) -> Result<Vec<PathBuf>> {
    let folder = CacheEntry::of(STAND_INS)?.get_or_make(|folder| {
        fs::create_dir(folder.join("bits"))?;
        Ok(STAND_INS.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?)
    })?;
    let lacks_some = target.is_clang && pattern("__gcd|__lg|random_shuffle").is_match(text);
    let extensions = lacks_some.then(|| ["-include".into(), folder.join(GNU)]);
    Ok(extensions.into_iter().flatten().chain(["-idirafter".into(), folder]).collect())
}

/// The header as one command precompiles it.
#[derive(Clone)]
pub(super) struct Header {
    entry: CacheEntry,
    command: Launch,
    /// What the compiler says under `-v`.
    identity: String,
}

impl Header {
    pub fn of(compiler: &Tool, command: Launch) -> Result<Self> {
        let entry = CacheEntry::of((NAME, compiler, &command.words))?;
        Ok(Self { entry, command, identity: compiler.identity.clone() })
    }

    /// The folder to search for it, if it has been precompiled.
    pub fn find(&self) -> Option<PathBuf> {
        self.entry.find()
    }

    /// Nothing if this process has started on a header before.
    pub fn start_precompiling(&self) -> Option<Background> {
        static HAS_STARTED: AtomicBool = AtomicBool::new(false);
        let header = self.clone();
        (!HAS_STARTED.swap(true, Relaxed)).then(|| Background::start(|| header.precompile()))
    }

    fn precompile(self) -> Result<PathBuf> {
        self.entry.get_or_build(|folder, dependencies| {
            let (header, output) = (folder.join("all.h"), folder.join(format!("{NAME}.gch")));
            fs::create_dir(folder.join("bits"))?;
            fs::write(&header, format!("#include <{NAME}>\n"))?;
            let command = self.command.args(["-x", "c++-header"]).arg(header);
            let command = command.args(headers::dependency_file_flags(&output));
            tool::run(command.arg("-o").arg(&output), folder)?.map_err(anyhow::Error::msg)?;
            SearchPath::new(&self.identity, &[], None).note("", &output, dependencies);
            Ok(())
        })
    }
}
