//! What a pass says of how far its cases went.

use crate::common::Sandbox;

/// The report's words, on two programs that agree.
fn pass(format: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("echo.py", "import sys\nprint(sys.stdin.read())\n");
    sandbox.write("same.py", "print(open(0).read())\n");
    sandbox.write("spec", format);
    let ran = sandbox.run("stress echo.py same.py --format spec --seed 1 --cases 60").exits(0);
    ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn strings_are_not_told_by_their_tokens_even_if_they_are_digits() {
    let report = pass(r#"s:str(3..10, "1-9"); t:str(1..4, "ab")"#);
    assert!(["token", "number 1", "Never"].iter().all(|it| !report.contains(it)), "{report}");
}

#[test]
fn nothing_is_missed_that_the_format_does_not_allow() {
    for format in ["a[1..5]:1..1e4", "op:{1, 2}, n:1..9 where n % 2 == 0", "n:1..5, k:2..n"] {
        let report = pass(format);
        assert!(report.contains("Reached") && !report.contains("Never"), "{report}");
    }
}
