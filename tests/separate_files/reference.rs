//! A brute force that cannot be trusted is never held against a solution.

use std::process::Command;

use super::{BRUTE, folder, stress};
use crate::common::{Ran, Sandbox, has};

const EXACT_SUM: &str = "input()\nprint(sum(map(int, input().split())))";

fn values_from(low: u64, high: u64) -> String {
    format!(
        "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 6)\nprint(n)\n\
         print(*(random.randint({low}, {high}) for _ in range(n)))"
    )
}

/// Adds the values up in C, with `start` before it and `add` for each `value`.
fn against_c(sandbox: &Sandbox, start: &str, add: &str) -> Ran {
    Ran::of(&mut command_against_c(sandbox, start, add), b"")
}

fn command_against_c(sandbox: &Sandbox, start: &str, add: &str) -> Command {
    let source = format!(
        "#include <stdio.h>\nint a[4];\nint main(void) {{\nint n; long long value; {start}\nscanf(\"%d\", &n);\n\
         for (int i = 0; i < n; i++) {{ scanf(\"%lld\", &value);\n{add} }}\nprintf(\"%lld\\n\", (long long)sum);\n}}"
    );
    sandbox.write("slow.c", source);
    sandbox.command("stress sol.py slow.c gen.py --seed 1 --cases 60".split(' '))
}

#[test]
#[ignore = "slow"]
fn a_reference_that_overflows_is_blamed_with_its_line() {
    if !has("gcc") {
        return;
    }
    for (kind, low) in [("int", 1_500_000_000), ("long long", 5_000_000_000_000_000_000)] {
        let sandbox = folder(&[("sol.py", EXACT_SUM), ("gen.py", &values_from(low, low + 1000))]);
        let ran =
            against_c(&sandbox, &format!("{kind} sum = 0;"), &format!("sum += ({kind})value;"));
        let ran = ran.exits(2).says("the reference slow.c cannot be trusted");
        if cfg!(unix) {
            ran.says("signed integer overflow").says("line 7");
        }
        assert!(!sandbox.path().join("corpus").exists());
    }
}

