//! How toolchains and shells are on Windows. `unix/tools.rs` describes the items.

use std::path::Path;

use crate::engine::text::pattern;
use crate::instrument::Language;
use crate::runner::build::Toolchain;
use crate::runner::process::Launch;

pub(in crate::runner) const CAN_FORK: bool = false;
pub(in crate::runner) const CAN_REOPEN_STREAMS: bool = false;
pub(in crate::runner) const PYTHONS: &[&str] = &["python", "py", "python3"];
pub(in crate::runner) const WRAP_MAIN: &str = "-Wl,--wrap=main";
pub(in crate::runner) const BATCH_LOOP_FLAGS: Option<&[&str]> =
    Some(&["-Wl,--wrap=exit,--wrap=atexit,--wrap=fclose"]);
/// MinGW has none.
pub(in crate::runner) const SANITIZER_FLAGS: Option<&[&str]> = None;
pub(in crate::runner) const JVM_LOCALE: &str = "C.UTF-8";
/// `node.exe` has a stack of 8 MiB built in, unless a copy of it can be given more.
pub(in crate::runner) const NODE_STACK: u32 = 7500;

/// An executable has its stack built in, and by default only 1 or 2 MiB.
pub(in crate::runner) fn can_set_stack() -> bool {
    false
}

/// The `python` there is either the Store's Python, or only an offer to install it.
pub(in crate::runner) fn stub_tests(path: &Path) -> Vec<Launch> {
    let is_alias = path.iter().any(|part| part.eq_ignore_ascii_case("WindowsApps"));
    is_alias.then(|| Launch::new(path).arg("--version")).into_iter().collect()
}

pub(in crate::runner) fn runs_windows_programs() -> bool {
    true
}

/// A judge has no `pause` and no `cls`, which here would print, and it has `/dev/stdin` and
/// `srandom`.
pub(in crate::runner) fn adapt(language: Language, text: &mut String) {
    let (call, stand_in) = match language {
        Language::C | Language::Cpp => {
            replace_posix_random(text);
            (r#"\b(?:std::)?system *\( *"(?i:pause|cls)[^"\n]*" *\)"#, "0")
        }
        Language::JavaScript => (r#"["'`]\.?/dev/stdin["'`]"#, "0"),
        _ => return,
    };
    *text = pattern(call).replace_all(text, stand_in).into_owned();
}

/// Many a program has a `random` of its own, so only one that seeds it is taken to mean POSIX's.
fn replace_posix_random(text: &mut String) {
    let seeding = pattern(r"\bsrandom *\(");
    if seeding.is_match(text) && !pattern(r"(?:define|void) +s?random\b").is_match(text) {
        let seeded = seeding.replace_all(text, "srand(");
        // `rand` has only 15 bits here.
        *text =
            pattern(r"\brandom *\( *\)").replace_all(&seeded, "(rand() * 32768L + rand())").into();
    }
}

pub(in crate::runner) const GCC_INSTALLER: &str = "winget install BrechtSanders.WinLibs.POSIX.UCRT";

pub(in crate::runner) fn installer(toolchain: Toolchain) -> &'static str {
    match toolchain {
        Toolchain::C | Toolchain::Cpp => GCC_INSTALLER,
        Toolchain::Python => "winget install Python.Python.3.13",
        Toolchain::PyPy => "scoop install pypy3",
        Toolchain::Java => "winget install EclipseAdoptium.Temurin.21.JDK",
        Toolchain::Kotlin => "scoop install kotlin",
        Toolchain::Go => "winget install GoLang.Go",
        Toolchain::Rust => "winget install Rustlang.Rustup",
        Toolchain::Node => "winget install OpenJS.NodeJS.LTS",
    }
}

/// A backslash is part of a path, and escapes nothing.
pub(in crate::runner) fn words(line: &str) -> Option<Vec<String>> {
    // No argument can hold a zero.
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Double quotes serve in cmd, PowerShell and Git Bash, which needs them around a backslash. What
/// one of them would expand there gets PowerShell's single quotes.
pub(crate) fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
    if is_plain {
        word.to_owned()
    } else if word.contains(['$', '`', '%', '!', '"', '“', '”', '„']) || word.ends_with('\\')
    {
        format!("'{}'", pattern("['‘’‚‛]").replace_all(word, "$0$0"))
    } else {
        format!("\"{word}\"")
    }
}
