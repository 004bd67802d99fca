use super::format;

#[test]
fn spaces_and_blank_lines_are_tidied() {
    let format = format("n:0..3; a[n]:-9..9; s:str(1..9, \"a-z \"); x:real(0..9, 3)");
    let text = |input| format.check(input).unwrap().text;
    assert_eq!(text("\u{feff} 2 \r\n\r\n\u{2212}1\t 5\r\n a  b \r\n2.5"), "2\n-1 5\na  b\n2.500\n");
    assert_eq!(text("0\nab\n1\n\n\n"), "0\n\nab\n1.000\n");
}

#[test]
fn a_fault_is_named_with_its_line_its_variable_and_its_constraint() {
    let array = "n:1..3; a[n]:1..n*2";
    let graph = |flags| format!("n:1..9, m:0..9; graph(n, m, {flags})");
    let queries = "repeat 2 { either { 1, i:1..5 | 2, l:1..5, r:l..5 } }";
    for (source, input, complaint) in [
        (array, "2\n\n1 5", "line 3: a[2] is 5, but must be at most 4 (`1..n*2`)"),
        (array, "2\n1\n2", "line 2: expected an integer for a[2], found the end of the line"),
        (array, "2 1 2", "line 1: expected the end of the line, found `1`"),
        (array, "1\n1\n1", "line 3: expected the end of the input, found `1`"),
        (array, "01\n1", "line 1: expected an integer for n, found `01`"),
        (array, "\u{1b}[2J", "line 1: expected an integer for n, found `\u{fffd}[2J`"),
        ("a[3]:1..9 sorted", "1 3 2", "line 1: a[3] is 2 after 3, but the values must be sorted"),
        ("p:perm(3)", "2 1 2", "line 1: p[3] is 2 again, but the values must be distinct"),
        (
            "s[2]:str(1..2, 'ab') distinct",
            "ab\nab",
            "line 2: s[2] is `ab` again, but the values must be distinct",
        ),
        (
            "repeat 2 { x:1..2, y:1..2 } distinct",
            "1 2\n1 2",
            "line 2: this was given before, but must be distinct",
        ),
        (
            "repeat 3 { x:1..2, y:1..2, z:1..9 } distinct(x, y)",
            "1 2 3\n2 1 3\n1 2 4",
            "line 3: (x, y) is as on an earlier line, but must be distinct",
        ),
        ("g[2]:str(2, '.#')", "..\n.x", "line 2: expected one of `'.#'` for g[2][2], found `x`"),
        ("g[2]:str(2, '.#')", "..\n.", "line 2: the length of g[2] is 1, but must be 2 (`2`)"),
        (
            "x:real(0..1, 1)",
            "0.25",
            "line 1: expected a number with at most 1 digits after the point for x, found `0.25`",
        ),
        (
            "repeat 2 { n:1..9 }; sum(n) <= 9",
            "5\n5",
            "line 2: `sum(n) <= 9` does not hold: sum(n) is 10",
        ),
        (
            "repeat 1..9 { n:1..9 } until 0",
            "0",
            "line 1: the number of items is 0, but must be at least 1 (`1..9`)",
        ),
        (
            "repeat 1..9 { n:1..9 } until 0",
            "1\n",
            "line 2: expected `0`, found the end of the input",
        ),
        (queries, "1 1\n3 1", "line 2: expected `1` or `2`, found `3`"),
        (queries, "2 4 3", "line 1: r is 3, but must be at least 4 (`l..5`)"),
        ("tree(4)", "1 2\n2 3\n3 1", "line 3: the edge 3 1 closes a cycle"),
        ("tree(3, rooted)", "1 2\n3 2", "line 2: the edge 3 2 must lead away from the root"),
        (&graph("simple"), "3 2\n1 2\n2 1", "line 3: the edge 2 1 was given before"),
        (&graph("simple"), "3 1\n2 2", "line 2: the edge 2 2 is a loop"),
        (
            &graph("simple"),
            "2 2\n",
            "line 1: there are too many edges for such a graph: n is 2 and m is 2",
        ),
        (&graph("ordered"), "2 1\n2 1", "line 2: the edge 2 1 must name its smaller end first"),
        (
            &graph("connected"),
            "3 2\n1 2\n1 2",
            "line 3: the graph must be connected, but 1 and 3 are not",
        ),
        (
            &graph("directed, acyclic"),
            "3 3\n1 2\n2 3\n3 2",
            "line 4: the graph must be acyclic, but it has a cycle",
        ),
    ] {
        assert_eq!(format(source).check(input).unwrap_err().to_string(), complaint);
    }
}

