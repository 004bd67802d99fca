//! What is a valid input: the validator's word, after harmless tidying of pasted text.

use std::borrow::Cow;

use anyhow::Result;

use super::part::{Part, TOOL_LIMITS, excerpt, last_lines, on_input};
use super::{Directory, MAX_INPUT};
use crate::engine::decode::tidy;
use crate::engine::judge::Admission;
use crate::engine::subject::Ending;
use crate::reducer::measure;
use crate::runner::Invocation;

impl Directory {
    /// Why `text`, exactly as it is, is invalid. Without a validator, any text of a fair size passes.
    pub(super) fn objection(&self, text: &str, cold: bool) -> Result<Option<String>> {
        if text.len() > MAX_INPUT {
            return Ok(Some(format!("the input is larger than {} MiB", MAX_INPUT >> 20)));
        }
        if self.metadata.output_only {
            return Ok((!text.is_empty()).then(|| "this problem has no input".into()));
        }
        let Some(validator) = &self.validator else {
            self.note("there is no validator, so every input is taken to be valid".into());
            return Ok(None);
        };
        ask(validator, text, cold)
    }

    /// Validators are strict about white space, so the text gets a second and a third chance.
    pub(super) fn admit_pasted(&self, text: &str) -> Result<Admission> {
        let plain = with_plain_line_ends(text);
        let Some(mut objection) = self.objection(&plain, false)? else {
            return Ok(Admission::Valid(measure(plain.into_owned())));
        };
        let trimmed = without_stray_space(&plain);
        if trimmed != plain {
            match self.objection(&trimmed, false)? {
                None => return Ok(Admission::Valid(measure(trimmed))),
                Some(deeper) => objection = deeper,
            }
        }
        if text != plain && self.objection(text, false)?.is_none() {
            return Ok(Admission::Valid(measure(text.into())));
        }
        Ok(Admission::Invalid(objection))
    }
}

/// A validator may say no in any way, a failed assertion included, but it has to end.
fn ask(validator: &Part, text: &str, cold: bool) -> Result<Option<String>> {
    let run = validator.run(&Invocation::reading(text, TOOL_LIMITS, cold))?;
    match &run.ending {
        Ending::Finished => Ok(None),
        Ending::Crashed { cause, .. } => {
            let said = [run.stderr.trim(), run.stdout.trim()].into_iter().find(|s| !s.is_empty());
            let reason = last_lines(said.unwrap_or(cause), 1).trim_start_matches("FAIL ");
            Ok(Some(format!("{validator}: {}", excerpt(reason))))
        }
        _ => Err(validator.blame(&run, &on_input(text))),
    }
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
