//! Whether an output is as good as the expected one: by the checker, or else token by token.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};

use super::Directory;
use super::part::{Part, TOOL_LIMITS, excerpt, on_input};
use crate::engine::judge::same_tokens;
use crate::engine::subject::{Ending, Run};
use crate::runner::Invocation;

/// testlib's statuses for a wrong answer, a wrong format, extra output and missing output.
const REFUSALS: [i32; 4] = [1, 2, 4, 8];
/// Absolute or relative, for decimals.
const TOLERANCE: f64 = 1e-6;

impl Directory {
    pub(super) fn outputs_agree(&self, input: &str, expected: &str, actual: &str) -> Result<bool> {
        if let Some(checker) = &self.checker {
            // One run shows that the checker works at all; after it, equal texts need none.
            if expected == actual && self.checker_has_accepted.load(Relaxed) {
                return Ok(true);
            }
            let accepted = check(checker, input, expected, actual)?;
            self.checker_has_accepted.fetch_or(accepted, Relaxed);
            return Ok(accepted);
        }
        match self.metadata.is_special_judge {
            _ if same_tokens(expected, actual) => Ok(true),
            Some(false) => Ok(false),
            _ if nearly_same_tokens(expected, actual) => {
                self.note(format!(
                    "there is no checker, so decimals within {TOLERANCE:e} count as equal; \
                     `isSpecialJudge: false` in metadata.yaml compares them exactly"
                ));
                Ok(true)
            }
            None => Ok(false),
            Some(true) => bail!(
                "metadata.yaml says that several answers can be right (isSpecialJudge), and there \
                 is no checker to judge two that differ {}\nthe reference:\n{}\nthe other:\n{}",
                on_input(input),
                excerpt(expected),
                excerpt(actual),
            ),
        }
    }
}

/// Runs the checker as testlib has it: `checker input output answer`.
pub(super) fn check(checker: &Part, input: &str, expected: &str, actual: &str) -> Result<bool> {
    let (expected, actual) = (trim_line_ends(expected), trim_line_ends(actual));
    let files = [("input", input), ("output", &actual), ("answer", &expected)];
    let run = checker.run(&Invocation {
        stdin: &[],
        args: &files.map(|(name, _)| name),
        files: &files.map(|(name, text)| (name, text.as_bytes())),
        limits: TOOL_LIMITS,
        cold: false,
    })?;
    match run.ending {
        Ending::Finished => Ok(true),
        Ending::Crashed { status: Some(status), .. }
            if REFUSALS.contains(&status) && !died_of_an_exception(&run) =>
        {
            Ok(false)
        }
        _ => {
            let occasion = format!("{}\nand this output:\n{}", on_input(input), excerpt(&actual));
            Err(checker.blame(&run, &occasion))
        }
    }
}

/// Python, Java and Node exit with 1 after an exception, which is also the status of a wrong answer.
/// Only a failed assertion is meant as one.
fn died_of_an_exception(run: &Run) -> bool {
    let marks = ["Traceback (most recent call last)", "Exception in thread", "\nNode.js v"];
    marks.iter().any(|mark| run.stderr.contains(mark)) && !run.stderr.contains("AssertionError")
}

/// The format's checkers count on outputs with no space at the end of a line or of the text.
fn trim_line_ends(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// Tokens that the reference writes as decimals may be off by the tolerance; integers may not.
fn nearly_same_tokens(expected: &str, actual: &str) -> bool {
    let is_near = |expected: &str, actual: &str| {
        let (Ok(x), Ok(y)) = (expected.parse::<f64>(), actual.parse::<f64>()) else { return false };
        let is_decimal = expected.contains('.') || expected.contains("e-");
        is_decimal && x.is_finite() && (x - y).abs() <= TOLERANCE * x.abs().max(1.0)
    };
    let mut actual = actual.split_ascii_whitespace();
    let mut expected = expected.split_ascii_whitespace();
    expected.all(|x| actual.next().is_some_and(|y| x == y || is_near(x, y)))
        && actual.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_decimals_have_a_tolerance() {
        assert!(nearly_same_tokens("area 0.30000000000000004\n", "area 0.3"));
        assert!(nearly_same_tokens("2.0 -0.000", "2 0.0"));
        assert!(!nearly_same_tokens("0.13", "0.12"));
        assert!(!nearly_same_tokens("1000000000", "1000000001"));
        assert!(!nearly_same_tokens("0.5", "nan"));
        assert!(!nearly_same_tokens("0.5", "0.5 0.5"));
        assert!(!nearly_same_tokens("0.5 0.5", "0.5"));
    }
}
