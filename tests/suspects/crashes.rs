//! A crash names its line.

use serde_json::json;

use super::marked::{Marked, names};
use crate::common::Sandbox;

const CRASHES: &str = "It crashes on this line";
const TOO_DEEP: &str = "nests too deep";

const EMPTY_HEAP: &str = "\
import random
def pick(items):
    return random.choice(items)  # <1>
def solve():
    print(pick([]))  # <2>
solve()
";

#[test]
fn python_names_its_own_innermost_line_and_the_callers_that_pass_values() {
    let Some(report) = names("my.py", EMPTY_HEAP, "", CRASHES) else { return };
    let first = json!({
        "line": 3, "function": "pick", "first_line": 2, "last_line": 3,
        "reason": "It crashes on this line.",
    });
    assert_eq!(report["suspects"][0], first);
}

#[test]
fn the_terminal_and_the_page_quote_the_line_as_text() {
    let program = Marked { name: "my.py", text: "x = 1\nprint([][x], '<b>\x1b[31m')\n" };
    if program.has_toolchain() {
        let sandbox = Sandbox::new();
        let ran = program.stress(&sandbox, "--html page.html").prints("Look at    line 2\n");
        assert!(!ran.prints("2 | print([][x], '<b>").stdout.contains('\x1b'));
        let page = sandbox.read("page.html");
        assert!(
            page.contains("Look at") && page.contains("2 | print([][x]") && !page.contains("'<b>")
        );
    }
}

#[test]
#[ignore = "slow"]
fn every_command_names_the_line_on_every_kind_of_problem() {
    let program = Marked { name: "sub folder/내 풀이.py", text: EMPTY_HEAP };
    if !program.has_toolchain() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(program.name, program.text);
    sandbox.write("tiny.in", "2\n0 0\n0 9\n");
    sandbox.write("echo/correct.py", "print(input())");
    sandbox.write("echo/singlegen.py", "print(3)");
    for command in
        ["stress 16236", "minimize --input tiny.in 16236", "replay 16236", "stress ./echo"]
    {
        let ran = sandbox.run(&format!("{command} '{}' --json --jobs 1", program.name));
        program.is_marked_in(&ran.exits(1).json(), CRASHES);
    }
    assert_eq!(sandbox.run("stress 16236 --cases 1 --json").exits(0).json()["suspects"], json!([]));
}

#[test]
fn python_names_both_ends_of_a_chain_of_exceptions() {
    let text = "try:\n    {}[0]  # <2>\nexcept KeyError:\n    1 // 0  # <1>\n";
    names("my.py", text, "", CRASHES);
}

#[test]
fn an_exception_that_the_program_survives_is_named_if_the_answer_is_missing() {
    let thread =
        "import threading\ndef main():\n    [][0]  # <1>\nthreading.Thread(target=main).start()";
    names("my.py", thread, "", "An exception is thrown");
    let logged = "import traceback\ntry: [][0]\nexcept Exception: traceback.print_exc()\nprint(4)";
    names("my.py", logged, "", "");
}

#[test]
fn a_full_stack_names_the_recursion_and_not_the_last_straw() {
    // The traceback is far longer than the part of standard error that is kept.
    let python = "\
import sys
sys.setrecursionlimit(20000)
def inside(x):
    return x >= 0
def search(x):
    if inside(x):
        return [search(x + step) for step in (1, 2) if step + step + step + step + step > 0]  # <1>
search(0)
";
    names("my.py", python, "", TOO_DEEP);
    let node = "const go = (x) => {\n  return 1 + go(x); // <1>\n};\ngo(1);\n";
    names("my.js", node, "--flags=--stack-size=900", TOO_DEEP);
}

#[test]
fn a_message_that_pushes_the_trace_out_of_sight_hides_no_line() {
    for length in [3000, 50000] {
        names("my.py", &format!("seen = {{}}\nseen[tuple(range({length}))]  # <1>\n"), "", CRASHES);
    }
}

#[test]
fn a_failed_assertion_is_not_told_again_by_the_sanitizers() {
    let text = "#include <assert.h>\nint main(int count) {\n    assert(count == 5); // <1>\n}";
    let Some(report) = names("my.c", text, "", CRASHES) else { return };
    assert!(report["counterexample"]["sanitizer"].as_str().unwrap().contains("line 3"));
    let ran = Marked { name: "my.c", text }.stress(&Sandbox::new(), "").prints("Look at");
    assert!(!ran.stdout.contains("Sanitizer"), "{}", ran.stdout);
}

