//! The error for a source that has a `solution` function where its entry point should be.

use super::source::Source;
use crate::i18n::{Message, say};
use crate::instrument::function_only;

/// How the linkers of GNU, LLVM and Apple say that there is no `main`.
const NO_MAIN: [&str; 3] =
    ["undefined reference to `main'", "undefined symbol: main\n", "\"_main\", referenced"];

pub(in crate::runner) fn advice(name: &str) -> Message {
    say!(
        "{name} only defines solution(...), and nothing calls it. banrye feeds standard input and \
         reads standard output: add code that reads the input, calls solution and prints the \
         answer",
        name
    )
}

/// For a source that is known to have no `main`: the error, if it has that function instead.
pub(super) fn advice_for(source: &Source) -> Option<Message> {
    function_only::has_function(source.language, &source.text).then(|| advice(&source.name))
}

pub(super) fn is_reported_in(linker_output: &str) -> bool {
    NO_MAIN.iter().any(|message| linker_output.contains(message))
}
