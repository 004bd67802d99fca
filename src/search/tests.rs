//! What the search must achieve on every problem in the registry.

use std::collections::HashSet;
use std::num::NonZero;
use std::sync::Mutex;
use std::time::Duration;

use banrye_reference::Mistake;

use super::diagnose::diagnose;
use super::modelled::Modelled;
use super::shipped;
use crate::engine::feed::{Shard, Stream};
use crate::engine::harness::Harness;
use crate::engine::in_process::Function;
use crate::engine::judge::{Draw, Judge};
use crate::engine::outcome::Outcome;
use crate::engine::stress::{Budget, stress};
use crate::engine::subject::Subject;
use crate::engine::workers::Workers;
use crate::problems::{self, ALL};

/// So that a loaded machine gets the same result.
const AMPLE: Duration = Duration::from_secs(600);

pub(super) fn workers() -> Workers {
    Workers::new(NonZero::new(2)).unwrap()
}

pub(super) fn run(harness: &Harness<'_>, draw: Draw, shard: Shard, cases: u64) -> Outcome {
    let mut stream = Stream::new(harness.judge, &[], draw, shard).unwrap();
    let budget = Budget { time: None, cases: Some(cases), shrinking: AMPLE };
    stress(harness, &mut stream, draw, budget).unwrap()
}

pub(super) fn draw(seed: u64, screened: bool) -> Draw {
    Draw { seed, max_size: usize::MAX, screened }
}

fn purpose(mistake: &Mistake) -> String {
    format!("mistake:{}", mistake.name)
}

#[test]
fn every_mistake_shrinks_to_the_size_of_its_witness_without_being_shown_one() {
    let workers = workers();
    for entry in ALL {
        let mut judge = Modelled::built_in(entry);
        judge.shipped = shipped::cases(entry, |purpose| !purpose.starts_with("mistake"));
        for mistake in entry.reference.mistakes {
            let context = format!("{} {}", entry.model.name, mistake.name);
            let witness =
                shipped::cases(entry, |wanted| wanted == purpose(mistake)).pop().expect(&context);
            for seed in 1..=3 {
                let outcome = run(
                    &Harness::new(&judge, &mistake, &workers),
                    draw(seed, false),
                    Shard::WHOLE,
                    50_000,
                );
                assert_eq!(
                    outcome.finding.expect(&context).failure.case.size,
                    witness.size,
                    "{context}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn every_mistake_gets_its_own_name_and_no_other() {
    let workers = workers();
    for entry in ALL {
        let judge = Modelled::built_in(entry);
        for mistake in entry.reference.mistakes {
            let harness = Harness::new(&judge, &mistake, &workers);
            let finding =
                run(&harness, draw(1, false), Shard::WHOLE, 500).finding.expect(mistake.name);
            let diagnoses = diagnose(&judge, &harness, &finding, AMPLE).unwrap();
            let names: Vec<_> = diagnoses.iter().map(|diagnosis| diagnosis.mistake.name).collect();
            assert_eq!(names, [mistake.name], "{}", entry.model.name);
            assert!(diagnoses[0].wrong >= 20, "{} {}", entry.model.name, mistake.name);
        }
    }
}

#[test]
fn a_bug_that_only_resembles_a_known_mistake_gets_no_name() {
    let entry = problems::find("21609").unwrap();
    let (judge, workers) = (Modelled::built_in(entry), workers());
    let known = entry.mistake("rainbow-stays-visited").unwrap();
    let subject = Function(|input: &str| match input.starts_with("2 ") {
        true => known.run(input, Default::default()).unwrap().stdout,
        false => entry.reference.answer(input),
    });
    let harness = Harness::new(&judge, &subject, &workers);
    let finding = run(&harness, draw(1, false), Shard::WHOLE, 500).finding.unwrap();
    assert!(diagnose(&judge, &harness, &finding, AMPLE).unwrap().is_empty());
}

#[test]
fn the_fixed_cases_reach_every_event_and_the_largest_size() {
    for entry in ALL {
        let judge = Modelled::built_in(entry);
        let cases = judge.fixed_cases().unwrap();
        assert!(cases.iter().any(|case| case.size == *entry.model.sizes.end()));
        cases
            .iter()
            .for_each(|case| assert_eq!((entry.model.admit)(&case.text).as_ref(), Ok(case)));
        let reached =
            cases.iter().fold(0, |events, case| events | judge.observe(case).facts.events);
        for (event, fact) in entry.reference.events.iter().enumerate() {
            assert!(reached >> event & 1 == 1, "{} {}", entry.model.name, fact.name);
        }
    }
}

#[test]
fn screened_shards_are_one_runs_cases_with_no_repeat() {
    let entry = problems::find("16236").unwrap();
    let (judge, workers) = (Modelled::built_in(entry), workers());
    let inputs = |shards: &[&str]| {
        let inputs = Mutex::new(HashSet::new());
        let subject = Function(|input: &str| {
            assert!(inputs.lock().unwrap().insert(input.to_owned()), "a repeat");
            entry.reference.answer(input)
        });
        for shard in shards.iter().map(|shard| shard.parse::<Shard>().unwrap()) {
            let outcome = run(
                &Harness::new(&judge, &subject, &workers),
                draw(5, true),
                shard,
                shard.share_of(1000),
            );
            assert!(outcome.finding.is_none());
        }
        inputs.into_inner().unwrap()
    };
    assert_eq!(inputs(&["1/3", "2/3", "3/3"]), inputs(&["1/1"]));
}
