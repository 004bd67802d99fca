//! A source file as UTF-8 text. Tools see only a copy of it, under a plain name.

use std::hash::Hash;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::{fs, path};

use anyhow::{Context, Result};

use super::cache::CacheEntry;
use crate::engine::decode::to_text;
use crate::engine::text::{escape, pattern};
use crate::i18n::{Message, say};
use crate::instrument::function::Signature;
use crate::instrument::{Language, Masked, mask};
use crate::runner::recipe::Script;

/// How many lines of a compiler's errors are shown.
const ERROR_LINES: usize = 40;

/// A source that its compiler refuses.
#[derive(Debug, thiserror::Error)]
#[error("{heading}\n{errors}")]
pub(crate) struct CompileError {
    heading: Message,
    /// The compiler's own text.
    pub errors: String,
    /// The lines of the source that it names, also in the errors that are not shown.
    pub lines: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    /// The path as the user gave it.
    pub name: String,
    /// The file name of the copy.
    pub built_as: String,
    pub folder: PathBuf,
    pub language: Language,
    pub text: String,
    /// What the driver in `text` calls, if it has one.
    pub function: Option<Arc<Signature>>,
}

impl Source {
    pub fn read(path: &Path, language: Language) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = fs::read(path).with_context(|| say!("cannot read {path}", path))?;
        let text = to_text(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let is_module = path.extension().is_some_and(|extension| extension == "mjs");
        let built_as =
            format!("banrye_main.{}", if is_module { "mjs" } else { language.extension() });
        let folder = path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
        Ok(Self { name, built_as, folder, language, text, function: None })
    }

    /// Writes the copy into `folder`.
    pub fn stage(&self, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(&self.built_as);
        fs::write(&path, &self.text).with_context(|| say!("cannot write {path}", path))?;
        Ok(path)
    }

    pub fn script(&self) -> Script {
        Script { name: self.built_as.clone(), text: self.text.clone(), link: None }
    }

    /// The place in the cache for a build of it with these `ingredients`, such as the compiler and
    /// the flags.
    pub fn cache_entry(&self, ingredients: impl Hash) -> Result<CacheEntry> {
        Ok(CacheEntry::of((ingredients, &self.built_as, &self.text))?.beside(&self.folder))
    }

    /// A [`CompileError`] from the compiler's `errors` about the copy in `folder`, reworded to name
    /// the user's file.
    pub fn rejected(&self, folder: &Path, errors: &str) -> anyhow::Error {
        self.rejected_with(None, folder, errors)
    }

    /// The same, with `advice` in its first line.
    pub fn rejected_with(
        &self,
        advice: Option<Message>,
        folder: &Path,
        errors: &str,
    ) -> anyhow::Error {
        // Some compilers name the copy by a path from where they run.
        let staging = regex_lite::escape(&folder.file_name().unwrap_or_default().to_string_lossy());
        let errors = errors.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        let errors = pattern(&format!(r"(?m)^.*{staging}[/\\]")).replace_all(&errors, "");
        let place = pattern(&format!(r"{}:(\d+)", regex_lite::escape(&self.built_as)));
        let named = place.captures_iter(&errors).flat_map(|it| it[1].parse()).collect();
        let errors = errors.replace(&self.built_as, &self.name);
        let shorten = |line: &str| escape(&line[..line.floor_char_boundary(400)]);
        let mut lines: Vec<String> = errors.lines().take(ERROR_LINES).map(shorten).collect();
        if let more @ 1.. = errors.lines().count() - lines.len() {
            lines.push(say!("... and {more} more {more|line|lines}", more).to_string());
        }
        let name = &self.name;
        let heading = match advice {
            Some(advice) => say!("{name} does not compile: {advice}", name, advice),
            None => say!("{name} does not compile:", name),
        };
        CompileError { heading, errors: lines.join("\n"), lines: named }.into()
    }

    pub fn masked(&self) -> Masked {
        mask(self.language, &self.text)
    }
}

/// Nothing unless the file is the source of a function.
pub(crate) fn signature_of(path: &Path) -> Option<Signature> {
    let source = Source::read(path, Language::of(path, None).ok()??).ok()?;
    Signature::read(source.language, &source.text)
}

/// Whether the extension is that of a language that can be built.
pub(crate) fn is_source(path: &Path) -> bool {
    matches!(Language::of(path, None), Ok(Some(_)))
}

/// Whether the extension is that of any common language. Building says what to do about the rest.
pub(crate) fn looks_like_source(path: &Path) -> bool {
    !matches!(Language::of(path, None), Ok(None))
}
