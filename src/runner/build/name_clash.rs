//! A global named `time`, `y1` or `next` causes pages of errors, all of which mean "rename it".

use std::path::Path;

use super::source::Source;
use crate::engine::text::pattern;
use crate::i18n::{Message, say};
use crate::runner::os;

/// How GCC and Clang say so. The first group that matches is the name.
const CLASH: &str = r"error: (?:['‘][^'’(\[]*?(\w+) ?(?:[(\[][^'’]*)?['’] redeclared as (?:a )?different kind|(?:reference to|redefinition of|conflicting types for) ['‘](\w+)['’]|(?:conflicting|ambiguating new) declaration (?:of (?:C function )?)?['‘][^'’(\[]*?(\w+) ?[(\['’])";
/// How many lines of the compiler's own message follow the advice.
const LINES_SHOWN: usize = 4;

/// The advice and the first error that it explains, if `errors` tell of such a clash.
pub(super) fn advice(source: &Source, errors: &str) -> Option<(Message, String)> {
    let (clash, note) = (pattern(CLASH), pattern(r"^((?:/|\w:).*?):\d+(?::\d+)?: note: "));
    let is_library = |line: &&str| {
        note.captures(line).is_some_and(|note| {
            let file = Path::new(&note[1]);
            !file.ends_with(&source.built_as)
                && (os::is_system_header(file) || !file.starts_with(&source.folder))
        })
    };
    let lines: Vec<&str> = errors.lines().collect();
    let (mut names, mut first) = (Vec::new(), None);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.contains("error: ")) {
        let Some(found) = clash.captures(line) else { continue };
        let name = format!("`{}`", found.iter().skip(1).flatten().next()?.as_str());
        // The notes say where the other declaration is. Two of the user's own are another matter.
        let notes = lines[index + 1..].iter().copied().take_while(|it| !it.contains("error: "));
        if let Some(other) = notes.clone().find(is_library)
            && !names.contains(&name)
        {
            let quoted = notes.take_while(|it| !it.contains("note: ") && !it.contains("from /"));
            let shown = [*line].into_iter().chain(quoted).take(LINES_SHOWN - 1).chain([other]);
            first.get_or_insert_with(|| shown.collect::<Vec<_>>().join("\n"));
            names.push(name);
        }
    }
    let advice =
        say!("rename {names}, which the standard library also declares", names = names.join(", "));
    Some((advice, first?))
}