#[test]
fn conditions_mean_what_they_say() {
    for (source, valid, invalid) in [
        ("repeat 2 { a[2]:1..9; sum(a) <= 5 }", "2 3\n1 4", "1 1\n3 3"),
        ("repeat 2 { s:str(1..9, 'ab') }; sum(len(s)) < 5", "ab\nab", "ab\naba"),
        ("g[2]:str(2, '.S'); r:1..2, c:1..2; g[r][c] == 'S'", "..\nS.\n2 1", "..\nS.\n1 2"),
        ("s:str(1..9, '0-9') where s[1] != 0 and sum(s) % 3 == 0", "102", "012"),
        ("a[3 as i]:1..9 where i == 1 or a > a[i-1] + 1", "1 3 5", "1 3 4"),
        ("a[3]:1..9; k:min(a)..max(a)", "3 7 5\n7", "3 7 5\n2"),
        ("a:1..9, b:1..9, c:1..9; a < b <= c", "1 2 2", "2 2 2"),
        ("x:real(0..9, 2), n:0..9; x * 2 < n", "1.49 3", "1.5 3"),
        ("a:1..99, b:1..99; gcd(a, b) == 1 and not prime(a)", "91 2", "97 2"),
        ("p:1..2^64 where prime(p)", "18446744073709551557", "3825123056546413051"),
        ("k:0..2; if k > 0 { a[k]:1..9 } else { \"none\" }", "0\nnone", "1\nnone"),
        ("repeat 2 { either { a:1..5 | b:1..9, c:1..9 } }", "3 9\n4", "9\n4"),
        ("k:1..3, repeat k { x:1..9, y:x..9 }", "2 1 2 3 3", "2 1 2\n3 3"),
        ("repeat 1..2 { a[1..3]:1..9 }", "1 2 3\n4", "1\n2\n3"),
        ("graph(2, 2, simple, directed, from 0)", "0 1\n1 0", "0 1\n0 1"),
    ] {
        let format = format(source);
        assert_eq!(format.check(valid).err(), None, "{source}");
        assert!(format.check(invalid).is_err(), "{source}");
    }
}

#[test]
fn an_input_past_the_limit_is_refused() {
    let complaint = format("n:1..9").check(&" ".repeat((32 << 20) + 1)).unwrap_err();
    assert_eq!(complaint.why.english(), "the input is larger than the limit of 32 MiB");
}

#[test]
fn simpler_is_fewer_tokens_then_shorter_strings_then_smaller_values() {
    let format = format("a[1..3]:-99..99; s:str(1..9, '.#')");
    let inputs = ["0\n.", "0\n#", "-1\n.", "9\n.", "10\n.", "0\n..", "0 0\n.", "0 1\n.", "1 0\n."];
    let cases = inputs.map(|input| format.check(input).unwrap());
    assert!(cases.is_sorted(), "{cases:?}");
    assert_eq!(cases[5].size, 2);
}

#[test]
fn arithmetic_is_exact_however_large_it_gets() {
    const E18: &str = "1000000000000000000";
    const LESS: &str = "999999999999999999";
    for (condition, valid, invalid) in [
        ("a*b*c >= d", [E18, E18, E18, E18], [E18, E18, "0", "1"]),
        ("a*b*c > b*c*d", [E18, E18, E18, LESS], [E18, E18, E18, E18]),
        ("a*b*c < 1e54", [E18, E18, LESS, "0"], [E18, E18, E18, "0"]),
        ("a*b*c / d % 10 == 9", [LESS, LESS, LESS, "1"], [E18; 4]),
        ("a*b*c*d % 1000 == 1", [LESS; 4], [E18, LESS, LESS, LESS]),
        ("a^b > c", [E18; 4], ["1", E18, "1", "0"]),
        ("d <= min(2^a - 1, 1e9)", [E18, "0", "0", "1000000000"], [E18; 4]),
    ] {
        let format = format(&format!("a:0..1e18, b:0..1e18, c:0..1e18, d:0..1e18; {condition}"));
        assert!(format.check(&valid.join(" ")).is_ok(), "{condition}");
        let why = format.check(&invalid.join(" ")).unwrap_err().to_string();
        assert!(why.contains("does not hold"), "{why}");
    }
    let cubes = format("repeat 2 { a[3]:-1e18..1e18; sum(a^3) <= 1, min(a^3) >= -1e54 }");
    let test = format!("{E18} 1 -{E18}\n");
    assert!(cubes.check(&test.repeat(2)).is_ok());
    assert!(cubes.check(&format!("{test}{E18} 1 -{LESS}")).is_err());
    assert!(format("a:1..1e18, b:1..a*a*a").check(&format!("{E18} {E18}")).is_ok());
}

#[test]
fn inputs_are_generated_on_which_both_sides_of_a_condition_are_huge() {
    let format = format("a:1e17..1e18, b:1e17..1e18, c:1e17..1e18; a*a*b > b*c*c");
    let cases = format.block(1, 9, usize::MAX);
    assert!(cases.len() > 1);
    for numbers in cases.iter().map(|case| super::numbers(&case.text)) {
        assert!(numbers[0] > numbers[2], "{numbers:?}");
    }
}

#[test]
fn an_expression_without_a_value_names_its_one_cause() {
    for (condition, cause) in [
        ("9 / (n-3) < 99", "divides by zero"),
        ("2^(2-n) < 99", "has a negative exponent"),
        ("sqrt(2-n) < 99", "takes the root of a negative number"),
        ("not prime(n^50)", "asks whether a number of over 64 bits is prime"),
        ("n^(9^9) % 2 < 2", "needs a number that is too large to work with"),
        ("a[n] > 0", "has the index 3, outside 1..2"),
    ] {
        let format = format(&format!("a[2]:1..9, n:1..3; {condition}"));
        let why = format.check("1 1 3").unwrap_err().to_string();
        assert_eq!(why, format!("line 1: `{condition}` {cause}"));
    }
}
