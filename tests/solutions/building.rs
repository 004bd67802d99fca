//! Languages, toolchains, compile errors and the cache.

use std::fs;
use std::process::Command;

use super::draft::*;
use crate::common::{Ran, Sandbox};

const WIDE_SEARCH: &str = "--seed 1 --jobs 1 --cases 3000 --max-size 4 --json";

#[track_caller]
fn is_told_right_from_wrong(right: Draft) {
    right.agrees();
    let wrong = right.with_wrong_tie_break().run_in(&Sandbox::new(), "stress", WIDE_SEARCH);
    let report = wrong.exits(1).json();
    assert_eq!(report["verdict"], "wrong-answer");
    let input = report["counterexample"]["input"].as_str().unwrap();
    assert!(input.starts_with("2\n") || input.starts_with("3\n"), "{input}");
}

#[test]
fn c_is_told_right_from_wrong() {
    needs!("gcc");
    is_told_right_from_wrong(c());
}

#[test]
fn cpp_is_told_right_from_wrong() {
    needs!("g++");
    is_told_right_from_wrong(cpp());
}

#[test]
#[ignore = "slow"]
fn python_is_told_right_from_wrong() {
    needs!("python3");
    is_told_right_from_wrong(python());
}

#[test]
#[ignore = "slow"]
fn java_is_told_right_from_wrong() {
    needs!("javac");
    is_told_right_from_wrong(java());
}

#[test]
#[ignore = "slow"]
fn rust_is_told_right_from_wrong() {
    needs!("rustc");
    is_told_right_from_wrong(rust());
}

#[test]
#[ignore = "slow"]
fn go_is_told_right_from_wrong() {
    needs!("go");
    is_told_right_from_wrong(go());
    let report = go().end("board[n+9] = 0").gets("runtime-error", "");
    assert!(report.to_string().contains("index out of range"), "{report}");
    go().start("oops oops").stress("").exits(2).says("\nmy.go:10:");
}

#[test]
#[ignore = "slow"]
fn kotlin_is_told_right_from_wrong_and_runs_warm() {
    needs!("kotlinc");
    is_told_right_from_wrong(kotlin().end("kotlin.system.exitProcess(0)"));
}

#[test]
fn the_judges_symbols_are_defined_and_no_others() {
    needs!("gcc", "javac", "rustc");
    for draft in [
        c().start("\n#ifndef BOJ\nputs(\"debug\");\n#endif"),
        java().start("if (!\"1\".equals(System.getProperty(\"BOJ\"))) System.out.println(7);"),
        rust().start("#[cfg(ONLINE_JUDGE)] println!(\"7\");"),
    ] {
        agreed(draft.try_tiny("--json"));
    }
}

#[test]
#[ignore = "slow"]
fn a_global_with_a_name_of_the_librarys_is_to_be_renamed() {
    needs!("g++", "clang++");
    let library = "#include <time.h>\n#include <math.h>\n#include <utility>\nusing namespace std;";
    for compiler in ["g++", "clang++"] {
        for (global, name) in [("int time", "time"), ("int y1[9]", "y1"), ("int move", "move")] {
            let draft =
                cpp().top(&format!("{library}\n{global};")).start(&format!("(void)&{name};"));
            let ran = draft.stress(&format!("--compiler {compiler}")).exits(2);
            let lines: Vec<_> = ran.stderr.lines().collect();
            assert!(lines[0].contains(&format!("rename `{name}`")) && lines.len() < 8, "{ran:?}");
        }
    }
    let twice = cpp().top("int twice; void twice() {}").stress("").exits(2);
    assert!(!twice.stderr.contains("rename"), "{twice:?}");
}

#[test]
#[ignore = "slow"]
fn what_gccs_library_has_is_there_with_clangs() {
    needs!("clang++");
    let extensions = "seconds = std::__gcd(12, 18) - 6 + std::__lg(9LL) - 3;";
    let everything = cpp().top("#include <bits/stdc++.h>\nstd::forward_list<int> list;");
    for draft in [everything, cpp().top("#include <algorithm>")] {
        agreed(draft.start(extensions).try_tiny("--json --compiler 'clang++ -stdlib=libc++'"));
    }
}

#[test]
#[ignore = "slow"]
fn javascript_is_told_right_from_wrong() {
    needs!("node");
    javascript().agrees();
    javascript().replace("log(seconds)", "log(seconds + 1)").gets("wrong-answer", "");
}

#[test]
fn an_executable_and_a_command_with_relative_paths_are_subjects() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write("my.c", c().text);
    sandbox.write("some scripts/run.sh", "exec \"$1\"");
    let mut compile = Command::new("gcc");
    Ran::of(compile.args(["my.c", "-o", "my"]).current_dir(sandbox.path()), b"").exits(0);
    agreed(sandbox.run(&format!("stress 16236 my {SEARCH} --json")));
    let command = "--command 'sh \"some scripts/run.sh\" ./my'";
    agreed(sandbox.run(&format!("stress 16236 {command} {SEARCH} --json")));
}

