use std::collections::HashSet;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::blueprint::Base;
use super::schedule::{Schedule, Tactic, band};
use super::signals::Signals;
use super::walk::Walk;
use super::*;
use crate::Choices;

/// libFuzzer's usual limit on an input.
const LIMIT: usize = 4096;

fn inputs() -> impl Iterator<Item = Vec<u8>> {
    (0..150).map(|seed| {
        let mut random = Seeded::new(seed, 0);
        (0..2 * seed).map(|_| random.int(0..=255) as u8).collect()
    })
}

fn entry(name: &str) -> &'static Entry {
    problems::find(name).unwrap()
}

fn counters() -> Vec<AtomicU8> {
    (0..1 << 12).map(|_| AtomicU8::new(0)).collect()
}

/// Reads the counters and clears them, as libFuzzer does.
fn features(counters: &[AtomicU8]) -> HashSet<(usize, u8)> {
    let counts = counters.iter().map(|counter| counter.swap(0, Relaxed));
    counts.enumerate().filter(|&(_, count)| count > 0).collect()
}

/// libFuzzer's loop with only the extra counters for a guide. It yields each input and its outcome.
fn campaign(mut fuzzer: Fuzzer) -> impl Iterator<Item = (Vec<u8>, Result<()>)> {
    let (counters, mut seen, mut kept) = (counters(), HashSet::new(), vec![b"\n".to_vec()]);
    (0..).map(move |seed| {
        let mut data = kept[seed as usize % kept.len()].clone();
        let len = data.len();
        data.resize(LIMIT, 0);
        let reverse = |bytes: &mut [u8], len, _| {
            bytes[..len].reverse();
            len
        };
        let len = fuzzer.mutate(&mut data, len, LIMIT, seed, reverse);
        data.truncate(len);
        let outcome = fuzzer.run(&data, &counters);
        if features(&counters).into_iter().filter(|&feature| seen.insert(feature)).count() > 0 {
            kept.push(data.clone());
        }
        (data, outcome)
    })
}

