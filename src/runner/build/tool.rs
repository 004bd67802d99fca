//! Compilers and interpreters: finding them, and running them to completion.

use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};

use crate::engine::subject::{Ending, Limits};
use crate::runner::MIB;
use crate::runner::process::{Launch, Server};

const LIMITS: Limits =
    Limits { time: Duration::from_secs(120), memory: 4096 * MIB, output: 16 * MIB };

#[derive(Clone, Debug, Hash)]
pub(super) struct Tool {
    pub path: PathBuf,
    pub args: Vec<String>,
    /// The file's size and date stand for its version, which would cost a process to ask for.
    stamp: Option<(u64, SystemTime)>,
}

impl Tool {
    /// The user's choice through `option`, or else the first of `names` that is installed.
    pub fn choose(
        option: &str,
        choice: Option<&str>,
        names: &[&str],
        package: &str,
    ) -> Result<Self> {
        if let Some(line) = choice {
            return Self::given(option, line);
        }
        names.iter().find_map(Self::find).with_context(|| {
            format!(
                "{} is not installed: install {package}, or name another with {option}",
                names[0]
            )
        })
    }

    pub fn given(option: &str, line: &str) -> Result<Self> {
        let words = split(option, Some(line))?;
        let (name, args) = words.split_first().with_context(|| format!("{option} is empty"))?;
        let tool = Self::find(name).with_context(|| {
            format!(
                "cannot find the executable {name} of {option}: install it, or correct the name"
            )
        })?;
        Ok(Self { args: args.to_vec(), ..tool })
    }

    pub fn find(name: impl AsRef<Path>) -> Option<Self> {
        let path = path::absolute(which::which(name.as_ref()).ok()?).ok()?;
        let stamp = fs::metadata(&path).and_then(|it| Ok((it.len(), it.modified()?))).ok();
        Some(Self { path, args: Vec::new(), stamp })
    }

    pub fn launch(&self) -> Launch {
        Launch::new(&self.path).args(&self.args)
    }
}

pub(super) fn split(option: &str, line: Option<&str>) -> Result<Vec<String>> {
    shlex::split(line.unwrap_or_default()).ok_or_else(|| anyhow!("{option} has an unclosed quote"))
}

/// What a tool printed, as `Err` if it failed.
pub(super) type Said = std::result::Result<String, String>;

/// Runs a tool, contained like any other program, with `folder` for its temporary files.
/// It runs in the user's folder, where the paths in their flags start.
pub(super) fn run(launch: Launch, folder: &Path) -> Result<Said> {
    let name = launch.words[0].to_string_lossy().into_owned();
    let launch = Launch { one_stream: true, ..launch.env("TMPDIR", folder) };
    let here = env::current_dir().unwrap_or_else(|_| folder.to_owned());
    let outcome = Server::start(&launch, &here, folder)?.run(b"", &[], LIMITS)?;
    let outcome = outcome.with_context(|| format!("{name} was killed"))?;
    match outcome.stopped {
        None if outcome.status.success() => Ok(Ok(outcome.stdout)),
        None if outcome.stdout.is_empty() => {
            Ok(Err(format!("{name} failed with {}", outcome.status)))
        }
        None | Some(Ending::OutputLimit) => Ok(Err(outcome.stdout)),
        Some(Ending::Interrupted) => bail!("interrupted"),
        Some(Ending::MemoryLimit) => bail!("{name} was stopped: it took too much memory"),
        Some(_) => bail!("{name} was stopped: it took too long"),
    }
}
