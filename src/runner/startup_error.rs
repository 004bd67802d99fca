//! Tells a program that cannot start from one that crashes.
//!
//! When an interpreter or a loader cannot load a program, the input has nothing to do with it, so
//! that is an error and never a counterexample.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::os::{CrashKind, crash_of};
use super::process::RawRun;
use crate::engine::text::pattern;

/// Their messages. The first group is the cause.
const STARTUP_ERRORS: [&str; 15] = [
    // Python. Only the last exception counts, and text that is given to `eval` has no file.
    r"(?m)^((?:ModuleNotFound|Import)Error: .*)\n*\z",
    r#"(?m)^  File "[^<].*", line \d+\n(?:    .*\n)*((?:Syntax|Indentation|Tab)Error: .*)\n*\z"#,
    r"\A\S*(?:python|pypy)\S*: ((?:can't open file|No module named) .*)",
    // Node.js
    r"(?m)^(Error(?: \[\w+\])?: Cannot find (?:module|package) .*)",
    r"(?m)^(\w*Error \[ERR_(?:REQUIRE_ESM|UNKNOWN_\w+|UNSUPPORTED_\w+|IMPORT_\w+)\].*)",
    r"(?m)^(SyntaxError: .*(?:does not provide an export|Named export).*|ReferenceError: .* in ES module scope.*)",
    r"(?m)^(SyntaxError: .*)\n +at (?:wrapSafe|\S*[cC]ompile(?:Function|SourceTextModule)|\S*moduleStrategy)",
    // The JVM
    r"(?m)(java\.lang\.(?:UnsupportedClassVersion|NoSuchMethod|NoSuchField|ClassFormat)Error.*|java\.lang\.NoClassDefFoundError: \S+$)",
    r"(?m)^Error: ((?:Could not (?:find or load main class|create the Java)|Main method|(?:no )?non-private|Unable to (?:access jarfile|initialize main class)|Invalid or corrupt jarfile|compilation failed).*?)(?:, please define.*)?$",
    r"(?m)^(Error occurred during initialization of .*\n.*|no main manifest attribute.*)",
    // Loaders of shared libraries
    r"(?m)(error while loading shared libraries: .*|symbol lookup error: .*|version `.*' not found.*|^dyld.*: (?:Library not loaded|Symbol not found).*)",
    // Apple's stubs, which a script or a command may reach
    r"(?m)^(xcode-select: \w+: [Nn]o developer tools.*|xcrun: error: .*|.*Unable to locate a Java Runtime.*)",
    // Shells
    r"(?m)^(\S+: (?:line )?\d+: (?:[Ss]yntax error(?::| near).*|cannot open \S+\.sh.*))\n(?:.*`.*\n)?\z",
    // Ruby, Perl, Lua and PHP
    r"(.* \(LoadError\)|Can't locate \S+ in @INC|Can't open perl script .*|module '.*' not found|Could not open input file.*)",
    r"\A(\S*node\S*: bad option.*)",
];
/// How a shell or `env` says that it could not run a command. Its status is then 126 or 127.
const NO_COMMAND: &str = r"(?m)^(.*(?:not found|No such file or directory|Permission denied|bad interpreter|cannot execute|Exec format error).*)";

/// Why a run could not start, in the message of the loader or the interpreter.
pub(super) fn startup_error(run: &RawRun) -> Option<String> {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        let all = STARTUP_ERRORS.into_iter().chain([NO_COMMAND]);
        all.map(pattern).collect()
    });
    // An exception in another thread leaves the status at 0.
    let thread_died = || run.stdout.is_empty() && run.stderr.contains("Exception in thread");
    if run.stopped.is_some() || (run.status.success() && !thread_died()) {
        return None;
    }
    if let Some((CrashKind::Unloadable, cause)) = crash_of(run.status) {
        return Some(cause.to_string());
    }
    // A JVM that is started by the user's own command complains on standard output.
    let is_vm = run.stdout.starts_with("Error occurred during initialization of ");
    let output = if is_vm { &run.stdout } else { &run.stderr };
    let end = &output[output.ceil_char_boundary(output.len().saturating_sub(4 << 10))..];
    let count = STARTUP_ERRORS.len() + usize::from(matches!(run.status.code(), Some(126 | 127)));
    let cause = PATTERNS[..count].iter().find_map(|pattern| pattern.captures(end))?;
    Some(cause[1].trim().replace('\n', ": "))
}
