//! Which of several fixes to show, and with none, which lines.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::rounds::{MutantRecord, Rounds};
use super::{Fix, RepairResult};
use crate::diagnose::{Reason, Suspect};
use crate::instrument::mutants::Mutant;
use crate::instrument::syntax::Syntax;

/// The weights of a line's evidence beside its best mutant: the failures that any of its mutants
/// mends, as some value in an expression's place would, and how the failing cases single it out.
const ANY_VALUE_WEIGHT: f64 = 0.2;
const SPECTRUM_WEIGHT: f64 = 0.5;
/// What each step of an edit's cost takes from its score.
const COST_WEIGHT: f64 = 0.03;
/// A line whose mutants do less than this is not named.
const LEAST_SCORE: f64 = 0.01;
/// An edit is said to mend a class of failures only on so many cases, and so many that it keeps.
const LEAST_MENDED: usize = 4;
const LEAST_KEPT: usize = 30;

/// The order of mutants that all pass the suite.
pub(super) fn plainer(a: &Mutant, b: &Mutant, source: &str, rounds: &Rounds<'_>) -> Ordering {
    let suspicion = |it: &Mutant| rounds.spectrum(it.line);
    a.cost
        .cmp(&b.cost)
        .then(suspicion(b).total_cmp(&suspicion(a)))
        .then(a.size(source).cmp(&b.size(source)))
}

#[derive(Default)]
struct LineEvidence<'a> {
    score: f64,
    mended_bits: u64,
    changes_output: bool,
    /// The edit that mends most, of those that spoil nothing.
    harmless: Option<(&'a Mutant, &'a MutantRecord)>,
}

pub(super) fn conclude(
    syntax: &Syntax<'_>,
    mutants: &[Mutant],
    records: &[MutantRecord],
    rounds: Option<&Rounds<'_>>,
    fix: Option<Fix>,
) -> RepairResult {
    let mut lines = BTreeMap::<usize, LineEvidence<'_>>::new();
    for (mutant, record) in mutants.iter().zip(records).filter(|it| it.1.failing > 0) {
        let line = lines.entry(mutant.line).or_default();
        line.score = line.score.max(record.score() * (1.0 - COST_WEIGHT * f64::from(mutant.cost)));
        line.mended_bits |= record.mended_bits;
        line.changes_output |= record.changes_output;
        let is_harmless = record.broken == 0
            && record.passing >= LEAST_KEPT
            && !record.is_refuted
            && !mutant.is_experiment;
        let is_partial = (LEAST_MENDED..record.failing).contains(&record.mended);
        if is_harmless
            && is_partial
            && line.harmless.is_none_or(|(_, best)| best.mended < record.mended)
        {
            line.harmless = Some((mutant, record));
        }
    }
    let all_mended = lines.values().fold(0, |bits, it| bits | it.mended_bits).count_ones().max(1);
    let weight = |line: usize, it: &LineEvidence<'_>| {
        let any_value = f64::from(it.mended_bits.count_ones()) / f64::from(all_mended);
        it.score
            + ANY_VALUE_WEIGHT * any_value
            + SPECTRUM_WEIGHT * rounds.map_or(0.0, |it| it.spectrum(line))
    };
    let mut ranked =
        Vec::from_iter(lines.iter().filter(|(_, it)| it.changes_output && it.score >= LEAST_SCORE));
    ranked.sort_by(|a, b| weight(*b.0, b.1).total_cmp(&weight(*a.0, a.1)));
    let suspect = |(&line, evidence): (&usize, &LineEvidence<'_>)| {
        let reason = match evidence.harmless {
            Some((mutant, &MutantRecord { mended, failing, passing, .. })) => Reason::MendsSome {
                source: mutant.applied_to(syntax.text),
                mended,
                failing,
                passing,
            },
            None => Reason::EditsMend,
        };
        Suspect { place: syntax.place(line), reason }
    };
    let fixed =
        fix.iter().map(|it| Suspect { place: syntax.place(it.line), reason: Reason::Fixed });
    let suspects = fixed.chain(ranked.into_iter().map(suspect)).collect();
    RepairResult { fix, suspects }
}
