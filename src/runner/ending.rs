//! Says in words how a run ended: the signal, or the exception that it left on standard error.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::process::{Outcome, STACK};
use super::recipe::Recipe;
use crate::engine::subject::{Ending, Run};

/// How runtimes report an uncaught error. The groups of the last match make the cause.
const EXCEPTIONS: [&str; 6] = [
    r"terminate called after throwing an instance of '(.+)'(?:\n +what\(\): +(.*))?",
    r"terminating (?:due to|with) uncaught exception of type (.+)",
    r"(?m)^.*(Assertion .* failed)",
    r#"(?m)^(?:Exception in thread "[^"]*"|Caused by:) (?:java\.\w+\.)?(.+)"#,
    r"(?m)^thread '.*panicked at .*:\n(.+)",
    r"(?m)^([\w.]*(?:Error|Exception|StopIteration|Empty)\b.*)",
];
/// How they say that memory was refused.
const OUT_OF_MEMORY: [&str; 5] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "MemoryError",
    "JavaScript heap out of memory",
    "memory allocation of ",
];
const SIGNALS: [(i32, &str); 10] = [
    (libc::SIGSEGV, "SIGSEGV (segmentation fault)"),
    (libc::SIGABRT, "SIGABRT (aborted)"),
    (libc::SIGFPE, "SIGFPE (division by zero)"),
    (libc::SIGBUS, "SIGBUS (bad memory access)"),
    (libc::SIGILL, "SIGILL (illegal instruction)"),
    (libc::SIGTRAP, "SIGTRAP (trap)"),
    (libc::SIGKILL, "SIGKILL (killed)"),
    (libc::SIGTERM, "SIGTERM (terminated)"),
    (libc::SIGINT, "SIGINT (interrupted)"),
    (libc::SIGPIPE, "SIGPIPE (broken pipe)"),
];

/// `folder` is where the program ran, which the user need not hear of.
pub(super) fn conclude(mut outcome: Outcome, recipe: &Recipe, folder: &Path) -> Run {
    if let Some((built_as, name)) = recipe.alias.as_ref().filter(|_| !outcome.stderr.is_empty()) {
        let here = format!("{}/", folder.display());
        outcome.stderr = outcome.stderr.replace(&here, "").replace(built_as, name);
    }
    Run {
        ending: outcome.stopped.take().unwrap_or_else(|| own_ending(&outcome)),
        stdout: outcome.stdout,
        stderr: outcome.stderr,
        time: outcome.usage.time,
        memory: outcome.usage.memory,
    }
}

fn own_ending(Outcome { status, stderr, usage, .. }: &Outcome) -> Ending {
    if status.success() {
        return Ending::Finished;
    }
    if OUT_OF_MEMORY.iter().any(|words| stderr.contains(words)) {
        return Ending::MemoryLimit;
    }
    let cause = match (status.signal(), exception(stderr)) {
        (Some(libc::SIGXFSZ), _) => return Ending::OutputLimit,
        (Some(libc::SIGSEGV), _) if usage.memory >= STACK => {
            "SIGSEGV (segmentation fault, perhaps a stack overflow)".to_owned()
        }
        (Some(libc::SIGABRT), Some(exception)) => format!("SIGABRT ({exception})"),
        (Some(signal), _) => signal_name(signal),
        (None, Some(exception)) => exception,
        (None, None) => format!("exit status {}", status.code().unwrap_or_default()),
    };
    Ending::Crashed { status: status.code(), cause }
}

fn signal_name(signal: i32) -> String {
    let known = SIGNALS.iter().find(|(number, _)| *number == signal);
    known.map_or_else(|| format!("signal {signal}"), |(_, name)| (*name).to_owned())
}

/// The last uncaught exception or failed assertion that `stderr` tells of, in one line.
pub(crate) fn exception(stderr: &str) -> Option<String> {
    static PATTERNS: LazyLock<[Regex; 6]> =
        LazyLock::new(|| EXCEPTIONS.map(|pattern| Regex::new(pattern).expect("a valid pattern")));
    let end = &stderr[stderr.ceil_char_boundary(stderr.len().saturating_sub(8 << 10))..];
    let found = PATTERNS.iter().find_map(|pattern| pattern.captures_iter(end).last())?;
    let parts: Vec<&str> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
    Some(parts.join(": ").chars().filter(|c| !c.is_control()).take(200).collect())
}
