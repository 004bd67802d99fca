//! Pieces of English for the notes under the frames.

use std::fmt::Display;

/// "1 block", "2 blocks", "2 fish".
pub(crate) fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 || noun.ends_with("fish") { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "a", "a and b", "a, b and c". A list too long for a sentence ends in "and 190 more".
pub(crate) fn list(items: impl IntoIterator<Item: Display>) -> String {
    const LONGEST: usize = 8;
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if words.len() > LONGEST {
        let rest = words.split_off(LONGEST - 2);
        words.push(format!("{} more", rest.len()));
    }
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

/// "column 2", "columns 2 and 3".
pub(crate) fn named(noun: &str, names: &[impl Display]) -> String {
    format!("{noun}{} {}", if names.len() == 1 { "" } else { "s" }, list(names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_agree_with_their_numbers() {
        assert_eq!([count(1, "cell"), count(0, "cell")], ["1 cell", "0 cells"]);
        assert_eq!(count(2, "smaller fish"), "2 smaller fish");
        assert_eq!([named("row", &[4]), named("row", &[1, 2, 4])], ["row 4", "rows 1, 2 and 4"]);
        assert_eq!(list(1..=200), "1, 2, 3, 4, 5, 6 and 194 more");
    }
}
