//! The part of an input or an output that is shown in a terminal: escaped, and cut to fit.

use std::ops::Range;

use anstyle::Style;
use textwrap::core::display_width;

use super::text::escape;
use crate::i18n::say;

/// The most lines, and the most columns.
#[derive(Clone, Copy)]
pub(super) struct TextBox {
    pub lines: usize,
    pub columns: usize,
}

/// The start of `text`, which is the most useful part, and its last lines.
pub(super) fn ends(text: &str, text_box: TextBox) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let cut = |line: &&str| cut(line, text_box.columns);
    if lines.len() <= text_box.lines {
        return lines.iter().map(cut).collect::<Vec<_>>().join("\n");
    }
    let last = text_box.lines / 8 + usize::from(text_box.lines > 2);
    let first = text_box.lines.saturating_sub(last.min(2) + 1).max(1);
    let last = lines.len() - last.min(2);
    let shown = lines[..first].iter().map(cut).chain([gap(last - first)]);
    shown.chain(lines[last..].iter().map(cut)).collect::<Vec<_>>().join("\n")
}

/// The end of `text`, and its first lines.
pub(super) fn mostly_end(text: &str, text_box: TextBox) -> String {
    let mut lines = Vec::from_iter(text.lines());
    let (first, more) = (text_box.lines / 4, lines.len().saturating_sub(text_box.lines));
    let left_out = if more > 0 { lines.drain(first..=first + more).count() } else { 0 };
    let mut shown = Vec::from_iter(lines.iter().map(|line| cut(line, text_box.columns)));
    shown.splice(first.min(shown.len())..first.min(shown.len()), (more > 0).then(|| gap(left_out)));
    shown.join("\n")
}

/// `text` with the bytes of `mark` in `style`. If it does not fit, the surroundings of the byte
/// `focus` are shown, with a caret under it.
pub(super) fn around(
    text: &str,
    mark: &Range<usize>,
    focus: usize,
    style: Style,
    text_box: TextBox,
) -> String {
    let text = &text[..text.trim_end().len()];
    let (mark, focus) =
        (mark.start.min(text.len())..mark.end.min(text.len()), focus.min(text.len()));
    let painted = |part: Range<usize>| {
        let [start, end] = [mark.start, mark.end].map(|at| at.clamp(part.start, part.end));
        let [before, marked, after] =
            [part.start..start, start..end, end..part.end].map(|it| escape(&text[it]));
        if marked.is_empty() {
            before + &after
        } else {
            format!("{before}{style}{marked}{style:#}{after}")
        }
    };
    let lines: Vec<&str> = text.split('\n').collect();
    if lines.len() <= text_box.lines && lines.iter().all(|line| line.len() <= text_box.columns) {
        return painted(0..text.len());
    }

    let at = text[..focus].matches('\n').count();
    let context = text_box.lines.saturating_sub(4) / 2;
    let shown = at.saturating_sub(context)..lines.len().min(at + context + 1);
    let start = text[..focus].rfind('\n').map_or(0, |newline| newline + 1);
    let line = start..start + lines[at].trim_end_matches('\r').len();
    let part = visible_part(text, line.clone(), focus.min(line.end), text_box.columns);
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let (before, after) = (dots(part.start > line.start), dots(part.end < line.end));
    let caret = before.len() + display_width(&escape(&text[part.start..focus.min(part.end)]));

    let cut = |line: &&str| cut(line, text_box.columns);
    let mut out = Vec::from_iter((shown.start > 0).then(|| gap(shown.start)));
    out.extend(lines[shown.start..at].iter().map(cut));
    out.extend([
        format!("{before}{}{after}", painted(part)),
        format!("{:caret$}{style}^{style:#}", ""),
    ]);
    out.extend(lines[at + 1..shown.end].iter().map(cut));
    out.extend((shown.end < lines.len()).then(|| gap(lines.len() - shown.end)));
    out.join("\n")
}

/// The part of `line` around `focus` that fits, ending between tokens where it can.
fn visible_part(text: &str, line: Range<usize>, focus: usize, columns: usize) -> Range<usize> {
    if line.len() <= columns {
        return line;
    }
    let half = columns.saturating_sub(6) / 2;
    let start = text.ceil_char_boundary(focus.saturating_sub(half).max(line.start));
    let end = text.floor_char_boundary((start + 2 * half).min(line.end));
    let first_space = text[start..focus].find(' ').filter(|_| start > line.start);
    let last_space = text[focus..end].rfind(' ').filter(|_| end < line.end);
    first_space.map_or(start, |space| start + space)
        ..last_space.map_or(end, |space| focus + space + 1)
}

/// One line, escaped. What is too wide goes, and the line says so.
fn cut(line: &str, columns: usize) -> String {
    let start = |bytes: usize| &line[..line.floor_char_boundary(bytes)];
    let fits = |text: &str, columns| display_width(&escape(text)) <= columns;
    if line.len() <= 4 * columns && fits(line, columns) {
        return escape(line);
    }
    let rest = |more: usize| format!(" ... ({})", say!("{more} more {more|byte|bytes}", more));
    let width = columns.saturating_sub(display_width(&rest(1_000_000)));
    let kept = (0..=3 * width).rev().map(start).find(|kept| fits(kept, width)).unwrap_or_default();
    let kept = kept.rsplit_once(' ').map_or(kept, |(words, _)| words);
    escape(kept) + &rest(line.len() - kept.len())
}

fn gap(lines: usize) -> String {
    format!("... ({})", say!("{lines:,} more {lines|line|lines}", lines))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT_BOX: TextBox = TextBox { lines: 6, columns: 40 };

    #[test]
    fn long_output_keeps_both_ends() {
        assert_eq!(ends("1\n2\n3\n4\n5\n6\n7\n8\n", TEXT_BOX), "1\n2\n3\n4\n... (3 more lines)\n8");
        assert_eq!(ends(&"가".repeat(500), TEXT_BOX), "가가가가가가가 ... (1479 more bytes)");
    }

    #[test]
    fn a_long_dialogue_keeps_its_end_and_its_start() {
        assert_eq!(
            mostly_end("1\n2\n3\n4\n5\n6\n7\n8\n", TEXT_BOX),
            "1\n... (3 more lines)\n5\n6\n7\n8"
        );
        assert_eq!(mostly_end("1\n2\n3\n4\n5\n6\n", TEXT_BOX), "1\n2\n3\n4\n5\n6");
    }

    #[test]
    fn a_mark_far_down_or_far_along_is_shown_with_its_neighbours() {
        let window = |separator: &str| {
            let text = (1..=200).map(|n| n.to_string()).collect::<Vec<_>>().join(separator);
            let at = text.find("151").unwrap();
            around(&text, &(at..at + 3), at, Style::new(), TEXT_BOX)
        };
        assert_eq!(window("\n"), "... (149 more lines)\n150\n151\n^\n152\n... (48 more lines)");
        assert_eq!(window(" "), "... 147 148 149 150 151 152 153 154 ...\n                    ^");
    }

    #[test]
    fn any_place_of_any_text_can_be_marked() {
        let text = "가나다 \r\n\n".repeat(4) + &"라 x".repeat(30) + "\n \n";
        for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
            let shown = around(&text, &(at..at), at, Style::new(), TEXT_BOX);
            assert!(shown.contains('^') && shown.lines().count() <= TEXT_BOX.lines, "{shown}");
        }
    }
}
