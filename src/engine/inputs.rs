//! A problem's inputs: what is valid, what to try, and what is simpler.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::{Result, bail};

use super::case::Case;
use super::choices::Choices;
use super::guidance::Dictionary;
use super::text::excerpt;
use super::validity_question::ValidityQuestion;
use super::workers::Workers;
use crate::i18n::{Argument, Message, ToArgument, say};

/// A source of inputs. A problem written in Rust, a format and a set of generator programs each
/// implement this.
///
/// An error from any method blames the problem, never the subject. It ends a search, while
/// shrinking only drops that candidate.
pub(crate) trait Inputs: Send + Sync {
    fn scale(&self) -> Scale;

    /// Builds what a search needs, so that its clock does not count that.
    fn prepare(&self) -> Result<()> {
        Ok(())
    }

    /// Checks a text against every constraint.
    fn validate(&self, text: &str) -> Result<Validity>;

    /// Whether `validate` knows the constraints. If not, it takes any text on trust.
    fn checks_validity(&self) -> bool {
        true
    }

    /// Whether any case that it generates may be one that the statement forbids, so that one
    /// unconfirmed failure is all that a search can find.
    fn is_guess(&self) -> bool {
        false
    }

    /// Validates a case once more, before it is reported.
    fn verify(&self, case: &Case) -> Result<()> {
        match self.validate(&case.text)? {
            Validity::Valid(_) => Ok(()),
            Validity::Invalid(why) => {
                let fault = say!("the generator made an invalid case ({why}):", why);
                bail!("{fault}\n{}", excerpt(&case.text))
            }
        }
    }

    /// The cases that every search starts with, whatever its seed.
    fn fixed_cases(&self) -> Result<Vec<Case>> {
        Ok(Vec::new())
    }

    /// About how much work a case is for any solution, in a unit of these inputs' own.
    fn work(&self, _case: &Case) -> usize {
        0
    }

    /// The cases that ship inside banrye. `replay` runs them besides those that the user has saved.
    fn shipped_cases(&self) -> Vec<Case> {
        Vec::new()
    }

    /// Block number `block` of the endless stream of generated cases, or nothing if there is no
    /// generator. It depends only on its arguments, and blocks are built on several threads. The
    /// engine drops repeats and cases that are too large.
    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>>;

    /// A case that is a few changes away from `case`, and as valid as a generated one. Nothing if
    /// this try gave none.
    fn mutate(&self, _: &Case, _: &MutationHints<'_>, _: &mut dyn Choices) -> Result<Option<Case>> {
        Ok(None)
    }

    /// Case number `index` of a sequence that is varied enough to be written out.
    fn sample(&self, seed: u64, index: u64, size: SampleSize) -> Result<Case>;

    /// Some of the largest cases, from inputs that do not offer
    /// [`toward_limits`](Self::toward_limits).
    fn largest(&self, _seed: u64) -> Vec<Case> {
        Vec::new()
    }

    /// Every input up to `max_size` in order of size, where they can be listed. A `None` among them
    /// is a try that gave no valid input.
    fn enumerate(&self, _max_size: usize) -> Option<Enumeration> {
        None
    }

    /// Case number `step` of a sequence that grows in size and ends in several of the largest
    /// inputs. Nothing past its end, and nothing at all where the limits are not known.
    fn toward_limits(&self, _seed: u64, _step: u64) -> Option<Case> {
        None
    }

    /// The allowed ranges, where known, of the [size parameters](Case::size_parameters), such as
    /// `n` and `m`, of inputs like `sample`.
    fn size_parameter_bounds(&self, _sample: &Case) -> Vec<Option<Bound>> {
        Vec::new()
    }

    /// The integers of a case under the names that a format gives them.
    fn named_values(&self, _case: &Case) -> Vec<NamedValues> {
        Vec::new()
    }

    /// Offers simpler cases to `driver` until no pass makes progress.
    fn reduce(&self, driver: &mut dyn ShrinkDriver) -> Result<()>;

    /// The warnings so far.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }
}

impl dyn Inputs + '_ {
    /// A small [sample](Inputs::sample), or any from generator programs, which choose their sizes.
    pub(crate) fn small_sample(&self, seed: u64, index: u64) -> Option<Case> {
        let sample = |size| self.sample(seed, index, size).ok();
        sample(SampleSize::AtMost(self.scale().small)).or_else(|| sample(SampleSize::Any))
    }
}

pub(crate) type Enumeration = Box<dyn Iterator<Item = Option<Case>>>;

pub(crate) struct NamedValues {
    pub name: String,
    pub values: Vec<i128>,
    /// Whether the name can stand for more values than one.
    pub is_list: bool,
}

/// Values that the programs seem to care about.
pub(crate) struct MutationHints<'a> {
    pub dictionary: &'a Dictionary,
    /// The sides of comparisons that the case came close to making equal.
    pub operands: &'a [(i64, i64)],
}

