//! What is particular to a problem with an interactor, whose inputs are hidden cases.

use anyhow::{Result, bail};

use super::statement::{DraftFormat, StatementFile};
use crate::engine::comparison::Comparison;
use crate::engine::text::pattern;
use crate::engine::validity_question::ValidityQuestion;
use crate::i18n::{Message, say};
use crate::inputs::statement::{FormatReading, Statement};
use crate::oracle::Checker;

/// Codeforces describes the hidden case under this heading, for those who submit tests.
const HACKS: &str = r"(?im)^\W*hack(?:s|ing)?(?: format)?[\W_]*$";

/// What an interactor writes to OUTPUT may be a count of queries, which need not be the reference's.
pub(super) fn usual_checker() -> Checker {
    let comparing = Checker::Comparing { comparison: Comparison::default(), strict_warning: None };
    Checker::Missing(Box::new(comparing))
}

/// The statement's samples are dialogues, so none is used. Its section on the input is about what
/// the solution reads, so a format from there is only a guess at what the interactor does.
pub(super) fn draft(file: &StatementFile) -> Result<DraftFormat> {
    let (prose, path) = (file.statement.prose(), &file.path);
    let hacks = pattern(HACKS).find(&prose).map(|heading| &prose[heading.end()..]);
    let hacks = hacks.map(|text| Statement::new(&format!("Input\n{text}"))).transpose()?;
    let FormatReading { format, unread } = hacks.as_ref().unwrap_or(&file.statement).format(&[]);
    let Some(format) = format else {
        bail!(say!(
            "{path} does not say, in a way that was understood, what the interactor reads. Give a \
             generator, or the hidden case's constraints, as in --format 'n:1..100; secret:1..n'",
            path
        ));
    };
    let mut doubts = Vec::from_iter(unread.iter().map(|it| it.message()));
    doubts.extend(hacks.is_none().then_some(NOT_THE_HIDDEN_CASE));
    let comments = String::from_iter(doubts.iter().map(|it| format!("# {it}\n")));
    let doubt = (!doubts.is_empty()).then(|| ValidityQuestion {
        question: say!("Is this a hidden case that the problem allows?"),
        reason: say!("{path} was not understood in full as a description of the hidden case.", path),
        advice: say!(
            "If so, the solution is wrong. Give --format or a generator to make this a plain failure."
        ),
    });
    Ok(DraftFormat { text: format!("{format}\n{comments}"), doubt })
}

const NOT_THE_HIDDEN_CASE: Message =
    say!("(this is the section on the input, and the interactor may read something else)");
