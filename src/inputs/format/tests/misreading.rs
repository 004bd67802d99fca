//! A format is read as its writer meant it, or refused with the spelling of each meaning.

use super::{error, format};
use crate::Choices;
use crate::engine::choices::Seeded;
use crate::inputs::format::Format;

#[track_caller]
fn assert_reads(source: &str, valid: &str, invalid: &str) {
    let format = format(source);
    assert!(format.check(valid).is_ok(), "{source} refuses {valid}");
    assert!(format.check(invalid).is_err(), "{source} takes {invalid}");
}

#[test]
fn two_slashes_divide_and_round_down() {
    for bound in ["n//2", "n // 2", "n*(n-1) // 18", "(n // d)", "n//d", "-(n // -2) - 1", "36//n"]
    {
        assert_reads(&format!("n:2..99, d:2..2, k:1..{bound}; _:0..0"), "9 2 4\n0", "9 2 5\n0");
    }
    for bound in ["n//2", "n // 2", "n//d", "36//n", "9//2"] {
        assert_reads(&format!("n:2..99, d:2..2, k:1..{bound}"), "9 2 4", "9 2 5");
    }
}

#[test]
fn a_comment_after_two_slashes_is_never_taken_for_a_division() {
    for line in [
        "// the values",
        "k:1..n // how many",
        "k:1..n//개수",
        "k:1..n // 1 <= k <= n",
        "k:1..n // 1e5",
        "k:1..1000000000//1e9",
        "a[n]:1..100 // n",
        "k:1..100 // 2",
        "repeat n { // each query\nk:1..9 }",
        "k:1..n; k != 3 // k > 0",
    ] {
        let error = error(&format!("n:1..9\n{line}\nq:1..9"));
        assert!(error.lines().next().unwrap().contains("`#`"), "{error}");
    }
}

fn alphabet(written: &str) -> anyhow::Result<Vec<String>> {
    let format = Format::parse(&format!("s:str(1, \"{written}\")"), "format")?;
    let mut words = format.schema.nodes[1].domain().unwrap().vocabulary().unwrap().words.clone();
    words.sort();
    Ok(words)
}

