//! The steps of a C or C++ build: compiling with a judge's flags, and linking the fork server in.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::Result;

use super::cache::Entry;
use super::source::{Source, pattern};
use super::tool::{self, Said, Tool};
use super::{big_header, headers};
use crate::runner::process::{Launch, os};

const SERVER: &str = include_str!("../servers/fork_server.c");
const JUDGE_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];

/// A compiler with the user's flags, and the source that it builds.
pub(super) struct Compiler {
    pub tool: Tool,
    pub flags: Vec<String>,
    pub source: Source,
}

impl Compiler {
    /// The place in the cache for one `kind` of build.
    pub fn entry(&self, kind: impl Hash) -> Result<Entry> {
        let headers = headers::local(&self.source, &self.flags);
        let Source { built_as, text, .. } = &self.source;
        Entry::of((kind, SERVER, JUDGE_FLAGS, &self.tool, &self.flags, built_as, text, headers))
    }

    /// Compiles the copy in `folder` under the first of `standards` that works, and returns its
    /// index and the object file. If none works, the first one's errors are shown.
    pub fn compile(&self, standards: &[&str], folder: &Path) -> Result<(usize, PathBuf)> {
        let object = |index: usize| folder.join(format!("{index}.o"));
        let attempt = |index: usize, shortcuts: &[String]| {
            let command = self.command(standards[index], shortcuts).arg("-c");
            self.run(command, folder, &object(index))
        };
        let shortcuts = self.shortcuts(standards[0]);
        let Err(mut complaint) = attempt(0, &shortcuts)? else { return Ok((0, object(0))) };
        // A shortcut must never be the reason that a source is refused.
        let retried = usize::from(shortcuts.is_empty())..standards.len();
        let retries: Vec<_> = thread::scope(|scope| {
            let retry = |index| scope.spawn(move || (index, attempt(index, &[])));
            let retries: Vec<_> = retried.map(retry).collect();
            retries.into_iter().flat_map(|retry| retry.join()).collect()
        });
        for (index, said) in retries {
            match said? {
                Ok(_) => return Ok((index, object(index))),
                Err(words) if index == 0 => complaint = words,
                Err(_) => {}
            }
        }
        Err(self.source.rejected(folder, &complaint))
    }

    /// Links in the fastest way that works, and returns whether the fork server is part of it.
    pub fn link(&self, object: &Path, folder: &Path, executable: &Path) -> Result<bool> {
        // A static executable starts and forks faster, but its threads crash with an older libc.
        let has_threads = pattern(r"thread|<future>|async").is_match(&self.source.text);
        let kinds: &[&str] = if has_threads { &["-pthread"] } else { &["-static", "-pthread"] };
        let mut complaint = String::new();
        for server in self.server().ok().map(Some).into_iter().chain([None]) {
            for kind in kinds {
                // The server comes first so that its constructor does, and libraries come last.
                let launch = self.tool.launch().args(&server).arg(object).arg(kind);
                let launch = launch.args(server.as_ref().map(|_| os::WRAP_MAIN)).args(&self.flags);
                match tool::run(launch.args(["-lm", "-o"]).arg(executable), folder)? {
                    Ok(_) => return Ok(server.is_some()),
                    Err(words) => complaint = words,
                }
            }
        }
        Err(self.source.rejected(folder, &complaint))
    }

    /// A judge's flags, and then `extra`. [`Compiler::run`] adds the user's, which so win.
    pub fn command(&self, standard: &str, extra: &[String]) -> Launch {
        let chosen = self.tool.args.iter().any(|arg| arg.starts_with("-std="));
        let launch = self.tool.launch().args(JUDGE_FLAGS).args((!chosen).then_some(standard));
        // Warnings would bury the errors, but no later flag can bring them back.
        let wants_warnings = self.flags.iter().any(|flag| flag.starts_with("-W"));
        launch.args((!wants_warnings).then_some("-w")).args(extra)
    }

    /// Runs `command` on the copy in `folder`, as if that were in the user's folder.
    pub fn run(&self, command: Launch, folder: &Path, output: &Path) -> Result<Said> {
        // `__FILE__`, as in a failed assertion, is then the bare name.
        let command = command.arg(format!("-fmacro-prefix-map={}/=", folder.display()));
        let command = command.arg("-iquote").arg(&self.source.folder).args(big_header::stand_in()?);
        let command = command.arg(folder.join(&self.source.built_as)).args(&self.flags);
        tool::run(command.args(["-lm", "-o"]).arg(output), folder)
    }

    fn shortcuts(&self, standard: &str) -> Vec<String> {
        let mut shortcuts = big_header::trimming(&self.source.text);
        if big_header::is_used(&self.source.text) {
            // One precompiled header serves every folder of headers.
            let flags = self.flags.iter().filter(|flag| !flag.starts_with("-I/"));
            let command = self.command(standard, &shortcuts).args(flags);
            let folder = big_header::precompiled(&self.tool, command);
            shortcuts.extend(folder.map(|folder| format!("-I{}", folder.display())));
        }
        shortcuts
    }

    fn server(&self) -> Result<PathBuf> {
        let folder = Entry::of((SERVER, &self.tool))?.get_or_make(|folder| {
            fs::write(folder.join("server.c"), SERVER)?;
            let launch = self.tool.launch().args(["-O2", "-w", "-c", "-x", "c"]);
            let launch = launch.arg(folder.join("server.c")).arg("-o").arg(folder.join("server.o"));
            tool::run(launch, folder)?.map(drop).map_err(anyhow::Error::msg)
        })?;
        Ok(folder.join("server.o"))
    }
}
