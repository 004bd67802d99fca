//! Compiles the corpus, the rules and the translations into the binary.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
    list_folder("rules", "txt", "rules.rs")?;
    list_folder("locales/ko", "po", "ko.rs")?;
    list_corpus()
}

/// Only the cases that an index (`corpus/<problem>.txt`) lists are taken and watched, so that a
/// counterexample saved while trying the tool in a checkout does not cause a rebuild.
fn list_corpus() -> Result<(), Box<dyn Error>> {
    let corpus = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("corpus");

    // A new problem comes with a change to the registry, and so with a look for its index.
    println!("cargo::rerun-if-changed=src/builtin/problems/mod.rs");
    let mut table = String::new();
    for index in files(&corpus, "txt")? {
        println!("cargo::rerun-if-changed={}", index.display());
        let problem = index.file_stem().unwrap_or_default().to_string_lossy();
        for line in fs::read_to_string(&index)?.lines() {
            let (name, purposes) = line.split_once(' ').ok_or("an index line has no purpose")?;
            let input = corpus.join(&*problem).join(name).with_extension("in");
            writeln!(table, "({problem:?}, {purposes:?}, include_str!({input:?})),")?;
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("corpus.rs"), format!("&[{table}]"))?)
}

/// Writes a table of each file's name and text to `out`.
fn list_folder(folder: &str, extension: &str, out: &str) -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join(folder);
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut table = String::new();
    for file in files(&folder, extension)? {
        let name = file.file_name().unwrap_or_default();
        writeln!(table, "({name:?}, include_str!({file:?})),")?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(out), format!("&[{table}]"))?)
}

fn files(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder)?.flatten().map(|file| file.path()).collect();
    files.retain(|path| path.extension().is_some_and(|end| end == extension));
    files.sort();
    Ok(files)
}
