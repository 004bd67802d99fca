//! Works out the problem from the path of a solution.

use std::path::Path;

use crate::kit::entry::Entry;
use crate::problems::{self, squeeze, titles};

/// A number anywhere in the path counts before a title, and the file's name before its folders.
pub(super) fn problem_of(solution: &Path) -> Option<&'static Entry> {
    let path = std::path::absolute(solution).ok()?.with_extension("");
    let parts = || path.iter().rev().map(|part| part.to_string_lossy());
    let mut named = parts().map(|part| by_number(&part)).chain(parts().map(|part| by_title(&part)));
    match named.find(|entries| !entries.is_empty())?[..] {
        [entry] => Some(entry),
        _ => None,
    }
}

fn by_number(part: &str) -> Vec<&'static Entry> {
    let numbers = || part.split(|c: char| !c.is_ascii_digit());
    problems::ALL
        .iter()
        .filter(|entry| numbers().any(|number| number == entry.model.name))
        .collect()
}

/// The problems whose title is in `part`, leaving out a title that is only there inside a longer one.
fn by_title(part: &str) -> Vec<&'static Entry> {
    let part = squeeze(part);
    let found = |entry| {
        titles(entry).into_iter().filter(|title| part.contains(title)).max_by_key(String::len)
    };
    let hits: Vec<_> =
        problems::ALL.iter().filter_map(|entry| Some((entry, found(entry)?))).collect();
    let is_inside_another =
        |title: &String| hits.iter().any(|(_, other)| other != title && other.contains(title));
    hits.iter().filter(|(_, title)| !is_inside_another(title)).map(|&(entry, _)| entry).collect()
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    fn guess(path: &str) -> Option<&'static str> {
        problem_of(Path::new(path)).map(|entry| entry.model.name)
    }

    #[test]
    fn numbers_and_titles_are_found_anywhere_in_the_path() {
        assert_eq!(guess("/boj/21609/Main.java"), Some("21609"));
        assert_eq!(guess("/21609/BOJ_19237_v2.cpp"), Some("19237"));
        assert_eq!(guess("/study/[골드] 상어 중학교.py"), Some("21609"));
        assert_eq!(guess(&"/청소년상어.py".nfd().collect::<String>()), Some("19236"));
        assert_eq!(guess("/src/BabyShark.java"), Some("16236"));
        assert_eq!(guess("/16236/아기상어2.py"), Some("16236"));
    }

    #[test]
    fn no_name_or_two_names_is_no_guess() {
        for path in ["/home/Main.java", "/216090.py", "/19236_19237.py", "/어른상어와 아기상어.py"]
        {
            assert_eq!(guess(path), None, "{path}");
        }
    }
}
