//! Which steps of a game to show, as `--steps` says it.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::i18n::{Message, say};

/// Which steps to show. Step 0 is the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StepSelection {
    /// All of a short game; of a long one, the start, the end and the notable steps.
    Folded(OutputTarget),
    All,
    /// The range may run past the end of the game, but not start there.
    Range(RangeInclusive<usize>),
}

/// Where the steps will be read, which decides how many are too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputTarget {
    Terminal,
    Page,
    /// The worked example under a problem's rules.
    Example,
}

impl FromStr for StepSelection {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let number = |part: &str| {
            part.trim().parse::<usize>().map_err(|_| {
                say!("expected all, a step (7), a range (10-20) or an open range (10-)")
            })
        };
        let (first, last) = match text.split_once('-') {
            None if text == "all" => return Ok(Self::All),
            None => (number(text)?, number(text)?),
            Some((first, "")) => (number(first)?, usize::MAX),
            Some((first, last)) => (number(first)?, number(last)?),
        };
        if first > last {
            return Err(say!("the range runs backwards: write {last}-{first}", last, first));
        }
        Ok(Self::Range(first..=last))
    }
}

/// A range as `--steps` takes it.
pub(super) fn format_range(range: &RangeInclusive<usize>) -> String {
    match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        assert_eq!("all".parse(), Ok(StepSelection::All));
        assert_eq!("7".parse(), Ok(StepSelection::Range(7..=7)));
        assert_eq!("10-20".parse(), Ok(StepSelection::Range(10..=20)));
        assert_eq!("10-".parse(), Ok(StepSelection::Range(10..=usize::MAX)));
    }

    #[test]
    fn errors_say_what_to_write() {
        for text in ["", "-", "-3", "x", "1-2-3", "1..4", "99999999999999999999999"] {
            assert!(
                text.parse::<StepSelection>().unwrap_err().english().contains("a range (10-20)"),
                "{text}"
            );
        }
        assert!("9-2".parse::<StepSelection>().unwrap_err().english().ends_with("write 2-9"));
    }

    #[test]
    fn a_formatted_range_reads_back() {
        for range in [0..=0, 4..=9] {
            assert_eq!(format_range(&range).parse(), Ok(StepSelection::Range(range)));
        }
    }
}
