//! A run waits out a full time limit at most once, and a slow pass is told of.

use super::draft::*;
use crate::common::{Ran, Sandbox};

/// Spins for ever, and logs once that it has used more than nine tenths of a second.
const SPIN: &str = r#"
#include <time.h>
static void spin(void) {
    while (clock() < CLOCKS_PER_SEC * 9 / 10) {}
    FILE *log = fopen(getenv("LOG"), "a");
    fputs("waited\n", log);
    fclose(log);
    for (volatile int i = 0;;) i = !i;
}"#;

/// The report, and how many runs came near the limit of one second.
fn waits(draft: &Draft, line: &str) -> (serde_json::Value, usize) {
    let sandbox = Sandbox::new();
    sandbox.write(&draft.name, &draft.text);
    let line = format!("{line} 16236 {} --seed 1 --cases 100 --time-limit 1s --json", draft.name);
    let mut command = sandbox.command(line.split(' '));
    let ran = Ran::of(command.env("LOG", sandbox.write("log", "")), b"");
    (ran.exits(1).json(), sandbox.read("log").lines().count())
}

#[test]
#[ignore = "slow"]
fn an_endless_loop_is_waited_for_once() {
    needs!("gcc");
    for (verb, condition) in
        [("stress", "1"), ("stress", "n >= 3"), ("stress", "n >= 15"), ("replay", "1")]
    {
        let (report, waits) = waits(&c().top(SPIN).end(&format!("if ({condition}) spin();")), verb);
        assert_eq!((&report["verdict"], waits), (&"time-limit".into(), 1), "{verb} {condition}");
    }
}

#[test]
#[ignore = "slow"]
fn a_case_that_passes_only_when_given_more_time_counts_as_the_slowest() {
    needs!("gcc");
    let dawdler = |millis| {
        let wait = format!("while (n == 20 && clock() < CLOCKS_PER_SEC / 1000 * {millis}) {{}}");
        c().top("#include <time.h>").end(&wait)
    };
    let sandbox = Sandbox::new();
    sandbox.write("large.in", sandbox.run("generate 16236 --size 20").stdout);
    for (millis, is_close) in [(300, false), (830, true)] {
        let ran =
            dawdler(millis).run_in(&sandbox, "minimize", "--input large.in --time-limit 1s --json");
        let report = ran.exits(0).json();
        assert!(
            report["resources"]["slowest_seconds"].as_f64().unwrap() >= f64::from(millis) / 1000.0
        );
        assert_eq!(
            report["cautions"].to_string().contains("over 80% of the"),
            is_close,
            "{report}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_run_that_is_slow_only_when_warm_counts_too() {
    needs!("gcc");
    let slow =
        "while (n == 20 && clock() < CLOCKS_PER_SEC / (getpgrp() == getpid() ? 5 : 1) * 2) {}";
    let draft = c().top("#include <time.h>\n#include <unistd.h>").end(slow);
    let report = draft
        .run_in(&Sandbox::new(), "stress", "--seed 1 --cases 60 --time-limit 1s --json")
        .exits(0)
        .json();
    assert!(report["resources"]["slowest_seconds"].as_f64().unwrap() >= 0.4, "{report}");
}

#[test]
#[ignore = "slow"]
fn the_search_goes_on_after_a_slow_case_that_was_shrunk_in_vain() {
    needs!("gcc");
    // It is wrong only once a slow run has got to its end.
    let slow_then_wrong = r#"
        FILE *log = fopen(getenv("LOG"), "a+");
        if (fgetc(log) != EOF && n < 20) puts("0");
        if (n == 20) { while (clock() < CLOCKS_PER_SEC * 4 / 10) {} fputs("slow", log); }
        fclose(log);"#;
    let draft = c().top("#include <time.h>").end(slow_then_wrong);
    let sandbox = Sandbox::new();
    sandbox.write("my.c", draft.text);
    let mut command = sandbox.command("stress 16236 my.c --time 2s --time-limit 1s".split(' '));
    Ran::of(command.env("LOG", sandbox.write("log", "")), b"").exits(1).prints("wrong-answer");
}
