//! A worker's own folder, in which each run finds only what was put there for it.

use std::io::Write;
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
        let files = Vec::from_iter(files);
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let (kind, name) = (entry.file_type()?, entry.file_name());
            let is_overwritten = kind.is_file() && files.iter().any(|&(it, _)| name == it);
            if kind.is_dir() {
                os::once_closed(|| fs::remove_dir_all(entry.path()))?;
            } else if !is_overwritten && self.script.as_deref().is_none_or(|it| name != it) {
                os::once_closed(|| fs::remove_file(entry.path()))?;
            }
        }
        folders.try_for_each(|name| fs::create_dir_all(self.folder.join(name)))?;
        for (name, content) in files {
            if let Some((folders, _)) = name.rsplit_once('/') {
                fs::create_dir_all(self.folder.join(folders))?;
            }
            let path = self.folder.join(name);
            // The last run may have made it read-only.
            overwrite(&path, content).or_else(|_| {
                let _ = os::once_closed(|| fs::remove_file(&path));
                fs::write(&path, content)
            })?;
        }
        Ok(())
    }
}

/// Keeps the file and its blocks. Making them anew costs a file system several times as much.
fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = fs::File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_finds_only_its_own_files_whatever_the_last_did_to_them() {
        let scratch = Scratch::new(None).unwrap();
        let path = scratch.folder.join("plan");
        let lay_out = |text: &str| {
            scratch.lay_out([].into_iter(), [("plan", text.as_bytes())].into_iter()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            assert_eq!(fs::read_dir(&scratch.folder).unwrap().count(), 1);
        };
        lay_out("a long one");
        fs::write(scratch.folder.join("left"), "").unwrap();
        lay_out("short");

        fs::remove_file(&path).unwrap();
        fs::create_dir(&path).unwrap();
        lay_out("after a folder");

        #[cfg(unix)]
        {
            let other = scratch.root().join("other");
            fs::rename(&path, &other).unwrap();
            std::os::unix::fs::symlink(&other, &path).unwrap();
            lay_out("after a link");
            assert_eq!(fs::read_to_string(other).unwrap(), "after a folder");
        }
    }
}
