//! The one check by which each of a problem's programs earns its trust, whichever way it was named.
//!
//! A program that cannot say no is worse than none, so a validator has to refuse garbage and a
//! checker a wrong output. A reference has to print answers, and give those of the samples.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::checker::check;
use super::part::{Part, TOOL_LIMITS, on_input, quoted};
use super::references::References;
use crate::engine::inputs::Wanted;
use crate::engine::oracle::{SetAside, Wait};
use crate::engine::subject::{Ending, Limits};
use crate::lang::say;
use crate::runner::Invocation;

/// No problem's valid input.
const GARBAGE: &str = "\u{1}? -\n\n\u{7f}\t1e\n \n\u{2}";
/// Past every limit, and past 64 bits.
const HUGE: &str = "100000000000000000003";
/// A validator that takes longer to judge a spoilt input is lost in it, and has not accepted it.
const SPOILT_TIME: Duration = Duration::from_millis(500);
/// An answer may be empty, but hardly on so many cases in a row.
const SILENT_CASES: u64 = 64;

/// Copies of `text` that still read like it, but have wrong values.
fn spoilt(text: &str) -> Vec<String> {
    let tokens: Vec<&str> = text.split_ascii_whitespace().collect();
    let Some(last) = tokens.len().checked_sub(1) else { return Vec::new() };
    let with = |at: usize, new: &str| {
        let start = tokens[at].as_ptr().addr() - text.as_ptr().addr();
        format!("{}{new}{}", &text[..start], &text[start + tokens[at].len()..])
    };
    let mut places = vec![last, last / 2, 1.min(last), 0];
    places.dedup();
    let mut copies = Vec::new();
    for at in places {
        let token = tokens[at];
        let mut wrong = match token.parse::<f64>() {
            Ok(number) => vec![format!("-{HUGE}"), HUGE.into(), (number + 1.0).to_string()],
            Err(_) => vec!["?".repeat(token.len())],
        };
        wrong.extend(["0".repeat(token.len()), tokens[at.saturating_sub(1)].into()]);
        copies.extend(wrong.iter().map(|it| with(at, it)));
    }
    // Every line but the first the same: no distinct items, no tree, no polygon.
    if let [first, second, rest @ ..] = &text.lines().collect::<Vec<_>>()[..] {
        copies.push(format!("{first}\n{}", format!("{second}\n").repeat(1 + rest.len())));
    }
    copies.retain(|copy| copy.trim_end() != text.trim_end());
    copies
}

/// Fails unless the validator's exit status tells bad inputs from `valid`, of which it `said` this.
/// One that `stands_alone` has to know the bounds of some value.
pub(super) fn try_validator(
    validator: &Part,
    valid: &str,
    said: &str,
    stands_alone: bool,
) -> Result<()> {
    let limits = Limits { time: SPOILT_TIME + validator.program()?.startup(false), ..TOOL_LIMITS };
    // What it prints of a text that it accepts, but for the numbers.
    let words = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
    let accepts = |text: &str| {
        let run = validator.run(&Invocation::reading(text, limits, false))?;
        anyhow::Ok((run.ending == Ending::Finished).then(|| words(&(run.stdout + &run.stderr))))
    };
    let refusal = |text: &str| {
        let fault = say!("{validator} accepts garbage", validator = validator.title());
        let rule = say!(
            "A validator reads an input on standard input, and must exit with a status other than \
             0 if that is invalid, as a failed `assert` does. What it prints does not count."
        );
        format!("{}\n{rule}", on_input(fault, text))
    };
    ensure!(accepts(GARBAGE)?.is_none() || accepts("")?.is_none(), refusal(GARBAGE));
    let (copies, mut has_refused) = (spoilt(valid), false);
    for copy in &copies {
        match accepts(copy)? {
            // It objects in words alone, and so a crash on some other copy proves nothing.
            Some(other) if other != words(said) => bail!(refusal(copy)),
            Some(_) => {}
            None => has_refused = true,
        }
    }
    copies
        .first()
        .filter(|_| stands_alone && !has_refused)
        .map_or(Ok(()), |copy| bail!(refusal(copy)))
}

/// Fails if the checker accepts wrong outputs in place of `expected`, and refuses none.
pub(super) fn try_checker(checker: &Part, input: &str, expected: &str) -> Result<()> {
    let mut accepted = None;
    for wrong in spoilt(expected) {
        match check(checker, input, expected, &wrong) {
            Ok(Some(_)) => return Ok(()),
            Ok(None) => accepted = accepted.or(Some(wrong)),
            // A crash on nonsense says neither.
            Err(_) => {}
        }
    }
    let Some(wrong) = accepted else { return Ok(()) };
    let fault =
        say!("{checker} accepts every wrong output that was tried", checker = checker.title());
    let rule = say!(
        "A checker runs as `checker input output answer`, and must exit with 1 if the output is \
         wrong. What it prints does not count."
    );
    let (right, wrong) =
        (quoted(say!("the reference:"), expected), quoted(say!("accepted:"), &wrong));
    bail!("{}\n{right}\n{wrong}\n{rule}", on_input(fault, input))
}

impl References {
    /// Fails unless the reference allows every sample, and gives its answer if it gives any.
    pub(super) fn try_on_samples(&self) -> Result<()> {
        for sample in self.samples.all()? {
            let Some((file, answer)) = &sample.answer else { continue };
            let input = &sample.case.text;
            let fault = match self.ask(&sample.case, Some(Wait::Spare)) {
                Ok(Some(computed)) if self.differs(input, answer, &computed)? => {
                    self.dispute(input, &computed, file, answer)
                }
                Err(error) if !matches!(error.downcast_ref(), Some(SetAside::Crashed(_))) => error,
                _ => continue,
            };
            bail!("{fault}{}", self.samples.advice());
        }
        Ok(())
    }

    /// Fails if the reference prints nothing whatever its input. An empty answer then means nothing.
    pub(super) fn require_answers(&self) -> Result<()> {
        let mut fresh =
            (0..SILENT_CASES).map_while(|at| self.samples.inputs.sample(0, at, Wanted::Any).ok());
        while !self.has_printed.load(Relaxed) {
            let Some(case) = fresh.next() else {
                bail!(say!(
                    "{reference} prints nothing on any case. It has to read an input on standard \
                     input and print the answer; does it only define a function or a class?",
                    reference = self.main()?.part.title()
                ));
            };
            drop(self.ask(&case, Some(Wait::Spare)));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spoilt_copy_keeps_the_shape_and_changes_a_value() {
        for text in ["3\n5 7 9\n", "YES\n", "0.25", "2\nab\ncd\n"] {
            let shape = |text: &str| Vec::from_iter(text.lines().map(|it| it.split(' ').count()));
            let copies = spoilt(text);
            assert!(!copies.is_empty());
            assert!(copies.iter().all(|it| it != text && shape(it) == shape(text)), "{copies:?}");
        }
        assert!(spoilt("\n").is_empty());
    }
}
