//! Drives the real binary in a folder of its own.

pub mod english;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The search path of a command. Its Python has no packages, as a judge's has none: a version
/// manager's shim and the start-up hooks of installed packages cost many times what a test's run
/// does.
pub static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let bare = built(env!("CARGO_TARGET_TMPDIR")).join("python");
    // On Windows, the Python of a virtual environment is itself a shim.
    if cfg!(unix) && !bare.join("bin").join(PYTHON).exists() {
        let _ = Command::new(PYTHON).args(["-m", "venv", "--without-pip"]).arg(&bare).output();
    }
    let usual = env::var_os("PATH").unwrap_or_default();
    env::join_paths([bare.join("bin")].into_iter().chain(env::split_paths(&usual))).unwrap()
});

/// An empty working folder, removed when it is dropped.
pub struct Sandbox(tempfile::TempDir);

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file, and the folders on the way to it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// `banrye ARGS`, ready to run here. All tests share one cache of compiled programs.
    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(built(env!("CARGO_BIN_EXE_banrye")));
        command.args(args).current_dir(self.path());
        command.env("BANRYE_CACHE", built(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        // The search for a fix takes seconds, so only its own tests ask for it.
        command.env("BANRYE_FIX", "0");
        command.env("BANRYE_LANG", "en").env("PATH", &*PATH);
        for variable in
            ["BANRYE_MISTAKE", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "CLICOLOR_FORCE"]
        {
            command.env_remove(variable);
        }
        command
    }

    /// Runs `banrye` with the words of `line`, split as a shell would.
    pub fn run(&self, line: &str) -> Ran {
        self.pipe(line, "")
    }

    pub fn pipe(&self, line: &str, stdin: impl AsRef<[u8]>) -> Ran {
        Ran::of(&mut self.command(shlex::split(line).unwrap()), stdin.as_ref())
    }
}

/// A path from the build. Under Wine it needs its drive.
pub fn built(path: &str) -> PathBuf {
    std::path::absolute(path).unwrap()
}

/// Whether `text` is in `output`, where a path may have the system's own separators.
fn holds(output: &str, text: &str) -> bool {
    output.contains(text) || output.replace(std::path::MAIN_SEPARATOR, "/").contains(text)
}

impl Ran {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command may refuse its input without reading all of it.
        let _ = child.stdin.take().unwrap().write_all(stdin);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            holds(&self.stdout, text),
            "no {text:?} in stdout:\n{}\nstderr:\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(holds(&self.stderr, text), "no {text:?} in stderr:\n{}", self.stderr);
        self
    }

    /// The one line of JSON that it printed.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Each built-in problem, with a random input of its largest size, or of side 100 at most.
pub fn large_cases(sandbox: &Sandbox) -> Vec<(String, String)> {
    let case = |problem: Value| {
        let name = problem["problem"].as_str().unwrap().to_owned();
        let size = problem["sizes"][1].as_u64().unwrap().min(100);
        let input = sandbox.run(&format!("generate {name} --seed 1 --size {size}")).exits(0);
        (name, input.stdout)
    };
    sandbox.run("list --json").exits(0).json_lines().into_iter().map(case).collect()
}

/// Whether a program is installed. If not, the test says that it is skipped, or fails under CI.
pub fn has(program: &str) -> bool {
    let found = which::which(program).is_ok();
    if !found {
        assert!(env::var("CI").as_deref() != Ok("true"), "{program} is not installed");
        // Not through `eprintln!`, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped: {program} is not installed");
    }
    found
}