#[test]
fn characters_in_another_notation_are_refused_with_both_spellings() {
    for (written, meant, literal) in [
        ("[a-z]", "a-z", "a-z[]"),
        ("[.#]", ".#", "#.[]"),
        ("^[A-Z][a-z]+$", "A-Za-z", "A-Za-z$+^[]"),
        ("[0-9]{1,5}", "0-9", "0-9[]{},"),
        ("[[:lower:]]", "a-z", "elorw:[]"),
        ("(L|R)", "LR", "LR()|"),
        ("{0, 1}", "01", "01{}, "),
        ("a..z", "a-z", "az."),
        ("a~z", "a-z", "az~"),
        ("a–z", "a-z", "az–"),
        ("0 - 9", "0-9", "09- "),
        ("a to z", "a-z", "aotz "),
        ("0,1,...,9", "01-9", "019.,"),
        ("'a'-'z'", "a-z", "az'-"),
        ("L,R", "LR", "LR,"),
        ("U D L R", "UDLR", "DLRU "),
        ("0|1", "01", "01|"),
        ("O/X", "OX", "OX/"),
        ("0 or 1", "01", "01or "),
        ("a-z, A-Z", "a-zA-Z", "A-Za-z, "),
        ("+,-,*,/", "+-*/", "*+/,-"),
        (". #", ".#", "#. "),
        (r"\d", "0-9", r"d\\"),
        (r"\w\s", "a-zA-Z0-9_ ", r"sw\\"),
        (r"a-z\.", "a-z.", r"a-z.\\"),
        ("'.', '#'", ".#", "#'., "),
        (". or #", ".#", "or#. "),
        ("lowercase letters", "a-z", "acelorstw "),
        ("알파벳 소문자", "a-z", "문벳소알자파 "),
    ] {
        let error = alphabet(written).unwrap_err().to_string();
        assert!(error.starts_with(&format!("write \"{meant}\", or \"{literal}\"")), "{error}");
        assert!(alphabet(meant).is_ok() && alphabet(literal).is_ok(), "{written}");
    }
    assert!(error(r#"s:str(1, "[^#]")"#).starts_with("list the characters that may occur"));
    assert!(error(r#"s:str(1, "1-10")"#).contains("`1..10`"));
}

#[test]
fn punctuation_that_is_meant_stands_for_itself() {
    for written in [
        "[]()", "()[]{}", "([{}])", "[]", "(?)", "<=>", "^v<>", "+-*/", r"./\\", r"\/", ".#S",
        "|-+",
    ] {
        let mut expected = Vec::from_iter(written.chars().map(String::from));
        expected.sort();
        expected.dedup();
        assert_eq!(alphabet(written).unwrap(), expected);
    }
    for written in ["a-zA-Z()[] .", "a-z,.!? ", "a-z .,", "0-9+-*/()", " -~", "A-Z_a-z", "1-90"] {
        alphabet(written).unwrap();
    }
}

#[test]
fn every_set_of_characters_has_a_spelling_that_is_taken() {
    let signs = Vec::from_iter(r"ad0[](){}.,|/ ~^+'#\".chars());
    for seed in 0..1500 {
        let choices: &mut dyn Choices = &mut Seeded::new(seed, 0);
        let set = String::from_iter((0..choices.int(2..=6)).map(|_| choices.pick(&signs)));
        let Err(error) = alphabet(&set.replace('\\', r"\\")) else { continue };
        let error = error.to_string();
        let Some(literal) = error.lines().next().unwrap().split('"').nth(3) else { continue };
        let taken = alphabet(literal).unwrap_or_else(|again| panic!("{error}\n{again}")).concat();
        assert!(set.chars().all(|c| taken.contains(c)) && taken.chars().all(|c| set.contains(c)));
    }
}

#[test]
fn what_has_two_readings_is_refused_with_a_spelling_for_each() {
    for (source, slip, spellings) in [
        ("n:1..@", "100.000", ["100000", "100"]),
        ("a[9]:1..9; sum(a) <= @", "200.000", ["200000", "200"]),
        ("n:1..2*@", "10e5", ["10^5", "10*1e5"]),
        ("n:1..9; a[@]:1..9", "1..n", ["n", "1..(n)"]),
        ("n:1..9; repeat @ { x:1..9 }", "0..n-1", ["n", "0..(n-1)"]),
        ("n:2..9; p[@]:1..9", "2..n", ["n-1", "2..(n)"]),
        ("a:0..9, b:0..9; @", "1 <= a, b < 5", ["1 <= a < 5, 1 <= b < 5", "1 <= a and b < 5"]),
        ("a:1..9, b:1..9; @ < 99", "a ^ b", ["a^b", "a ** b"]),
        ("n:1..9, x:real(@..9, 2)", "n/2", ["n*0.5", "n//2"]),
        ("n:1..9, x:real(0..9, 2); x >= @", "1/2", ["n*0.5", "n//2"]),
    ] {
        let error = error(&source.replace('@', slip));
        for spelling in spellings {
            assert!(error.contains(&format!("`{spelling}`")), "{error}");
            format(&source.replace('@', spelling));
        }
    }
    assert_reads("x:real(0..1.500, 3); x <= 1.250", "1.250", "1.251");
}

#[test]
fn what_would_be_misread_is_refused() {
    for (source, advice) in [
        ("n:1..100, 000", "without commas or points"),
        ("n:1..10,0000", "without commas or points"),
        ("n:1..1.000.000", "without commas or points"),
        ("a:1..3, b:1..3, c:1..3; a != b != c", "a != c"),
        ("a[3]:1..9; a[0] == 1 or a[1] == 1", "indices start at 1"),
        ("n:1..9, k:{1, n}", "works nothing out"),
        ("p:{998244353, 1e9+7}", "works nothing out"),
        ("c:{A-Z}", "holds no ranges"),
        ("k:{1, 2, ..., 9}", "holds no ranges"),
        ("k:{–1, 1}", "as in a program"),
        ("c:{L，R}", "as in a program"),
        ("n：1..9", "only looks like `:`"),
        ("n:–9..9", "only looks like `-`"),
        ("x:{0.5, 1.5}; x > 1", "words have no order"),
    ] {
        assert!(error(source).contains(advice), "{}", error(source));
    }
    assert_reads(r#"N:1..9, d:{N, S}, k:{1, "N"}"#, "1 N N", "1 1 1");
}

#[test]
fn listed_values_are_sorted_by_value_and_not_by_their_place_in_the_list() {
    assert_reads("a[3]:{0, 10, 2, -1} sorted", "-1 2 10", "0 10 2");
    assert_reads(r#"c[2]:char("ba") sorted"#, "a b", "b a");
}

#[test]
fn a_statements_inequality_is_answered_with_its_spelling() {
    for (copied, spelling) in [
        ("1 <= N <= 2×10^5", "N:1..2×10^5"),
        ("N, M (1 ≤ N, M ≤ 100,000)", "N:1..100000, M:1..100000"),
        (r"$1 \le n \le 2 \times 10^{5}$", "n:1..2 × 10^{5}"),
        ("1 ≤ N ≤ 10⁵, -10^9 ≤ A_i ≤ 10^9", "N:1..10⁵; A[N]:-10^9..10^9"),
        ("1 ≤ |S| ≤ 100", r#"S:str(1..100, "a-z")"#),
        ("0 < a < 10", "a:0+1..10-1"),
    ] {
        assert!(error(copied).contains(&format!("write `{spelling}`")), "{}", error(copied));
        format(spelling);
    }
    assert!(error("n:1..9; 1 <= N <= 5").contains("did you mean `n`?"));
}
