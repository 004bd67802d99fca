//! A user's text as the page shows it: its start, its end and the surroundings of its mark.

use std::ops::Range;

use crate::i18n::say;
use crate::report::text::escape;

/// The bytes kept at each end of a long text.
const END: usize = 8_000;
/// The bytes kept on each side of the place where a mark starts.
const AROUND_MARK: usize = 2_000;
/// A cut moves this many bytes at most, to fall between two lines or else between two words.
const SLACK: usize = 200;
/// What a box of the page holds without scrolling.
const LINES_IN_VIEW: usize = 13;
/// The bytes of a last line that are repeated under its box.
const LAST_LINE: usize = 60;

/// A text, with the place in it that the reader should see first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marked {
    pub text: String,
    /// In bytes. An empty range marks a place, such as where an output ends too soon.
    pub mark: Option<Range<usize>>,
}

impl From<&str> for Marked {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), mark: None }
    }
}

/// What is shown of a text. Invisible characters are spelt out; the template escapes the markup.
pub(super) struct Excerpt {
    pub parts: Vec<ExcerptPart>,
    /// How long the whole text is and how it ends, if it has to be scrolled.
    pub length: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum ExcerptPart {
    Plain(String),
    Mark(String),
    /// Says what is left out.
    Cut(String),
}

impl Marked {
    pub(super) fn excerpt(&self) -> Excerpt {
        Excerpt::new(&self.text, self.mark.as_ref())
    }
}

impl Excerpt {
    pub(super) fn unmarked(text: &str) -> Self {
        Self::new(text, None)
    }

    fn new(text: &str, mark: Option<&Range<usize>>) -> Self {
        let mark = mark.map(|mark| {
            text.floor_char_boundary(mark.start)..text.ceil_char_boundary(mark.end.max(mark.start))
        });
        // Final line breaks go, unless they are what is marked.
        let marked_end = mark.as_ref().filter(|mark| !mark.is_empty()).map_or(0, |mark| mark.end);
        let text = &text[..text.trim_end_matches(['\r', '\n']).len().max(marked_end)];
        let mark = mark.map(|mark| mark.start.min(text.len())..mark.end.min(text.len()));

        let mut parts = Vec::new();
        let mut shown_to = 0;
        for kept in kept(text, mark.as_ref().map(|mark| mark.start)) {
            if kept.start > shown_to {
                parts.push(cut(&text[shown_to..kept.start]));
            }
            let plain = |range: Range<usize>| ExcerptPart::Plain(escape(&text[range]));
            match mark.as_ref().filter(|mark| (kept.start..=kept.end).contains(&mark.start)) {
                Some(mark) => {
                    let end = mark.end.min(kept.end);
                    let marked = escape(&text[mark.start..end]).replace('\n', "↵\n");
                    parts.extend([plain(kept.start..mark.start), ExcerptPart::Mark(marked)]);
                    parts.push(plain(end..kept.end));
                }
                None => parts.push(plain(kept.clone())),
            }
            shown_to = kept.end;
        }
        let lines = text.lines().count();
        let length = (lines > LINES_IN_VIEW).then(|| {
            let last = text.lines().next_back().unwrap_or_default();
            let more = if last.len() > LAST_LINE { "…" } else { "" };
            let last = escape(&last[..last.floor_char_boundary(LAST_LINE)]);
            say!("{lines:,} lines. The last: {last}", lines, last = last + more).to_string()
        });
        Self { parts, length }
    }
}

/// The ranges to show, in order and apart from each other.
fn kept(text: &str, mark: Option<usize>) -> Vec<Range<usize>> {
    let around_mark = mark.map(|at| at.saturating_sub(AROUND_MARK)..at + AROUND_MARK);
    let ends = [0..END, text.len().saturating_sub(END)..text.len()];
    let mut wanted: Vec<Range<usize>> = ends.into_iter().chain(around_mark).collect();
    wanted.sort_by_key(|range| range.start);

    let mut kept: Vec<Range<usize>> = Vec::new();
    for range in wanted {
        let (start, end) = (cut_point(text, range.start), cut_point(text, range.end));
        match kept.last_mut() {
            Some(last) if start <= last.end + SLACK => last.end = last.end.max(end),
            _ => kept.push(start..end),
        }
    }
    kept
}

/// A good place to cut, at `near` or soon after it.
fn cut_point(text: &str, near: usize) -> usize {
    let near = text.ceil_char_boundary(near);
    let ahead = &text[near..text.floor_char_boundary(near + SLACK)];
    let gap = ahead.find('\n').or_else(|| ahead.find(' '));
    gap.filter(|_| near > 0).map_or(near, |gap| near + gap + 1)
}

fn cut(text: &str) -> ExcerptPart {
    let amount = match text.matches('\n').count() {
        0 => say!("{bytes:,} {bytes|byte|bytes} left out", bytes = text.len()),
        lines => say!("{lines:,} {lines|line|lines} left out", lines),
    };
    ExcerptPart::Cut(amount.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Marks as `<...>` and cuts as `[...]`.
    fn shown(text: &str, mark: Option<Range<usize>>) -> String {
        let show = |part| match part {
            ExcerptPart::Plain(text) => text,
            ExcerptPart::Mark(text) => format!("<{text}>"),
            ExcerptPart::Cut(text) => format!("[{text}]\n"),
        };
        Excerpt::new(text, mark.as_ref()).parts.into_iter().map(show).collect()
    }

    #[test]
    fn invisible_characters_are_spelt_out() {
        assert_eq!(
            shown("a\0\u{1b}[1m\r\n\t상어\u{202e}\r9\n", None),
            "a\\u{0}\\u{1b}[1m\n\t상어\\u{202e}\\r9"
        );
    }

    #[test]
    fn a_long_text_keeps_its_start_its_mark_and_its_end_and_counts_the_rest() {
        let text: String = (1..=30_000).map(|line| format!("debug {line}\n")).collect();
        let at = text.find("15000").unwrap();
        let shown = shown(&text, Some(at..at + 5));
        assert!(shown.starts_with("debug 1\n") && shown.ends_with("\ndebug 30000"));
        assert!(shown.contains("debug 14999\ndebug <15000>\ndebug 15001\n"));
        let lines = |line: &str| match line.strip_suffix(" lines left out]") {
            Some(cut) => cut[1..].replace(',', "").parse().unwrap(),
            None => 1,
        };
        assert_eq!(shown.lines().map(lines).sum::<usize>(), 30_000);
        assert!(shown.len() < 21_000);
    }

    #[test]
    fn one_long_line_is_cut_between_characters() {
        let shown = shown(&"상".repeat(6_000), None);
        assert!(shown.contains("상[2,001 bytes left out]\n상"), "{shown}");
    }

    #[test]
    fn a_place_and_a_line_break_can_be_marked() {
        assert_eq!(shown("1 2\n", Some(4..4)), "1 2<>");
        assert_eq!(shown("", Some(0..0)), "<>");
        assert_eq!(shown("1\n2\n", Some(1..2)), "1<↵\n>2");
        assert_eq!(shown("상어", Some(1..99)), "<상어>");
    }

    #[test]
    fn a_mark_shows_once_wherever_it_is() {
        let text = "12345 ".repeat(6_000);
        for at in (0..text.len()).step_by(97) {
            assert_eq!(shown(&text, Some(at..at + 9_000)).matches('<').count(), 1, "{at}");
        }
    }
}
