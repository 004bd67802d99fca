//! Which file of a problem directory plays which part, told by its name.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::runner;

/// File names by part, each list in lexicographic order.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub correct: Vec<String>,
    pub rejected: Vec<String>,
    pub generators: Vec<String>,
    pub singlegens: Vec<String>,
    pub validator: Option<String>,
    pub checker: Option<String>,
    pub inputs: Vec<String>,
}

impl Layout {
    pub(super) fn scan(folder: &Path) -> Result<Self> {
        let mut names = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_file() {
                names.extend(path.file_name().and_then(|name| name.to_str()).map(String::from));
            }
        }
        Self::from_names(names)
    }

    fn from_names(mut names: Vec<String>) -> Result<Self> {
        names.sort();
        let mut layout = Self::default();
        for name in names.into_iter().filter(|name| !name.starts_with('.')) {
            if runner::is_source(Path::new(&name)) {
                layout.add_program(name)?;
            } else if is_input(&name) {
                layout.inputs.push(name);
            }
        }
        ensure!(
            !layout.correct.is_empty(),
            "it has no reference solution: a file named correct* in a supported language, \
             such as correct.py (`banrye init DIR` writes an example)"
        );
        Ok(layout)
    }

    fn add_program(&mut self, name: String) -> Result<()> {
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        match stem {
            "validator" => set_once(&mut self.validator, name)?,
            "checker" => set_once(&mut self.checker, name)?,
            _ if stem.starts_with("correct") => self.correct.push(name),
            _ if stem.starts_with("generator") => self.generators.push(name),
            _ if stem.starts_with("singlegen") => self.singlegens.push(name),
            _ if stem == "rejected" || stem.starts_with("rejected_") => self.rejected.push(name),
            _ => {}
        }
        Ok(())
    }
}

fn set_once(slot: &mut Option<String>, name: String) -> Result<()> {
    if let Some(other) = slot {
        bail!("it has both {other} and {name}: keep one");
    }
    *slot = Some(name);
    Ok(())
}

fn is_input(name: &str) -> bool {
    let is_answer_or_backup = name.contains(".out") || name.ends_with('~');
    (name.starts_with("testcase") || name.contains(".in")) && !is_answer_or_backup
}

/// The name that the answer to a fixed input has, if it can have one.
pub(super) fn answer_name(input: &str) -> Option<String> {
    input.contains(".in").then(|| input.replacen(".in", ".out", 1))
}

/// The folder that holds `testlib.h`: the one asked for, the problem's own, or an ancestor's.
pub(super) fn find_testlib(folder: &Path, asked: Option<&Path>) -> Result<Option<PathBuf>> {
    let has_header = |folder: &PathBuf| folder.join("testlib.h").is_file();
    let Some(asked) = asked else {
        let vendored = folder.ancestors().map(|ancestor| ancestor.join("third_party/testlib"));
        return Ok([folder.to_owned()].into_iter().chain(vendored).find(has_header));
    };
    let mut place = std::path::absolute(asked)?;
    if place.is_file() {
        place.pop();
    }
    let found = Some(place).filter(has_header);
    found.with_context(|| format!("there is no testlib.h at {}", asked.display())).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(names: &str) -> Result<Layout> {
        Layout::from_names(names.split_whitespace().map(String::from).collect())
    }

    #[test]
    fn files_are_sorted_into_their_parts() {
        let layout = layout(
            "correct_b.py correct_a.cpp correct generator_tree.cpp singlegen_1.py rejected.py
             singlegen_1.py.out rejectedness.py validator.cpp validator_old.cpp mine.cpp
             testcase_1.txt testcase_2.in.txt testcase_2.out.txt a.in a.out a.in~ .a.in.swp",
        )
        .unwrap();
        assert_eq!(layout.correct, ["correct_a.cpp", "correct_b.py"]);
        assert_eq!(layout.rejected, ["rejected.py"]);
        assert_eq!(layout.generators, ["generator_tree.cpp"]);
        assert_eq!(layout.singlegens, ["singlegen_1.py"]);
        assert_eq!(layout.validator.as_deref(), Some("validator.cpp"));
        assert_eq!(layout.inputs, ["a.in", "testcase_1.txt", "testcase_2.in.txt"]);
        assert_eq!(answer_name("testcase_2.in.txt").as_deref(), Some("testcase_2.out.txt"));
    }

    #[test]
    fn two_validators_are_refused_by_name() {
        let error = layout("correct.py validator.py validator.cpp").unwrap_err();
        assert!(error.to_string().contains("validator.cpp and validator.py"));
    }

    #[test]
    fn the_nearest_testlib_wins_unless_one_is_asked_for() {
        let root = tempfile::tempdir().unwrap();
        let (problem, vendored) =
            (root.path().join("a/b"), root.path().join("third_party/testlib"));
        fs::create_dir_all(&problem).unwrap();
        fs::create_dir_all(&vendored).unwrap();
        assert!(find_testlib(&problem, Some(&vendored)).is_err());
        fs::write(vendored.join("testlib.h"), "").unwrap();
        assert_eq!(find_testlib(&problem, None).unwrap().unwrap(), vendored);
        fs::write(problem.join("testlib.h"), "").unwrap();
        assert_eq!(find_testlib(&problem, None).unwrap().unwrap(), problem);
        let asked = vendored.join("testlib.h");
        assert_eq!(find_testlib(&problem, Some(&asked)).unwrap().unwrap(), vendored);
    }
}
