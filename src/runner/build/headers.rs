//! The user's own files that a C or C++ build reads besides its source.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::source::{Source, pattern};

/// Each with its content. Conditions are ignored, so there may be too many but not too few.
pub(super) fn local(source: &Source, flags: &[String]) -> BTreeMap<PathBuf, Vec<u8>> {
    // Any word among the flags may be a folder of headers, or a file such as a library.
    let named = flags.iter().map(|flag| {
        let prefixes = ["-I", "-iquote", "-isystem", "-include"];
        Path::new(prefixes.iter().find_map(|it| flag.strip_prefix(it)).unwrap_or(flag))
    });
    let folders: Vec<&Path> = named.clone().filter(|path| path.is_dir()).collect();
    let include = pattern(r#"^\s*#\s*include\s*["<]([^">]+)"#);
    let candidates = |text: &str, home: &Path| -> Vec<PathBuf> {
        let lines = text.lines().filter(|line| line.contains("include"));
        let names = lines.filter_map(|line| include.captures(line.trim_start_matches('\u{feff}')));
        let places = [&[home, &source.folder], &folders[..]].concat();
        names.flat_map(|name| places.iter().map(move |place| place.join(&name[1]))).collect()
    };

    let mut pending = candidates(&source.text, &source.folder);
    pending.extend(named.map(Path::to_owned));
    let mut found = BTreeMap::new();
    while let Some(path) = pending.pop() {
        if let Ok(path) = path.canonicalize()
            && path.is_file()
            && !found.contains_key(&path)
            && let Ok(content) = fs::read(&path)
        {
            let home = path.parent().unwrap_or(&path);
            pending.extend(candidates(&String::from_utf8_lossy(&content), home));
            found.insert(path, content);
        }
    }
    found
}
