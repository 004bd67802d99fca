//! What a run that found nothing needs, to count as a pass: real answers, really compared.

use anyhow::{Result, bail, ensure};

use super::{Kind, Report};
use crate::engine::conclusion::Stop;
use crate::engine::interrupt::Interruption;
use crate::engine::statistics::{Outputs, SearchStatistics};
use crate::i18n::{Message, say};

/// A search has run all of a problem's shipped cases, its largest too, within this many cases.
pub(crate) const FEW_CASES: u64 = 250;
/// With more cases than this ruled out for each that ran, the inputs hardly reach the problem.
const MOST_RULED_OUT: u64 = 19;

impl Report {
    /// Fails if there is no failure to show, and no evidence for a pass either.
    pub(crate) fn require_evidence(&self) -> Result<()> {
        match (&self.kind, &self.lacks_inputs, &self.conclusion.unconfirmed) {
            _ if self.finding().is_some() => return Ok(()),
            // Samples alone are no search, and nothing could confirm a failure on a file that was
            // only found nearby.
            (Kind::Stress { saved: 0, .. }, Some(why), _)
            | (Kind::Stress { .. }, Some(why), Some(_)) => {
                bail!(why.clone())
            }
            (.., Some(_)) => return Ok(()),
            _ => {}
        }
        let statistics = &self.conclusion.statistics;
        let SearchStatistics { compared, crashed_on, not_allowed, outputs, .. } = statistics;
        let (ran, is_search) = (statistics.cases(), matches!(self.kind, Kind::Stress { .. }));
        if self.conclusion.stop == Stop::Interrupted && ran == 0 {
            bail!(Interruption(say!("interrupted before any case was compared")));
        } else if self.conclusion.stop == Stop::Interrupted && is_search && ran < FEW_CASES {
            let how_far =
                say!("interrupted after {ran} {ran|case|cases}, too few for a verdict", ran);
            bail!(Interruption(how_far));
        }
        if let Some(crash) = crashed_on.example() {
            let advice = say!(
                "It failed on {cases:,} {cases|case|cases}, and the solution passed the other \
                 {ran:,}. Mend it, or rule such inputs out with an `assert` in it.",
                cases = crashed_on.cases,
                ran
            );
            bail!("{crash}\n{advice}");
        }
        if let Some(example) =
            not_allowed.example().filter(|_| not_allowed.cases > MOST_RULED_OUT * ran)
        {
            let advice = say!(
                "It rules out {cases:,} of {all:,} {all|case|cases}, which leaves too few for a verdict.",
                cases = not_allowed.cases,
                all = not_allowed.cases + ran
            );
            bail!("{example}\n{advice}");
        }
        ensure!(ran > 0, self.why_nothing_ran());
        if !self.conclusion.has_answers {
            return Ok(());
        }
        ensure!(
            compared.cases > 0,
            match self.kind {
                Kind::Minimize => say!(
                    "the solution finishes on this input, but the reference does not, so there \
                     is no answer to compare: try a smaller input, or a faster reference"
                ),
                _ => say!(
                    "no case was compared, because the reference could not answer any: make the \
                     cases smaller, or the reference faster"
                ),
            }
        );
        ensure!(
            !matches!(outputs, Outputs::Same(output) if output.trim().is_empty()),
            say!(
                "neither the solution nor the reference printed anything, so no answer was \
                 compared. Each has to read an input on standard input and print the answer; do \
                 they only define a function or a class?"
            )
        );
        Ok(())
    }

    fn why_nothing_ran(&self) -> Message {
        let name = &self.problem;
        match (&self.kind, self.conclusion.stop) {
            (Kind::Replay { .. }, _) => {
                let none = say!(
                    "{name} has no cases to replay: none was saved for this problem as it now is",
                    name
                );
                Message::joined("\n", [none].into_iter().chain(self.older_cases()))
            }
            (_, Stop::Exhausted) if self.max_size == usize::MAX => {
                say!("{name} has no cases: give it a generator*, a format.txt or a *.in file", name)
            }
            _ => say!(
                "no case of {name} was compared: give it more --time, or a larger --max-size",
                name
            ),
        }
    }

    /// Where the cases are that an edit of the reference has left behind.
    pub(crate) fn older_cases(&self) -> Option<Message> {
        let folders = self.left_out.iter().map(|folder| folder.display().to_string());
        (!self.left_out.is_empty()).then(|| {
            say!(
                "The cases in {folders} were saved with another reference, and were not run.",
                folders = Message::joined(", ", folders)
            )
        })
    }
}
