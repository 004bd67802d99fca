//! How often each weaker claim is made, and about what.
//!
//! A measurement and not a test; it lives here because it needs parts that are not public.

use banrye_reference::Pair;

use super::Leads;
use super::tests::{Both, hiding, least_failure};
use crate::builtin::inputs::modelled::Modelled;
use crate::builtin::inputs::shipped;
use crate::builtin::inputs::tests::workers;
use crate::builtin::oracle::TwoSolvers;
use crate::builtin::problems::ALL;
use crate::engine::conclusion::Finding;
use crate::engine::harness::Harness;
use crate::engine::verdict::{Failure, Verdict};

/// Of a problem's pairs, about so many are taken, evenly spaced.
const PAIRS: usize = 5;

/// No lead is sought for a program that hangs.
fn ends(finding: &Finding) -> bool {
    finding.failure.verdict() != Verdict::TimeLimit
}

fn describe(Leads { pairs, partial, event, tried }: &Leads) -> String {
    let pairs =
        pairs.iter().map(|it| format!(" pair {:?}", it.mistake.mistakes().map(|it| it.name)));
    let partial = partial.iter().map(|it| {
        format!(" partial {} {}/{} but {}", it.mistake.name, it.same, it.wrong, it.unexplained)
    });
    let event = event.iter().map(|it| {
        let [with, without] = [it.with, it.without].map(|it| format!("{}/{}", it.wrong, it.games));
        format!(" event {} {with} against {without}", it.event.name)
    });
    let claims: String = pairs.chain(partial).chain(event).collect();
    format!("{}/{}{claims}", tried.wrong, tried.games)
}

#[test]
#[ignore = "prints the figures of docs/detection.md, which takes minutes"]
fn weaker_claims() {
    let is_wanted = |name| std::env::var("PROBLEMS").ok().is_none_or(|names| names.contains(name));
    for entry in ALL.iter().filter(|entry| is_wanted(entry.model.name)) {
        let (problem, all) = (entry.model.name, Vec::from_iter(entry.reference.mistakes));
        for mistake in &all {
            let purpose = format!("mistake:{}", mistake.name);
            let case = shipped::cases(entry, |it| it == purpose).remove(0);
            let (inputs, oracle, workers) =
                (Modelled::built_in(entry), TwoSolvers::of(entry), workers());
            let harness = Harness::new(&inputs, &oracle, mistake, &workers);
            let trial = harness.compare(&case, Some(entry.observe(&case.text)), Default::default());
            let failure = Failure::new(case.clone(), trial.unwrap());
            let finding = Finding { failure, original: case, shortfall: None };
            if ends(&finding) {
                let leads = hiding(&[mistake.name], entry, mistake, &finding);
                println!("one {problem} {}: {}", mistake.name, describe(&leads));
            }
        }
        let pairs: Vec<Pair> = Pair::among(&all).collect();
        for &pair in pairs.iter().step_by(pairs.len().div_ceil(PAIRS)) {
            let names @ [first, second] = pair.mistakes().map(|mistake| mistake.name);
            let Some(finding) = least_failure(entry, &Both(pair)).filter(ends) else { continue };
            // The counterexample tells of one of the two, so the other is the unknown one.
            let explains = |input| {
                let [mistake, _] = pair.mistakes();
                mistake.play(input, &mut Default::default()) == pair.play(input)
            };
            let unknown = names[usize::from(explains(&finding.failure.case.text))];
            for (label, hidden) in [("two", &[][..]), ("half", &[unknown])] {
                let leads = hiding(hidden, entry, &Both(pair), &finding);
                println!("{label} {problem} {first} {second}: {}", describe(&leads));
            }
        }
    }
}
