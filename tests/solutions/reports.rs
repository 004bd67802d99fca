//! A report says what is true of the failure, and shows what the program said.

use super::draft::*;
use crate::common::{Ran, Sandbox};

#[test]
#[ignore = "slow"]
fn a_fault_that_only_a_fresh_process_shows_is_found_by_a_warm_search() {
    needs!("gcc", "python3");
    // A fresh process leads a process group of its own.
    let in_c = c().top("#include <unistd.h>").start("seconds = getpgrp() == getpid();");
    let in_python = python().end("import os\nif os.getpgrp() == os.getpid(): print(1)");
    for draft in [in_c, in_python] {
        assert_eq!(draft.stress("--json").exits(1).json()["verdict"], "wrong-answer");
    }
}

#[test]
fn an_answer_that_depends_on_the_address_layout_fails_warm_as_it_does_cold() {
    needs!("gcc");
    let garbage = c().start("int here; seconds = (unsigned long)&here >> 12 & 1;");
    for options in ["", "--cold"] {
        let report = garbage.stress(&format!("--json {options}")).exits(1).json();
        assert!(["flaky", "wrong-answer"].contains(&report["verdict"].as_str().unwrap()));
    }
}

#[test]
fn two_lines_printed_as_one_are_wrong_only_in_layout() {
    let sandbox = Sandbox::new();
    let solve = format!("{} solve 20058 | xargs", env!("CARGO_BIN_EXE_banrye"));
    let mut command = sandbox.command(["stress", "20058", "--cases", "5", "--command"]);
    let ran = Ran::of(command.arg(format!("sh -c '{solve}'")), b"").exits(1);
    ran.prints("only in layout, before line 2 of 2");
}

#[test]
#[ignore = "slow"]
fn an_exception_in_a_thread_is_shown_in_the_terminal_and_on_the_page() {
    needs!("python3", "javac");
    let in_python = "import threading\nthreading.Thread(target=lambda: [][n]).start()";
    let in_java = "new Thread(null, () -> board[-1] = 0, \"solver\", 1 << 26).start();";
    for (draft, exception) in [
        (python().replace("print(play(n, board))", in_python), "IndexError"),
        (java().replace("System.out.println(seconds);", in_java), "ArrayIndexOutOfBoundsException"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("tiny.in", TINY);
        let ran = draft.run_in(&sandbox, "minimize", "--input tiny.in --html why.html");
        ran.exits(1).prints(exception).prints("one of its threads");
        assert!(sandbox.read("why.html").contains(exception));
    }
}

#[test]
fn the_page_has_the_second_result_of_a_flaky_run_and_the_end_of_a_flood() {
    needs!("python3");
    let page = |draft: Draft| {
        let sandbox = Sandbox::new();
        sandbox.write("tiny.in", TINY);
        draft.run_in(&sandbox, "minimize", "--input tiny.in --html why.html").exits(1);
        sandbox.read("why.html")
    };
    assert!(page(python().end("import os\nprint(os.getpid())")).contains("<dt>Then</dt>"));
    let flood = python().end("for i in range(3000): print('debug line', i)");
    assert!(page(flood).contains("debug line 2999"));
}

#[test]
fn last_line_is_not_advised_when_it_is_on() {
    needs!("g++", "python3");
    let mixed = cpp()
        .top("#include <iostream>")
        .start("std::ios::sync_with_stdio(false); std::printf(\"trace\\n\");")
        .replace("printf(\"%d\", seconds);", "std::cout << seconds << std::endl;");
    for (draft, cause) in
        [(mixed, "sync_with_stdio"), (python().end("print('done')"), "other lines follow")]
    {
        let report = draft.gets("wrong-answer", "--last-line");
        assert!(report["counterexample"]["hint"].as_str().unwrap().contains(cause), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn the_last_screen_of_a_small_terminal_holds_the_case_and_the_next_step() {
    for subject in [
        "19237 --mistake stops-at-999",
        "21609 --mistake rainbow-stays-visited",
        "21608 --command 'echo 12345'",
    ] {
        let sandbox = Sandbox::new();
        let line = format!("stress {subject} --seed 1 --corpus a-folder-with-a-rather-long-name");
        let mut command = sandbox.command(shlex::split(&line).unwrap());
        let report = Ran::of(command.env("COLUMNS", "80").env("LINES", "24"), b"").exits(1).stdout;
        assert!(
            report.lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80),
            "{report}"
        );

        let lines: Vec<_> = report.lines().collect();
        let screen = lines[lines.len().saturating_sub(23)..].join("\n");
        let tokens = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let found = sandbox.run(&format!("{line} --json")).json()["counterexample"].clone();
        let [input, expected, actual] =
            ["input", "expected", "actual"].map(|it| found[it].as_str().unwrap());
        let case = format!("Input {input} Expected {expected} Actual {actual}");
        assert!(tokens(&screen).contains(&tokens(&case)), "{screen}");
        let (_, again) = screen.split_once("Reproduce  banrye ").unwrap();
        sandbox.run(&again.replace("\\\n", "")).exits(1);
    }
}
