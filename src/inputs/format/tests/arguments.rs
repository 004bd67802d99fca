//! A format as the arguments of a function.

use crate::engine::inputs::{Inputs, SampleSize};
use crate::inputs::format::Format;
use crate::instrument::Language;
use crate::instrument::function::Signature;

fn format(parameters: &str, text: &str) -> anyhow::Result<Format> {
    let source = format!("class Solution {{ public int f({parameters}) {{}} }}");
    Format::parse_for(Signature::read(Language::Java, &source).as_ref(), text, "format")
}

const FORMATS: [(&str, &str, &str); 9] = [
    ("int[] nums, int k", "n:1..9; k:1..n; nums[n]:-9..9", "[7,-4]\n2\n"),
    ("int[][] edges", "n:2..9; tree(n) with w:1..9", "[[1,2,5],[3,1,1]]\n"),
    ("int[][] edges", "n:2..9, m:1..5; graph(n, m, simple, from 0)", "[[0,4]]\n"),
    ("int[] a", "top:1..9, n:0..4; a[2*n]:1..top", "[3,9]\n"),
    (
        "char[][] g, String[] rows",
        "n:1..3; g[n]:str(n, \".#\"); rows[n]:str(0..2, \"\\\"a \")",
        "[[\"#\"]]\n[\"\\\" \"]\n",
    ),
    ("String[] orders", "repeat 0..5 { either { \"I\", x:-9..9 | \"D\" } }", "[\"I -3\",\"D\"]\n"),
    (
        "boolean[] on, double x, String s",
        "on[2]:0..1; x:real(0..1, 2); s:1..99",
        "[true,false]\n0.50\n\"12\"\n",
    ),
    ("TreeNode root", "n:0..9; root[n]:1..9 sorted distinct", "[5,2,8,null,3,7]\n"),
    ("ListNode[] lists", "lists[1..3][0..2]:1..9 ", "[[1,2],[]]\n"),
];

#[test]
fn an_input_is_read_and_written_as_json() {
    for (parameters, text, input) in FORMATS {
        assert_eq!(format(parameters, text).unwrap().check(input).unwrap().text, input);
    }
}

#[test]
fn each_generated_case_is_read_back_as_itself() {
    for (parameters, text, _) in FORMATS {
        let format = format(parameters, text).unwrap();
        for case in (0..200).map(|index| format.sample(1, index, SampleSize::Any).unwrap()) {
            assert_eq!(format.check(&case.text).as_ref(), Ok(&case), "{text}");
        }
    }
}

#[test]
fn a_broken_constraint_is_named() {
    for (number, input, why) in [
        (0, "[7,-4]\n3\n", "line 2: k is 3, but must be at most 2"),
        (0, "[]\n1\n", "n is 0, but must be at least 1"),
        (0, "[7]\n", "a line of JSON for each of nums, k"),
        (0, "2\n7\n", "line 1: expected a list, found `2`"),
        (0, "[7,\n1\n", "expected JSON"),
        (1, "[[1,2,5],[2,1,1]]\n", "cycle"),
        (3, "[1,2,3]\n", "the number of items is 3"),
        (5, "[\"I 10\"]\n", "found `\"I 10\"`"),
        (7, "[5,2,8,null,6]\n", "the values must be sorted"),
        (7, "[null,1]\n", "expected a tree"),
    ] {
        let (parameters, text, _) = FORMATS[number];
        let found = format(parameters, text).unwrap().check(input).unwrap_err().to_string();
        assert!(found.contains(why), "{found}");
    }
}

#[test]
fn a_format_has_to_fit_the_parameters() {
    for (parameters, text, why) in [
        ("int low, int high", "a:1..9; b:a..9", "has no `low`"),
        ("int k", "k:1..9; a[k]:1..9", "no parameter of f(k)"),
        ("int[] a", "a:1..9", "type of `int[] a`"),
        ("int k", "k:real(0..1, 2)", "type of `int k`"),
        ("TreeNode root", "root[2][2]:1..9", "type of `TreeNode root`"),
    ] {
        let found = format(parameters, text).err().unwrap().to_string();
        assert!(found.contains(why), "{found}");
    }
}

#[test]
fn trees_of_every_shape_are_generated() {
    let format = format("TreeNode root", "root[4]:0..0").unwrap();
    let shapes = (0..3000).map(|index| format.sample(1, index, SampleSize::Any).unwrap().text);
    assert_eq!(std::collections::HashSet::<String>::from_iter(shapes).len(), 14);
}
