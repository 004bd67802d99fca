//! A run does no work twice, and waits for nothing that it does not need.

use std::fs;
use std::process::Command;

use super::{BRUTE, folder};
use crate::common::{Ran, Sandbox, has};

const LARGEST: &str = "int main() { int n, value, most = 0; scanf(\"%d\", &n);\n\
    while (n--) { scanf(\"%d\", &value); if (value > most) most = value; }\n\
    printf(\"%d\\n\", most); }";

/// `banrye stress ARGUMENTS` with an empty cache at first, and `script` before each call of `tool`.
fn stress_through(sandbox: &Sandbox, tool: &str, script: &str, arguments: &str) -> Command {
    let script = format!("#!/bin/sh\nPATH=${{PATH#*:}}\n{script}\nexec {tool} \"$@\"\n");
    sandbox.script(&format!("bin/{tool}"), &script);
    let path = format!("{}/bin:{}", sandbox.path().display(), std::env::var("PATH").unwrap());
    let mut command = sandbox.command(format!("stress {arguments} --seed 1 --jobs 1").split(' '));
    command.env("PATH", path).env("HERE", sandbox.path()).env("BANRYE_CACHE", "cache");
    command
}

#[test]
#[ignore = "slow"]
fn a_pass_does_not_wait_for_the_checked_reference() {
    if !has("gcc") {
        return;
    }
    let reference = format!("#include <stdio.h>\n{LARGEST}");
    let sandbox = folder(&[("sol.py", BRUTE), ("slow.c", &reference)]);
    let script = r#"case $* in *trap-on-error*) sleep 30; touch "$HERE/waited" ;; esac"#;
    let mut command = stress_through(&sandbox, "gcc", script, "sol.py slow.c gen.py --cases 5");
    Ran::of(&mut command, b"").exits(0);
    assert!(!sandbox.path().join("waited").exists());
}

#[test]
#[ignore = "slow"]
fn programs_with_different_flags_share_one_build_of_each_server() {
    if !has("gcc") {
        return;
    }
    let program = format!("#include <stdio.h>\n{LARGEST}");
    let sandbox = folder(&[("sol.c", &program.replace("value > most", "1")), ("slow.c", &program)]);
    let script =
        r#"for word; do case $word in */own.c) cksum < $word >> "$HERE/built";; esac; done"#;
    Ran::of(&mut stress_through(&sandbox, "gcc", script, "sol.c slow.c gen.py"), b"").exits(1);
    let built = sandbox.read("built");
    assert!(built.lines().all(|it| built.lines().filter(|&other| other == it).count() == 1));
}

#[test]
#[ignore = "slow"]
#[cfg(target_os = "linux")]
fn after_two_runs_the_usual_build_and_the_sanitizers_both_use_a_precompiled_header() {
    if !has("g++") {
        return;
    }
    let sandbox = folder(&[("lib/bits/stdc++.h", "#include <stdio.h>\n")]);
    // With `-H`, a `!` marks a precompiled header that is used.
    let script = r#"case $* in *banrye_main.cpp*)
        g++ -H "$@" 2>&1 | grep '^!' >> "$HERE/used"; sleep 0.2 ;; esac"#;
    let arguments = "sol.cpp brute.py gen.py --cases 1";
    let mut command = stress_through(&sandbox, "g++", script, arguments);
    command.env("CPATH", "lib");
    let headers_used = [1, 2, 3].map(|edit| {
        sandbox.write("sol.cpp", format!("#include <bits/stdc++.h>\n{LARGEST} // {edit}"));
        sandbox.write("used", "");
        Ran::of(&mut command, b"").exits(0);
        sandbox.read("used").lines().count()
    });
    assert_eq!(headers_used, [0, 1, 2]);
}

#[test]
#[ignore = "slow"]
fn a_java_generator_keeps_its_jvm_for_plans_of_every_kind() {
    if !has("javac") {
        return;
    }
    let generator = "public class Gen { public static void main(String[] arguments) {\n\
        java.util.Random random = new java.util.Random(); int n = 1 + random.nextInt(30);\n\
        System.out.println(n); while (n-- > 0) System.out.print(random.nextInt(99) + \" \"); } }";
    let sandbox = folder(&[("sol.py", BRUTE), ("Gen.java", generator), ("jvms/none", "")]);
    let line = "stress sol.py brute.py Gen.java --seed 1 --jobs 1 --cases 100";
    let log = format!("-Xlog:gc:file={}/jvms/%p", sandbox.path().display());
    Ran::of(sandbox.command(line.split(' ')).env("JAVA_TOOL_OPTIONS", log), b"").exits(0);
    // Two compilers, and the server.
    assert_eq!(fs::read_dir(sandbox.path().join("jvms")).unwrap().count() - 1, 3);
}

#[test]
#[ignore = "slow"]
fn a_run_of_few_cases_gives_the_sanitizers_as_few_small_ones() {
    if !has("gcc") {
        return;
    }
    let sandbox = folder(&[("sol.c", &format!("#include <stdio.h>\n{LARGEST}"))]);
    let report = sandbox.run("stress sol.c brute.py gen.py --seed 1 --cases 3 --json").json();
    // The generator's two largest cases are tried as well.
    assert_eq!(report["sanitized"]["cases"], 3 + 2);
}
