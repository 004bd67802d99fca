//! Lays out the plain text that the files in `rules/` are written in.
//!
//! A line is a heading (`# Input`), a row of a diagram (indented by four spaces or more), or else a
//! whole paragraph, which may be an item of a list (`- `, `1. `) and may be indented by less.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::engine::text::pattern;
use crate::report::screen::wrap;
use crate::report::text::{BOLD, GLUE};

/// Every line ends in a newline. Only a diagram may be wider than `columns`.
pub(super) fn lay_out(text: &str, columns: usize) -> String {
    let line = |line: &str| match line.strip_prefix("# ") {
        Some(heading) => format!("{BOLD}{}{BOLD:#}\n", wrap(heading, columns, "")),
        None if line.starts_with("    ") => format!("{line}\n"),
        None => paragraph(line, columns) + "\n",
    };
    text.lines().map(line).collect()
}

/// Lines after the first hang under the item's text, and "(r, c)" and "N × N" stay whole.
fn paragraph(line: &str, columns: usize) -> String {
    static MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ *(- |\d\. )?"));
    static FORMULA: LazyLock<Regex> = LazyLock::new(|| pattern(r"\([^ (),]+, [^ (),]+\)| [×≤=/] "));
    let indent = " ".repeat(MARKER.find(line).map_or(0, |marker| marker.len()));
    let glued = FORMULA.replace_all(line, |formula: &Captures<'_>| formula[0].replace(' ', GLUE));
    wrap(&glued, columns, &indent).replace(GLUE, " ")
}
