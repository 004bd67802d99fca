//! Each claim that is weaker than a diagnosis has its own words, and its own field.

use serde_json::{Value, json};

use super::assert_reads;
use crate::common::{Sandbox, has};

/// A solution of 16236, in which `EDIBLE`, `OPEN`, `ORDER` and `ANSWER` are still to be filled in.
const BABY_SHARK: &str = "
n = int(input())
sea = {(r, c): int(x) for r in range(n) for c, x in enumerate(input().split())}
at = next(p for p in sea if sea[p] == 9)
sea[at], size, meals, time, straight = 0, 2, 0, 0, 0
while True:
    far, queue = {at: 0}, [at]
    for r, c in queue:
        for p in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
            if p in sea and p not in far and OPEN:
                far[p] = far[r, c] + 1
                queue.append(p)
    fish = [p for p in far if EDIBLE]
    if not fish:
        break
    to = min(fish, key=lambda p: ORDER)
    straight += abs(to[0] - at[0]) + abs(to[1] - at[1])
    at, sea[to], time, meals = to, 0, time + far[to], meals + 1
    if meals == size:
        size, meals = size + 1, 0
print(ANSWER)
";
const RIGHT: [(&str, &str); 4] = [
    ("EDIBLE", "0 < sea[p] < size"),
    ("OPEN", "sea[p] <= size"),
    ("ORDER", "(far[p], p)"),
    ("ANSWER", "time"),
];

/// The JSON, the terminal's text and the page for that solution with some `slips`.
fn reports(slips: &[(&str, &str)]) -> (Value, String, String) {
    let sandbox = Sandbox::new();
    let fill = |source: String, (gap, code): &(&str, &str)| source.replace(gap, code);
    sandbox.write("a.py", slips.iter().chain(&RIGHT).fold(BABY_SHARK.to_owned(), fill));
    let text = sandbox.run("stress 16236 a.py --seed 1 --cases 500 --html a.html").exits(1).stdout;
    let line = sandbox.run("stress 16236 a.py --seed 1 --cases 500 --json").exits(1).json();
    assert_eq!(line["diagnosis"], json!([]));
    (line, text, sandbox.read("a.html"))
}

#[test]
fn two_known_mistakes_are_named_together() {
    if !has("python3") {
        return;
    }
    let (line, text, page) = reports(&[("OPEN", "sea[p] < size"), ("ORDER", "(far[p], p[::-1])")]);
    let names = json!(["column-before-row", "equal-fish-blocks"]);
    assert_eq!(line["mistake_pairs"][0]["mistakes"], names);
    for report in [text, page] {
        assert_reads(&report, "column-before-row and equal-fish-blocks together (same answers on");
        assert_reads(&report, "The shark may swim through a fish of its own size");
    }
}

#[test]
#[ignore = "slow"]
fn a_known_mistake_beside_a_second_bug_is_offered_as_a_part() {
    if !has("python3") {
        return;
    }
    let (line, text, page) = reports(&[("OPEN", "sea[p] < size"), ("ANSWER", "time % 60")]);
    assert_eq!(line["partial_match"]["mistake"], "equal-fish-blocks");
    assert_eq!(line["mistake_pairs"], json!([]));
    for report in [text, page] {
        assert_reads(&report, "That would explain this case, but not all.");
    }
}

#[test]
#[ignore = "slow"]
fn an_unknown_bug_gets_the_event_that_it_goes_with() {
    if !has("python3") {
        return;
    }
    let (line, text, page) = reports(&[("ANSWER", "straight")]);
    let event = &line["separating_event"];
    assert_eq!((&event["name"], &event["without"]["wrong"]), (&json!("detour"), &json!(0)));
    for report in [text, page] {
        assert_reads(
            &report,
            "Larger fish make the way to a meal longer. Your program is wrong in",
        );
    }
}

#[test]
#[ignore = "slow"]
fn weak_evidence_gets_no_word() {
    if !has("python3") {
        return;
    }
    let (line, text, page) = reports(&[("ANSWER", "time + (time % 5 == 4)")]);
    assert_eq!([&line["separating_event"], &line["partial_match"]], [&Value::Null; 2]);
    assert!(!text.contains("Diagnosis") && !page.contains("known mistakes"), "{text}");
}

#[test]
fn a_program_that_always_prints_one_thing_is_told_just_that() {
    let sandbox = Sandbox::new();
    let stress = "stress 19237 --command 'echo -1' --seed 1";
    let line = sandbox.run(&format!("{stress} --json")).exits(1).json();
    assert!(line["constant_output"]["answers"].as_u64().unwrap() > 5);
    assert_eq!((&line["diagnosis"], &line["evidence"]), (&json!([]), &json!([])));
    let text = sandbox.run(&format!("{stress} --html a.html")).exits(1).stdout;
    for report in [text, sandbox.read("a.html")] {
        assert_reads(&report, "It answered -1 on all");
        assert!(!report.contains("scent-laid") && !report.contains("known mistakes"));
    }
}

#[test]
#[ignore = "slow"]
fn a_constant_output_is_noticed_on_any_problem_but_not_in_a_nearly_constant_one() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("p/correct.py", "print(sum(map(int, input().split())))");
    sandbox.write("p/generator.py", "from random import *\nprint(randint(1, 99), randint(1, 99))");
    sandbox.write("zero.py", "print(0)");
    sandbox.write("mostly.py", "a, b = map(int, input().split())\nprint(0 if a < 50 else a + b)");
    for problem in [
        "p SOLUTION",
        "SOLUTION p/correct.py p/generator.py",
        "SOLUTION p/correct.py --format 'a:1..99, b:1..99'",
    ] {
        for (solution, is_constant) in [("zero.py", true), ("mostly.py", false)] {
            let stress = format!("stress {} --seed 1", problem.replace("SOLUTION", solution));
            let text = sandbox.run(&stress).exits(1).stdout;
            assert_eq!(text.contains("It answered 0 on all"), is_constant, "{stress}\n{text}");
        }
    }
}
