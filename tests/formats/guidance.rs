//! Bugs that random cases would not hit, and what a pass says it did not reach.

use serde_json::{Value, json};

use crate::common::{Sandbox, has};

const LIST: &str = "n:1..50; a[n]:1..1e6";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
/// Wrong for one total in a million.
const PYTHON: &str = "input()\ntotal = sum(map(int, input().split()))\n\
                      if total * 2 == 1350246:\n    total += 1\nprint(total)\n";
const JAVA: &str = "public class Main { public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    long total = 0;
    for (int n = in.nextInt(); n > 0; n--) total += in.nextInt();
    if (total * 2 == 1350246) total++;
    System.out.println(total);
} }";
const CPP: &str = "#include <cstdio>\n#define rep(i, n) for (int i = 0; i < n; i++)
int main() {
    long long n, total = 0, value;
    scanf(\"%lld\", &n);
    rep(i, n) { scanf(\"%lld\", &value); total += value; }
    if (total * 2 == 1350246) total++;
    printf(\"%lld\", total);
}";

fn stress(name: &str, source: &str, options: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    sandbox.write("sum.py", SUM);
    sandbox.run(&format!("stress {name} sum.py --format '{LIST}' --seed 1 --json {options}")).json()
}

#[test]
#[ignore = "slow"]
fn a_comparison_is_steered_to_equality_in_each_language() {
    for (name, source, tool) in [("Main.java", JAVA, "javac"), ("my.cpp", CPP, "g++")] {
        if has(tool) {
            let report = stress(name, source, "--cases 30000");
            assert_eq!(report["counterexample"]["input"], "1\n675123\n", "{report:#}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_guided_search_repeats_for_any_number_of_workers() {
    let [one, three] =
        [1, 3].map(|it| stress("my.py", PYTHON, &format!("--cases 30000 --jobs {it}")));
    assert_eq!(one["counterexample"]["input"], "1\n675123\n", "{one:#}");
    assert_eq!(one["cases"], three["cases"]);
}

#[test]
#[ignore = "slow"]
fn a_generator_is_steered_through_its_draws() {
    let sandbox = Sandbox::new();
    sandbox.write("my.py", PYTHON);
    sandbox.write("sum.py", SUM);
    sandbox.write(
        "gen.py",
        "from random import randint\nprint(2)\nprint(randint(1, 10**6), randint(1, 10**6))",
    );
    sandbox.write("valid.py", "n, a, b = map(int, open(0).read().split())\nassert n == 2 and 0 < a <= 10**6 and 0 < b <= 10**6");
    let ran = sandbox
        .run("stress my.py sum.py gen.py --validator valid.py --seed 1 --cases 30000 --json");
    assert_eq!(ran.exits(1).json()["counterexample"]["expected"], "675123");
}

#[test]
fn a_pass_names_the_lines_that_no_case_ran() {
    let source = "def unused():\n    return 1\nn = int(input())\nif n > 50:\n    n = 50\n    print(n)\n\
                  print(sum(map(int, input().split())))\n";
    let report = stress("my.py", source, "--cases 60");
    assert_eq!(
        (&report["verdict"], &report["not_run"]["lines"]),
        (&json!("agree"), &json!([5, 6]))
    );
}

#[test]
fn a_large_input_that_no_cut_shortens_gives_way_to_a_small_one() {
    let sandbox = Sandbox::new();
    sandbox
        .write("my.py", "n = int(input())\nprint(sum(map(int, input().split())) + (n % 997 == 3))");
    sandbox.write("sum.py", SUM);
    sandbox.write("large.txt", format!("1000\n{}\n", "77 ".repeat(1000)));
    let ran = sandbox
        .run("minimize my.py sum.py --format 'n:1..1000; a[n]:1..99' --input large.txt --json");
    assert_eq!(ran.exits(1).json()["counterexample"]["input"], "3\n1 1 1\n");
}
