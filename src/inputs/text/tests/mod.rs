//! The shrinker against problems that live in process: a strict reader plays the validator.

mod shapes;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::str::{Lines, SplitAsciiWhitespace};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use std::sync::LazyLock;

use anyhow::Result;

use super::{UncheckedRules, reduce};
use crate::engine::case::{Case, fingerprint};
use crate::engine::choices::{Choices, Seeded};
use crate::engine::inputs::{Sampling, ShrinkDriver};
use crate::engine::workers::Workers;

/// Reads a whole input: nothing if it is invalid, or else whether it shows the bug.
type Problem = fn(&mut Input) -> Option<bool>;

struct Input<'a>(Lines<'a>);

impl<'a> Input<'a> {
    fn words(&mut self) -> Option<SplitAsciiWhitespace<'a>> {
        self.0.next().map(str::split_ascii_whitespace)
    }

    fn list(&mut self, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.words()?.map(|word| word.parse().ok().filter(|value| range.contains(value))).collect()
    }

    fn ints(&mut self, len: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.list(range).filter(|list| list.len() as i64 == len)
    }

    fn row<const N: usize>(&mut self, range: RangeInclusive<i64>) -> Option<[i64; N]> {
        self.list(range)?.try_into().ok()
    }

    fn rows<const N: usize>(
        &mut self,
        len: i64,
        range: RangeInclusive<i64>,
    ) -> Option<Vec<[i64; N]>> {
        (0..len).map(|_| self.row(range.clone())).collect()
    }

    fn word(&mut self, len: RangeInclusive<i64>, letters: &str) -> Option<&'a str> {
        let is_spelt = |word: &&str| word.chars().all(|c| letters.contains(c));
        self.0.next().filter(is_spelt).filter(|word| len.contains(&(word.chars().count() as i64)))
    }
}

fn verdict(problem: Problem, text: &str) -> Option<bool> {
    let mut input = Input(text.lines());
    problem(&mut input).filter(|_| input.0.next().is_none())
}

struct FakeReducer<'a> {
    problem: Problem,
    best: Case,
    tried: HashSet<u64>,
    calls: &'a AtomicUsize,
}

impl ShrinkDriver for FakeReducer<'_> {
    fn best(&self) -> &Case {
        &self.best
    }

    fn attempt(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Result<Option<usize>> {
        for (position, text) in candidates.enumerate() {
            if self.tried.insert(fingerprint(&text)) {
                self.calls.fetch_add(1, Relaxed);
                let case = Case::of_tokens(text);
                if case < self.best && verdict(self.problem, &case.text) == Some(true) {
                    self.best = case;
                    return Ok(Some(position));
                }
            }
        }
        Ok(None)
    }

    fn fails(&self, _: &Case) -> Result<bool> {
        unreachable!("edited text is never known to be valid")
    }

    fn adopt(&mut self, _: &Case) -> Result<bool> {
        unreachable!("edited text is never known to be valid")
    }

    fn workers(&self) -> &Workers {
        static WORKERS: LazyLock<Workers> = LazyLock::new(|| Workers::new(None).unwrap());
        &WORKERS
    }

    fn sampling(&self) -> Sampling {
        Sampling { seed: 0, max_size: usize::MAX, runs_are_expensive: false }
    }

    fn is_out_of_time(&self) -> bool {
        false
    }
}

/// The shrunk case, and how often the validator ran. `examples` are other valid inputs.
fn shrink(problem: Problem, text: String, examples: &[String]) -> (Case, usize) {
    let calls = AtomicUsize::new(0);
    let mut fake =
        FakeReducer { problem, best: Case::of_tokens(text), tried: HashSet::new(), calls: &calls };
    let is_valid = |text: &str| {
        calls.fetch_add(1, Relaxed);
        verdict(problem, text).is_some()
    };
    let examples = Vec::from_iter(examples.iter().map(String::as_str));
    let unchecked = UncheckedRules::learn(&[&examples[..], &[&fake.best.text]].concat(), &is_valid);
    reduce(&mut fake, &examples, &unchecked).unwrap();
    (fake.best, calls.load(Relaxed))
}

