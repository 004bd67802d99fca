//! A program that cannot start is an error, and never a counterexample.

use super::draft::*;
use crate::common::{Ran, Sandbox};

/// With `subject` as the program, warm and cold, the run ends with `cause` and saves nothing.
#[track_caller]
fn cannot_start(sandbox: &Sandbox, subject: &str, cause: &str) {
    for options in ["", "--cold"] {
        sandbox.run(&format!("stress 16236 {subject} {SEARCH} {options}")).exits(2).says(cause);
        assert!(!sandbox.path().join("corpus").exists());
    }
}

#[track_caller]
fn draft_cannot_start(draft: Draft, cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(&draft.name, &draft.text);
    sandbox.write("broken.py", "def (");
    sandbox.write("broken.js", "function (");
    cannot_start(&sandbox, &draft.name, cause);
}

#[test]
#[ignore = "slow"]
fn python_lacks_a_module() {
    needs!("python3");
    let threaded =
        "import threading\nthreading.Thread(target=lambda: __import__('absent')).start()\nexit()";
    for (code, cause) in [
        ("import absent", "my.py cannot start: ModuleNotFoundError: No module named 'absent'"),
        ("from math import absent", "cannot import name 'absent'"),
        ("import broken", "SyntaxError"),
        (threaded, "No module named 'absent'"),
    ] {
        draft_cannot_start(python().start(code), cause);
    }
}

#[test]
#[ignore = "slow"]
fn node_lacks_a_module() {
    needs!("node");
    for (code, cause) in [
        ("require('absent');", "Cannot find module 'absent'"),
        ("require('./broken.js');", "SyntaxError"),
        ("import './absent.mjs';", "absent.mjs"),
        ("import { absent } from 'fs';", "does not provide an export named 'absent'"),
    ] {
        draft_cannot_start(javascript().start(code), cause);
    }
}

#[test]
#[ignore = "slow"]
fn java_lacks_a_main_that_it_can_call() {
    needs!("javac");
    let main = "public static void main(String[] args)";
    draft_cannot_start(
        java().replace(main, "public static int main(int args)").end("return 0;"),
        "Main method",
    );
    draft_cannot_start(java().replace(main, "private void main(String[] args)"), "cannot start");
    draft_cannot_start(
        java().replace(main, "static void mane(String[] args)"),
        "no class with a main",
    );
}

const FUNCTION_ONLY: &str = "but this problem's solutions read standard input";

#[test]
#[ignore = "slow"]
fn a_file_that_only_defines_solution_is_told_of_standard_input() {
    needs!("python3", "node", "gcc", "g++", "javac");
    for (name, text) in [
        ("my.py", "import sys\nsys.setrecursionlimit(9999)\ndef solution(sea):\n    return 0\n"),
        ("my.js", "function solution(sea) {\n  return 0;\n}\n"),
        ("my.c", "int solution(int n, int **sea) { return 0; }\n"),
        ("my.cpp", "#include <vector>\nint solution(std::vector<int> sea) { return 0; }\n"),
        ("Solution.java", "class Solution { public int solution(int[][] sea) { return 0; } }\n"),
    ] {
        draft_cannot_start(Draft { name: name.into(), text: text.into() }, FUNCTION_ONLY);
    }
}

#[test]
#[ignore = "slow"]
fn a_program_that_has_a_solution_function_and_more_is_judged_as_usual() {
    needs!("python3", "node", "gcc");
    python().top("def solution(sea):\n    return 0\n").agrees();
    for (name, text) in [
        ("my.py", "def solution():\n    return 0\nsolution()\n"),
        ("my.py", "def solution():\n    return 0\ninput()\n"),
        ("my.py", "def solution():\n    return 0\nprint(-1)\n"),
        ("my.js", "function solution() {}\nrequire('fs').readFileSync('/dev/stdin');\n"),
    ] {
        Draft { name: name.into(), text: text.into() }.gets("wrong-answer", "");
    }
    let unlinked = c().top("int solution(void);").start("solution();");
    unlinked.try_tiny("").exits(2).says("my.c does not compile");
}

