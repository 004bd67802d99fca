//! The public Rust API.

use banrye::{BuiltIn, Verdict};

fn baby_shark() -> BuiltIn {
    BuiltIn::find("baby-shark").unwrap()
}

/// Wrong on about one case in a thousand, for no reason that a stored case would foresee.
fn rarely_wrong(input: &str) -> String {
    let hash =
        input.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    if hash % 1009 == 7 { "-5".to_owned() } else { baby_shark().solve(input).unwrap() }
}

#[test]
fn the_result_is_the_same_for_any_number_of_threads() {
    let run = |jobs| {
        let summary =
            baby_shark().stress().seed(11).cases(50_000).jobs(jobs).run(rarely_wrong).unwrap();
        (summary.cases, summary.counterexample.unwrap().input)
    };
    let alone = run(1);
    assert_eq!(run(2), alone);
    assert_eq!(run(7), alone);
}

#[test]
fn a_panic_is_a_runtime_error_and_is_shrunk() {
    let subject = |input: &str| {
        assert!(!input.contains('6'), "no room for a fish of size 6");
        baby_shark().solve(input).unwrap()
    };
    let found = baby_shark().stress().seed(1).run(subject).unwrap().counterexample.unwrap();
    assert_eq!(found.verdict, Verdict::RuntimeError);
    assert!(found.actual.contains("no room for a fish of size 6"));
    let mut numbers: Vec<_> = found.input.split_whitespace().collect();
    numbers.sort();
    assert_eq!(numbers, ["0", "0", "2", "6", "9"]);
}

#[test]
fn a_failure_at_exactly_second_1000_is_shrunk_to_two_sharks_on_the_smallest_board() {
    let adult_shark = BuiltIn::find("19237").unwrap();
    let subject = |input: &str| adult_shark.solve(input).unwrap().replace("1000", "-1");
    let found = adult_shark.stress().seed(1).run(subject).unwrap().counterexample.unwrap();
    assert!(found.input.starts_with("3 2 "), "{}", found.input);
    assert_eq!((found.expected.as_str(), found.actual.as_str()), ("1000", "-1"));
}

#[test]
fn a_corpus_is_written_and_read_back() {
    let corpus = tempfile::tempdir().unwrap();
    let stress = baby_shark().stress().seed(11).cases(50_000).corpus(corpus.path());
    let found = stress.run(rarely_wrong).unwrap().counterexample.unwrap();
    assert_eq!(std::fs::read_to_string(found.path.unwrap()).unwrap(), found.input);
    assert_eq!(stress.run(rarely_wrong).unwrap().cases, 1);
}

#[test]
fn readers_take_pasted_text_and_name_what_is_wrong() {
    assert_eq!(baby_shark().solve("\u{feff}2\r\n9\u{a0}1\r\n0 0").unwrap(), "1");
    assert!(
        baby_shark().reference("2\n9 7\n0 0\n").unwrap_err().to_string().starts_with("line 2: ")
    );
}