impl MutationHints<'_> {
    pub(crate) const NONE: MutationHints<'static> = MutationHints {
        dictionary: &Dictionary { numbers: Vec::new(), words: Vec::new() },
        operands: &[],
    };

    /// A constant of the dictionary, or a neighbour of one.
    pub(crate) fn constant(&self, choices: &mut dyn Choices) -> Option<i128> {
        let numbers = Some(&self.dictionary.numbers).filter(|it| !it.is_empty())?;
        Some(choices.pick(numbers) + choices.pick(&[0, 0, -1, 1]))
    }

    /// A position in `values`, and a value for it that may make some comparison's sides equal. A
    /// value that is one side becomes the other, as in AFL++. Else one moves by their difference.
    pub(crate) fn steer(
        &self,
        values: &[i128],
        choices: &mut dyn Choices,
    ) -> Option<(usize, i128)> {
        if self.operands.is_empty() || values.is_empty() {
            return None;
        }
        let (left, right) = choices.pick(self.operands);
        let mut sides = [left, right].map(i128::from);
        choices.shuffle(&mut sides);
        let [from, to] = sides;
        let equal = Vec::from_iter((0..values.len()).filter(|&at| values[at] == from));
        let is_side = !equal.is_empty() && choices.chance(75);
        let at = if is_side { choices.pick(&equal) } else { choices.index(values.len()) };
        let divisor = if is_side { 1 } else { choices.pick(&[1, 1, 1, 2, 10]) };
        Some((at, values[at] + (to - from) / divisor + choices.pick(&[0, 0, 0, -1, 1])))
    }
}

/// How the sizes of cases are measured.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    pub unit: SizeUnit,
    pub sizes: RangeInclusive<usize>,
    /// The largest size at which a case is quick for any sensible solution.
    pub small: usize,
    /// The largest input, in bytes.
    pub max_bytes: usize,
}

impl Scale {
    /// For inputs that are not boards. The stress-testing site testcase.ac allows this many bytes.
    pub(crate) const TOKENS: Self =
        Self { unit: SizeUnit::Tokens, sizes: 0..=usize::MAX, small: 100, max_bytes: 32 << 20 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SizeUnit {
    /// The side of a board.
    Side,
    Tokens,
}

/// The size that is asked of a [sample](Inputs::sample).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SampleSize {
    Any,
    AtMost(usize),
    /// This one, or the nearest below it.
    Near(usize),
}

/// The name of a number in the input, and the values that it may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    pub name: Option<String>,
    /// Nothing where other constraints may rule out its ends.
    pub range: Option<RangeInclusive<i64>>,
    /// Whether it is the length of a string or a list, rather than a number on the first line.
    pub is_length: bool,
}

/// The verdict on an input.
#[derive(Debug)]
pub(crate) enum Validity {
    Valid(Case),
    /// With the broken constraint, and its line where that is known.
    Invalid(String),
}

impl Validity {
    /// The case, or an error that names `source` and the broken constraint.
    pub(crate) fn require(self, source: impl Display) -> Result<Case> {
        match self {
            Self::Valid(case) => Ok(case),
            Self::Invalid(why) => bail!("{source}: {why}"),
        }
    }
}

/// A broken constraint, and the line that breaks it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.said())]
pub struct InputError {
    pub(crate) line: usize,
    pub(crate) message: Message,
}

impl InputError {
    fn said(&self) -> Message {
        say!("line {line}: {text}", line = self.line, text = self.message)
    }
}

impl ToArgument for InputError {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.said())
    }
}

/// Which stream of generated cases to take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampling {
    pub seed: u64,
    pub max_size: usize,
    /// Each run is a process, so it pays to generate more cases than are sent and pick among them.
    pub runs_are_expensive: bool,
}

impl Sampling {
    /// A seed short enough to type again.
    pub(crate) fn random_seed() -> u64 {
        rand::random_range(0..1_000_000_000)
    }
}

/// What a shrinker sees of the [driver](super::shrink): it holds the best failure so far, and tries
/// the candidates that it is offered.
///
/// A case on which the oracle fails, or which it finds inconclusive, does not count as failing.
pub(crate) trait ShrinkDriver: Sync {
    /// The simplest case known to fail.
    fn best(&self) -> &Case;

    /// Finds the first candidate that is valid, strictly simpler than the best and fails in the
    /// same way, makes it the best, and returns its position.
    ///
    /// Candidates are pulled a few at a time and tried in parallel. Repeats cost nothing.
    fn attempt(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Result<Option<usize>>;

    /// Whether a case that is known to be valid fails in the same way, be it simpler or not. Any
    /// worker may ask, and repeats cost nothing.
    fn fails(&self, case: &Case) -> Result<bool>;

    /// The right answer to a case that [`fails`](Self::fails) has just found to fail.
    fn expected(&self, _case: &Case) -> Option<String> {
        None
    }

    /// Makes a case that is known to be valid the best, if it is [better](Case::is_better_than)
    /// than that and fails.
    fn adopt(&mut self, case: &Case) -> Result<bool>;

    /// Those of `cases` that a quick batch does not show to pass.
    fn screen(&self, cases: Vec<Case>) -> Result<Vec<Case>> {
        Ok(cases)
    }

    /// Whether a search for a simpler failure, which has made so many cases since it `started`, is
    /// worth another round.
    fn may_search_on(&self, _generated: usize, _started: Instant) -> bool {
        false
    }

    fn workers(&self) -> &Workers;

    /// The run's stream, for a search among fresh cases.
    fn sampling(&self) -> Sampling;

    /// Whether time is up or Ctrl-C was pressed; nothing is found after that.
    fn is_out_of_time(&self) -> bool;

    /// Has the report say, in these sentences, why the result may be far from the simplest.
    fn note_shortfall(&mut self, _why: Message) {}

    /// Replaces the question that the report asks about an unconfirmed best case with a more exact
    /// one.
    fn set_validity_question(&mut self, _question: ValidityQuestion) {}
}