#[test]
#[ignore = "slow"]
fn a_reference_that_overruns_an_array_or_skips_an_initializer_is_blamed() {
    if !has("gcc") {
        return;
    }
    let sandbox = folder(&[("sol.py", EXACT_SUM)]);
    let forgets_the_fifth = "a[i] = value; sum += i < 4 ? ((volatile int *)a)[i] : 0;";
    against_c(&sandbox, "int sum = 0;", forgets_the_fifth)
        .exits(2)
        .says("slow.c cannot be trusted");
    // The tests' MinGW is too old to mark unset variables.
    if cfg!(unix) {
        let sandbox = folder(&[("sol.py", "print(-1)")]);
        let ran = against_c(&sandbox, "volatile int sum;", "sum += value;");
        ran.exits(2).says("the reference slow.c");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn an_older_compiler_checks_what_it_can_and_with_none_the_numbers_tell() {
    use std::os::unix::fs::PermissionsExt;
    if !has("gcc") {
        return;
    }
    let refusing = |flag: &str| {
        let values = values_from(1_500_000_000, 1_500_001_000);
        let sandbox = folder(&[("sol.py", EXACT_SUM), ("gen.py", &values)]);
        let script = format!(
            "#!/bin/sh\ncase \"$*\" in *{flag}*) exit 1;; esac\nPATH=${{PATH#*:}} exec gcc \"$@\""
        );
        let gcc = sandbox.write("old/gcc", script);
        std::fs::set_permissions(&gcc, PermissionsExt::from_mode(0o755)).unwrap();
        let path =
            format!("{}:{}", gcc.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = command_against_c(&sandbox, "int sum = 0;", "sum += (int)value;");
        Ran::of(command.env("PATH", path).env("BANRYE_CACHE", sandbox.path().join("cache")), b"")
    };
    for flag in ["-ftrivial-auto-var-init", "shift-exponent"] {
        refusing(flag).exits(2).says("the reference slow.c cannot be trusted");
    }
    refusing("-fsanitize").exits(2).says("slow.c seems to overflow");
}

#[test]
fn a_real_bug_is_still_found_where_the_reference_is_sound() {
    if !has("gcc") {
        return;
    }
    let sandbox = folder(&[("gen.py", &values_from(600_000_000, 700_000_000))]);
    let mut command = command_against_c(&sandbox, "int sum = 0;", "sum += (int)value;");
    Ran::of(command.args(["--time", "5m"]), b"").exits(1).prints("Input\n2\n");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_always_oversteps_harmlessly_is_used_with_a_warning() {
    if !has("gcc") {
        return;
    }
    let wrong_on_six = "n = int(input())\nprint(sum(map(int, input().split())) + (n == 6))";
    let sandbox = folder(&[("sol.py", wrong_on_six)]);
    let ran = against_c(
        &sandbox,
        "int sum = 0; volatile int past = 4, unused = a[past];",
        "sum += value;",
    );
    ran.exits(1).says("taken to be harmless");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_crashes_or_never_ends_is_named() {
    let sandbox = folder(&[("sol.py", BRUTE), ("brute.py", &format!("{BRUTE}1 // 0"))]);
    stress(&sandbox, "").exits(2).says("the reference brute.py failed (ZeroDivisionError");
    if !has("gcc") {
        return;
    }
    against_c(&sandbox, "int sum = 0; for (volatile int i = 0;;) i = !i;", "")
        .exits(2)
        .says("slow.c ran out of time");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_overflows_is_blamed_in_every_language() {
    let java = |body: &str| {
        format!(
            "public class Slow {{ public static void main(String[] x) {{\nvar in = new java.util.Scanner(System.in);\n\
             int n = in.nextInt(), sum = 0; long wide = 0; String s = \"\" + n; s += 'a' + 1;\n\
             while (n-- > 0) {{ int v = in.nextInt(); {body} }}\nSystem.out.println(sum + wide); }} }}"
        )
    };
    let rust = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\nlet mut sum = 0;\n\n\
                for v in text.split_whitespace().skip(1) { sum += v.parse::<i32>().unwrap(); }\nprintln!(\"{sum}\"); }";
    let script = "const a = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).slice(1);\n\
                  console.log(a.reduce((sum, v) => (sum + +v) | 0, 0));";
    let references = [
        ("javac", "Slow.java", java("sum += v;"), "line 4"),
        ("javac", "Slow.java", java("wide += v * 2 / 2;"), "line 4"),
        ("javac", "Slow.java", java("sum = (int) (sum + (long) v);"), "line 4"),
        ("rustc", "slow.rs", rust.into(), "line 4"),
        ("node", "slow.js", script.into(), "seems to overflow"),
    ];
    let values = values_from(1_500_000_000, 1_500_001_000);
    // The tests' Windows has no Rust.
    let is_at_hand = |tool| (cfg!(unix) || tool != "rustc") && has(tool);
    for (_, name, text, words) in references.iter().filter(|it| is_at_hand(it.0)) {
        let sandbox = folder(&[("sol.py", EXACT_SUM), ("gen.py", &values), (name, text)]);
        let line = format!("stress sol.py {name} gen.py --seed 1 --cases 30");
        sandbox.run(&line).exits(2).says("overflow").says(words);
    }
    if has("javac") {
        let sandbox = folder(&[("gen.py", &values), ("Slow.java", &java("wide += v;"))]);
        let ran = sandbox.run("stress sol.py Slow.java gen.py --seed 1 --cases 30").exits(1);
        assert_eq!(ran.stderr, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_reference_that_indexes_past_a_vector_is_blamed_with_libcxx_too() {
    use std::os::unix::fs::PermissionsExt;
    if !has("clang++") {
        return;
    }
    let slow = "#include <cstdio>\n#include <vector>\nint main() { int n, sum = 0; scanf(\"%d\", &n);\n\
                std::vector<int> a(n); for (int &v : a) scanf(\"%d\", &v);\n\
                a.push_back(7); a.pop_back(); for (int i = 0; i < n + (n > 3); i++) sum += a[i];\nprintf(\"%d\\n\", sum); }";
    let sandbox = folder(&[("sol.py", EXACT_SUM), ("slow.cpp", slow)]);
    let compiler = sandbox.write("mac/g++", "#!/bin/sh\nexec clang++ -stdlib=libc++ \"$@\"");
    std::fs::set_permissions(&compiler, PermissionsExt::from_mode(0o755)).unwrap();
    let path =
        format!("{}:{}", sandbox.path().join("mac").display(), std::env::var("PATH").unwrap());
    let mut command =
        sandbox.command("stress sol.py slow.cpp gen.py --seed 1 --cases 20".split(' '));
    Ran::of(command.env("PATH", path), b"").exits(2).says("slow.cpp cannot be trusted");
}