#[test]
fn every_target_runs_clean_and_saves_nothing() {
    let corpus = tempfile::tempdir().unwrap();
    for entry in problems::ALL {
        for data in inputs().step_by(3) {
            differential(entry.model.name, &data, corpus.path());
            parsers(&data, corpus.path());
            let text = case_of_artifact(entry, &data).unwrap().text;
            parsers(text.replace(' ', "\t0").replace("0-", "-").as_bytes(), corpus.path());
        }
    }
    assert_eq!(corpus.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_format_target_runs_clean() {
    inputs().for_each(|data| format(&data));
    format(b"n:1..9; a[n]:1..n distinct\x002\n2 1\n");
}

#[test]
fn one_target_gives_every_problem_its_fixed_cases_and_then_others_that_are_valid() {
    let corpus = tempfile::tempdir().unwrap();
    let fuzzer = Fuzzer::with(None, None, false, corpus.path().into()).unwrap();
    let fixed: Vec<FixedCases> = problems::ALL.iter().map(|_| FixedCases::default()).collect();
    let mut cases = campaign(fuzzer).map(|(data, outcome)| {
        outcome.unwrap();
        let blueprint = Blueprint::read(&data, &[]);
        let name = blueprint.entry.model.name;
        let problem = problems::ALL.iter().position(|it| it.model.name == name).unwrap();
        (problem, blueprint.case(&fixed[problem]))
    });
    for (problem, entry) in problems::ALL.iter().enumerate() {
        for case in fixed[problem].of(entry) {
            assert!(cases.next().unwrap() == (problem, case.clone()), "{}", entry.model.name);
        }
    }
    let mut reached = HashSet::new();
    for (problem, case) in cases.take(20 * problems::ALL.len()) {
        assert_eq!((problems::ALL[problem].model.validate)(&case.text).unwrap(), case);
        reached.insert(problem);
    }
    assert_eq!(reached.len(), problems::ALL.len());
}

#[test]
fn a_planted_mistake_is_shrunk_into_the_corpus_and_its_artifact_fails_again() {
    let (corpus, planted) = (tempfile::tempdir().unwrap(), Some("rainbow-stays-visited"));
    let fuzzer = Fuzzer::with(None, planted, true, corpus.path().into()).unwrap();
    let failure = |(data, outcome): (_, Result<()>)| Some((data, outcome.err()?));
    let (artifact, error) = campaign(fuzzer).take(5000).find_map(failure).unwrap();
    assert!(error.to_string().starts_with("wrong-answer on\n2 2\n"));
    assert_eq!(corpus.path().join("21609").read_dir().unwrap().count(), 2);

    let case = case_of_artifact(entry("21609"), &artifact).unwrap();
    assert!(!crate::builtin::inputs::shipped::for_mistakes(entry("21609")).contains(&case));
    assert!(compare(entry("21609"), &case, planted, corpus.path()).is_err());
    let refusal = case_of_artifact(entry("16236"), &artifact).unwrap_err();
    assert_eq!(refusal.to_string(), "this artifact is a case of 21609, not of 16236");
}

#[test]
fn an_unknown_problem_or_mistake_is_refused_before_the_first_run() {
    for (problem, planted, complaint) in [
        (Some("1"), None, "no built-in problem is named \"1\""),
        (None, Some("typo"), "no problem has a known mistake named \"typo\""),
        (Some("16236"), Some("stops-at-999"), "16236 has no known mistake"),
    ] {
        let error = Fuzzer::with(problem, planted, false, "".into()).err().unwrap();
        assert!(error.to_string().starts_with(complaint), "{error}");
    }
}

#[test]
fn a_blueprint_reads_back_as_itself() {
    let (text, bytes) = (b"2 2\n0 2\n1 1\n".to_vec(), b"\n\xff 7".to_vec());
    for base in [Base::Text(text), Base::Choices(bytes), Base::Seed(u32::MAX), Base::Fixed(3)] {
        let blueprint =
            Blueprint { changes: vec![5, 0], ..Blueprint::new(entry("21609"), 2, base) };
        let read = Blueprint::read(&blueprint.to_bytes(), &[entry("16236")]);
        assert_eq!(read.entry.model.name, "21609");
        assert_eq!((read.size, read.base, read.changes), (2, blueprint.base, blueprint.changes));
    }
}

#[test]
fn a_damaged_blueprint_is_still_a_valid_case() {
    for data in [
        "banrye 21609 2 text\n9 9\n",
        "banrye 21609 0 seed 1\n",
        "banrye 21609 99999999999 choices\n",
        "banrye 21609 2 fixed 99999\n",
        "banrye 21609 2 seed\n",
        "banrye 21609 2 seed 1 -1\n",
        "banrye 1 2 seed 1\n",
        "banrye ",
    ] {
        let case = case_of_artifact(entry("21609"), data.as_bytes()).unwrap();
        assert_eq!((entry("21609").model.validate)(&case.text).unwrap(), case, "{data}");
    }
}

#[test]
fn bytes_that_name_no_problem_mean_the_same_to_the_shared_target_and_to_minimize() {
    let all: Vec<_> = problems::ALL.iter().collect();
    for data in inputs().step_by(5).chain([b"2 2\n0 2\n1 1\n".to_vec()]) {
        let blueprint = Blueprint::read(&data, &all);
        let case = blueprint.case(&FixedCases::default());
        assert_eq!(case_of_artifact(blueprint.entry, &data).unwrap(), case);
    }
}

/// The percentages of the time that walking, other small cases and larger ones get in 20057, when
/// libFuzzer picks cases of every size and a step of the walk takes `step` microseconds.
fn percentages(step: u64) -> [u32; 3] {
    let tornado = entry("20057");
    let (mut schedule, start) = (Schedule::new(&[tornado]), Instant::now());
    let mut spent = [Duration::ZERO; 3];
    for picked in [5, 9, 20, 40, 100, 200, 400, 499].into_iter().cycle().take(100_000) {
        let now = start + spent.iter().sum::<Duration>();
        schedule.settle(now);
        let (tactic, size) = if schedule.try_varying(0, picked, now) {
            (Tactic::Vary, picked)
        } else {
            let share = schedule.next(now);
            (share.tactic, *share.sizes.end())
        };
        let (kind, micros) = match tactic {
            Tactic::Walk => (0, step),
            _ => (1 + band(tornado, size).min(1), 100 + size.pow(2) as u64 / 100),
        };
        spent[kind] += Duration::from_micros(micros);
    }
    let total = spent.iter().sum();
    spent.map(|part| (100.0 * part.div_duration_f64(total)).round() as u32)
}

#[test]
fn large_cases_get_their_share_of_the_time_and_the_fastest_tactic_gets_most() {
    assert_eq!(percentages(50), [60, 24, 16]);
    assert_eq!(percentages(500), [5, 79, 16]);
}

#[test]
fn a_walk_moves_to_a_quicker_case_at_once_and_to_a_slower_one_in_the_end() {
    let [quick, slow] = ["1\n", "2\n"].map(|text| Case::of_tokens(text.to_owned()));
    let mut walk = Walk::default();
    walk.offer(&slow, Duration::from_micros(20));
    walk.offer(&quick, Duration::from_micros(10));
    let stays = (0..1000).take_while(|_| {
        walk.offer(&slow, Duration::from_micros(20));
        walk.position() == Some(&quick)
    });
    assert!((10..100).contains(&stays.count()));
}

#[test]
fn a_new_event_or_a_record_by_one_is_a_new_feature_and_a_lower_peak_is_not() {
    let (mut signals, counters, mut seen) = (Signals::default(), counters(), HashSet::new());
    let mut is_new = |events, seconds| {
        let mut facts = Facts { events, ..Facts::default() };
        facts.peaks[0] = seconds;
        signals.raise(entry("19237"), 3, &facts, &counters);
        features(&counters).into_iter().filter(|&feature| seen.insert(feature)).count() > 0
    };
    assert!(is_new(0b01, 998));
    assert!(!is_new(0b01, 998));
    assert!(is_new(0b01, 999));
    assert!(!is_new(0b01, 997));
    assert!(is_new(0b10, 997));
}
