//! Finds the English that is left in a Korean text.

use std::sync::LazyLock;

use regex_lite::Regex;

/// What can be typed: commands, code, options, files, and names in kebab case.
static TYPED: LazyLock<Regex> = LazyLock::new(|| {
    let forms =
        r"(?m)banrye [a-z]+ .*?(  |$)|`[^`]*`|--[a-z-]+|\w+(-\w+)+|[\w/]+\.\w+|\w+\(\)|\w+=";
    // The last is a row of 5373's answer.
    Regex::new(&format!(r"{forms}|\d+ \| .*|\b[wyrogb]{{3}}\b")).unwrap()
});
/// Korean is written with these.
const ALWAYS: [&str; 3] = ["banrye", "BFS", "abs"];
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Za-z]{3,}").unwrap());

/// The words of three letters or more that cannot be typed, and are not among `names`.
pub fn words(text: &str, names: &str) -> Vec<String> {
    let text = TYPED.replace_all(text, " ");
    let words = WORD.find_iter(&text).map(|word| word.as_str());
    let is_name = |word: &str| ALWAYS.into_iter().chain(names.split(' ')).any(|name| name == word);
    words.filter(|word| !is_name(word)).map(str::to_owned).collect()
}
