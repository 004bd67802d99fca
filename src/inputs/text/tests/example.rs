//! Keeps the worked example at the top of the module true.

use std::cell::RefCell;

use super::{Problem, UncheckedRules, shrink, verdict};
use crate::inputs::text::document::Document;
use crate::inputs::text::matches::{CountMatch, matches_of};

const START: &str = "4 2\n5 90 7 8\n4\n2\n";

thread_local! {
    /// Every text that the problem has read, with ` / ` between its lines.
    static READ: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

const QUERIES: Problem = |input| {
    READ.with_borrow_mut(|read| read.push(input.0.clone().collect::<Vec<_>>().join(" / ")));
    let [n, q] = input.row(1..=100)?;
    let values = input.ints(n, 1..=100)?;
    Some(input.rows(q, 1..=n)?.iter().any(|&[position]| values[position as usize - 1] > 50))
};

fn scores(text: &str) -> Vec<i32> {
    matches_of(&Document::new(text.into()), 0).iter().map(|found| found.score).collect()
}

#[test]
fn matches_score_as_the_example_and_the_scale_say() {
    assert_eq!(scores(START), [3, 0]);
    let best_for_6 = |below: String| scores(&format!("6\n{below}"))[0];
    assert_eq!([6, 5, 12, 18].map(|tokens| best_for_6("7 ".repeat(tokens))), [3, 1, 1, 0]);
    assert_eq!(best_for_6("7 7\n".repeat(6)), 3);
    let further_down = format!("6\n777\n{}777\n", "777 777\n".repeat(9));
    let is_its_start = |found: &CountMatch| found.sequences[0].extent() == (2..8);
    let matches = matches_of(&Document::new(further_down), 0);
    assert_eq!(matches.into_iter().find(is_its_start).unwrap().score, -1);
}

#[test]
fn the_examples_texts_are_tried_in_that_order_and_with_those_results() {
    let (case, _) = shrink(QUERIES, START.into(), &UncheckedRules::default());
    let mut tried = READ.take().into_iter();
    let rows = include_str!("../mod.rs").lines().filter_map(|line| line.strip_prefix("//! | `"));
    let mut last = String::new();
    for row in rows {
        let (text, rest) = row.split_once("` | ").unwrap();
        assert!(tried.any(|it| it == text), "{text} is not tried, or not at that point");
        last = text.replace(" / ", "\n") + "\n";
        let results: &[&str] = match verdict(QUERIES, &last) {
            None => &["invalid"],
            Some(true) => &["valid", "fails"],
            Some(false) => &["valid", "passes"],
        };
        assert!(results.iter().any(|result| rest.starts_with(result)), "{row}");
    }
    assert_eq!(case.text, last);
}
