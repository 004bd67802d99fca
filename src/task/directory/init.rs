//! `banrye init`: a small problem that works, to be edited into one's own.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::i18n::say;

const TEMPLATE: [(&str, &str); 7] = [
    ("metadata.yaml", include_str!("template/metadata.yaml")),
    ("correct.py", include_str!("template/correct.py")),
    ("generator.py", include_str!("template/generator.py")),
    ("validator.py", include_str!("template/validator.py")),
    ("rejected.py", include_str!("template/rejected.py")),
    ("sample_1.in", "5\n2 -4 3 -1 2\n"),
    ("sample_1.out", "4\n"),
];

const INTERACTIVE_TEMPLATE: [(&str, &str); 5] = [
    ("metadata.yaml", include_str!("template/interactive/metadata.yaml")),
    ("interactor.py", include_str!("template/interactive/interactor.py")),
    ("format.txt", include_str!("template/interactive/format.txt")),
    ("correct.py", include_str!("template/interactive/correct.py")),
    ("rejected.py", include_str!("template/interactive/rejected.py")),
];

/// Writes the example into `folder` and returns its files. If one is there already, writes none.
pub(crate) fn init(folder: &Path, is_interactive: bool) -> Result<Vec<PathBuf>> {
    let template = if is_interactive { &INTERACTIVE_TEMPLATE[..] } else { &TEMPLATE };
    let paths: Vec<_> = template.iter().map(|(name, _)| folder.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        bail!(say!("{path} already exists, so nothing was written", path = taken));
    }
    fs::create_dir_all(folder).with_context(|| say!("cannot create {path}", path = folder))?;
    for (path, (_, text)) in paths.iter().zip(template) {
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| say!("cannot write {path}", path))?;
    }
    Ok(paths)
}
