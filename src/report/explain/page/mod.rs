//! One self-contained page. The template holds the words; the scripts draw boards from the JSON.

mod detail;
mod excerpt;
mod words;

use anyhow::Result;
use askama::Template;
use banrye_reference::Mistake;
use serde_json::{Value, json};

pub(crate) use self::detail::PageDetail;
pub(crate) use self::excerpt::Marked;
use self::excerpt::{Excerpt, ExcerptPart};
use super::{Divergence, Playback, divergence_json};
use crate::i18n::{Lang, Message, say};
use crate::report::text::escape;

const STYLE: &str = concat!(include_str!("page.css"), include_str!("board.css"));
const SCRIPT: &str = concat!(
    include_str!("text.js"),
    include_str!("board.js"),
    include_str!("viewport.js"),
    include_str!("controls.js"),
    include_str!("player.js"),
    include_str!("watched.js"),
    include_str!("page.js")
);

/// All that a page shows.
#[derive(Template)]
#[template(path = "page.html")]
pub(crate) struct Page<'a> {
    pub title: &'a str,
    /// Marked where it holds many tests and one of them fails.
    pub input: Marked,
    /// Nothing for a problem whose reference draws no steps.
    pub playback: Option<&'a Playback>,
    pub failure: Option<PageFailure<'a>>,
}

/// What a subject did with the input.
pub(crate) struct PageFailure<'a> {
    pub verdict: &'a str,
    pub subject: &'a str,
    /// A sentence or two on how the case was found.
    pub history: &'a str,
    /// Both are marked at their first difference.
    pub expected: Marked,
    pub actual: Marked,
    /// Anything else worth knowing, such as its stderr.
    pub details: Vec<PageDetail>,
    pub diagnoses: Vec<PageDiagnosis<'a>>,
    pub prints: Option<PagePrints<'a>>,
    pub watched: Option<PageWatched>,
}

/// The subject's own boards, which are played beside the right ones.
pub(crate) struct PageWatched {
    pub heading: Option<String>,
    pub snapshots: Value,
}

/// The subject's own prints, which stand beside the game.
pub(crate) struct PagePrints<'a> {
    pub remark: Option<Message>,
    /// Each with its name.
    pub streams: Vec<(Message, &'a str)>,
}

/// A known mistake that the subject answers like.
pub(crate) struct PageDiagnosis<'a> {
    pub mistake: &'a Mistake,
    pub evidence: Message,
    pub divergence: Option<&'a Divergence>,
}

pub(crate) fn html(page: &Page<'_>) -> Result<String> {
    Ok(page.render()?)
}

impl Page<'_> {
    /// What the scripts read, safe inside a `<script>` element: without a `<`, nothing can end it.
    fn data(&self) -> String {
        let diagnoses = self.failure.iter().flat_map(|failure| &failure.diagnoses);
        let divergences: Vec<Value> = diagnoses
            .filter_map(|it| Some(divergence_json(it.divergence?, Message::to_string)))
            .collect();
        let mut data = json!({"input": self.input.text, "divergences": divergences});
        data["playback"] =
            self.playback.map(|playback| super::json::packed(playback, Message::to_string)).into();
        data["words"] = words::json();
        let watched = self.failure.iter().find_map(|failure| failure.watched.as_ref());
        data["watched"] = watched.map(|it| it.snapshots.clone()).into();
        data.to_string().replace('<', "\\u003c")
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
            history: hostile,
            expected: Marked { text: hostile.to_owned(), mark: Some(9..hostile.len()) },
            actual: hostile.into(),
            details: vec![PageDetail::prose((Message::plain(hostile), hostile.to_owned()))],
            diagnoses: Vec::new(),
            watched: Some(PageWatched {
                heading: Some(hostile.to_owned()),
                snapshots: hostile.into(),
            }),
            prints: Some(PagePrints {
                remark: None,
                streams: vec![(Message::plain(hostile), hostile)],
            }),
        };
        let page =
            Page { title: hostile, input: hostile.into(), playback: None, failure: Some(failure) };
        let page = html(&page).unwrap();
        assert!(!page.contains("<img") && !page.contains("<!--"));
        assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
    }
}