#[test]
fn an_exit_status_names_the_one_line_that_has_it() {
    names("my.py", "import sys\n# exit(4)\nif 0: exit(0)\nsys.exit(4)  # <1>\n", "", "status 4");
    names("my.py", "import sys\nif 0: exit(4)\nsys.exit(4)\n", "", "");
}

#[test]
fn java_names_the_first_cause() {
    let text = "\
package shark;
public class 상어 {
    static int parse(String word) {
        return Integer.parseInt(word); // <1>
    }
    public static void main(String[] args) {
        try {
            parse(\"x\"); // <2>
        } catch (RuntimeException error) {
            throw new IllegalStateException(error);
        }
    }
}";
    names("my.java", text, "", CRASHES);
}

#[test]
#[ignore = "slow"]
fn other_languages_are_read_from_their_own_traces() {
    let kotlin = "fun cell(at: Int): Int {\n    return IntArray(1)[at] // <1>\n}\nfun main() {\n    cell(5) // <2>\n}\n";
    let rust =
        "fn cell(at: usize) -> u8 {\n    vec![0][at] // <1>\n}\nfn main() {\n    cell(5);\n}\n";
    let go = "package main\nfunc cell(at int) int {\n\treturn []int{0}[at] // <1>\n}\nfunc main() {\n\tcell(5) // <2>\n}\n";
    let node = "function cell(at) {\n  return [][at].x; // <1>\n}\ncell(5); // <2>\n";
    for (name, text) in [("my.kt", kotlin), ("my.rs", rust), ("my.go", go), ("my.js", node)] {
        if let Some(report) = names(name, text, "", CRASHES) {
            assert_eq!(report["suspects"][0]["function"], "cell", "{name}");
        }
    }
}

const NATIVE: [(&str, &str, &str); 4] = [
    (
        "my.c",
        "#include <stdio.h>
#define FOR(i, n) for (int i = 0; i < (n); i++)
int time, *volatile nowhere;
int peek(int at) {
    FOR(i, 9)
        if (i == at)
            time += *nowhere; // <1>
    return time;
}
int main() {
    printf(\"%d\", peek(3)); // <2>
}",
        CRASHES,
    ),
    (
        "my.c",
        "int main() {
    volatile int left = 3;
    while (12 / left) { // <1>
        left--;
    }
}",
        CRASHES,
    ),
    (
        "my.c",
        "volatile int seen;
int inside(int x) { return x + seen; }
void search(int x) {
    char row[999];
    row[seen] = inside(x);
    search(x + 1); // <1>
    seen = row[seen];
}
int main() { search(0); }",
        TOO_DEEP,
    ),
    (
        "my.cpp",
        "#include <cassert>
int main(int count, char **) {
    auto check = [](int x) {
        if (x > 0) throw x; // <1>
    };
    assert(count);
    check(count); // <2>
}",
        CRASHES,
    ),
];

#[test]
#[ignore = "slow"]
fn the_sanitizers_name_the_line_in_c() {
    for (name, text, reason) in NATIVE {
        names(name, text, "--memory-limit 1024MB", reason);
    }
}

#[test]
#[ignore = "slow"]
#[cfg(unix)]
fn without_sanitizers_an_edited_copy_names_the_same_line() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use crate::common::has;

    if !(has("python3") && has("g++")) {
        return;
    }
    for (name, text, reason) in NATIVE {
        let (sandbox, program) = (Sandbox::new(), Marked { name, text });
        let real = if name.ends_with(".c") { "gcc" } else { "g++" };
        let script =
            format!("#!/bin/sh\ncase \"$*\" in *-fsanitize*) exit 1;; esac\nexec {real} \"$@\"");
        fs::set_permissions(sandbox.write("plain", script), fs::Permissions::from_mode(0o755))
            .unwrap();
        let report =
            program.stress(&sandbox, "--json --compiler ./plain --memory-limit 1024MB").json();
        assert!(report["counterexample"]["sanitizer"].is_null());
        program.is_marked_in(&report, reason);
    }
}

#[test]
fn an_overrun_behind_a_wrong_answer_is_quoted_once() {
    let text = "#include <stdio.h>\nint a[3];\nint main() {\n    int n; scanf(\"%d\", &n);\n    \
                printf(\"%d\", a[n]); // <1>\n}";
    let Some(report) = names("my.c", text, "", "sanitizers") else { return };
    assert_eq!(report["verdict"], "wrong-answer");
    let ran = Marked { name: "my.c", text }.stress(&Sandbox::new(), "").prints("out of bounds");
    assert_eq!(ran.stdout.matches("a[n]").count(), 1, "{}", ran.stdout);
}
