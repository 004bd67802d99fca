//! What an interactive solution and its interactor said to each other.

use unicode_width::UnicodeWidthStr;

use super::text::pattern;
use crate::i18n::say;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Solution,
    Interactor,
}

impl Speaker {
    pub(crate) const BOTH: [Self; 2] = [Self::Solution, Self::Interactor];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Solution => Self::Interactor,
            Self::Interactor => Self::Solution,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Dialogue {
    /// Raw.
    pub turns: Vec<(Speaker, String)>,
    /// What the interactor gave as the reason for a refusal. Raw.
    pub reason: String,
    /// The solution ended, and the interactor could not do without what was still to come.
    pub is_cut_short: bool,
}

impl Dialogue {
    /// The lines that are not blank.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Speaker, &str)> {
        let lines = self.turns.iter().flat_map(|(who, text)| text.lines().map(|it| (*who, it)));
        lines.filter(|(_, line)| !line.trim().is_empty())
    }

    /// Each line after the name of its speaker, in the reader's language.
    pub(crate) fn script(&self) -> String {
        let names = [say!("solution"), say!("interactor")].map(|it| it.to_string());
        let width = names[0].width().max(names[1].width());
        let names = names.map(|name| format!("{name}:{:1$}", "", width - name.width()));
        self.lines().map(|(who, line)| format!("{} {line}\n", names[who as usize])).collect()
    }

    pub(crate) fn said_by(&self, speaker: Speaker) -> String {
        self.turns.iter().filter(|(who, _)| *who == speaker).map(|(_, text)| &**text).collect()
    }

    pub(crate) fn last_speaker(&self) -> Option<Speaker> {
        self.turns.last().map(|(who, _)| *who)
    }

    /// Who is the first to say something else in the `other` dialogue.
    pub(crate) fn first_to_differ(&self, other: &Self) -> Option<Speaker> {
        let (own, others) = self.lines().zip(other.lines()).find(|(a, b)| a != b)?;
        (own.0 == others.0).then_some(own.0)
    }

    /// Whether the reason is that there were too many queries. No exit status says that.
    pub(crate) fn has_too_many_queries(&self) -> bool {
        const QUERY: &str = "(?:quer(?:y|ie)|guess|question|ask|move|attempt|trie|operation|request|comparison|weighing|call)(?:e?s)?";
        const KOREAN: &str = "(?:질의|질문|쿼리|시도|횟수)";
        let phrases = [
            format!(
                r"\b(?:too many|more than \S+|r[au]n out of|(?:with)?in \d+) (?:\w+ )?{QUERY}\b"
            ),
            format!(r"\b{QUERY} (?:limit|budget|count) (?:\w+ |\(\d+\) )*(?:exceeded|reached)"),
            format!(r"\bexceed\w* (?:\w+ ){{0,5}}{QUERY}\b|\bnumber of {QUERY} (?:\w+ )?exceed"),
            format!(r"\bqle\b|{KOREAN}.*(?:초과|너무 많|넘었)|너무 많은 {KOREAN}"),
        ];
        let last_line = self.reason.lines().last().unwrap_or_default();
        pattern(&phrases.join("|")).is_match(&last_line.to_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_limit_is_told_from_other_reasons_that_mention_queries() {
        let is_limit = |reason: &str| {
            Dialogue { reason: reason.into(), ..Dialogue::default() }.has_too_many_queries()
        };
        for reason in [
            "wrong answer Too many queries",
            "asked more than 20 questions",
            "Query limit exceeded",
            "exceeded the maximum number of queries",
            "the number of queries exceeds 40",
            "not found within 10 guesses",
            "질문 횟수를 초과했습니다",
        ] {
            assert!(is_limit(reason), "{reason}");
        }
        for reason in [
            "Guess 3 is out of range: 0",
            "wrong answer after 7 queries",
            "in query 3 the index exceeds n",
            "too many values in the query",
            "too many queries would be 11\nthe answer is wrong",
        ] {
            assert!(!is_limit(reason), "{reason}");
        }
    }
}
