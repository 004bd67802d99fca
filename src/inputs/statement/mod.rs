//! Reads a problem's statement into a [format](super::format), with no model and no guess in silence.
//!
//! Take "The second line has n distinct integers $a_1, \dots, a_n$ ($1 \le a_i \le 10^9$)."
//!
//! 1. [`normalize`] turns Markdown, a page or pasted text into plain sections and samples.
//! 2. [`formula`] parses `a_1, …, a_n` and `1 ≤ a_i ≤ 10^9`.
//! 3. [`phrases`] finds "the second line", "n … integers" and "distinct" in a table.
//! 4. [`reader`] adds the row `a` to the [`layout`], and makes *claims* of the rest.
//! 5. [`rules`] writes those as `a[n]:1..1e9 distinct`.
//!
//! The format has to accept every sample. A sentence whose claims prevent that, or that may say more
//! than was understood, is *unread*, and is quoted back to the user. [`judging`] takes the limits.
//! The statement of a [`function`] is read in another way, to the same end.

mod formula;
mod function;
mod judging;
mod layout;
mod normalize;
mod phrases;
pub(crate) mod properties;
mod reader;
mod reading;
mod rules;
mod story;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

use self::function::FunctionStatement;
pub(crate) use self::judging::Judging;
use self::normalize::{PlainStatement, Section};
use self::phrases::is_hangul;
pub(crate) use self::reading::{FormatReading, Unread};
use crate::i18n::say;
use crate::instrument::function::Signature;

/// The limits on a file, which may be a page with its scripts, and on its prose, in bytes.
pub(crate) const MAX_STATEMENT: usize = 4 << 20;
const MAX_PROSE: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StatedSample {
    pub input: String,
    pub answer: Option<String>,
}

pub(crate) struct Statement {
    plain: PlainStatement,
    is_korean: bool,
    /// Takes the place of the rest.
    function: Option<FunctionStatement>,
}

impl Statement {
    pub(crate) fn new(text: &str) -> Result<Self> {
        use Section::*;
        // A Mac may hand over Korean syllables as their separate letters.
        let plain = PlainStatement::new(&String::from_iter(text.nfc()));
        let prose = plain.lines(&[Legend, Input, Constraints, Output, Notes]).concat();
        ensure!(
            prose.len() <= MAX_PROSE,
            say!("a statement may have {limit} KiB of text at most", limit = MAX_PROSE >> 10)
        );
        let is_korean = plain.lines(&[Input, Constraints]).iter().any(|it| it.contains(is_hangul));
        Ok(Self { plain, is_korean, function: None })
    }

    /// That of `function`. Without one, it is a function's only if its examples say so.
    pub(crate) fn of_function(text: &str, function: Option<&Signature>) -> Result<Self> {
        let statement = Self::new(text)?;
        let function = FunctionStatement::new(&String::from_iter(text.nfc()), function)?;
        Ok(Self { function, ..statement })
    }

    /// With all that the statement adds to its types.
    pub(crate) fn function(&self) -> Option<&Signature> {
        self.function.as_ref().map(|it| &it.function)
    }

    /// All of its text but the samples.
    pub(crate) fn prose(&self) -> String {
        use Section::*;
        match &self.function {
            Some(function) => function.prose(),
            None => self.plain.lines(&[Legend, Input, Constraints, Output, Notes]).join("\n"),
        }
    }

    pub(crate) fn samples(&self) -> &[StatedSample] {
        self.function.as_ref().map_or(&self.plain.samples, |it| &it.samples)
    }

    pub(crate) fn judging(&self) -> Judging {
        match &self.function {
            Some(function) => function.judging(),
            None => Judging::of(&self.plain, self.is_korean),
        }
    }

    /// `samples` are the inputs that the format has to accept: the statement's, and any others.
    pub(crate) fn format(&self, samples: &[&str]) -> FormatReading {
        match &self.function {
            Some(function) => function.format(samples),
            None => self.format_of_program(samples),
        }
    }
}
