//! The constants of the sources and the statement, like a fuzzer's dictionary.

use std::collections::BTreeSet;

use crate::engine::text::pattern;

/// A number, with any power or shift: `675`, `2e5`, `10**9`, `10^{18}`, `1LL << 30`.
const NUMBER: &str = r"\b(\d+)[uUlL]*(?:\s*([eE]|\*\*|\^|<<)\s*[{(]?(\d+))?";
const QUOTED: &str = r#""([^"\s]{1,40})"|'([^'\s]{1,40})'|`([^`\s]{1,40})`"#;

/// Both lists are sorted.
#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    /// Without 0, 1 and 2, which every search is full of.
    pub numbers: Vec<i128>,
    pub words: Vec<String>,
}

impl Dictionary {
    pub(crate) fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let (number, quoted) = (pattern(NUMBER), pattern(QUOTED));
        let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
        for text in texts {
            numbers.extend(number.captures_iter(text).filter_map(|found| {
                let base: i64 = found[1].parse().ok()?;
                let Some(operator) = found.get(2) else { return Some(base) };
                let exponent = found[3].parse().ok()?;
                match operator.as_str() {
                    "e" | "E" => base.checked_mul(10_i64.checked_pow(exponent)?),
                    "<<" => base.checked_mul(2_i64.checked_pow(exponent)?),
                    _ => base.checked_pow(exponent),
                }
            }));
            let inside = quoted.captures_iter(text).flat_map(|it| it.iter().flatten().last());
            words.extend(inside.map(|word| word.as_str().to_owned()));
        }
        let numbers = numbers.into_iter().filter(|&it| it > 2).map(i128::from).collect();
        Self { numbers, words: words.into_iter().collect() }
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        self.words.binary_search_by(|it| it.as_str().cmp(word)).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_worked_out_and_quoted_words_are_kept() {
        let source = "if x1 >= 675 or n > 10**3 + 2e4: print('Yes', \"a b\", 1LL << 5, 9**99)";
        let dictionary = Dictionary::of([source, "at most 10^{6}, or `ABC`"]);
        assert_eq!(dictionary.numbers, [32, 675, 1000, 20_000, 1_000_000]);
        assert_eq!(dictionary.words, ["ABC", "Yes"]);
    }
}
