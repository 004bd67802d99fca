//! The dialogue of an interactive run, and how it ended, for the terminal, the page and the JSON.

use serde_json::{Value, json};

use super::window::{self, TextBox};
use super::{Labelled, labelled};
use crate::engine::dialogue::{Dialogue, Speaker};
use crate::engine::subject::{Run, Termination};
use crate::engine::verdict::{Failure, Verdict};
use crate::i18n::{Message, say};

/// The page and the JSON hold so many lines, from both ends.
pub(super) const MOST_LINES: usize = 2000;
/// And so many bytes of each.
pub(super) const LONGEST_LINE: usize = 4096;

pub(super) const ACCEPTS: Message = say!("the interactor accepts it");

/// What the interactor made of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DialogueEnding {
    /// A checker may still refuse what it passed on.
    Accepted,
    Refused,
    TooManyQueries,
    EndedEarly,
    Deadlock,
    /// The solution crashed or passed a limit.
    Unfinished,
}

impl DialogueEnding {
    fn of(run: &Run, dialogue: &Dialogue) -> Self {
        match run.termination {
            Termination::Finished => Self::Accepted,
            Termination::Refused if dialogue.is_cut_short => Self::EndedEarly,
            Termination::Refused if dialogue.has_too_many_queries() => Self::TooManyQueries,
            Termination::Refused => Self::Refused,
            Termination::Deadlock => Self::Deadlock,
            _ => Self::Unfinished,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Refused => "refused",
            Self::TooManyQueries => "too-many-queries",
            Self::EndedEarly => "ended-early",
            Self::Deadlock => "deadlock",
            Self::Unfinished => "unfinished",
        }
    }
}

/// Nothing for a run that is not interactive, or that ended as any other may.
pub(super) fn cause(run: &Run) -> Option<Message> {
    Some(match DialogueEnding::of(run, run.dialogue.as_ref()?) {
        DialogueEnding::Refused => say!("the interactor refused it"),
        DialogueEnding::TooManyQueries => say!("the interactor refused it for too many queries"),
        DialogueEnding::EndedEarly => say!("it ended while the interactor waited for more"),
        DialogueEnding::Deadlock => say!("the solution and the interactor waited for each other"),
        DialogueEnding::Accepted | DialogueEnding::Unfinished => return None,
    })
}

/// The dialogue within `text_box`, if there is one. Its end matters most.
pub(super) fn row(run: &Run, text_box: TextBox) -> Option<Labelled> {
    let script = run.dialogue.as_ref()?.script();
    Some(match script.is_empty() {
        true => labelled(say!("Dialogue"), say!("(nothing was said)")),
        false => (say!("Dialogue"), window::mostly_end(&script, text_box)),
    })
}

pub(super) fn reason(run: &Run) -> Option<Labelled> {
    let dialogue = run.dialogue.as_ref().filter(|_| run.termination == Termination::Refused)?;
    match dialogue.reason.is_empty() {
        true if dialogue.is_cut_short => None,
        true => Some(labelled(say!("Reason"), say!("(refuses it, and gives no reason)"))),
        false => Some(labelled(say!("Reason"), &dialogue.reason)),
    }
}

/// Nothing where the hint of any other run holds.
pub(super) fn hint(failure: &Failure) -> Option<Message> {
    let dialogue = failure.trial.run.dialogue.as_ref()?;
    let other = failure.contradiction.as_ref().and_then(|it| it.dialogue.as_ref());
    Some(match (failure.verdict(), dialogue.last_speaker()) {
        (Verdict::Flaky, _) if dialogue.first_to_differ(other?) != Some(Speaker::Solution) => say!(
            "One case gave different dialogues, and the interactor may be the cause. If it draws \
             random numbers, seed them from the case."
        ),
        (Verdict::Deadlock, Some(Speaker::Solution)) => say!(
            "The interactor has not answered the last line. Was a line after it not flushed? Or is \
             that query incomplete, or one that gets no reply?"
        ),
        (Verdict::Deadlock, _) => say!(
            "The likely cause is a missing flush after a query: use `endl`, `fflush(stdout)`, \
             `flush=True` or `flush()`. Or it reads more than it was sent, as `scanf(\"%d\\n\")` does."
        ),
        _ => return None,
    })
}

pub(super) fn json(run: &Run) -> Option<Value> {
    let dialogue = run.dialogue.as_ref()?;
    let omitted = dialogue.lines().count().saturating_sub(MOST_LINES);
    let is_kept = |at: &usize| !(MOST_LINES / 2..MOST_LINES / 2 + omitted).contains(at);
    let lines =
        dialogue.lines().enumerate().filter(|(at, _)| is_kept(at)).map(|(_, (who, line))| {
            let from = if who == Speaker::Solution { "solution" } else { "interactor" };
            json!({"from": from, "line": line[..line.floor_char_boundary(LONGEST_LINE)]})
        });
    Some(json!({
        "ending": DialogueEnding::of(run, dialogue).name(),
        "reason": Some(&dialogue.reason).filter(|it| !it.is_empty()),
        "dialogue": Vec::from_iter(lines),
        "omitted": omitted,
    }))
}
