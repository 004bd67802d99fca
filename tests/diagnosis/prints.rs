//! `--show-prints`.

use serde_json::Value;

use super::assert_reads;
use crate::common::{Ran, Sandbox, has};

const CHATTY: &str =
    "import sys\nprint('before\\t\\x1b[2J<b>')\nprint('aside', file=sys.stderr)\nprint(77)";
const STRESS: &str = "stress 16236 --last-line --seed 1";

fn sandbox_with(name: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    sandbox
}

fn prints_of(name: &str, source: &str) -> Value {
    let sandbox = sandbox_with(name, source);
    sandbox.write("a.in", "2\n9 0\n0 0\n");
    let ran = sandbox.run(&format!("minimize 16236 {name} --input a.in --show-prints --json"));
    ran.exits(1).json()["counterexample"]["prints"].take()
}

#[test]
fn the_flag_is_mentioned_only_to_a_program_that_printed_more() {
    if !has("python3") {
        return;
    }
    let report = |source| sandbox_with("a.py", source).run(&format!("{STRESS} a.py")).exits(1);
    assert_reads(&report(CHATTY).stdout, "2 lines more than an answer has. Add --show-prints");
    for quiet in ["print(77)", "print(1 // 0)"] {
        assert!(!report(quiet).stdout.contains("--show-prints"));
    }
}

#[test]
fn prints_stand_beside_the_game_or_under_it_and_stay_text() {
    if !has("python3") {
        return;
    }
    let sandbox = sandbox_with("a.py", CHATTY);
    let at_width = |columns| {
        let words = STRESS.split(' ').chain(["a.py", "--show-prints", "--html", "a.html"]);
        let text = Ran::of(sandbox.command(words).env("COLUMNS", columns), b"").exits(1).stdout;
        assert!(text.contains("| aside") && text.contains("| before  \\u{1b}[2J<b>"), "{text}");
        assert!(text.contains("Step 0. Start") && !text.contains("Add --show-prints"));
        let title = text.lines().find(|line| line.starts_with("The right game")).unwrap();
        title.ends_with("Standard error")
    };
    assert_eq!([at_width("100"), at_width("50")], [true, false]);
    let page = sandbox.read("a.html");
    assert!(page.contains("id=\"prints\"") && page.contains("aside") && !page.contains("[2J<b>"));
}

#[test]
fn with_no_game_the_prints_stand_alone_and_many_are_cut_with_a_count() {
    if !has("python3") {
        return;
    }
    let sandbox = sandbox_with("a.py", "for i in range(1000):\n    print('line', i)\nprint(0)");
    sandbox.write("brute.py", "print(input())");
    let ran =
        sandbox.run("stress a.py brute.py --format n:1..9 --last-line --show-prints").exits(1);
    let ran = ran.prints("Standard output\n| line 0\n");
    assert!(!ran.prints("| ... (802 more lines)\n| line 999\n| 0\n").stdout.contains("game"));
}

#[test]
fn prints_that_are_hidden_from_the_judge_are_shown_if_they_change_nothing_else() {
    if !has("gcc") {
        return;
    }
    let guarded = |statement| {
        format!(
            "#include <stdio.h>\nint main() {{ int n = 0;\n#ifndef ONLINE_JUDGE\n\
             freopen(\"input.txt\", \"r\", stdin);\n#endif\nscanf(\"%d\", &n);\n\
             #ifdef LOCAL\nprintf(\"n is %d\\n\", n); {statement}\n#endif\nprintf(\"%d\\n\", n); }}"
        )
    };
    assert_eq!(prints_of("a.c", &guarded(""))["stdout"], "n is 2\n2\n");
    for spoiling in ["n++;", "does not compile"] {
        let prints = prints_of("a.c", &guarded(spoiling));
        assert!(prints["stdout"] == "2\n" && prints["off_judge"] == false, "{prints}");
    }
}

#[test]
#[ignore = "slow"]
fn java_is_told_that_it_is_not_on_a_judge() {
    if !has("javac") {
        return;
    }
    let source = "class Main { public static void main(String[] a) { \
        if (System.getProperty(\"BOJ\") == null) System.err.print(\"home\"); System.out.print(7); } }";
    assert_eq!(prints_of("Main.java", source)["stderr"], "home");
}

#[test]
#[ignore = "slow"]
fn prints_that_a_crash_would_lose_in_a_buffer_are_shown() {
    if !has("g++") {
        return;
    }
    let source = "#include <iostream>\nint main() { std::ios::sync_with_stdio(false); \
        std::cout << \"so far\\n\"; __builtin_trap(); }";
    assert_eq!(prints_of("a.cpp", source)["stdout"], "so far\n");
}
