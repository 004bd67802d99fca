//! What is a valid input: the validator's word, after harmless tidying of pasted text.

use std::borrow::Cow;

use anyhow::Result;

use super::part::{Once, Part, TOOL_LIMITS, on_input};
use super::trust::try_validator;
use crate::engine::case::Case;
use crate::engine::decode::tidy;
use crate::engine::inputs::{Admission, Bound};
use crate::engine::subject::Ending;
use crate::engine::text::{excerpt, last_lines, pattern};
use crate::runner::Invocation;

pub(super) struct Validator {
    pub part: Part,
    /// Beside a format, it may state just one rule.
    stands_alone: bool,
    /// It is put to the test on the first input that it accepts.
    can_refuse: Once<()>,
}

impl Validator {
    pub(super) fn new(part: Part, stands_alone: bool) -> Self {
        Self { part, stands_alone, can_refuse: Once::new() }
    }

    /// Why `text`, exactly as it is, is invalid. A validator may say no in any way, a failed
    /// assertion included, but it has to end.
    pub(super) fn objection(&self, text: &str, cold: bool) -> Result<Option<String>> {
        let part = &self.part;
        let run = part.run(&Invocation::reading(text, TOOL_LIMITS, cold))?;
        match &run.ending {
            Ending::Finished => {
                let said = || format!("{}{}", run.stdout, run.stderr);
                self.can_refuse
                    .get(|| try_validator(part, text, &said(), self.stands_alone))
                    .map(|()| None)
            }
            Ending::Crashed { cause, .. } => {
                let cause = cause.to_string();
                let said =
                    [run.stderr.trim(), run.stdout.trim()].into_iter().find(|s| !s.is_empty());
                let reason = last_lines(said.unwrap_or(&cause), 1).trim_start_matches("FAIL ");
                Ok(Some(format!("{part}: {}", excerpt(reason))))
            }
            _ => Err(part.blame(&run, |fault| on_input(fault, text))),
        }
    }

    pub(super) fn accepts(&self, text: &str) -> bool {
        matches!(self.objection(text, false), Ok(None))
    }

    /// Validators are strict about white space, so the text gets a second and a third chance.
    pub(super) fn admit_pasted(&self, text: &str) -> Result<Admission> {
        let plain = with_plain_line_ends(text);
        let Some(mut objection) = self.objection(&plain, false)? else {
            return Ok(Admission::Valid(Case::of_tokens(plain.into_owned())));
        };
        let trimmed = without_stray_space(&plain);
        if trimmed != plain {
            match self.objection(&trimmed, false)? {
                None => return Ok(Admission::Valid(Case::of_tokens(trimmed))),
                Some(deeper) => objection = deeper,
            }
        }
        if text != plain && self.objection(text, false)?.is_none() {
            return Ok(Admission::Valid(Case::of_tokens(text.into())));
        }
        Ok(Admission::Invalid(objection))
    }

    /// testlib names the range that a number is outside of, so each is set far too low in turn. The
    /// ones before it are then at their largest, since they may bound it.
    pub(super) fn leading_bounds(&self, sample: &Case) -> Vec<Option<Bound>> {
        let complaint =
            r"(?:\[name=([^\]]+)\] )?equals to -2000000011, violates the range \[(\S+), (\S+)\]";
        let complaint = pattern(complaint);
        let mut line = String::new();
        let mut bound_of = |number: i64| {
            let said = self.objection(&format!("{line}-2000000011\n"), false).ok().flatten();
            let bound = said.and_then(|said| {
                let found = complaint.captures(&said)?;
                let name = found.get(1).map(|name| name.as_str().to_owned());
                let range = Some(testlib_number(&found[2])?..=testlib_number(&found[3])?);
                Some(Bound { name, range, is_length: false })
            });
            let range = bound.as_ref().and_then(|bound| bound.range.as_ref());
            line += &format!("{} ", range.map_or(number, |range| *range.end()));
            bound
        };
        sample.leading_numbers().map(&mut bound_of).collect()
    }
}

/// Such as `50`, `-10^9` or `2*10^9`.
fn testlib_number(text: &str) -> Option<i64> {
    let Some((factor, exponent)) = text.split_once("10^") else { return text.parse().ok() };
    let factor = if factor.ends_with('*') { factor.replace('*', "") } else { format!("{factor}1") };
    factor.parse::<i64>().ok()?.checked_mul(10_i64.checked_pow(exponent.parse().ok()?)?)
}

/// Every line ends in a line feed, the last one too.
pub(super) fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(text.trim_start_matches('\u{feff}'));
    if plain.contains('\r') {
        plain = plain.replace("\r\n", "\n").into();
    }
    if !plain.is_empty() && !plain.ends_with('\n') {
        plain.to_mut().push('\n');
    }
    plain
}

fn without_stray_space(text: &str) -> String {
    tidy(text).trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
