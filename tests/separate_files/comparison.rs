//! What counts as the same answer, and which option a near miss is pointed to.

use super::{folder, stress};

/// Both programs print these, whatever the input.
fn printing(expected: &str, actual: &str) -> super::Sandbox {
    folder(&[
        ("brute.py", &format!("print({expected:?})")),
        ("sol.py", &format!("print({actual:?})")),
    ])
}

#[test]
#[ignore = "slow"]
fn layout_is_forgiven_with_a_note_unless_the_comparison_is_exact() {
    let sandbox = printing("1 2", "1\n2");
    stress(&sandbox, "").exits(0).says("only in layout").says("--exact");
    let ran = stress(&sandbox, "--exact").exits(1);
    ran.prints(r#"only in layout, before token 2 of 2: "\n" in place of " ""#);

    let sandbox = printing("1 2", "1 2 ");
    assert!(!stress(&sandbox, "").exits(0).stderr.contains("layout"));
    stress(&sandbox, "--exact").exits(1).prints("only in layout");
}

#[test]
#[ignore = "slow"]
fn a_near_miss_names_the_option_that_forgives_it() {
    for (expected, actual, named, option) in [
        ("YES", "Yes", "--ignore-case", "--ignore-case"),
        ("0.3333333333", "0.333333", "--tolerance 1e-6", "--tolerance 1e-6"),
        ("0.333333", "0.33", "--tolerance", "--tolerance 0.01"),
        ("YES\n1 2 3", "YES\n3 1 2", "--checker", "--checker any.py"),
    ] {
        let sandbox = printing(expected, actual);
        let sorted =
            "import sys\ngot, want = (sorted(open(it).read().split()) for it in sys.argv[2:])";
        sandbox.write("any.py", format!("{sorted}\nexit(got != want)"));
        let hint = stress(&sandbox, "--json").exits(1).json()["counterexample"]["hint"].clone();
        assert!(hint.as_str().unwrap().contains(named), "{hint}");
        assert!(!stress(&sandbox, option).exits(0).stderr.contains("damaged"));
    }
}

#[test]
fn a_plainly_wrong_value_gets_no_option_and_is_not_forgiven_by_any() {
    let ran =
        stress(&printing("1000000000", "1000000001"), "--json --ignore-case --tolerance 1e-6");
    assert!(ran.exits(1).json()["counterexample"]["hint"].is_null());
}

#[test]
fn a_checkers_words_are_shown() {
    let checker = "import sys\na, b = (open(f).read() for f in sys.argv[2:])\n\
                   sys.exit(0 if a == b else 'that is not the largest')";
    let sandbox = folder(&[("check.py", checker)]);
    stress(&sandbox, "--checker check.py --html why.html")
        .exits(1)
        .prints("Checker    that is not the largest");
    assert!(sandbox.read("why.html").contains("that is not the largest"));
}

#[test]
fn long_outputs_are_shown_where_they_differ() {
    let numbers = |count, wrong, separator| {
        let all = (1..=count).map(|n| if n == wrong { "oops".to_owned() } else { n.to_string() });
        all.collect::<Vec<_>>().join(separator)
    };
    for (count, wrong, separator, place) in
        [(200, 151, "\n", "line 151 of 200"), (3000, 2501, " ", "token 2,501 of 3,000")]
    {
        let sandbox = printing(&numbers(count, 0, separator), &numbers(count, wrong, separator));
        let ran = stress(&sandbox, "--html why.html").exits(1).prints(place);
        let (expected, actual) =
            ran.stdout.split_once("Expected").unwrap().1.split_once("Actual").unwrap();
        let actual = actual.split_once("Differs").unwrap().0;
        let [before, it, after] = [wrong - 1, wrong, wrong + 1].map(|n| n.to_string());
        assert!([&before, &it, &after].iter().all(|n| expected.contains(*n)), "{expected}");
        assert!([&before, "oops", &after].iter().all(|n| actual.contains(n)), "{actual}");
        assert!(sandbox.read("why.html").contains("<mark>oops</mark>"));
    }
}

#[test]
#[ignore = "slow"]
fn a_difference_inside_a_long_word_or_in_an_unseen_character_is_shown() {
    let word = |letter| format!("{}{letter}{}", "a".repeat(2500), "a".repeat(499));
    let ran = stress(&printing(&word('b'), &word('c')), "").exits(1);
    ran.prints("aaba").prints("aaca").prints("from character 2,501");
    let sandbox = folder(&[("brute.py", "print('1 2')"), ("sol.py", "print('1\\xa02')")]);
    stress(&sandbox, "").exits(1).prints("Actual     1\\u{a0}2");
}
