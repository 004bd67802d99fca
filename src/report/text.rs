//! Styles, and quantities with their units.

use std::ops::RangeInclusive;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use crate::engine::inputs::{Scale, SizeUnit};
pub(crate) use crate::engine::text::escape;
use crate::engine::verdict::Verdict;
use crate::i18n::{Message, say};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

/// Stands in for a space at which no line may end.
pub(super) const GLUE: &str = "\u{a0}";

/// JSON has [`Verdict::name`] instead.
pub(crate) fn verdict(verdict: Verdict) -> Message {
    match verdict {
        Verdict::Agree => say!("agree"),
        Verdict::WrongAnswer => say!("wrong-answer"),
        Verdict::RuntimeError => say!("runtime-error"),
        Verdict::TimeLimit | Verdict::Deadlock => say!("time-limit"),
        Verdict::MemoryLimit => say!("memory-limit"),
        Verdict::OutputLimit => say!("output-limit"),
        Verdict::Flaky => say!("flaky"),
        Verdict::Unconfirmed => say!("unconfirmed"),
        Verdict::Unchecked => say!("unchecked"),
    }
}

pub(crate) fn time(time: Duration) -> Message {
    match time.as_millis() {
        0 => say!("under 1 ms"),
        millis @ ..1000 => say!("{millis} ms", millis = millis as u64),
        millis => {
            say!("{seconds} s", seconds = ((millis as f64 / 100.0).round() / 10.0).to_string())
        }
    }
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1 << 20))
}

/// `text` and the spaces that make it `columns` wide. `format!` would count a wide letter as one.
pub(super) fn padded(text: impl ToString, columns: usize) -> String {
    let text = text.to_string();
    format!("{text}{:1$}", "", columns.saturating_sub(display_width(&text)))
}

/// "size 3", or "12 tokens".
pub(crate) fn size(scale: &Scale, size: usize) -> Message {
    match scale.unit {
        SizeUnit::Side => say!("size {size}", size),
        SizeUnit::Tokens => say!("{size:,} {size|token|tokens}", size),
    }
}

pub(crate) fn sizes(scale: &Scale, sizes: &RangeInclusive<usize>) -> Message {
    match (*sizes.start(), *sizes.end(), scale.unit) {
        (low, high, _) if low == high => size(scale, low),
        (low, high, SizeUnit::Side) => say!("sizes {low} to {high}", low, high),
        (low, high, SizeUnit::Tokens) => say!("{low:,} to {high:,} tokens", low, high),
    }
}