#[test]
#[ignore = "slow"]
fn a_saved_counterexample_is_replayed_against_the_fix() {
    needs!("gcc");
    let (sandbox, wrong) = (Sandbox::new(), c().with_wrong_tie_break());
    wrong.run_in(&sandbox, "stress", WIDE_SEARCH).exits(1);
    wrong.run_in(&sandbox, "replay", "--json").exits(1);
    c().run_in(&sandbox, "replay", "").exits(0);
}

#[test]
fn a_judges_flags_apply_and_the_users_win() {
    needs!("gcc");
    let guard =
        "#if !defined ONLINE_JUDGE || defined __OPTIMIZE__ == defined PLAIN\n#error\n#endif";
    let draft = c().top(guard);
    draft.agrees();
    agreed(draft.stress("--json --flags '-O0 -DPLAIN'"));
}

#[test]
fn the_interpreter_can_be_chosen() {
    needs!("python3");
    let draft = python().start("assert False");
    agreed(draft.stress("--json --interpreter 'python3 -O'"));
}

#[test]
fn a_compile_error_has_the_users_file_name_and_line() {
    needs!("g++", "javac", "python3", "node", "rustc");
    for (draft, name, place) in [
        (cpp(), "풀이 1.cpp", ":"),
        (java(), "풀이 1.java", ":"),
        (python(), "풀이 1.py", "\", line "),
        (javascript(), "풀이 1.js", ":"),
        (rust(), "풀이 1.rs", ":"),
    ] {
        let draft = draft.start("oops oops;").named(name);
        let ran =
            draft.stress("").exits(2).says(&format!("{name}{place}{}", draft.line_of("oops")));
        assert!(!ran.stderr.contains("banrye_main") && !ran.stderr.contains("draft-"), "{ran:?}");
    }
}

#[test]
fn a_missing_toolchain_is_named_with_what_to_install() {
    for (draft, tool) in [(cpp(), "g++"), (java(), "javac"), (python(), "python3"), (go(), "go")] {
        let sandbox = Sandbox::new();
        sandbox.write(&draft.name, &draft.text);
        let mut command = sandbox.command(["stress", "16236", &draft.name]);
        let ran = Ran::of(command.env("PATH", sandbox.path()), b"").exits(2);
        ran.says(&format!("{tool} is not installed")).says(&draft.name).says("apt install");
    }
}

#[test]
fn what_cannot_be_run_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("my.cs", "class Program {}");
    sandbox.write("notes.md", "text");
    sandbox.run("stress 16236 my.cs").exits(2).says("my.cs is C#").says("--command");
    sandbox.run("stress 16236 notes.md").exits(2).says("neither an executable nor a source");
    sandbox.run("stress 16236 absent.cpp").exits(2).says("absent.cpp");
    sandbox.run("stress 16236 --command 'no-such-program'").exits(2).says("no-such-program");
    sandbox.run("stress 16236 --command \"sh 'open\"").exits(2).says("unclosed quote");
}

#[test]
#[ignore = "slow"]
fn only_a_change_to_the_source_a_header_or_the_flags_compiles_again() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let log = sandbox.write("log", "");
    let script = format!("#!/bin/sh\necho \"$@\" >> '{}'\nexec gcc \"$@\"\n", log.display());
    sandbox.script("cc", &script);
    sandbox.write("src/outer.h", "#include \"lib/inner.h\"\n");
    sandbox.write("src/lib/inner.h", "#define EXTRA 0\n");
    let draft = c().named("src/my.c").top("#include \"outer.h\"").start("seconds = EXTRA;");
    let compiles = |draft: &Draft, flags: &str, status| {
        fs::write(&log, "").unwrap();
        draft
            .run_in(&sandbox, "stress", &format!("{SEARCH} --json --compiler ./cc {flags}"))
            .exits(status);
        // The build with sanitizers is dropped if the run ends first.
        sandbox.read("log").lines().any(|line| line.contains(" -c ") && !line.contains(" -O0 "))
    };
    assert!(compiles(&draft, "", 0));
    assert!(!compiles(&draft, "", 0));
    assert!(!compiles(&draft, "--cold", 0));
    assert!(compiles(&draft, "--flags -O1", 0));
    assert!(compiles(&draft.clone().end(";"), "", 0));
    sandbox.write("src/lib/inner.h", "#define EXTRA 1\n");
    assert!(compiles(&draft, "", 1));
}

#[test]
#[ignore = "slow"]
fn two_harnesses_share_an_empty_cache_and_an_unwritable_one_is_replaced() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write("my.c", c().text);
    let run = |cache: &str| {
        let mut command = sandbox.command(format!("stress 16236 my.c {SEARCH} --json").split(' '));
        agreed(Ran::of(command.env("BANRYE_CACHE", cache).env("TMPDIR", sandbox.path()), b""));
    };
    std::thread::scope(|scope| {
        scope.spawn(|| run("cache"));
        scope.spawn(|| run("cache"));
    });
    run("my.c/not-a-folder");
}
