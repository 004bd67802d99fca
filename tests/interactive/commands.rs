//! The ways to name an interactive problem, and what is shown of it.

use std::fs;

use super::{FORMAT, INTERACTOR, RIGHT, SEARCH, edited, guessing, outcome, stress};
use crate::common::{Ran, Sandbox, built, english, has};

fn wrong() -> String {
    edited(RIGHT, "high = middle", "high = middle - 1")
}

fn with_fix(sandbox: &Sandbox, solution: &str) -> Ran {
    let mut command = sandbox.command(["stress", solution, "--seed", "1", "--time", "1m"]);
    Ran::of(command.env_remove("BANRYE_FIX"), b"").exits(1)
}

fn example() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in built(env!("CARGO_MANIFEST_DIR")).join("examples/interactive").read_dir().unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), sandbox.path().join(file.file_name())).unwrap();
    }
    sandbox
}

#[test]
fn the_example_shows_its_dialogue_on_each_system() {
    if has("g++") {
        let ran = example().run(&format!("stress sol.cpp {SEARCH}")).exits(1);
        ran.prints("Hidden case\n3\n2\n")
            .prints("Dialogue   interactor: 3\n           solution:   ? 2\n")
            .prints("Actual     the interactor refused it\nReason     the number is 2, not 1\n");
    }
}

#[test]
#[ignore = "slow"]
fn a_fix_is_found_in_each_language() {
    with_fix(&guessing(&wrong(), INTERACTOR), "sol.py").prints("high = middle\n");
    if has("g++") {
        let report = with_fix(&example(), "sol.cpp").stdout;
        // Each makes it a right binary search.
        let fixes = ["high = middle;", "while (low <= high)"];
        assert!(fixes.iter().any(|it| report.contains(it)), "{report}");
    }
    if has("javac") {
        let sandbox = Sandbox::new();
        sandbox.write("format.txt", include_str!("tasks/light_coin/format.txt"));
        sandbox.write("interactor.py", include_str!("tasks/light_coin/interactor.py"));
        let solution = include_str!("tasks/light_coin/sol.java");
        sandbox.write("sol.java", edited(solution, "count > 1", "count > 2"));
        with_fix(&sandbox, "sol.java").prints("Fix");
    }
}

#[test]
fn a_saved_case_is_replayed_and_a_large_one_minimized() {
    let sandbox = Sandbox::new();
    sandbox.write("sol.py", wrong());
    sandbox.write("judge.py", INTERACTOR);
    sandbox.write("case", "1000\n500\n");
    let problem = format!("sol.py --interactor judge.py --format '{}' --json", FORMAT.trim());
    let report = sandbox.run(&format!("minimize {problem} --input case")).exits(1).json();
    assert_eq!(outcome(&report), "wrong-answer refused 3 2");
    assert_eq!(sandbox.run(&format!("replay {problem}")).exits(1).json()["failures"], 1);
    sandbox.write("sol.py", RIGHT);
    assert_eq!(sandbox.run(&format!("replay {problem}")).exits(0).json()["cases"], 1);
}

#[test]
fn another_problems_interactor_is_left_alone() {
    let sandbox = Sandbox::new();
    for (name, text) in
        [("a.py", "print(1)"), ("interactor_e.py", INTERACTOR), ("format.txt", FORMAT)]
    {
        sandbox.write(name, text);
    }
    sandbox.run("stress a.py --cases 1").exits(0).prints("with no reference");
    sandbox.write("e.py", "print(1)");
    sandbox.run("stress e.py --cases 1").exits(1).prints("interactor_e.py");
}

