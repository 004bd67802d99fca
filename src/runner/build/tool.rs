//! Compilers and interpreters: finding them, and running them to completion.

use std::env;
use std::ffi::{OsStr, OsString};
use std::hash::{Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::dependencies::Stamp;
use super::source::Source;
use super::{Toolchain, cache};
use crate::engine::interrupt::Interruption;
use crate::engine::subject::{Limits, Termination};
use crate::i18n::say;
use crate::runner::MIB;
use crate::runner::process::{Launch, MonitorOptions, RawRun, Server, has_low_priority};
use crate::runner::{os, termination};

const LIMITS: Limits =
    Limits { time: Duration::from_secs(120), memory: 4096 * MIB, output: 16 * MIB };

/// Environment variables that change what a compiler makes.
const BUILD_VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_RUN_PATH \
    COMPILER_PATH GCC_EXEC_PREFIX CCC_OVERRIDE_OPTIONS SDKROOT MACOSX_DEPLOYMENT_TARGET \
    SOURCE_DATE_EPOCH JDK_JAVAC_OPTIONS JAVA_TOOL_OPTIONS _JAVA_OPTIONS RUSTC_BOOTSTRAP NODE_OPTIONS";

#[derive(Clone, Debug)]
pub(super) struct Tool {
    pub path: PathBuf,
    pub args: Vec<String>,
    /// Its version output. The file may be a version manager's shim, which stays the same when the
    /// tool changes.
    pub identity: String,
    /// The folder that its version is asked in, if not the user's. A shim may choose the version by
    /// that.
    folder: Option<PathBuf>,
}

/// All that may change what it makes of a source.
impl Hash for Tool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let variables: Vec<Option<OsString>> =
            BUILD_VARIABLES.split(' ').map(env::var_os).collect();
        (&self.path, Stamp::of(&self.path), &self.args, &self.identity, variables).hash(state);
    }
}

impl Tool {
    /// The user's choice through `option`, or else the toolchain's own.
    pub fn choose(
        source: &Source,
        option: &str,
        choice: Option<&str>,
        toolchain: Toolchain,
    ) -> Result<Self> {
        Self::choose_among(source, option, choice, toolchain.names(), toolchain)
    }

    /// The same, with the first of `names` that is installed.
    pub fn choose_among(
        source: &Source,
        option: &str,
        choice: Option<&str>,
        names: &[&str],
        toolchain: Toolchain,
    ) -> Result<Self> {
        if let Some(line) = choice {
            return Self::given(option, line);
        }
        names.iter().find_map(Self::find).with_context(|| {
            say!(
                "{tool} is not installed, and {source} needs it: install {package}, or name \
                 another with {option}",
                package = toolchain.package(),
                option,
                tool = names[0],
                source = source.name
            )
        })
    }

    pub fn given(option: &str, line: &str) -> Result<Self> {
        let words = split(option, Some(line))?;
        let (name, args) =
            words.split_first().with_context(|| say!("{option} is empty", option))?;
        let tool = Self::find(name).with_context(|| {
            say!(
                "cannot find the executable {name} of {option}: install it, or correct the name",
                name,
                option
            )
        })?;
        Ok(Self { args: args.to_vec(), ..tool })
    }

    pub fn find(name: impl AsRef<Path>) -> Option<Self> {
        let paths = which::which_all(name.as_ref()).ok()?.flat_map(path::absolute);
        let tool = |path| Self { path, args: Vec::new(), identity: String::new(), folder: None };
        paths.map(tool).find(|tool| os::stub_tests(&tool.path).into_iter().all(succeeds))
    }

    /// Whether its file is `name`, or `name.exe`.
    pub fn is_called(&self, name: &str) -> bool {
        self.path.file_stem().is_some_and(|stem| stem == name)
    }

    pub fn working_in(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    /// Takes what it prints when run with `args` as its identity.
    pub fn fingerprinted_by(
        self,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<Self> {
        let answer = self.ask(args)?;
        Ok(self.with_identity(answer))
    }

    pub fn with_identity(self, identity: String) -> Self {
        Self { identity, ..self }
    }

    /// What it prints when run with `args`, even if it fails: the build will then say why.
    pub fn ask(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String> {
        let staging = cache::staging()?;
        let here = self.folder.clone().unwrap_or_else(|| users_folder(staging.path()));
        let output = complete(&here, self.launch().args(args), b"", staging.path())?.stdout;
        // Clang mentions where it runs, which changes nothing.
        Ok(output
            .replace(&format!("-dir={}", here.display()), "")
            .replace(&*staging.path().to_string_lossy(), ""))
    }

    pub fn launch(&self) -> Launch {
        Launch::new(&self.path).args(&self.args)
    }
}

fn succeeds(launch: Launch) -> bool {
    matches!(cache::staging().and_then(|staging| run(launch, staging.path())), Ok(Ok(_)))
}

pub(super) fn split(option: &str, line: Option<&str>) -> Result<Vec<String>> {
    os::words(line.unwrap_or_default())
        .with_context(|| say!("{option} has an unclosed quote", option))
}

/// What a tool printed, as `Err` if it failed.
pub(super) type ToolOutput = std::result::Result<String, String>;

/// Runs a tool, contained like any other program, with `folder` for its temporary files.
/// It runs in the user's folder, where the paths in their flags start.
pub(super) fn run(launch: Launch, folder: &Path) -> Result<ToolOutput> {
    run_in(&users_folder(folder), launch, b"", folder)
}

fn users_folder(otherwise: &Path) -> PathBuf {
    env::current_dir().unwrap_or_else(|_| otherwise.to_owned())
}

/// [`run`], in the folder `here` and with an input.
pub(super) fn run_in(
    here: &Path,
    launch: Launch,
    stdin: &[u8],
    folder: &Path,
) -> Result<ToolOutput> {
    let name = launch.words[0].to_string_lossy().into_owned();
    let RawRun { status, stopped, stdout, .. } = complete(here, launch, stdin, folder)?;
    Ok(match stopped {
        None if status.success() => Ok(stdout),
        None if stdout.is_empty() => {
            let cause = termination::of_status(status);
            Err(say!("{name} failed ({cause})", name, cause).to_string())
        }
        _ => Err(stdout),
    })
}

/// Fails if the tool had to be stopped, unless that was for printing too much.
fn complete(here: &Path, launch: Launch, stdin: &[u8], folder: &Path) -> Result<RawRun> {
    let name = launch.words[0].to_string_lossy().into_owned();
    let launch = ["TMPDIR", "TMP", "TEMP"].iter().fold(launch, |it, name| it.env(name, folder));
    let launch = Launch { one_stream: true, background: has_low_priority(), ..launch };
    let raw = Server::start(&launch, here, folder)?.run(stdin, &[], MonitorOptions::of(LIMITS))?;
    let raw = raw.with_context(|| say!("{name} was killed", name))?;
    match raw.stopped {
        None | Some(Termination::OutputLimit) => Ok(raw),
        Some(Termination::Interrupted) => bail!(Interruption::default()),
        Some(Termination::MemoryLimit) => {
            bail!(say!("{name} was stopped: it took too much memory", name))
        }
        Some(_) => bail!(say!("{name} was stopped: it took too long", name)),
    }
}
