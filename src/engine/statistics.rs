//! What a run tried: how many cases, of which sizes, and at what cost. This is not code coverage.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::case::Case;
use super::comparison::same_tokens;
use super::observations::Facts;
use super::oracle::Discard;
use super::subject::Termination;
use super::verdict::Trial;

#[derive(Clone, Debug, Default)]
pub(crate) struct SearchStatistics {
    /// The cases whose answers were really compared.
    pub compared: Tally,
    /// Those that the oracle could not answer, on which the subject only had to finish.
    pub run_alone: Tally,
    /// Those that the reference does not allow, and those on which it crashed.
    pub not_allowed: Unanswered,
    pub crashed_on: Unanswered,
    /// The range of each [size parameter](Case::size_parameters) in the compared cases.
    pub size_parameters: Vec<Option<RangeInclusive<i64>>>,
    /// The first case that was compared.
    pub example: Option<Case>,
    /// Every event that happened, and the peak of every quantity.
    pub facts: Facts,
    /// The CPU time of the slowest run that passed, and the size of its case.
    pub slowest: (Duration, usize),
    /// The same for one test, which is what the time limit holds for. The tests of an input share
    /// its time evenly.
    pub slowest_test: (Duration, usize),
    /// The most memory that a passing run used, in bytes.
    pub peak_memory: u64,
    pub outputs: Outputs,
}

/// What the subject printed on the compared cases.
#[derive(Clone, Debug, Default)]
pub(crate) enum Outputs {
    #[default]
    None,
    Same(String),
    /// The outputs differ, or some run did not finish or was a dialogue.
    Varied,
}

/// A number of cases, and the span of their sizes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub cases: u64,
    pub sizes: Option<RangeInclusive<usize>>,
}

/// Cases that were discarded for one reason.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unanswered {
    pub cases: u64,
    /// The length of the shortest, and the message about it.
    shortest: Option<(usize, String)>,
}

impl Unanswered {
    pub(crate) fn example(&self) -> Option<&str> {
        self.shortest.as_ref().map(|(_, words)| words.as_str())
    }
}

impl SearchStatistics {
    pub(crate) fn discard(&mut self, case: &Case, why: Discard) {
        let (kind, words) = match why {
            Discard::NotAllowed(words) => (&mut self.not_allowed, words),
            // A sample that was only found beside the solution may well be another problem's.
            Discard::Crashed(_) if case.doubt.is_some() && case.origin.is_none() => return,
            Discard::Crashed(words) => (&mut self.crashed_on, words),
        };
        kind.cases += 1;
        kind.shortest = kind.shortest.take().into_iter().chain([(case.text.len(), words)]).min();
    }

    /// The cases that the subject ran.
    pub(crate) fn cases(&self) -> u64 {
        self.compared.cases + self.run_alone.cases
    }

    pub(crate) fn add(&mut self, case: &Case, trial: &Trial, tests: u32) {
        if !trial.failed() {
            self.slowest = self.slowest.max((trial.run.time, case.size));
            self.slowest_test = self.slowest_test.max((trial.run.time / tests, case.size));
            self.peak_memory = self.peak_memory.max(trial.run.memory);
        }
        let Some(expected) = &trial.expected else { return self.run_alone.add(case) };
        self.compared.add(case);
        self.outputs.add(trial);
        self.facts.merge(&expected.facts);
        self.example.get_or_insert_with(|| case.clone());
        let size_parameters = case.size_parameters();
        self.size_parameters.resize(self.size_parameters.len().max(size_parameters.len()), None);
        for (range, in_this_case) in self.size_parameters.iter_mut().zip(size_parameters) {
            let both = range.take().into_iter().chain(in_this_case);
            *range = both.reduce(|a, b| widened(&widened(&a, *b.start()), *b.end()));
        }
    }
}

impl Outputs {
    fn add(&mut self, trial: &Trial) {
        let has_answer =
            trial.run.termination == Termination::Finished && trial.run.dialogue.is_none();
        match (&self, has_answer) {
            (Self::None, true) => *self = Self::Same(trial.actual().to_owned()),
            (Self::Same(output), true) if same_tokens(output, trial.actual()) => {}
            _ => *self = Self::Varied,
        }
    }
}

impl Tally {
    fn add(&mut self, &Case { size, .. }: &Case) {
        self.cases += 1;
        self.sizes = Some(self.sizes.as_ref().map_or(size..=size, |sizes| widened(sizes, size)));
    }
}

fn widened<T: Ord + Copy>(range: &RangeInclusive<T>, value: T) -> RangeInclusive<T> {
    value.min(*range.start())..=value.max(*range.end())
}
