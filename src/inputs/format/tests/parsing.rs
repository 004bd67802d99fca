use super::{error, format};
use crate::Choices;
use crate::engine::choices::Seeded;
use crate::inputs::format::properties::{any_format, exercise};
use crate::inputs::format::{Format, cheat_sheet};

#[test]
fn an_error_points_at_the_place_and_says_what_was_expected() {
    let expected = "\
expected `]`, found `:`
 --> format:2:4
  |
2 | a[n:1..9]:1..9
  |    ^";
    assert_eq!(error("n:1..9\na[n:1..9]:1..9"), expected);
}

#[test]
fn each_slip_gets_its_own_advice() {
    for (source, advice, column) in [
        ("", "expected a value such as `n:1..100`", 1),
        ("n:1..", "expected the upper bound, found the end of the format", 6),
        ("n:1-100", "expected `..`", 8),
        ("n:1..100,000", "without commas", 6),
        ("n:1..9 m:1..9", "expected `,`, `;` or a new line, found `m`", 8),
        ("n:1..9; m", "expected a condition such as", 9),
        ("N:1..9; a[n]:1..9", "did you mean `N`?", 11),
        ("n:1..9, n:1..9", "`n` is already a name", 9),
        ("n:1..9; repeat n { x:1..9 } distinct(x, n)", "`n` is not a single value of this", 41),
        ("repeat 2 { a[2]:1..9 } distinct(a)", "`a` is not a single value of this", 33),
        ("repeat 2 { x:1..9 } distinct()", "expected a name", 30),
        ("n:9..1", "this range is always empty", 3),
        ("x:0.5..2", "for decimals write real(", 3),
        ("c:'a'..'z'", "write char(", 3),
        ("n:1..1/0", "divides by zero", 6),
        ("n:1..1e37", "36 digits at most", 3),
        ("s:str(5, \"A-z\")", "A-z is not a range", 10),
        ("s:str(5, \"ab)", "the closing quote", 14),
        ("a[5]:1..9; a > 2", "`a` is not one value here", 12),
        ("a[2][2]:1..9; a[1] > 2", "the number of indices must be 2", 15),
        ("a[2][2]:1..9, k:1..9", "put `;` after it", 1),
        ("op:{add, del}; op != \"ad\"", "not among the values", 16),
        ("n:2..9; tree(n, binary)", "expected simple, loopless", 17),
        ("repeat 3 { n:1..9", "expected `,`, `;` or `}`", 18),
    ] {
        let error = error(source);
        assert!(
            error.contains(advice) && error.contains(&format!("format:1:{column}\n")),
            "{error}"
        );
    }
}

#[test]
fn a_format_that_no_input_satisfies_is_refused() {
    for (source, column) in [
        ("n:5..9; a[n]:1..4 distinct", 14),
        ("n:1..3, m:4..9; graph(n, m, simple)", 26),
        ("t:5..9; repeat t { n:3..9 }; sum(n) <= 14", 30),
        ("n:1..1e9; n % 2 == 0 and n % 4 == 1", 11),
    ] {
        let error = error(source);
        assert!(
            error.starts_with("no input was found") && error.contains(&format!(":1:{column}\n")),
            "{error}"
        );
    }
}

#[test]
fn a_format_that_only_large_or_rare_values_satisfy_is_accepted() {
    format("n:1..1e9, m:1..n, k:1e6..m");
    format("n:1..1e5; a[n]:1..9; sum(a) == 5000");
    format("p:1e18..2e18 where prime(p)");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let nested = format!("n:1..{}9{}", "(".repeat(5000), ")".repeat(5000));
    assert!(error(&nested).contains("nested 16 deep at most"));
    assert!(error(&format!("n:1..9, m:1..n{}", "+n".repeat(5000))).contains("too long"));
    assert!(error(&"1;".repeat(5000)).contains("500 parts at most"));
    assert!(error(&"1;".repeat(9000)).contains("16 KiB at most"));
    assert!(
        error("a[1e9][1e9]:0..1").contains("even the smallest input is over the limit of 32 MiB")
    );
}

#[test]
fn numbers_may_be_pasted_as_statements_write_them() {
    for (bound, value) in [
        ("2*10^5", 200_000),
        ("2 × 10⁵", 200_000),
        ("2·10^{5}", 200_000),
        ("2.5e5", 250_000),
        ("200_000", 200_000),
        ("1e9+7", 1_000_000_007),
        ("10**18", 10i128.pow(18)),
        ("2^64\u{2212}1", u64::MAX.into()),
    ] {
        let format =
            format(&format!("\u{feff}# the bound\r\nn: \u{2212}5 .. {bound} # included\r\n"));
        assert!(format.check(&value.to_string()).is_ok(), "{bound}");
        assert!(format.check(&(value + 1).to_string()).is_err(), "{bound}");
    }
}

#[test]
fn the_examples_of_the_cheat_sheet_and_of_the_manual_are_formats() {
    let sheet = cheat_sheet();
    let indented = sheet.lines().filter_map(|line| line.strip_prefix("  "));
    let mut examples: Vec<&str> = indented.filter_map(|line| line.split("   ").next()).collect();
    let blocks = include_str!("../../../../docs/formats.md").split("```format\n").skip(1);
    examples.extend(
        blocks.filter_map(|rest| rest.split("```").next()).flat_map(|block| block.split("\n\n")),
    );
    assert!(examples.len() > 30);
    for example in examples {
        assert!(format(example).block(1, 9, usize::MAX).len() > 1, "{example}");
    }
}

#[test]
fn a_damaged_format_is_refused_or_works() {
    const SCRAPS: [&str; 14] =
        ["", "(", "]", "{", "|", "\"", ",", ";", "-", "9", "^", "é", "..", "\u{1b}"];
    for seed in 0..400 {
        let choices: &mut dyn Choices = &mut Seeded::new(seed, 0);
        let mut parts: Vec<String> = any_format(choices).chars().map(String::from).collect();
        let at = choices.index(parts.len());
        parts[at] = choices.pick(&SCRAPS).to_owned();
        if let Err(error) = Format::parse(&parts.concat(), "format") {
            assert!(
                error.to_string().contains("--> format:") && !error.to_string().contains('\u{1b}'),
                "{error}"
            );
        }
        exercise(&parts.concat(), "1\n1 1\n", choices);
    }
}
