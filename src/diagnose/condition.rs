//! One plain condition on a format's names that holds in all the failing cases and in no other,
//! such as `n == k` or "every `a` is below 0".

use super::repair::suite::Suite;
use crate::engine::inputs::{Inputs, NamedValues};

/// With fewer cases on either side, some condition would part them by chance.
const LEAST_CASES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantifier {
    /// The name stands for one value.
    One,
    Every,
    Some,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Predicate {
    /// A name, a sign, and a number or another name.
    Relation(Quantifier, String, &'static str, RightSide),
    Parity(String, i128),
    AllEqual(String),
    HasRepeat(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RightSide {
    Number(i128),
    Name(String),
}

/// A predicate, and how many fresh cases with it fail and without it pass. That is all of them.
#[derive(Clone, Debug)]
pub(crate) struct FailureCondition {
    pub predicate: Predicate,
    pub failing: usize,
    pub passing: usize,
}

impl FailureCondition {
    /// Guesses on `suite`, and holds the guess to a `fresh` one.
    pub(crate) fn find(
        inputs: &dyn Inputs,
        suite: &Suite,
        fresh: impl FnOnce() -> Option<Suite>,
    ) -> Option<Self> {
        let read = |suite: &Suite| {
            [&suite.failing, &suite.passing]
                .map(|tests| Vec::from_iter(tests.iter().map(|it| inputs.named_values(&it.case))))
        };
        let parts = |predicate: &Predicate, [failing, passing]: &[Vec<Vec<NamedValues>>; 2]| {
            failing.len().min(passing.len()) >= LEAST_CASES
                && failing.iter().all(|it| predicate.holds(it) == Some(true))
                && passing.iter().all(|it| predicate.holds(it) == Some(false))
        };
        let known = read(suite);
        let mut guesses = candidates(&known[0]);
        guesses.retain(|it| parts(it, &known));
        let fresh = read(&(!guesses.is_empty()).then(fresh)??);
        let predicate = guesses.into_iter().find(|it| parts(it, &fresh))?;
        Some(Self { predicate, failing: fresh[0].len(), passing: fresh[1].len() })
    }
}

/// The plainest first. A threshold is the tightest that the `failing` cases keep.
fn candidates(failing: &[Vec<NamedValues>]) -> Vec<Predicate> {
    let (mut plain, mut thresholds) = (Vec::new(), Vec::new());
    for NamedValues { name, is_list, .. } in failing.first().into_iter().flatten() {
        let relation = |quantifier, sign, operand| {
            Predicate::Relation(quantifier, name.clone(), sign, operand)
        };
        let quantifiers =
            if *is_list { &[Quantifier::Every, Quantifier::Some][..] } else { &[Quantifier::One] };
        let others = failing[0]
            .iter()
            .filter(|it| !it.is_list && it.name != *name)
            .map(|it| RightSide::Name(it.name.clone()));
        for (operand, &quantifier) in others
            .chain([RightSide::Number(0)])
            .flat_map(|it| quantifiers.iter().map(move |q| (it.clone(), q)))
        {
            plain.extend(
                ["==", "<", ">", "<=", ">="]
                    .map(|sign| relation(quantifier, sign, operand.clone())),
            );
        }
        plain.extend(match is_list {
            true => [Predicate::AllEqual(name.clone()), Predicate::HasRepeat(name.clone())],
            false => [0, 1].map(|it| Predicate::Parity(name.clone(), it)),
        });
        let lists = || failing.iter().filter_map(|case| values_of(case, name));
        let (lows, highs) = (
            || lists().filter_map(|it| it.iter().min()),
            || lists().filter_map(|it| it.iter().max()),
        );
        for &quantifier in quantifiers {
            let (most, least) = match quantifier {
                Quantifier::Some => (lows().max(), highs().min()),
                _ => (highs().max(), lows().min()),
            };
            let bounds = [("==", most), ("<=", most), (">=", least)].into_iter();
            thresholds.extend(bounds.filter_map(|(sign, it)| {
                Some(relation(quantifier, sign, RightSide::Number(*it?)))
            }));
        }
    }
    [plain, thresholds].concat()
}

fn values_of<'a>(case: &'a [NamedValues], name: &str) -> Option<&'a [i128]> {
    case.iter().find(|it| it.name == name).map(|it| &it.values[..])
}

impl Predicate {
    fn holds(&self, case: &[NamedValues]) -> Option<bool> {
        Some(match self {
            Self::Relation(quantifier, name, sign, operand) => {
                let other = match operand {
                    RightSide::Number(number) => *number,
                    RightSide::Name(name) => *values_of(case, name)?.first()?,
                };
                let holds = |value: &i128| match value.cmp(&other) {
                    std::cmp::Ordering::Less => sign.contains('<'),
                    std::cmp::Ordering::Equal => sign.contains('='),
                    std::cmp::Ordering::Greater => sign.contains('>'),
                };
                let mut values = values_of(case, name)?.iter();
                if *quantifier == Quantifier::Some { values.any(holds) } else { values.all(holds) }
            }
            Self::Parity(name, rest) => values_of(case, name)?.first()?.rem_euclid(2) == *rest,
            Self::AllEqual(name) => values_of(case, name)?.windows(2).all(|it| it[0] == it[1]),
            Self::HasRepeat(name) => {
                let values = values_of(case, name)?;
                (1..values.len()).any(|at| values[..at].contains(&values[at]))
            }
        })
    }
}
