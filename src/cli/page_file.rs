//! The file that `--html` names. A mistyped command must not overwrite the user's solution.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::i18n::say;

pub(super) struct PageFile<'a> {
    pub path: &'a Path,
}

impl<'a> PageFile<'a> {
    /// Refuses a file that holds anything but a page.
    pub(super) fn claim(path: &'a Path) -> Result<Self> {
        let holds_something = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(
            !holds_something || is_page(path),
            say!(
                "--html would overwrite {path}, which is not a page: name a new file, such as why.html",
                path
            )
        );
        Ok(Self { path })
    }

    pub(super) fn write(&self, html: &str) -> Result<()> {
        fs::write(self.path, html).with_context(|| say!("cannot write {path}", path = self.path))
    }
}

/// One of ours, or else a file that is named as a page and is not another of the arguments.
fn is_page(path: &Path) -> bool {
    let (Ok(real), Ok(bytes)) = (path.canonicalize(), fs::read(path)) else { return false };
    let text = String::from_utf8_lossy(&bytes);
    if text.starts_with("<!doctype html>") && text.contains("· banrye</title>") {
        return true;
    }
    let words: Vec<_> = env::args_os().collect();
    let mut others =
        words.windows(2).filter(|pair| pair[0] != "--html").map(|pair| Path::new(&pair[1]));
    real.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
        && !others.any(|other| other.is_file() && fs::read(other).is_ok_and(|other| other == bytes))
}
