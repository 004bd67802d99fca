//! Nothing that a program does hangs the harness or outlives it.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::draft::*;
use crate::common::Sandbox;

/// Leaves a grandchild behind in a session of its own. Each process logs its id.
const ESCAPE: &str = r#"
static void enrol(void) {
    FILE *log = fopen(getenv("LOG"), "a");
    fprintf(log, "%d\n", getpid());
    fclose(log);
}
static void escape(void) {
    int ready[2];
    char none;
    enrol();
    pipe(ready);
    if (fork() == 0) {
        setsid();
        if (fork() == 0) { enrol(); close(ready[1]); sleep(60); }
        _exit(0);
    }
    close(ready[1]);
    read(ready[0], &none, 1);
}"#;

fn escaping() -> Draft {
    c().top(&format!("#include <unistd.h>\n{ESCAPE}")).start("escape();")
}

fn start(sandbox: &Sandbox, draft: &Draft, options: &str) -> Child {
    sandbox.write(&draft.name, &draft.text);
    fs::create_dir(sandbox.path().join("tmp")).unwrap();
    let line = format!("stress 16236 {} {SEARCH} {options}", draft.name);
    let mut command = sandbox.command(line.split_whitespace());
    command.env("LOG", sandbox.write("log", "")).env("TMPDIR", sandbox.path().join("tmp"));
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(30), "never: {what}");
        sleep(Duration::from_millis(10));
    }
}

/// No logged process is left, and no scratch folder.
fn is_clean(sandbox: &Sandbox) -> bool {
    let log = sandbox.read("log");
    assert!(log.lines().count() >= 2);
    log.lines().all(|pid| !Path::new("/proc").join(pid).exists())
        && fs::read_dir(sandbox.path().join("tmp")).unwrap().count() == 0
}

#[test]
#[ignore = "slow"]
fn children_left_behind_are_killed_and_are_no_fault() {
    needs!("gcc");
    for options in ["", "--cold"] {
        let sandbox = Sandbox::new();
        assert!(start(&sandbox, &escaping(), options).wait().unwrap().success());
        assert!(is_clean(&sandbox), "{options}");
    }
}

#[test]
fn nothing_outlives_a_harness_that_is_interrupted_or_killed() {
    needs!("gcc");
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        for options in ["--time-limit 100s", "--time-limit 100s --cold"] {
            let sandbox = Sandbox::new();
            let mut harness = start(&sandbox, &escaping().end("sleep(60);"), options);
            eventually("the program starts", || sandbox.read("log").lines().count() >= 2);
            kill_process(Pid::from_child(&harness), signal).unwrap();
            eventually("the harness ends", || harness.try_wait().unwrap().is_some());
            assert_ne!(harness.wait().unwrap().code(), Some(1), "an interruption is no verdict");
            eventually("all is gone", || is_clean(&sandbox));
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_limits_hold_for_a_programs_children() {
    needs!("gcc");
    let parent = c().top("#include <unistd.h>\n#include <sys/wait.h>");
    let in_child = |code| parent.clone().end(&format!("if (fork()) wait(0); else {{ {code} }}"));
    in_child("for (volatile int i = 0;;) i = !i;").gets("time-limit", "--time-limit 100ms");
    let hog = in_child(
        "static char *volatile all; memset(all = malloc(99 << 20), 1, 99 << 20); pause();",
    );
    hog.gets("memory-limit", "--memory-limit 32MB --time-limit 10s");
}

#[test]
fn a_program_may_ignore_its_input_or_kill_its_own_group() {
    let sandbox = Sandbox::new();
    sandbox.write("tiny.in", TINY);
    for (command, verdict) in [("true", "wrong-answer"), ("sh -c \"kill -9 0\"", "runtime-error")] {
        let ran =
            sandbox.run(&format!("minimize 16236 --input tiny.in --command '{command}' --json"));
        assert_eq!(ran.exits(1).json()["verdict"], verdict);
    }
}
