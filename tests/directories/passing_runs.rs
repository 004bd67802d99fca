//! `agree` means that a judge would agree, and says how far the cases went.

use std::fs;

use serde_json::json;

use super::{LARGEST, largest};
use crate::common::{Sandbox, has};

#[test]
#[ignore = "slow"]
fn white_space_counts_as_it_does_on_testcase_ac() {
    let sandbox = largest(&[("correct.py", "print(' *\\n**')")]);
    for (printed, status) in
        [("*\\n**", 1), (" *\\n\\n**", 1), (" *  **", 1), (" * **", 0), (" * \\r\\n** \\n", 0)]
    {
        sandbox.write("my.py", format!("print('{printed}')"));
        let ran = sandbox.run("stress p my.py --seed 1 --cases 3").exits(status);
        assert_eq!(ran.stdout.contains("only in layout"), status == 1, "{ran:?}");
    }
}

#[test]
fn a_wrong_value_does_not_shrink_into_a_stray_space() {
    let sandbox = largest(&[]);
    sandbox.write("my.py", "input()\nprint('', input().split()[-1])");
    sandbox.write("case.in", "4\n5 9 2 3\n");
    let found = sandbox.run("minimize p my.py --input case.in --json").exits(1).json();
    assert_eq!(found["counterexample"]["input"], "2\n2 1\n");
}

#[test]
#[ignore = "slow"]
fn cases_that_are_too_large_do_not_end_the_stream() {
    let rarely_small = "import os, sys, zlib\nseed = zlib.crc32(sys.argv[1].encode())\n\
                        n = 3 if seed % 150 == 0 else 20\nprint(n)\nprint(*(1 + (seed >> i) % 99 for i in range(n)))";
    let sandbox = largest(&[("generator.py", rarely_small)]);
    fs::remove_file(sandbox.path().join("p/validator.py")).unwrap();
    let ran = sandbox.run("stress p right.py --seed 1 --max-size 10 --cases 6 --json");
    assert_eq!(ran.exits(0).json()["cases"], 6);
}

#[test]
#[ignore = "slow"]
fn a_pass_says_how_far_the_leading_numbers_went_and_what_was_never_reached() {
    // As testlib words it.
    let named = "import sys\nn = int(input().split()[0])\nif not 1 <= n <= 2e7:\n    \
                 sys.exit(f'FAIL Integer parameter [name=N] equals to {n}, violates the range [1, 2*10^7]')";
    let sandbox = largest(&[("validator.py", named)]);
    let ran = sandbox.run("stress p right.py --seed 1 --cases 150").exits(0);
    ran.prints("Never      N below 5 (it may be 1), N above 20 (it may be 20000000)");
    let line = sandbox.run("stress p right.py --seed 1 --cases 150 --json").exits(0).json();
    assert_eq!(
        line["leading_numbers"],
        json!([{"name": "N", "went": [5, 20], "allowed": [1, 20_000_000]}])
    );
}

#[test]
fn stray_files_and_blank_fields_do_no_harm() {
    let sandbox = largest(&[
        ("desktop.ini", "[.ShellClassInfo]\n"),
        ("a.in:Zone.Identifier", "[ZoneTransfer]\n"),
        ("metadata.yaml", "timeLimitMs:\ncodes:\n"),
    ]);
    sandbox.run("stress p right.py --cases 3").exits(0);
}

#[test]
fn a_program_in_a_language_that_is_not_built_is_named() {
    let sandbox = largest(&[("correct_other.cs", "")]);
    sandbox.run("stress p right.py --cases 3").exits(0).says("correct_other.cs is C#");
    fs::remove_file(sandbox.path().join("p/correct.py")).unwrap();
    sandbox.run("stress p right.py").exits(2).says("correct_other.cs is C#");
    largest(&[("checker.rb", "")]).run("stress p right.py").exits(2).says("checker.rb is Ruby");
}

#[test]
fn a_directory_with_only_a_reference_minimizes_the_given_input() {
    let sandbox = Sandbox::new();
    sandbox.write("p/correct.py", LARGEST[0].1);
    sandbox.write("my.py", super::WRONG);
    sandbox.write("case.in", "2\n9 1\n");
    sandbox.run("minimize p my.py --input case.in").exits(1).prints("Input\n2\n9 1\n");
    sandbox.run("stress p my.py --corpus other").exits(2).says("has no cases");
}

#[test]
fn a_directory_cannot_be_enumerated() {
    for subject in ["", "right.py"] {
        largest(&[]).run(&format!("stress p {subject} --exhaustive")).exits(2).says("enumerated");
    }
}

#[test]
fn ctrl_c_while_a_directory_starts_is_an_interruption() {
    if !has("python3") {
        return;
    }
    let interrupts = "import os, signal, time\n\
                      while not os.path.getsize(os.environ['PID']): time.sleep(0.01)\n\
                      os.kill(int(open(os.environ['PID']).read()), signal.SIGINT)\ntime.sleep(60)";
    let sandbox = largest(&[("validator.py", interrupts), ("a.in", "1\n1\n")]);
    let mut command = sandbox.command(["stress", "p", "right.py"]);
    let harness = command
        .env("PID", sandbox.write("pid", ""))
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    sandbox.write("pid", harness.id().to_string());
    let output = harness.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
        (Some(2), "error: interrupted\n")
    );
}
