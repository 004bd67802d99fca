//! Times, sizes and amounts, as people type them.

use std::time::Duration;

use crate::i18n::{Message, say};

/// "10s", "500ms", "2m", or a bare number of seconds.
pub(super) fn time(text: &str) -> Result<Duration, Message> {
    const A_YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    let sensible = time.filter(|&time| !time.is_zero() && time <= A_YEAR);
    sensible.ok_or(say!("give a positive time such as 10s, 500ms or 2m"))
}

/// "256MB", "1G", or a bare number of megabytes; in bytes. A megabyte is 2²⁰ bytes, as on judges.
pub(super) fn memory(text: &str) -> Result<u64, Message> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit = match unit.trim().to_ascii_lowercase().as_str() {
        "k" | "kb" | "kib" => 1 << 10,
        "" | "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        _ => 0,
    };
    let bytes = number.parse::<u32>().map_or(0, |number| u64::from(number) * unit);
    (bytes > 0).then_some(bytes).ok_or(say!("give a positive amount such as 256MB or 1GB"))
}

/// A size, or "max" for the largest there is.
pub(super) fn size(text: &str) -> Result<usize, Message> {
    let size = if text == "max" { Some(usize::MAX) } else { text.parse().ok() };
    size.ok_or(say!("give a whole number, or max"))
}

/// An error that is allowed, such as "1e-6".
pub(super) fn tolerance(text: &str) -> Result<f64, Message> {
    match text.parse::<f64>() {
        Ok(error) if (0.0..1.0).contains(&error) => Ok(error),
        // A relative error of 1 lets any answer pass. It is `1e6` or `6` for `1e-6`.
        Ok(large) if (1.0..1e30).contains(&large) => {
            let digits =
                if large < 20.0 && !text.contains(['e', 'E']) { large } else { large.log10() };
            let meant = format!("1e-{}", digits.round().max(1.0));
            Err(say!(
                "an error as large as that lets any answer pass; did you mean {meant}?",
                meant
            ))
        }
        _ => Err(say!("give a number such as 1e-6")),
    }
}

/// Split as a shell would split them.
pub(super) fn words(text: &str) -> Result<Box<[String]>, Message> {
    shlex::split(text).map(Into::into).ok_or(say!("a quotation mark is not closed"))
}

pub(super) fn jobs(text: &str) -> Result<u16, Message> {
    let jobs = text.parse().ok().filter(|jobs| (1..=1024).contains(jobs));
    jobs.ok_or(say!("give a number from 1 to 1024"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bare_numbers_are_seconds_and_megabytes() {
        assert_eq!(time("1.5"), time("1500ms"));
        assert_eq!(memory("1024"), memory("1GB"));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["0", "-1", "fast", "", "inf", "1e30"] {
            assert!(time(text).is_err() && memory(text).is_err(), "{text}");
        }
    }
}
