//! A command line with its environment, in a form that can be sent to another process.

use std::ffi::{OsStr, OsString};
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::runner::MIB;

/// The stack that every program gets, in bytes. Judges give far more than a desktop's 8 MiB.
pub(in crate::runner) const STACK: u64 = 256 * MIB;

/// How the runs of a command start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LaunchMode {
    /// It is started anew for each run.
    #[default]
    Fresh,
    /// It is a server that forks for each run.
    Forking,
    /// It is a server that does each run within its own process.
    Resident,
}

/// What to start. No shell ever sees it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::runner) struct Launch {
    pub words: Vec<OsString>,
    /// Variables to set, or with no value to remove.
    pub env: Vec<(OsString, Option<OsString>)>,
    pub mode: LaunchMode,
    /// Sends standard error to standard output, whose start is kept rather than its end.
    pub one_stream: bool,
    /// Runs at a lower priority.
    pub background: bool,
}

impl Launch {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self::default().arg(program)
    }

    pub fn arg(self, word: impl AsRef<OsStr>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name.into(), Some(value.as_ref().to_owned())));
        self
    }

    pub fn without_env(mut self, names: &[&str]) -> Self {
        self.env.extend(names.iter().map(|name| (name.into(), None)));
        self
    }

    pub fn mode(self, mode: LaunchMode) -> Self {
        Self { mode, ..self }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        for (name, value) in &self.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }
}
