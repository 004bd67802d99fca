//! The line to mend and its fix, on a problem that is not built in.

use std::process::Command;

use serde_json::Value;

use crate::common::{Ran, Sandbox, has};

const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
const SKIPS_LAST: &str = "n = int(input())\r\na = list(map(int, input().split()))\r\ntotal = 0\r\n\
                          for i in range(n - 1):\r\n    total += a[i]\r\nprint(total)";

fn stress(sandbox: &Sandbox, name: &str, source: &str, reference: &str, options: &[&str]) -> Ran {
    sandbox.write(name, source);
    sandbox.write("brute.py", reference);
    let line = ["stress", name, "brute.py", "--format", "n:1..200; a[n]:-1e9..1e9", "--seed", "1"];
    Ran::of(
        sandbox.command(line).args(["--time", "30s"]).args(options).env_remove("BANRYE_FIX"),
        b"",
    )
    .exits(1)
}

fn report(name: &str, source: &str, reference: &str) -> Value {
    stress(&Sandbox::new(), name, source, reference, &["--json"]).json()
}

#[track_caller]
fn assert_fixed(report: &Value, line: u64, new: &str) {
    assert_eq!(report["suspects"][0]["line"], line, "{report:#}");
    assert!(report["fix"]["patch"].as_str().is_some_and(|it| it.contains(new)), "{report:#}");
}

#[test]
#[ignore = "slow"]
fn a_fix_is_a_patch_for_the_file_as_it_is_stored() {
    let sandbox = Sandbox::new();
    let report = stress(&sandbox, "my.py", SKIPS_LAST, SUM, &["--json"]).json();
    assert_fixed(&report, 4, "+for i in range(n):\r\n");
    assert_eq!(sandbox.read("my.py"), SKIPS_LAST);
    if has("patch") {
        let patch = report["fix"]["patch"].as_str().unwrap();
        Ran::of(Command::new("patch").arg("my.py").current_dir(sandbox.path()), patch.as_bytes())
            .exits(0);
        assert_eq!(sandbox.read("my.py"), SKIPS_LAST.replace("n - 1", "n"));
    }
}

#[test]
#[ignore = "slow"]
fn the_terminal_and_the_page_show_it_in_korean_too() {
    let sandbox = Sandbox::new();
    let ran = stress(&sandbox, "my.py", SKIPS_LAST, SUM, &["--lang", "ko", "--html", "page.html"]);
    ran.prints("4 | for i in range(n - 1):\n수정안     4 | for i in range(n):");
    assert!(sandbox.read("page.html").contains("4 | for i in range(n):"));
}

#[test]
#[ignore = "slow"]
fn a_type_is_widened_in_java_and_a_global_array_enlarged_in_c() {
    let java = "public class Main { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int total = 0;
        for (int n = in.nextInt(); n > 0; n--) total += in.nextInt();
        System.out.println(total);\n} }";
    if has("javac") {
        assert_fixed(&report("Main.java", java, SUM), 3, "long total = 0;");
    }
    let c = "#include <stdio.h>\n#define MOST 20\nint main() {\n    int n;\n    long long total = 0, value;\n    \
             scanf(\"%d\", &n);\n    static long long a[MOST];\n    for (int i = 0; i < n; i++) scanf(\"%lld\", a + i % MOST);\n    \
             while (n--) total += a[n % MOST];\n    printf(\"%lld\", total);\n}";
    if has("gcc") {
        assert_fixed(&report("my.c", c, SUM), 2, "+#define MOST 200");
    }
}

#[test]
#[ignore = "slow"]
fn the_line_that_causes_a_crash_comes_before_the_one_that_shows_it() {
    let report = report("my.py", &SKIPS_LAST.replace("n - 1", "n + 1"), SUM);
    assert_fixed(&report, 4, "range(n):");
    assert_eq!(report["suspects"][1]["line"], 5, "{report:#}");
}

#[test]
#[ignore = "slow"]
fn an_edit_that_mends_only_the_small_cases_is_no_fix() {
    let wrong_twice = SKIPS_LAST.replace("print(total)", "print(total + len(a[150:]))");
    let report = report("my.py", &wrong_twice, SUM);
    assert_eq!(
        (&report["fix"], &report["suspects"][0]["line"]),
        (&Value::Null, &4.into()),
        "{report:#}"
    );
}

#[test]
#[ignore = "slow"]
fn what_the_failures_have_in_common_is_said() {
    let source = "input()\nprint(max([0] + list(map(int, input().split()))))";
    let report = report("my.py", source, "input()\nprint(max(map(int, input().split())))");
    assert!(
        report["pattern"].as_str().is_some_and(|it| it.contains("where every a < 0,")),
        "{report:#}"
    );
}