#[test]
#[ignore = "slow"]
fn java_is_too_old_for_the_classes_or_refuses_its_options() {
    needs!("javac");
    let sandbox = Sandbox::new();
    sandbox.write("Main.java", java().text);
    cannot_start(&sandbox, "Main.java --interpreter 'java -Xss1k'", "cannot start");
    sandbox.shell("javac Main.java");
    let mut class = std::fs::read(sandbox.path().join("Main.class")).unwrap();
    class[7] = 200;
    sandbox.write("Main.class", class);
    cannot_start(&sandbox, "--command 'java Main'", "UnsupportedClassVersionError");
    cannot_start(&sandbox, "--command 'java Absent'", "Could not find or load main class Absent");
}

#[test]
#[ignore = "slow"]
fn an_executable_lacks_a_library_or_an_interpreter() {
    needs!("gcc", "python3");
    let sandbox = Sandbox::new();
    sandbox.write("my.c", "int gone(void); int main(void) { return gone(); }");
    sandbox.write("gone.c", "int gone(void) { return 0; }");
    sandbox.shell(
        "gcc -shared -fPIC gone.c -o libgone.so && gcc my.c -L. -lgone -o my && rm libgone.so",
    );
    cannot_start(&sandbox, "my", "libgone.so");
    for (text, cause) in [
        ("#!/no/such/interpreter\n", "/no/such/interpreter"),
        ("#!/usr/bin/env no-such-interpreter\n", "no-such-interpreter"),
        ("#!/bin/sh\nexec no-such-program\n", "no-such-program"),
        ("", "empty"),
    ] {
        sandbox.script("script", text);
        cannot_start(&sandbox, "script", cause);
    }
    cannot_start(&sandbox, "--command 'python3 absent.py'", "absent.py");
    cannot_start(&sandbox, "--command 'sh absent.sh'", "absent.sh");
}

#[test]
#[ignore = "slow"]
fn an_ordinary_crash_at_the_top_is_still_a_runtime_error() {
    needs!("python3", "node", "javac");
    for draft in [
        python().start("eval('1 +')"),
        python().start("try: import absent\nexcept ImportError: 1 / 0"),
        python().start("sys.exit(127)"),
        javascript().start("JSON.parse('{');"),
        java().top("static int early = 1 / Integer.parseInt(\"0\");"),
    ] {
        draft.gets("runtime-error", "");
    }
}

#[test]
fn modules_beside_a_script_are_found_in_a_folder_of_any_name() {
    needs!("node", "python3");
    let imports = "import { zero } from './k.mjs'; import 'package'; import fs from 'fs';";
    for draft in [
        javascript().start("require('./k.js'); require('../up'); require('package');"),
        javascript().start("require(__dirname + '/k.js');"),
        javascript().start(imports).replace("require(\"fs\")", "fs"),
        python().top("import k"),
    ] {
        let (sandbox, home) = (Sandbox::new(), "풀이: it's 100% #1");
        for name in ["k.js", "k.py", "../up.js", "../node_modules/package/index.js"] {
            sandbox.write(&format!("{home}/{name}"), "");
        }
        sandbox.write(&format!("{home}/k.mjs"), "export const zero = 0;");
        let draft = draft.clone().named(&format!("{home}/{}", draft.name));
        agreed(draft.run_in(&sandbox, "stress", "--seed 1 --jobs 1 --cases 2 --json"));
    }
}

#[test]
fn a_pypy_tag_without_pypy_gets_a_note() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.shell(
        "mkdir bin && ln -s \"$(python3 -c 'import sys; print(sys.executable)')\" bin/python3",
    );
    sandbox.write("echo/metadata.yaml", "codes:\n  correct.py: pypy3\n");
    sandbox.write("echo/correct.py", "print(input())");
    sandbox.write("echo/a.in", "1\n");
    let mut command = sandbox.command(["stress", "echo", "echo/correct.py", "--cases", "1"]);
    let ran = Ran::of(command.env("PATH", sandbox.path().join("bin")), b"").exits(0);
    ran.says("correct.py is meant for PyPy").says("apt install pypy3");
}
