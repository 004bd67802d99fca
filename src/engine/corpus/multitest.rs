//! Saved inputs of several tests: `<problem>/several/<name>.txt`.
//!
//! They are not valid cases of the problem, so they are kept from tools that read `*.in`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Contents, Corpus, create};
use crate::engine::decode::read_verbatim;
use crate::engine::errors::with_causes;
use crate::engine::inputs::Inputs;
use crate::i18n::say;

const FOLDER: &str = "several";
const EXTENSION: &str = "txt";

impl Corpus {
    /// Saves it under a hash of its text, unless it is there already.
    pub(crate) fn save_multitest(&self, input: &str) -> Result<PathBuf> {
        let folder = self.folders.own.join(FOLDER);
        let hash = blake3::hash(input.as_bytes()).to_hex();
        let save = || {
            fs::create_dir_all(&folder)?;
            // A longer name avoids a damaged entry.
            for digits in [8, 16, 64] {
                let path = folder.join(&hash[..digits]).with_extension(EXTENSION);
                if create(&path, input)? {
                    return Ok(path);
                }
            }
            Err(std::io::Error::from(std::io::ErrorKind::AlreadyExists))
        };
        save().with_context(|| say!("cannot save the whole input in {folder}", folder))
    }

    /// The `plain` cases, each as an input of one test, and then the saved inputs of several tests.
    pub(crate) fn load_multitest(&self, plain: Contents, inputs: &dyn Inputs) -> Result<Contents> {
        let mut contents = Contents::default();
        contents.damage = plain.damage;
        for case in &plain.cases {
            contents.cases.push(inputs.validate(&case.text)?.require(FOLDER)?);
        }
        let files = fs::read_dir(self.folders.own.join(FOLDER)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = files.map(|file| file.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|end| end == EXTENSION));
        paths.sort();
        for path in paths {
            let read = || {
                ensure!(path.is_file(), say!("{path}: this is not a plain file", path));
                let text = read_verbatim(&path, inputs.scale().max_bytes)?;
                inputs.validate(&text)?.require(path.display())
            };
            match read() {
                Ok(case) if contents.cases.contains(&case) => {}
                Ok(case) => contents.cases.push(case),
                Err(error) => contents.damage.push(with_causes(&error)),
            }
        }
        Ok(contents)
    }
}
