//! Compiles the project's corpus into the binary.
//!
//! Only the cases that an index (`corpus/<problem>.txt`) lists are taken and watched, so that a
//! counterexample saved while trying the tool in a checkout does not cause a rebuild.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let corpus = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("corpus");
    let mut indexes: Vec<PathBuf> =
        fs::read_dir(&corpus)?.flatten().map(|file| file.path()).collect();
    indexes.retain(|path| path.extension().is_some_and(|end| end == "txt"));
    indexes.sort();

    // A new problem comes with a change to the registry, and so with a look for its index.
    println!("cargo::rerun-if-changed=src/problems/mod.rs");
    let mut table = String::new();
    for index in indexes {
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
