//! Known wrong variants of the rules.

use std::panic::{self, AssertUnwindSafe};

use banrye_message::Message;

use crate::Trace;

/// A way in which real solutions go wrong: the reference with one rule replaced.
pub struct Mistake {
    /// A stable name in kebab case, as `--mistake` takes it.
    pub name: &'static str,
    /// What the wrong program does.
    pub summary: Message,
    /// The rule that it breaks, stated as it should be followed.
    pub rule: Message,
    /// The fields of its problem's `Rules` that it replaces.
    pub(crate) steps: &'static [&'static str],
    /// Plays its problem's game with all the mistakes of these names.
    pub(crate) play: fn(&[&str], &str, &mut Trace) -> String,
}

/// How a mistaken game ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It prints this, which may well be right.
    Answer(String),
    /// It would never end.
    Endless,
    /// It would crash, for this reason.
    Crash(Message),
}

impl Mistake {
    /// Plays the mistaken game.
    pub fn play(&self, input: &str, trace: &mut Trace) -> Outcome {
        Outcome::of(|| (self.play)(&[self.name], input, trace))
    }
}

impl Outcome {
    /// The end of a `game` that may [`give_up`].
    pub(crate) fn of(game: impl FnOnce() -> String) -> Self {
        match panic::catch_unwind(AssertUnwindSafe(game)) {
            Ok(answer) => Self::Answer(answer),
            Err(payload) => match payload.downcast::<Self>() {
                Ok(outcome) => *outcome,
                Err(other) => panic::resume_unwind(other),
            },
        }
    }
}

/// Ends a mistaken game from inside one of its steps, where a real program would hang or crash.
///
/// It unwinds, so that the right rules need no way out that they never take. `resume_unwind` skips
/// the panic hook, which under libFuzzer would abort.
pub(crate) fn give_up(outcome: Outcome) -> ! {
    panic::resume_unwind(Box::new(outcome))
}

/// Declares a problem's table `MISTAKES`. Its `Rules`, `RULES` and `play` must be in scope.
///
/// Mistakes are listed under the rule that they break, each with the steps that it replaces. Any
/// two that replace different steps make a [`Pair`](crate::Pair).
///
/// ```text
/// "The rule, as it should be followed." {
///     "name": "What the wrong program does." { step: wrong_step }
/// }
/// ```
macro_rules! mistakes {
    ($($rule:literal { $($name:literal: $summary:literal { $($step:ident: $wrong:expr),+ })+ })+) => {
        pub(super) const MISTAKES: &[$crate::Mistake] = &[$($($crate::Mistake {
            name: $name,
            summary: banrye_message::Message::plain($summary),
            rule: banrye_message::Message::plain($rule),
            steps: &[$(stringify!($step)),+],
            play: play_mistaken,
        },)+)+];

        fn play_mistaken(names: &[&str], input: &str, trace: &mut $crate::Trace) -> String {
            let mut rules = RULES;
            $($(if names.contains(&$name) {
                const MISTAKEN: Rules = Rules { $($step: $wrong,)+ ..RULES };
                $(rules.$step = MISTAKEN.$step;)+
            })+)+
            play(&rules, input, trace)
        }
    };
}
pub(crate) use mistakes;
