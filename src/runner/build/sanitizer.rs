//! Why a C or C++ program goes wrong, according to the address and undefined-behaviour sanitizers.

mod build;

use std::time::Duration;

use super::native::Native;
use super::program_in;
use super::source::Source;
use crate::engine::subject::{Limits, Run, Termination};
use crate::engine::text::pattern;
use crate::instrument::function::OWN_LINES;
use crate::runner::process::Launch;
use crate::runner::recipe::Recipe;
use crate::runner::{Invocation, MIB, Program};
pub(crate) use build::LIBRARY_ASSERTIONS;
pub(super) use build::build;

/// Leaks are no fault here. An abort or a trap is worth a stack trace.
const ADDRESS_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1";
/// With the names of C++ functions, a deep trace is longer than the part of stderr that is kept.
const TRACE_OPTIONS: &str = "color=never:stack_trace_format='    #%n %S'";
/// From the most specific to the least. The groups make the summary.
const REPORTS: [&str; 6] = [
    r": runtime error: (.+)",
    r"(Assertion .* failed|Assertion failed: \(.*\))",
    r"(?m)^(Assertion failed)(?:: (.*), file |!\s+Program: .*\s+File: .*\s+Expression: (.*))",
    r"terminate called after (throwing an instance of '.+')",
    r"ERROR: (AddressSanitizer:) (?:attempting )?([\w-]+)(?:.*\n(READ|WRITE)( of size \d+))?",
    r"ERROR: (UndefinedBehaviorSanitizer:) ([\w-]+)",
];

/// One report of a signed overflow, with its stack trace.
const OVERFLOW: &str = r"(?m)^.*: runtime error: (?:signed integer overflow|negation of|division of -).*\n(?:(?: +#\d.*|SUMMARY: Undefined.*|)\n)*";
/// The sanitizers need more memory than the program alone, so this says nothing about it.
const EXHAUSTION: &str = r"AddressSanitizer: (?:allocator is out of memory|out of memory|requested allocation size)|ERROR: AddressSanitizer failed to allocate";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SanitizerFindingKind {
    /// Signed arithmetic overflowed, and nothing else was found.
    SignedOverflow,
    /// A memory error, other undefined behaviour, a failed assertion or an uncaught exception.
    Other,
}

/// What the sanitizers say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SanitizerFinding {
    pub kind: SanitizerFindingKind,
    pub summary: String,
    /// The number and the text of the line in the user's source.
    pub line: Option<(usize, String)>,
    /// That line and those of its callers, innermost first.
    pub trace: Vec<usize>,
}

/// A program as built with the sanitizers.
pub(crate) struct Sanitized<'a> {
    program: Program,
    usual: &'a Program,
    source: &'a Source,
    limits: Limits,
}

impl Sanitized<'_> {
    /// For a program that may never end.
    pub fn within(mut self, time: Duration) -> Self {
        self.limits.time = time;
        self
    }

    /// Nothing if the run is clean, or merely runs out of time or memory.
    pub fn check(&self, input: &str) -> Option<SanitizerFinding> {
        let call = Invocation::reading(input, self.limits, true);
        let run = self.program.run(&call).ok()?;
        let overflow = pattern(OVERFLOW);
        let rest = overflow.replace_all(&run.stderr, "");
        let did_not_finish = |usual: Run| usual.termination != Termination::Finished;
        let is_fault = matches!(run.termination, Termination::Crashed { .. })
            && !pattern(EXHAUSTION).is_match(&rest)
            // Their stack frames are larger too.
            && (!rest.contains("Sanitizer: stack-overflow")
                || self.usual.run(&call).is_ok_and(did_not_finish));
        is_fault
            .then(|| parse_finding(SanitizerFindingKind::Other, &rest, self.source))
            .flatten()
            .or_else(|| {
                let first = overflow.find(&run.stderr)?.as_str();
                parse_finding(SanitizerFindingKind::SignedOverflow, first, self.source)
            })
    }
}

impl Native {
    /// Nothing if the compiler has no sanitizers.
    pub(in crate::runner) fn sanitized<'a>(
        &'a self,
        usual: &'a Program,
        limits: Limits,
    ) -> Option<Sanitized<'a>> {
        self.sanitizing.iter().for_each(|ahead| ahead.wait());
        let launch = Launch::new(program_in(&build(&self.compiler, self.standard).ok()?))
            .env("ASAN_OPTIONS", format!("{ADDRESS_OPTIONS}:{TRACE_OPTIONS}"))
            .env("UBSAN_OPTIONS", format!("print_stacktrace=1:{TRACE_OPTIONS}"));
        let Recipe { local_files, interactor, .. } = usual.recipe.clone();
        let recipe = Recipe { local_files, interactor, ..Recipe::of(launch) };
        let limits = Limits {
            time: limits.time.saturating_add(Duration::from_secs(3)),
            memory: limits.memory.saturating_mul(2).saturating_add(1024 * MIB),
            ..limits
        };
        Some(Sanitized {
            program: Program::new(recipe.into()),
            usual,
            source: &self.source,
            limits,
        })
    }
}

fn parse_finding(
    kind: SanitizerFindingKind,
    report: &str,
    source: &Source,
) -> Option<SanitizerFinding> {
    let found = REPORTS.iter().find_map(|words| pattern(words).captures(report))?;
    let parts: Vec<&str> = found.iter().skip(1).flatten().map(|it| it.as_str().trim()).collect();
    // Later stacks say where the memory was allocated.
    let place = pattern(&format!(r"{}:(\d+)", regex_lite::escape(&source.built_as)));
    let lines_in = |text: &str| -> Vec<usize> {
        place.captures_iter(text).filter_map(|place| place[1].parse().ok()).collect()
    };
    let stack = pattern(r"(?m)(?:^ +#\d.*\n)+").find(report).map(|it| lines_in(it.as_str()));
    let trace = stack.filter(|it| !it.is_empty());
    let trace = trace.unwrap_or_else(|| lines_in(report).into_iter().take(1).collect());
    let line = trace.first().and_then(|&number| {
        let own = source.text.split_once(OWN_LINES).map_or(&*source.text, |it| it.1);
        Some((number, own.lines().nth(number.checked_sub(1)?)?.trim().to_owned()))
    });
    Some(SanitizerFinding { kind, summary: parts.join(" "), line, trace })
}
