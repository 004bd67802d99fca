//! A worker's own folder, in which each run finds only what was put there for it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::os;
use super::recipe::Script;

pub(super) struct Scratch {
    root: TempDir,
    /// One level below the root, so that even a `../file` is removed with it.
    pub folder: PathBuf,
    script: Option<String>,
}

impl Scratch {
    pub fn new(script: Option<&Script>) -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix("banrye-").tempdir()?;
        fs::create_dir(root.path().join("work"))?;
        let folder = dunce::canonicalize(root.path().join("work"))?;
        if let Some(script) = script {
            fs::write(folder.join(&script.name), &script.text)?;
            if let Some((name, modules)) = &script.link {
                os::link_folder(modules, &root.path().join(name))?;
            }
        }
        Ok(Self { root, folder, script: script.map(|script| script.name.clone()) })
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// Removes what the last run left, and makes `folders` and `files`.
    pub fn lay_out<'a>(
        &self,
        mut folders: impl Iterator<Item = &'a str>,
        files: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> io::Result<()> {
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                os::once_closed(|| fs::remove_dir_all(entry.path()))?;
            } else if self.script.as_deref().is_none_or(|script| entry.file_name() != script) {
                os::once_closed(|| fs::remove_file(entry.path()))?;
            }
        }
        folders.try_for_each(|name| fs::create_dir_all(self.folder.join(name)))?;
        for (name, content) in files {
            if let Some((folders, _)) = name.rsplit_once('/') {
                fs::create_dir_all(self.folder.join(folders))?;
            }
            fs::write(self.folder.join(name), content)?;
        }
        Ok(())
    }
}
