//! Which language a file is in.

use std::path::Path;

use anyhow::{Result, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Java,
    Python,
    JavaScript,
    Rust,
}

/// Extensions and tags of languages that are known but need a command of the user's.
const UNSUPPORTED: [(&str, &str, &str); 3] =
    [("go", "golang", "Go"), ("kt", "kotlin", "Kotlin"), ("cs", "csharp", "C#")];

/// Whether the extension is that of a language that can be built.
pub(crate) fn is_source(path: &Path) -> bool {
    matches!(Language::of(path, None), Ok(Some(_)))
}

impl Language {
    /// Nothing, for a file that is not source code.
    pub fn of(path: &Path, tag: Option<&str>) -> Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let key = tag.map_or_else(|| extension.to_ascii_lowercase(), str::to_owned);
        if let Some((.., name)) = UNSUPPORTED.iter().find(|it| key == it.0 || key == it.1) {
            bail!(
                "{} is {name}, which banrye does not build: \
                 build it yourself and give the executable, or use --command",
                path.display()
            );
        }
        Ok(Some(match key.as_str() {
            "c" if extension == "C" => Self::Cpp,
            "c" | "c99" | "c11" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "cpp14" | "cpp17" | "cpp20" | "cpp23" => Self::Cpp,
            "java" => Self::Java,
            "py" | "python3" | "pypy3" => Self::Python,
            "js" | "cjs" | "mjs" | "nodejs" => Self::JavaScript,
            "rs" | "rust2021" => Self::Rust,
            _ if tag.is_some() => bail!("{} has the unknown language {key:?}", path.display()),
            _ => return Ok(None),
        }))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Python => "py",
            Self::JavaScript => "js",
            Self::Rust => "rs",
        }
    }
}
