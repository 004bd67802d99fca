//! In an input of many tests, the one that fails is marked.

use serde_json::{Value, json};

use super::folder;

/// Five tests, each a count and then that many lines.
const GENERATOR: &str = "import random, sys\nrandom.seed(sys.argv[1])\nprint(5)\nfor _ in range(5):\n    \
                         n = random.randint(1, 4)\n    print(n, *(random.randint(1, 99) for _ in range(n)), sep='\\n')";
const INPUT: &str = "4\n1\n5\n3\n6\n9\n7\n2\n8\n3\n1\n50\n";

fn program(answer: &str) -> String {
    format!(
        "seen = []\nfor k in range(int(input())):\n    a = [int(input()) for _ in range(int(input()))]\n    \
         seen += a\n    print(f'#{{k + 1}}', {answer})"
    )
}

/// What is said of `INPUT`, which a validator that takes nothing else keeps from shrinking.
fn failed_test(wrong_answer: &str) -> Value {
    let only = format!(
        "import sys\ntext = sys.stdin.read()\nassert text == {INPUT:?} or text[0] == '5' and len(text) > 30"
    );
    let files = [("gen.py", GENERATOR), ("case.in", INPUT), ("only.py", &only)];
    let sandbox = folder(&files);
    sandbox.write("brute.py", program("max(a)"));
    sandbox.write("sol.py", program(wrong_answer));
    let ran = sandbox
        .run("minimize sol.py --input case.in --validator only.py --seed 1 --time 2s --json");
    ran.exits(1).json()["counterexample"]["failed_test"].clone()
}

#[test]
#[ignore = "slow"]
fn the_test_with_the_wrong_answer_is_found_among_tests_of_different_lengths() {
    let expected = json!({"number": 2, "of": 4, "lines": [4, 7], "passes_alone": false});
    assert_eq!(failed_test("a[-1]"), expected);
}

#[test]
#[ignore = "slow"]
fn state_left_by_an_earlier_test_is_told_apart() {
    let expected = json!({"number": 3, "of": 4, "lines": [8, 10], "passes_alone": true});
    assert_eq!(failed_test("max(seen)"), expected);
}

#[test]
fn a_list_with_one_answer_for_each_line_is_not_taken_for_tests() {
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(2, 9)\n\
                     print(n, *(random.randint(1, 9) for _ in range(n)), sep='\\n')";
    let sorting = |items| {
        format!("a = [input() for _ in range(int(input()))]\nprint(*sorted({items}), sep='\\n')")
    };
    let sandbox = folder(&[
        ("gen.py", generator),
        ("brute.py", &sorting("a")),
        ("sol.py", &sorting("set(a)")),
    ]);
    let found = super::stress(&sandbox, "--json").exits(1).json();
    assert!(found["counterexample"]["failed_test"].is_null(), "{found}");
}
