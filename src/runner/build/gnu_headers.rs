//! Headers that only GCC's library has, such as `<ext/pb_ds/…>` and `<ext/rope>`. A Mac's `g++` is
//! Clang with libc++, and Homebrew installs the real one under a name such as `g++-15`.

use super::source::Source;
use super::tool::Tool;
use crate::engine::text::pattern;
use crate::i18n::{Message, say};
use crate::runner::os;

/// `<bits/stdc++.h>` is not among them, since it has a stand-in.
const HEADER: &str =
    r"(?:ext|tr1|tr2|debug|parallel)/[\w/.]+|bits/(?:extc\+\+|stdtr1c\+\+|stl_\w+)\.h";
/// The versions that are looked for: from the first with C++17 to some that are years away.
const VERSIONS: std::ops::RangeInclusive<u32> = 7..=30;

/// The newest GCC that is installed under such a name, if the source needs one.
pub(super) fn gcc_for(source: &Source) -> Option<Tool> {
    pattern(&format!(r"(?m)^\s*#\s*include\s*<(?:{HEADER})>")).find(&source.text)?;
    VERSIONS.rev().find_map(|version| Tool::find(format!("g++-{version}")))
}

/// What to do, if Clang's `errors` say that it lacks such a header.
pub(super) fn advice(errors: &str) -> Option<Message> {
    let found = pattern(&format!("'({HEADER})' file not found")).captures(errors)?;
    Some(say!(
        "only GCC has <{header}>, and this compiler is Clang: install GCC ({installer}), which is \
         then used unless --compiler names another",
        header = found[1].to_owned(),
        installer = os::GCC_INSTALLER
    ))
}
