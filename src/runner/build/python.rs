//! Python: checked for syntax, and run by the real interpreter rather than by a version manager.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, mem};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::cache;
use super::source::Source;
use super::tool::{self, Tool};
use super::{BuildOptions, Toolchain, folder_of};
use crate::engine::text::pattern;
use crate::i18n::say;
use crate::instrument::function::PYTHON_SITE;
use crate::runner::os;
use crate::runner::process::{Launch, LaunchMode};
use crate::runner::recipe::{BatchRunner, Recipe, Runtime};

const HELPERS: [(&str, &str); 3] = [
    ("resident_server.py", include_str!("../servers/resident_server.py")),
    ("banrye_probes.py", include_str!("../servers/banrye_probes.py")),
    ("probe.py", include_str!("../servers/probe.py")),
];
/// Settings of the user's shell that a judge does not have.
const UNWANTED: [&str; 5] =
    ["PYTHONUNBUFFERED", "PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTHONWARNINGS", "PYTHONIOENCODING"];

/// What `servers/probe.py` reports about an interpreter.
#[derive(Deserialize)]
struct Interpreter {
    executable: PathBuf,
    is_pypy: bool,
    path: Vec<PathBuf>,
}

pub(super) fn build(source: &Source, options: &BuildOptions) -> Result<Recipe> {
    let wants_pypy = options.language_tag.as_deref() == Some("pypy3");
    let first = if wants_pypy { Toolchain::PyPy.names() } else { &[] };
    let (choice, names) =
        (options.interpreter.as_deref(), [first, Toolchain::Python.names()].concat());
    let mut tool = Tool::choose_among(source, "--interpreter", choice, &names, Toolchain::Python)?;
    tool.args.extend(tool::split("--flags", options.flags.as_deref())?);
    let source = Source { text: declared_as_utf8(&source.text), ..source.clone() };
    let helpers = folder_of(&HELPERS)?;
    let interpreter = probe(&tool, &helpers, &source)?;
    // A version manager's shim is slow, and chooses by the folder that it runs in. So does `py`.
    let is_launcher = tool.is_called("py") && tool.args.is_empty();
    if is_launcher || tool.path.parent().is_some_and(|folder| folder.ends_with("shims")) {
        tool.path = interpreter.executable;
    }

    // The user's folder comes last: another solution there may be called `queue.py`.
    let support = options.instrumentation.map(|it| folder_of(it.files)).transpose()?;
    let site = source.function.as_ref().map(|_| folder_of(&[PYTHON_SITE])).transpose()?;
    let (mut script, mut home) = (source.script(), source.folder.clone());
    if env::join_paths([&home]).is_err() {
        // No folder on the path can have a colon in its name.
        script.link = Some(("home", mem::replace(&mut home, "../home".into())));
    }
    let path = site.iter().chain(&support).chain(&interpreter.path).chain([&home]);
    let path = env::join_paths(path.filter(|folder| env::join_paths([folder]).is_ok()))?;
    let mut launch = launch(&tool).env("PYTHONPATH", path);
    if source.function.as_ref().is_some_and(|it| it.gets_libraries()) {
        let words = source.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let names = BTreeSet::from_iter(words.filter(|it| it.starts_with(char::is_alphabetic)));
        launch = launch.env("BANRYE_LIBRARIES", Vec::from_iter(names).join(" "));
    }
    let server = launch.clone().arg(helpers.join("resident_server.py")).arg(&source.built_as);
    // A thread can have a judge's stack on any system, but only the main one can handle signals.
    let has_signals = || pattern(r"(?m)^\s*(?:import|from) .*\bsignal\b").is_match(&source.text);
    let (cold, server) = if os::can_set_stack() || (os::CAN_FORK && has_signals()) {
        (launch.arg(&source.built_as), server)
    } else {
        let in_thread = server.env("BANRYE_STACK", "1");
        (in_thread.clone(), in_thread)
    };
    let lacks_pypy = wants_pypy && !interpreter.is_pypy && options.interpreter.is_none();
    let note = lacks_pypy.then(|| {
        say!(
            "{name} is meant for PyPy but runs on the slower CPython: install {package}",
            package = Toolchain::PyPy.package(),
            name = source.name
        )
    });
    Ok(Recipe {
        notes: note.into_iter().collect(),
        runtime: if interpreter.is_pypy { Runtime::PyPy } else { Runtime::Python },
        warm: Some(server.env("BANRYE_SERVE", "1").mode(LaunchMode::Resident)),
        batch: Some(BatchRunner::WarmServer),
        script: Some(script),
        ..Recipe::of(cold)
    })
}

fn launch(tool: &Tool) -> Launch {
    let launch = tool.launch().without_env(&UNWANTED).env("PYTHONDONTWRITEBYTECODE", "1");
    // With one hash seed, a set of strings has the same order in every run, warm or cold.
    launch.env("PYTHONUTF8", "1").env("PYTHONHASHSEED", "0")
}

/// The copy is UTF-8, whatever encoding the first two lines declare.
fn declared_as_utf8(text: &str) -> String {
    let declaration = pattern(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    declaration.replace(text, "${1}utf-8").into_owned()
}

fn probe(tool: &Tool, helpers: &Path, source: &Source) -> Result<Interpreter> {
    let staging = cache::staging()?;
    let launch = launch(tool).arg(helpers.join("probe.py")).arg(source.stage(staging.path())?);
    let output =
        tool::run(launch, staging.path())?.map_err(|it| source.rejected(staging.path(), &it))?;
    let answer = output.lines().find_map(|line| serde_json::from_str(line).ok());
    answer.with_context(|| say!("{path} is not a Python 3 interpreter", path = tool.path))
}
