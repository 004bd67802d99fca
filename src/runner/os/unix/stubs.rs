//! The files in a Mac's `/usr/bin` that only forward to a tool, which may not be installed.

use std::path::Path;

use crate::runner::process::Launch;

/// They belong to the Command Line Tools.
const DEVELOPER_TOOLS: [&str; 10] =
    ["cc", "c++", "gcc", "g++", "clang", "clang++", "dsymutil", "python3", "make", "swift"];
const JAVA_TOOLS: [&str; 2] = ["java", "javac"];

/// Commands that all succeed only if the tool behind `path` is there.
pub(super) fn apple_tests(path: &Path) -> Vec<Launch> {
    let is_among = |names: &[&str]| names.iter().any(|it| path == Path::new("/usr/bin").join(it));
    if is_among(&DEVELOPER_TOOLS) {
        // The stub itself would open a dialog. But after an upgrade of the system, only it can
        // tell.
        let selected = Launch::new("/usr/bin/xcode-select").arg("--print-path");
        vec![selected, Launch::new(path).arg("--version")]
    } else if is_among(&JAVA_TOOLS) {
        vec![Launch::new(path).arg("-version")]
    } else {
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_toolchain_that_apple_has_a_stub_for_is_tested_and_none_elsewhere() {
        let first = |path: String| apple_tests(path.as_ref()).first().map(|it| it.words[0].clone());
        for name in ["cc", "gcc", "clang", "c++", "g++", "clang++", "python3"] {
            assert_eq!(first(format!("/usr/bin/{name}")).unwrap(), "/usr/bin/xcode-select");
            assert_eq!(first(format!("/opt/homebrew/bin/{name}")), None);
        }
        for name in ["java", "javac"] {
            assert_eq!(first(format!("/usr/bin/{name}")).unwrap(), *format!("/usr/bin/{name}"));
        }
    }
}
