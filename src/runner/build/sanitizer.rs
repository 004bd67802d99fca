//! Why a C or C++ program goes wrong, according to the address and undefined-behaviour sanitizers.

use std::time::Duration;

use anyhow::Result;

use super::big_header;
use super::native::Native;
use super::source::{Source, pattern};
use crate::engine::subject::{Ending, Limits};
use crate::runner::process::{Launch, os};
use crate::runner::recipe::Recipe;
use crate::runner::{Invocation, MIB, Program};

/// The assertions catch what stays within an allocation, such as `front` of an empty queue.
const FLAGS: [&str; 5] = [
    "-O0",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Leaks are no fault here. An abort or a trap is worth a stack trace.
const ADDRESS_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:color=never";
/// From the most telling to the least. The groups make the summary.
const REPORTS: [&str; 5] = [
    r": runtime error: (.+)",
    r"(Assertion .* failed)",
    r"terminate called after (throwing an instance of '.+')",
    r"ERROR: (AddressSanitizer:) (?:attempting )?([\w-]+)(?:.*\n(READ|WRITE)( of size \d+))?",
    r"ERROR: (UndefinedBehaviorSanitizer:) ([\w-]+)",
];

/// What the sanitizers say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Complaint {
    pub summary: String,
    /// The number and the text of the line in the user's source.
    pub line: Option<(usize, String)>,
}

/// A program as built with the sanitizers.
pub(crate) struct Sanitized<'a> {
    program: Program,
    source: &'a Source,
    limits: Limits,
}

impl Sanitized<'_> {
    /// Nothing if the run is clean.
    pub fn check(&self, input: &str) -> Option<Complaint> {
        let run = self.program.run(&Invocation::reading(input, self.limits, true)).ok()?;
        (run.ending != Ending::Finished).then(|| finding(&run.stderr, self.source))?
    }
}

impl Native {
    /// Nothing if the compiler has no sanitizers.
    pub(in crate::runner) fn sanitized(
        &self,
        usual: &Recipe,
        limits: Limits,
    ) -> Option<Sanitized<'_>> {
        let launch = self.build_sanitized().ok()?;
        let recipe = Recipe { input_files: usual.input_files.clone(), ..Recipe::of(launch) };
        let limits = Limits {
            time: limits.time.saturating_add(Duration::from_secs(3)),
            memory: limits.memory.saturating_mul(2).saturating_add(1024 * MIB),
            ..limits
        };
        Some(Sanitized {
            program: Program::new(recipe.into()),
            source: &self.compiler.source,
            limits,
        })
    }

    fn build_sanitized(&self) -> Result<Launch> {
        let Self { compiler, standard } = self;
        let folder = compiler.entry((FLAGS, standard))?.get_or_make(|folder| {
            compiler.source.stage(folder)?;
            let attempt = |shortcuts: &[String]| {
                let command = compiler.command(standard, shortcuts).args(FLAGS).arg("-pthread");
                compiler.run(command.args(os::SANITIZER_FLAGS), folder, &folder.join("program"))
            };
            if attempt(&big_header::trimming(&compiler.source.text))?.is_err() {
                attempt(&[])?.map_err(anyhow::Error::msg)?;
            }
            Ok(())
        })?;
        let launch = Launch::new(folder.join("program")).env("ASAN_OPTIONS", ADDRESS_OPTIONS);
        Ok(launch.env("UBSAN_OPTIONS", "print_stacktrace=1:color=never"))
    }
}

fn finding(report: &str, source: &Source) -> Option<Complaint> {
    let found = REPORTS.iter().find_map(|words| pattern(words).captures(report))?;
    let parts: Vec<&str> = found.iter().skip(1).flatten().map(|it| it.as_str().trim()).collect();
    // The innermost frame that is the user's comes first.
    let place = pattern(&format!(r"{}:(\d+)", source.built_as)).captures(report);
    let line = place.and_then(|place| {
        let number: usize = place[1].parse().ok()?;
        Some((number, source.text.lines().nth(number.checked_sub(1)?)?.trim().to_owned()))
    });
    Some(Complaint { summary: parts.join(" "), line })
}
