//! The results of functions, which are compared as JSON values.

use serde_json::Value;

use super::{Comparison, Difference, Notation, Severity};

/// The last item of an array from C whose length is not known.
const OPEN_END: &str = "…";

impl Comparison {
    /// Nothing unless both are JSON.
    pub(super) fn json_difference(
        &self,
        expected: &str,
        actual: &str,
    ) -> Option<Option<Difference>> {
        let [mut want, mut got]: [Value; 2] =
            [serde_json::from_str(expected).ok()?, serde_json::from_str(actual).ok()?];
        drop_excess(&want, &mut got);
        if self.notation == Notation::JsonInAnyOrder {
            let sorts_items = !has_rearranged_items(&want);
            [&mut want, &mut got].into_iter().for_each(|it| sort(it, sorts_items));
        }
        Some(self.value_severity(&want, &got).map(|severity| {
            let same = expected.bytes().zip(actual.bytes()).take_while(|(a, b)| a == b).count();
            // In any order, no one item is the wrong one.
            let is_whole = self.notation == Notation::JsonInAnyOrder;
            let [expected, actual] = [expected, actual].map(|text| match is_whole {
                true => 0..text.trim_end().len(),
                false => item_at(text, same),
            });
            Difference { expected, actual, tokens_before: 0, severity }
        }))
    }

    fn value_severity(&self, expected: &Value, actual: &Value) -> Option<Severity> {
        match (expected, actual) {
            _ if expected == actual => None,
            (Value::Array(want), Value::Array(got)) if want.len() == got.len() => {
                want.iter().zip(got).filter_map(|(want, got)| self.value_severity(want, got)).max()
            }
            // C and Python often have 1 for true.
            (&Value::Bool(truth), number) | (number, &Value::Bool(truth)) => {
                (*number != u8::from(truth)).then_some(Severity::Value)
            }
            _ => self.severity(&expected.to_string(), &actual.to_string()),
        }
    }
}

/// A list that ends in [`OPEN_END`] is cut to the length that is expected.
fn drop_excess(expected: &Value, actual: &mut Value) {
    if let (Value::Array(want), Value::Array(got)) = (expected, actual) {
        if got.pop_if(|it| *it == OPEN_END).is_some() {
            got.truncate(want.len());
        }
        want.iter().zip(got).for_each(|(want, got)| drop_excess(want, got));
    }
}

/// Whether two of its lists differ only in order, as permutations do. Otherwise "any order" is
/// taken to hold inside those too, as it does for subsets and groups.
fn has_rearranged_items(list: &Value) -> bool {
    let distinct = |sorts_items| {
        let mut list = list.clone();
        sort(&mut list, sorts_items);
        list.as_array().map(|items| items.chunk_by(|a, b| a == b).count())
    };
    distinct(true) != distinct(false)
}

fn sort(value: &mut Value, sorts_items: bool) {
    if let Value::Array(items) = value {
        items.iter_mut().filter(|_| sorts_items).for_each(|it| sort(it, true));
        items.sort_by_cached_key(Value::to_string);
    }
}

/// The bytes between the commas or brackets around `at`, and at least one.
fn item_at(text: &str, at: usize) -> std::ops::Range<usize> {
    let (text, is_border) = (text.trim_end(), |c| "[],".contains(c));
    let at = text.floor_char_boundary(at);
    let start = text[..at].rfind(is_border).map_or(0, |it| it + 1);
    let end = text[at..].find(is_border).map_or(text.len(), |it| at + it);
    start..end.max(start + 1).min(text.len())
}

#[cfg(test)]
mod tests {
    use super::Notation::*;
    use super::*;

    #[test]
    fn results_are_compared_as_values() {
        for (expected, actual, agree_in) in [
            ("[1,2]", "[1, 2]", &[Json, JsonInAnyOrder][..]),
            ("[0.333333,2.0]", "[0.3333333333,2]", &[Json, JsonInAnyOrder]),
            ("true", "1", &[Json, JsonInAnyOrder]),
            ("[[1],[2]]", "[[1,0,\"…\"],[2,\"…\"],[\"…\"],\"…\"]", &[Json, JsonInAnyOrder]),
            ("[1,0]", "[1,\"…\"]", &[]),
            ("[1,2]", "[2,1]", &[JsonInAnyOrder]),
            ("[[1,2],[3]]", "[[3],[2,1]]", &[JsonInAnyOrder]),
            ("[[1,2],[2,1]]", "[[2,1],[1,2]]", &[JsonInAnyOrder]),
            ("[[1,2],[2,1]]", "[[1,2],[1,2]]", &[]),
            ("[1,1,2]", "[1,2,2]", &[]),
            ("\"a b\"", "\"a  b\"", &[]),
            ("\"0.5\"", "\"0.50\"", &[]),
            ("3", "\"3\"", &[]),
            ("true", "2", &[]),
            ("[]", "null", &[]),
            ("1000000001", "1000000000", &[]),
            ("1", "NaN", &[]),
        ] {
            for notation in [Json, JsonInAnyOrder] {
                let difference = Comparison::of_results(notation).difference(expected, actual);
                assert_eq!(difference.is_none(), agree_in.contains(&notation), "{actual}");
            }
        }
    }

    #[test]
    fn the_first_item_that_differs_is_marked() {
        let difference = Comparison::of_results(Json).difference("[1,25,3]\n", "[1,2]\n").unwrap();
        assert_eq!((difference.expected, difference.actual), (3..5, 3..4));
    }
}
