//! What differs between operating systems must not show. These tests run on Windows too.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::draft::*;
use crate::common::{PYTHON, Ran, Sandbox};

#[test]
#[ignore = "slow"]
fn a_wrong_solution_gets_one_minimal_case_in_each_language_on_each_system() {
    needs!("g++", "javac", PYTHON);
    for draft in [python(), java(), cpp()] {
        let name = format!("내 풀이 (1)/아기 상어.{}", draft.name.rsplit('.').next().unwrap());
        let ran = draft.with_wrong_tie_break().named(&name).stress("--json").exits(1);
        let report = ran.json();
        assert_eq!(report["counterexample"]["input"], "3\n0 0 0\n0 0 1\n1 1 9\n", "{report}");
        assert!(report["watched"]["followed"][0].is_object(), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn line_ends_and_the_habits_of_a_console_are_no_fault() {
    needs!("g++", "javac", PYTHON);
    for draft in [python(), java(), cpp().end(r#"system("pause");"#)] {
        agreed(draft.try_tiny("--json --exact"));
    }
}

#[test]
#[ignore = "slow"]
fn a_crash_or_an_endless_loop_gets_its_line_on_each_system() {
    needs!("g++");
    for (fault, cause, reason) in [
        ("*(volatile int *)0 = 1;", "SIGSEGV", "crashes"),
        ("assert(n == 5);", "n == 5", "crashes"),
        ("std::vector<int>().at(n);", "std::out_of_range", "crashes"),
        ("for (volatile int i = 0;;) i = !i;", "limit", "stuck"),
    ] {
        let draft = cpp().top("#include <cassert>\n#include <vector>").end(fault);
        let report = draft.try_tiny("--json --time-limit 300ms").exits(1).json();
        assert!(report["counterexample"]["cause"].as_str().unwrap().contains(cause), "{report}");
        assert_eq!(report["suspects"][0]["line"], draft.line_of(fault), "{report}");
        assert!(report["suspects"][0]["reason"].as_str().unwrap().contains(reason), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn an_overrun_of_a_global_array_is_shown_with_its_line_on_each_system() {
    needs!("g++");
    let overrun = r#"printf("7%d", few[n]);"#;
    let draft = cpp().top("int few[2], spare[9];").end(overrun);
    let report = draft.try_tiny("--json").exits(1).json();
    assert!(report.to_string().contains("index 2 out of bounds for type 'int [2]'"), "{report}");
    assert_eq!(report["suspects"][0]["line"], draft.line_of(overrun), "{report}");
}

#[test]
fn a_long_has_64_bits_on_each_system() {
    needs!("gcc");
    let check = r#"long wide = 1L << 40; char text[30]; sprintf(text, "%ld", wide + LONG_MAX / wide);
                   if (atol(text) >> 20 != 1048583) return 3;"#;
    let ran = agreed(c().top("#include <limits.h>").end(check).try_tiny("--json"));
    assert!(!ran.stderr.contains("32 bits"), "{ran:?}");
}

/// Sums, and a solution that is wrong from three numbers on if one of them is 50 or more.
fn sums() -> Sandbox {
    let sandbox = Sandbox::new();
    let read = "n = int(input())\na = list(map(int, input().split()))\n";
    sandbox.write("brute.py", format!("{read}print(sum(a))"));
    sandbox.write("wrong.py", format!("{read}print(sum(a) + (n >= 3 and max(a) >= 50))"));
    sandbox
}

#[track_caller]
fn shrinks_to_the_least_case(generator: &str, text: &str) {
    let sandbox = sums();
    sandbox.write(generator, text);
    let line = format!("stress wrong.py brute.py {generator} --seed 1 --time 300s --json");
    let ran = sandbox.run(&line).exits(1);
    let report = ran.json();
    let input = report["counterexample"]["input"].as_str().unwrap();
    let mut numbers: Vec<u32> = input.split_whitespace().map(|it| it.parse().unwrap()).collect();
    numbers.sort();
    // Numbers that were long stay distinct.
    assert!(matches!(numbers[..], [1, 1 | 2, 3, 50]), "{ran:?}");
}

#[test]
#[ignore = "slow"]
fn a_cpp_generator_shrinks_on_each_system() {
    needs!("g++", PYTHON);
    let text = r#"#include <cstdio>
        #include <random>
        std::mt19937 source(std::random_device{}());
        int between(int a, int b) { return std::uniform_int_distribution<int>(a, b)(source); }
        int main() {
            int n = between(1, 40);
            printf("%d\n", n);
            while (n--) printf("%d%c", between(1, 1000), n ? ' ' : '\n');
        }"#;
    shrinks_to_the_least_case("gen.cpp", text);
}

#[test]
#[ignore = "slow"]
fn a_java_generator_shrinks_on_each_system() {
    needs!("javac", PYTHON);
    let text = r#"public class Gen { public static void main(String[] args) {
        java.util.Random source = new java.util.Random();
        int n = 1 + source.nextInt(40);
        System.out.println(n);
        while (n-- > 0) System.out.print(1 + source.nextInt(1000) + (n > 0 ? " " : "\n"));
    } }"#;
    shrinks_to_the_least_case("Gen.java", text);
}

#[test]
fn a_validator_is_built_to_expect_a_judges_line_ends() {
    needs!("gcc", PYTHON);
    // It chooses as testlib does on Windows.
    let validator = r#"#include <stdio.h>
        #ifdef FOR_LINUX
        #define END '\n'
        #else
        #define END '\r'
        #endif
        int main(void) {
            int n, value;
            if (scanf("%d", &n) != 1 || n < 1 || n > 9 || getchar() != END) return 3;
            while (n--) if (scanf("%d", &value) != 1 || getchar() != (n ? ' ' : END)) return 3;
            return getchar() == EOF ? 0 : 3;
        }"#;
    let sandbox = sums();
    sandbox.write("validator.c", validator);
    sandbox.write("case.in", "3\n1 1 50\n");
    sandbox.run("minimize wrong.py brute.py --validator validator.c --input case.in").exits(1);
}

#[test]
fn a_script_starts_afresh_in_every_warm_run() {
    needs!(PYTHON);
    let sandbox = Sandbox::new();
    sandbox.write("helper.py", "runs = []");
    let fresh = "import helper\nassert not helper.runs and 'seconds' not in globals()\n\
                 assert sys.getrecursionlimit() < 2000\nhelper.runs.append(1)\n\
                 sys.setrecursionlimit(9999)\nsys.stdin = open(0)";
    agreed(python().start(fresh).run_in(&sandbox, "stress", &format!("{SEARCH} --json")));

    let meddling = "import math\nassert not hasattr(math, 'mine')\nmath.mine = 1";
    assert_eq!(python().start(meddling).stress("--json").json()["verdict"], "agree");
}

#[test]
fn a_script_recurses_through_c_as_deep_as_on_a_judge() {
    needs!(PYTHON);
    // Newer Pythons limit that themselves, with an error that is no crash.
    let dive = "sys.setrecursionlimit(10**6)\ndef dive(d): return d and sum(map(dive, [d - 1]))\n\
                try: dive(30000)\nexcept RecursionError: pass";
    for options in ["", "--cold"] {
        agreed(python().start(dive).try_tiny(&format!("--json {options}")));
    }
}

#[test]
#[ignore = "slow"]
fn javascript_recurses_as_deep_as_on_a_judge() {
    needs!("node");
    let dive = "const dive = (d) => d && dive(d - 1) + 1; dive(300000);";
    agreed(javascript().end(dive).try_tiny("--json --time-limit 20s"));
}

#[test]
fn a_cache_under_a_korean_name_serves() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write("my.c", c().text);
    let mut command = sandbox.command(format!("stress 16236 my.c {SEARCH} --json").split(' '));
    agreed(Ran::of(command.env("BANRYE_CACHE", sandbox.path().join("홍 길동")), b""));
    // On Windows a recent linker could not have opened anything there.
    assert_eq!(sandbox.path().join("홍 길동").exists(), cfg!(unix));
}

#[test]
#[ignore = "slow"]
fn the_doctor_names_what_it_finds_and_how_to_get_the_rest() {
    needs!("g++", "javac", PYTHON);
    let sandbox = Sandbox::new();
    let found = sandbox.run("doctor --json").exits(0).json_lines();
    for language in ["C++", "Java", "Python"] {
        let line = found.iter().find(|line| line["language"] == language).unwrap();
        assert!(line["version"].as_str().unwrap().contains('.'), "{line}");
        assert_eq!(line["warm"], language != "C++" || cfg!(unix));
    }
    let bare = Ran::of(sandbox.command(["doctor"]).env("PATH", sandbox.path()), b"").exits(0);
    assert_eq!(bare.stdout.matches("missing").count(), found.len());
    bare.prints(found[0]["install"].as_str().unwrap());
}

/// Leaves a child of its own behind, which adds to the log for as long as it lives.
const ESCAPE: &str = r#"
import os, subprocess, time
log = os.environ["LOG"]
beat = "import sys, time\nfor _ in range(3000): open(sys.argv[1], 'a').write('.'); time.sleep(0.02)"
size = os.path.getsize(log)
subprocess.Popen([sys.executable, "-c", beat, log], start_new_session=sys.platform == "linux")
while os.path.getsize(log) == size:
    time.sleep(0.01)
"#;

fn start(sandbox: &Sandbox, draft: &Draft, options: &str) -> Child {
    sandbox.write(&draft.name, &draft.text);
    sandbox.write("tiny.in", TINY);
    let line =
        format!("minimize 16236 my.py --input tiny.in --time-limit 100s --tests one {options}");
    let mut command = sandbox.command(line.split_whitespace());
    command.env("LOG", sandbox.write("log", "")).stdout(Stdio::null()).stderr(Stdio::null());
    command.spawn().unwrap()
}

/// Waits until the log is `wanted`, given its size before and after a pause.
#[track_caller]
fn until_the_log(sandbox: &Sandbox, wanted: fn(u64, u64) -> bool) {
    let (size, started) =
        (|| fs::metadata(sandbox.path().join("log")).unwrap().len(), Instant::now());
    loop {
        let before = size();
        sleep(Duration::from_millis(500));
        if wanted(before, size()) {
            return;
        }
        assert!(started.elapsed() < Duration::from_secs(180));
    }
}

#[test]
#[ignore = "slow"]
fn a_child_ends_with_its_run_and_with_a_harness_that_is_killed() {
    needs!(PYTHON);
    let is_still = |before, after| 0 < before && before == after;
    for options in ["", "--cold"] {
        let sandbox = Sandbox::new();
        assert_ne!(
            start(&sandbox, &python().start(ESCAPE), options).wait().unwrap().code(),
            Some(1)
        );
        until_the_log(&sandbox, is_still);

        let mut harness = start(&sandbox, &python().start(ESCAPE).end("time.sleep(60)"), options);
        until_the_log(&sandbox, |before, after| before < after);
        harness.kill().unwrap();
        harness.wait().unwrap();
        until_the_log(&sandbox, is_still);
    }
}

#[cfg(windows)]
mod windows {
    use super::*;

    #[test]
    fn the_stores_stub_is_passed_over() {
        needs!(PYTHON, "gcc");
        let sandbox = Sandbox::new();
        sandbox.write("WindowsApps/stub.c", "int main(void) { return 9009; }");
        let mut gcc = std::process::Command::new("gcc");
        let stubs = sandbox.path().join("WindowsApps");
        Ran::of(gcc.args(["stub.c", "-o", "python.exe"]).current_dir(&stubs), b"").exits(0);
        sandbox.write("my.py", python().text);
        let path = format!("{};{}", stubs.display(), std::env::var("PATH").unwrap());
        let mut command = sandbox.command(format!("stress 16236 my.py {SEARCH} --json").split(' '));
        agreed(Ran::of(command.env("PATH", path), b""));
    }

    #[test]
    fn a_command_to_copy_keeps_its_backslashes_in_any_shell() {
        let ran = Sandbox::new().run("stress 21609 --mistake rainbow-stays-visited").exits(1);
        ran.prints(r#"banrye explain 21609 "corpus\21609\"#);
    }

    #[test]
    fn a_long_that_cannot_be_widened_is_told_of() {
        needs!("g++");
        let draft = cpp().top("void put(long) {} void put(long long) {}");
        draft.try_tiny("").exits(0).says("32 bits on Windows");
    }

    #[test]
    fn a_command_may_hold_backslashes_and_a_program_may_print_in_the_code_page() {
        needs!(PYTHON);
        let sandbox = Sandbox::new();
        sandbox.write("tiny.in", TINY);
        sandbox.write(
            "new/a.py",
            "import sys\nsys.stdout.buffer.write('상어'.encode('mbcs', 'replace'))",
        );
        let ran = sandbox.run(r"minimize 16236 --input tiny.in --command 'python new\a.py' --json");
        let actual = &ran.exits(1).json()["counterexample"]["actual"];
        assert!(actual == "상어" || actual == "??", "{actual}");
    }
}