/// Several failing inputs must all end at exactly `tokens` tokens.
#[track_caller]
fn assert_minimum(tokens: usize, problem: Problem, generate: impl Fn(&mut dyn Choices) -> String) {
    let texts = (0..5000).map(|index| generate(&mut Seeded::new(7, index)));
    let is_failing = |text: &String| verdict(problem, text).expect("generated input is valid");
    let failing: Vec<_> = texts.filter(is_failing).take(8).collect();
    assert_eq!(failing.len(), 8);
    for text in failing {
        let (case, calls) = shrink(problem, text.clone(), &[]);
        assert_eq!(case.size, tokens, "from\n{text}to\n{}", case.text);
        assert!(calls < 5000, "{calls} runs of the validator, from\n{text}");
    }
}

fn line<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

fn table(choices: &mut dyn Choices, rows: i32, columns: i32, range: RangeInclusive<i32>) -> String {
    (0..rows).map(|_| line((0..columns).map(|_| choices.int(range.clone())))).collect()
}

#[test]
fn a_megabyte_comes_down_in_few_steps() {
    let problem: Problem = |input| {
        let [n] = input.row(1..=200_000)?;
        let rows = input.rows::<2>(n, 1..=1_000_000)?;
        Some(rows.contains(&[777_777, 1]) && rows.contains(&[2, 777_777]))
    };
    let half = table(&mut Seeded::new(1, 0), 40_000, 2, 1..=1_000_000);
    let text = format!("80002\n777777 1\n{half}2 777777\n{half}");
    let (case, calls) = shrink(problem, text, &[]);
    assert_eq!(case.text, "2\n2 777777\n777777 1\n");
    assert!(calls < 2000, "{calls}");
}

#[test]
fn a_count_that_the_validator_forgets_is_kept_all_the_same() {
    let lax: Problem = |input| {
        let [n] = input.row(1..=100)?;
        let values = input.list(i64::MIN..=i64::MAX)?;
        Some(values.len() as i64 != n || values.iter().any(|&value| value < 1) || n > 2)
    };
    let sample = |n| format!("{n}\n{}", line(5..5 + n));
    let examples = Vec::from_iter((1..12).map(sample));
    let texts = Vec::from_iter(examples.iter().map(String::as_str));
    let unchecked = UncheckedRules::learn(&texts, &|text| verdict(lax, text).is_some());
    assert_eq!(unchecked.count, Some((1, 1)));
    assert_eq!(shrink(lax, sample(9), &examples).0.text, "3\n1 1 1\n");
}

#[test]
fn lines_keep_their_width_when_the_validator_reads_only_tokens() {
    let by_tokens: Problem = |input| {
        let lines: Vec<_> = std::iter::from_fn(|| input.list(1..=99)).collect();
        let tokens = lines.concat();
        let is_ragged = lines.iter().skip(1).any(|line| line.len() != 2);
        (tokens.len() as i64 == 1 + 2 * tokens.first()?).then_some(is_ragged || tokens[0] > 1)
    };
    let sample = |n| format!("{n}\n{}", "5 6\n".repeat(n));
    let examples = Vec::from_iter((1..12).map(sample));
    assert_eq!(shrink(by_tokens, sample(9), &examples).0.text, "2\n1 1\n1 1\n");
}

#[test]
fn any_text_can_be_shrunk_whatever_the_validator_accepts() {
    shrink_random_texts(3);
}

#[test]
#[ignore = "slow"]
fn many_random_texts_can_be_shrunk() {
    shrink_random_texts(15);
}

fn shrink_random_texts(count: u64) {
    let pieces =
        ["0", "1", "2", "3", "-1", "9223372036854775807", "-9223372036854775807", "é", "ab"];
    let arbitrary: Problem = |input| {
        let hash = fingerprint(&input.0.by_ref().collect::<Vec<_>>().join("\n"));
        (!hash.is_multiple_of(3)).then_some(hash.is_multiple_of(50))
    };
    for seed in 0..count {
        let choices: &mut dyn Choices = &mut Seeded::new(3, seed);
        let (len, kinds) = (choices.count(0..=12), choices.count(2..=pieces.len()));
        let gaps = [" ", " ", "\n", "\n", "\n\n", ""];
        let text: String =
            (0..len).flat_map(|_| [choices.pick(&pieces[..kinds]), choices.pick(&gaps)]).collect();
        let (case, _) = shrink(arbitrary, text.clone(), &[]);
        assert!(case.text == text || verdict(arbitrary, &case.text) == Some(true));
    }
}
