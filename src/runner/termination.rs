//! Says in words how a run ended: the signal, or the exception that it left on standard error.

use std::path::{MAIN_SEPARATOR, Path};
use std::process::ExitStatus;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex_lite::Regex;

use super::jvm_stack;
use super::os::{CrashKind, crash_of};
use super::process::{RawRun, STACK, STDERR_KEPT};
use super::recipe::{Recipe, Runtime};
use super::startup_error::startup_error;
use crate::engine::subject::{Run, Termination};
use crate::engine::text::{escape, pattern, verbatim};
use crate::i18n::{Message, say};
use crate::instrument::function::{check_driver, take_prints};

/// How runtimes report an uncaught error. The groups of the last match make the cause.
const EXCEPTIONS: [&str; 9] = [
    r"terminate called after throwing an instance of '(.+)'(?:\n +what\(\): +(.*))?",
    r"terminating (?:due to|with) uncaught exception of type (.+)",
    r"(?m)^(Assertion failed: .*?), (?:function|file) ",
    r"(?m)^(Assertion failed)!\s+Program: .*\s+File: .*\s+Expression: (.*)",
    r"(?m)^.*(Assertion .* failed)",
    r"(?m)^(?:panic|fatal error): (.+)",
    r#"(?m)^(?:Exception in thread "[^"]*"|Caused by:) (?:java\.\w+\.)?(.+)"#,
    r"(?m)^thread '.*panicked at .*:\n(.+)",
    r"(?m)^([\w.]*(?:Error|Exception|StopIteration|Empty)\b.*)",
];
/// How they say that memory was refused.
const OUT_OF_MEMORY: [&str; 6] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "MemoryError",
    "JavaScript heap out of memory",
    "memory allocation of ",
    "runtime: out of memory",
];

/// `folder` is where the program ran, and is removed from the paths in its messages. An error means
/// that the program cannot start.
pub(super) fn conclude(mut raw: RawRun, recipe: &Recipe, folder: &Path) -> Result<Run> {
    if let Some(built_as) = recipe.built_as.as_ref().filter(|_| !raw.stderr.is_empty()) {
        let here = format!("{}{MAIN_SEPARATOR}", folder.display());
        raw.stderr = raw.stderr.replace(&here, "").replace(built_as, &recipe.name);
    }
    if let Some(cause) = startup_error(&raw) {
        bail!(say!("{name} cannot start: {cause}", name = recipe.name, cause = shortened(&cause)));
    }
    // A JVM takes seconds to give up on a full heap or stack, which is then the real fault.
    let is_exhausted = || jvm_stack::overflowed(&raw) || raw.stderr.contains("OutOfMemoryError");
    if recipe.runtime == Runtime::Jvm && !raw.status.success() && is_exhausted() {
        raw.stopped.take_if(|termination| matches!(termination, Termination::TimeLimit { .. }));
    }
    let termination = raw.stopped.take().unwrap_or_else(|| own_termination(&raw));
    if recipe.function.is_some() {
        check_driver(&raw.stderr)
            .with_context(|| say!("cannot call {path}", path = recipe.name))?;
        let prints = take_prints(&mut raw.stdout);
        let start = prints.ceil_char_boundary(prints.len().saturating_sub(STDERR_KEPT));
        raw.stderr.insert_str(0, &prints[start..]);
    }
    Ok(Run {
        termination,
        stdout: raw.stdout,
        stderr: raw.stderr,
        time: raw.usage.time,
        memory: raw.usage.memory,
        dialogue: raw.dialogue,
    })
}

fn own_termination(RawRun { status, stderr, usage, .. }: &RawRun) -> Termination {
    if status.success() {
        return Termination::Finished;
    }
    if OUT_OF_MEMORY.iter().any(|words| stderr.contains(words)) {
        return Termination::MemoryLimit;
    }
    let cause = match (crash_of(*status).map(|(kind, _)| kind), exception(stderr)) {
        (Some(CrashKind::FileTooLarge), _) => return Termination::OutputLimit,
        (Some(CrashKind::Access), _) if usage.memory >= STACK => {
            say!("SIGSEGV (segmentation fault, perhaps a stack overflow)")
        }
        (Some(CrashKind::Abort), Some(exception)) => verbatim(&format!("SIGABRT ({exception})")),
        (None, Some(exception)) => verbatim(&exception),
        _ => of_status(*status),
    };
    // Windows gives a status even to a program that it kills.
    Termination::Crashed { status: status.code().filter(|_| crash_of(*status).is_none()), cause }
}

/// The signal that ended a process, or else its exit status.
pub(super) fn of_status(status: ExitStatus) -> Message {
    let exited = || say!("exit status {status}", status = status.code().unwrap_or_default());
    crash_of(status).map_or_else(exited, |(_, cause)| cause)
}

/// Whether Python, Java, Node.js or Go has reported an uncaught exception. They then exit with a status
/// that could also be a verdict: 1 or 2, or 0 after one in another thread.
pub(crate) fn has_trace(stderr: &str) -> bool {
    let marks =
        ["Traceback (most recent call last)", "Exception in thread", "\nNode.js v", "\ngoroutine "];
    marks.iter().any(|mark| stderr.contains(mark))
}

/// The last uncaught exception or failed assertion that `stderr` tells of, in one line.
pub(crate) fn exception(stderr: &str) -> Option<String> {
    static PATTERNS: LazyLock<[Regex; EXCEPTIONS.len()]> =
        LazyLock::new(|| EXCEPTIONS.map(pattern));
    let end = &stderr[stderr.ceil_char_boundary(stderr.len().saturating_sub(8 << 10))..];
    let found = PATTERNS.iter().find_map(|pattern| pattern.captures_iter(end).last())?;
    let parts: Vec<&str> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
    Some(shortened(&parts.join(": ")))
}

fn shortened(text: &str) -> String {
    escape(&text[..text.floor_char_boundary(300)])
}
