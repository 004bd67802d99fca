//! The words of the command line, before they are parsed.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use crate::i18n::Lang;
use crate::runner;

/// Options whose value is often a pattern, which a shell turns into several words.
const TAKE_MANY: [&str; 3] = ["--artifact", "--input", "--samples"];

/// `--input a.in b.in` comes out as `--input a.in --input b.in`. The parser cannot be told to take
/// many values instead, because in `--input a.in my.cpp` the last word is the solution.
pub(super) fn of_this_process() -> Vec<OsString> {
    let mut words: Vec<OsString> = Vec::new();
    for word in env::args_os() {
        if let [.., option, first] = &words[..]
            && TAKE_MANY.iter().any(|it| option == it)
            && is_another(first.as_ref(), word.as_ref())
        {
            words.push(option.clone());
        }
        words.push(word);
    }
    words
}

/// The last `--lang`, wherever it stands. A value that names no language is left to the parser.
pub(super) fn language(words: &[OsString]) -> Option<Lang> {
    let mut words = words.iter().map(|word| word.to_string_lossy());
    let mut lang = None;
    while let Some(word) = words.next() {
        match &*word {
            "--" => break,
            // Its value may look like an option.
            "--flags" => drop(words.next()),
            "--lang" => lang = words.next()?.parse().ok(),
            word => lang = word.strip_prefix("--lang=").map_or(lang, |code| code.parse().ok()),
        }
    }
    lang
}

/// Whether `next` is a file of the same kind as `first`: both `*.in`, or both `crash-*`.
fn is_another(first: &Path, next: &Path) -> bool {
    let is_data = || match (first.extension(), next.extension()) {
        (Some(one), Some(other)) => one == other,
        // On some drives every file counts as executable, but no program is named like an artifact.
        _ => {
            let name = next.file_name().unwrap_or_default().to_string_lossy();
            ["crash-", "timeout-", "oom-", "leak-", "slow-unit-"]
                .iter()
                .any(|it| name.starts_with(it))
                || which::which(Path::new(".").join(next)).is_err()
        }
    };
    next.is_file() && first.is_file() && !runner::looks_like_source(next) && is_data()
}
