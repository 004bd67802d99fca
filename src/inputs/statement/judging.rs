//! What a statement says of how a solution is judged.

use std::time::Duration;

use super::normalize::latex::upright;
use super::normalize::{PlainStatement, Section};
use super::phrases::PhraseTable;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Judging {
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: Option<u64>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// Of the list that a function returns.
    pub ignores_order: bool,
    /// Whether outputs that differ may both be right.
    pub has_several_answers: bool,
}

impl Judging {
    pub(super) fn of(statement: &PlainStatement, is_korean: bool) -> Self {
        use Section::*;
        let text = |sections| {
            String::from_iter(statement.lines(sections).join("\n").chars().map(upright))
                .to_lowercase()
        };
        // A page's menus hide where its limits stand, but someone's notes may say "any".
        let (text, others) = (text(&[Legend, Constraints, Output, Notes]), text(&[Other]));
        let (mut judging, mut finds_one, mut is_only_one) = (Self::default(), false, false);
        // A Korean site may give its limits in English.
        let meanings =
            [false, true].map(|it| PhraseTable::Judging.search_text(&text, it && is_korean));
        let limits = PhraseTable::Judging.search_text(&others, is_korean);
        for meaning in meanings
            .iter()
            .flatten()
            .chain(limits.iter().filter(|it| it.contains("seconds") || it.contains("bytes")))
        {
            let (name, number) = meaning.split_once(' ').unwrap_or((meaning, ""));
            let number = number.parse::<f64>().ok().filter(|&it| it > 0.0 && it < 1e6);
            match name {
                "seconds" => judging.time = judging.time.or(number.map(Duration::from_secs_f64)),
                "milliseconds" => {
                    judging.time =
                        judging.time.or(number.map(|it| Duration::from_millis(it as u64)))
                }
                "megabytes" => {
                    judging.memory = judging.memory.or(number.map(|it| (it as u64) << 20))
                }
                "tolerance" => judging.tolerance = judging.tolerance.or(number),
                "any-case" => judging.ignores_case = true,
                "finds-one" => finds_one = true,
                "only-one" => is_only_one = true,
                _ => judging.has_several_answers = true,
            }
        }
        judging.has_several_answers |= finds_one && !is_only_one;
        judging
    }
}

#[cfg(test)]
mod tests {
    use crate::inputs::statement::Statement;

    #[test]
    fn finding_one_thing_leaves_a_choice_unless_it_is_unique() {
        let has_several = |task: &str| {
            let text = format!("## Problem Statement\n{task}\n## Input\n> $N$\n");
            Statement::new(&text).unwrap().judging().has_several_answers
        };
        assert!(has_several("Find a number that divides N."));
        assert!(!has_several("Find a number that is twice N. Such a number is unique."));
        assert!(!has_several("Find all the numbers that divide N."));
    }
}