#[test]
#[ignore = "slow"]
fn an_interactor_may_use_the_random_numbers_of_posix() {
    let interactor = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n    int reply = 0;\n    \
        srandom(7);\n    int number = 1 + random() % 1000;\n    printf(\"%d\\n\", number);\n    \
        fflush(stdout);\n    return scanf(\"%d\", &reply) != 1 || reply != number;\n}\n";
    if has("gcc") {
        let sandbox = guessing("print(input())", "");
        sandbox.write("judge.c", interactor);
        sandbox
            .run(&format!("stress sol.py --interactor judge.c {SEARCH}"))
            .exits(0)
            .prints("agree");
    }
}

#[test]
#[ignore = "slow"]
fn javascript_that_could_be_screened_talks_to_the_interactor_all_the_same() {
    if has("node") {
        let interactor =
            "import os, sys\nprint(7, flush=True)\nos.close(1)\nos._exit(input() != '7')\n";
        let sandbox = guessing("", interactor);
        sandbox.write("sol.js", "console.log(require('fs').readFileSync(0, 'utf8').trim());");
        let ran = sandbox.run("stress sol.js --seed 1 --cases 40 --time 20s --json").exits(0);
        assert!(ran.json()["cases"].as_u64() >= Some(40), "{ran:?}");
    }
}

#[test]
fn a_pass_names_the_lines_that_did_not_run() {
    let solution = edited(RIGHT, "while", "if high > 1000:\n    high = 1000\nwhile");
    let ran = guessing(&solution, INTERACTOR).run("stress sol.py --seed 1 --cases 60 --json");
    let report = ran.exits(0).json();
    assert_eq!((&report["verdict"], &report["not_run"]["lines"][0]), (&"agree".into(), &4.into()));
}

#[test]
fn init_writes_an_interactive_problem_that_checks_itself() {
    let sandbox = Sandbox::new();
    sandbox.run("init guess --interactive").exits(0).prints("interactor.py");
    let ran = sandbox.run(&format!("stress guess {SEARCH}")).exits(0);
    ran.says("rejected.py is rejected, as it should be");
    fs::remove_file(sandbox.path().join("guess/correct.py")).unwrap();
    let ran = sandbox.run(&format!("stress guess guess/rejected.py {SEARCH} --json"));
    assert_eq!(outcome(&ran.exits(1).json()), "wrong-answer refused 3 2");
}

#[test]
fn the_page_and_the_korean_report_have_the_dialogue() {
    let sandbox =
        guessing(&wrong(), &edited(INTERACTOR, "the number is {secret}, not {x}", "<{x}>"));
    let ran = sandbox.run(&format!("stress sol.py {SEARCH} --lang ko --html page.html")).exits(1);
    let prose = ran.prints("인터랙터: 3").stdout.replace("yes", "");
    assert_eq!(english::words(&prose, "corpus"), [""; 0], "{prose}");
    let page = sandbox.read("page.html");
    assert!(page.contains("인터랙터: yes") && page.contains("&#60;1&#62;"), "{page}");
}

#[test]
fn a_statement_gives_hidden_cases_only_by_its_hack_format() {
    let statement = |hacks: &str| {
        format!(
            "# Guess\n\n## Input\n\nThe first line contains two integers n and x (1 ≤ x ≤ n ≤ 1000).\n\n\
             ## Output\n\nPrint the number.\n{hacks}\n## Sample Input\n\n```\n5\nyes\nno\n```\n\n\
             ## Sample Output\n\n```\n? 3\n? 2\n! 3\n```\n"
        )
    };
    let sandbox = guessing(&wrong(), INTERACTOR);
    fs::remove_file(sandbox.path().join("format.txt")).unwrap();
    sandbox.write("1.in", "5\nyes\nno\n");
    let command = format!("stress sol.py {SEARCH} --json");
    sandbox.write("problem.md", statement(""));
    assert_eq!(sandbox.run(&command).exits(2).json()["verdict"], "unconfirmed");
    let hacks = "\n**Hacks**\n\nThe first line contains two integers n and x (1 ≤ x ≤ n ≤ 1000).\n";
    sandbox.write("problem.md", statement(hacks));
    assert_eq!(outcome(&sandbox.run(&command).exits(1).json()), "wrong-answer refused 3 2");
}

#[test]
fn what_an_interactor_passes_on_is_no_pass_until_something_judges_it() {
    let right = include_str!("tasks/running_maximum/sol.py");
    let sandbox =
        guessing(&edited(right, "-100", "0"), include_str!("tasks/running_maximum/interactor.py"));
    sandbox.write("format.txt", include_str!("tasks/running_maximum/format.txt"));
    sandbox.write(
        "same.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
    );
    let verdict = |options: &str, status| {
        let ran = sandbox.run(&format!("stress sol.py {SEARCH} --json {options}"));
        ran.exits(status).json()["verdict"].clone()
    };
    assert_eq!([verdict("", 0), verdict("--checker same.py", 0)], ["unchecked"; 2]);
    sandbox.write("brute.py", right);
    assert_eq!(verdict("", 2), "unconfirmed");
    assert_eq!([verdict("--checker same.py", 1), verdict("--exact", 1)], ["wrong-answer"; 2]);
}

#[test]
fn an_interactor_may_ask_for_a_second_pass_in_a_folder_that_it_does_not_name() {
    let interactor = "\
import pathlib, sys
feedback = pathlib.Path(sys.argv[3])
number = pathlib.Path(sys.argv[1]).read_text().split()[-1]
print(number, flush=True)
reply, first = input(), feedback / 'first'
if not first.exists():
    first.write_text(number)
    (feedback / 'nextpass.in').write_text(reply)
    sys.exit(42)
sys.exit(42 if reply == first.read_text() else 43)
";
    stress("print(-int(input()))", interactor, "").exits(0).prints("No disagreement");
    let report = stress("print(-abs(int(input())))", interactor, "--json").exits(1).json();
    assert_eq!(outcome(&report), "wrong-answer refused 1 1");
    assert_eq!(report["counterexample"]["interaction"]["dialogue"].as_array().unwrap().len(), 4);
}
