//! One self-contained page. The template holds the words; the scripts draw boards from the JSON.

use anyhow::Result;
use askama::Template;
use banrye_reference::Mistake;
use serde_json::{Value, json};

use super::{Divergence, Film, divergence_json};
use crate::report::text::escape;

const STYLE: &str = concat!(include_str!("page.css"), include_str!("board.css"));
const SCRIPT: &str =
    concat!(include_str!("board.js"), include_str!("player.js"), include_str!("page.js"));

/// A text of more bytes is cut short on the page. The copy button still gives the whole input.
const MOST_SHOWN: usize = 20_000;

/// All that a page shows.
#[derive(Template)]
#[template(path = "page.html")]
pub(crate) struct Page<'a> {
    pub title: &'a str,
    pub input: &'a str,
    /// Nothing for a problem whose reference draws no steps.
    pub film: Option<&'a Film>,
    pub failure: Option<PageFailure<'a>>,
}

/// What a subject did with the input.
pub(crate) struct PageFailure<'a> {
    pub verdict: &'a str,
    pub subject: &'a str,
    pub expected: &'a str,
    pub actual: &'a str,
    /// Anything else worth knowing, such as the end of its stderr. Line breaks are kept.
    pub details: Vec<String>,
    pub diagnoses: Vec<PageDiagnosis<'a>>,
}

/// A known mistake that the subject answers like.
pub(crate) struct PageDiagnosis<'a> {
    pub mistake: &'a Mistake,
    pub evidence: String,
    pub divergence: Option<&'a Divergence>,
}

pub(crate) fn html(page: &Page<'_>) -> Result<String> {
    Ok(page.render()?)
}

impl Page<'_> {
    /// What the scripts read, safe inside a `<script>` element: without a `<`, nothing can end it.
    fn data(&self) -> String {
        let diagnoses = self.failure.iter().flat_map(|failure| &failure.diagnoses);
        let divergences: Vec<Value> =
            diagnoses.filter_map(|diagnosis| diagnosis.divergence.map(divergence_json)).collect();
        let mut data = json!({"input": self.input, "divergences": divergences});
        data["film"] = self.film.map(super::json).into();
        data.to_string().replace('<', "\\u003c")
    }
}

/// A user's text with its invisible characters spelt out. The template escapes the markup.
fn legible(text: &str) -> String {
    let text = text.trim_end_matches(['\r', '\n']);
    let (shown, rest) = text.split_at(text.floor_char_boundary(MOST_SHOWN));
    match rest.len() {
        0 => escape(shown),
        more => format!("{}\n... ({more} more bytes)", escape(shown)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_of_a_users_becomes_markup() {
        let hostile = "</script><!--<img src=x>";
        let failure = PageFailure {
            verdict: hostile,
            subject: hostile,
            expected: hostile,
            actual: hostile,
            details: vec![hostile.to_owned()],
            diagnoses: Vec::new(),
        };
        let page = Page { title: hostile, input: hostile, film: None, failure: Some(failure) };
        let page = html(&page).unwrap();
        assert!(!page.contains("<img") && !page.contains("<!--"));
        assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
    }

    #[test]
    fn invisible_characters_are_spelt_out() {
        assert_eq!(
            legible("a\0\u{1b}[1m\r\n\t상어\u{202e}\r9\n"),
            "a\\u{0}\\u{1b}[1m\n\t상어\\u{202e}\\r9"
        );
    }

    #[test]
    fn a_long_text_says_how_much_is_cut() {
        assert!(legible(&"상".repeat(MOST_SHOWN / 3 + 2)).ends_with("상\n... (6 more bytes)"));
    }
}
