//! Styles, and figures in words.

use std::ops::RangeInclusive;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

use crate::engine::inputs::{Scale, SizeUnit};
pub(crate) use crate::engine::text::{count, escape};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

pub(crate) fn time(time: Duration) -> String {
    match time.as_millis() {
        0 => "under 1 ms".to_owned(),
        millis @ ..1000 => format!("{millis} ms"),
        millis => format!("{} s", (millis as f64 / 100.0).round() / 10.0),
    }
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1 << 20))
}

/// "12,345".
pub(crate) fn figure(number: usize) -> HumanCount {
    HumanCount(number as u64)
}

/// "size 3", or "12 tokens".
pub(crate) fn size(scale: &Scale, size: usize) -> String {
    match scale.unit {
        SizeUnit::Side => format!("size {size}"),
        SizeUnit::Tokens => count(size as u64, "token"),
    }
}

pub(crate) fn sizes(scale: &Scale, sizes: &RangeInclusive<usize>) -> String {
    match (*sizes.start(), *sizes.end(), scale.unit) {
        (low, high, _) if low == high => size(scale, low),
        (low, high, SizeUnit::Side) => format!("sizes {low} to {high}"),
        (low, high, SizeUnit::Tokens) => format!("{} to {} tokens", figure(low), figure(high)),
    }
}
