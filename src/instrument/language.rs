//! The supported languages, and which of them a file is in. To add one, see `runner/build/mod.rs`.

use std::path::Path;

use anyhow::{Result, bail};

use crate::i18n::say;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Go,
    Java,
    Kotlin,
    Python,
    JavaScript,
    Rust,
}

/// Languages that banrye recognizes but does not build: their extensions and tags, and their names.
const UNSUPPORTED: [(&str, &str); 24] = [
    ("cs csharp", "C#"),
    ("clj", "Clojure"),
    ("d", "D"),
    ("dart", "Dart"),
    ("ex exs", "Elixir"),
    ("erl", "Erlang"),
    ("fs fsx", "F#"),
    ("f90 f95", "Fortran"),
    ("hs", "Haskell"),
    ("jl", "Julia"),
    ("lua", "Lua"),
    ("nim", "Nim"),
    ("ml", "OCaml"),
    ("pas", "Pascal"),
    ("pl", "Perl"),
    ("php", "PHP"),
    ("r", "R"),
    ("rb", "Ruby"),
    ("scala", "Scala"),
    ("sh bash", "Shell"),
    ("swift", "Swift"),
    ("ts", "TypeScript"),
    ("vb", "Visual Basic"),
    ("zig", "Zig"),
];
/// The extensions of the supported languages, for messages.
pub(crate) const EXTENSIONS: &str = ".c, .cpp, .py, .java, .kt, .go, .rs, .js";

impl Language {
    /// By the `tag`, such as `cpp20`, or else by the extension. `None` for a file that is not
    /// source code, and an error for an unsupported language.
    pub fn of(path: &Path, tag: Option<&str>) -> Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let key = tag.map_or_else(|| extension.to_ascii_lowercase(), str::to_owned);
        if let Some((_, name)) = UNSUPPORTED.iter().find(|it| it.0.split(' ').any(|it| it == key)) {
            bail!(say!(
                "{path} is {name}, which banrye does not build: install its toolchain and give an \
                 executable (or --command, for a solution), or use another language ({extensions})",
                name,
                path,
                extensions = EXTENSIONS
            ));
        }
        Ok(Some(match key.as_str() {
            "c" if extension == "C" => Self::Cpp,
            "c" | "c99" | "c11" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "cpp14" | "cpp17" | "cpp20" | "cpp23" => Self::Cpp,
            "go" | "golang" => Self::Go,
            "java" => Self::Java,
            "kt" | "kotlin" => Self::Kotlin,
            "py" | "python3" | "pypy3" => Self::Python,
            "js" | "cjs" | "mjs" | "nodejs" => Self::JavaScript,
            "rs" | "rust2021" => Self::Rust,
            _ if tag.is_some() => {
                bail!(say!("{path} has the unknown language {tag}", path, tag = format!("{key:?}")))
            }
            _ => return Ok(None),
        }))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Go => "go",
            Self::Java => "java",
            Self::Kotlin => "kt",
            Self::Python => "py",
            Self::JavaScript => "js",
            Self::Rust => "rs",
        }
    }
}
