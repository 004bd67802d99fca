//! Sorts the files of a problem directory by their names: references, generators, and so on.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::engine::text::verbatim;
use crate::i18n::{Message, say};
use crate::instrument::Language;
use crate::runner;
use crate::task::samples::is_sample;

/// File names by part, each list in lexicographic order.
#[derive(Debug, Default)]
pub(super) struct ProblemFiles {
    pub correct: Vec<String>,
    pub rejected: Vec<String>,
    pub generators: Vec<String>,
    pub fixed_case_generators: Vec<String>,
    pub validator: Option<String>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub inputs: Vec<String>,
    /// Why some files that have a part's name are left out.
    pub notes: Vec<Message>,
}

impl ProblemFiles {
    /// A problem with an interactor needs no reference, and the user may name one from elsewhere.
    pub(super) fn scan(folder: &Path, names_interactor: bool) -> Result<Self> {
        let mut names = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let Some(name) = path.file_name().and_then(|name| name.to_str()) else { continue };
            if path.is_file() {
                names.push(name.to_owned());
            } else if is_input(name) && path.exists() && !path.is_dir() {
                bail!(say!("{name} is not a plain file", name));
            }
        }
        Self::from_names(names, names_interactor)
    }

    fn from_names(mut names: Vec<String>, names_interactor: bool) -> Result<Self> {
        names.sort();
        let mut layout = Self::default();
        for name in names.into_iter().filter(|name| !name.starts_with('.')) {
            if runner::looks_like_source(Path::new(&name)) {
                layout.add_program(name)?;
            } else if is_input(&name) {
                layout.inputs.push(name);
            }
        }
        let left_out: String = layout.notes.iter().map(|note| format!("\n{note}")).collect();
        let fault = say!(
            "it has no reference solution: a file named correct* in a supported language, such as \
             correct.py (`banrye init DIR` writes an example)"
        );
        let is_interactive = names_interactor || layout.interactor.is_some();
        ensure!(is_interactive || !layout.correct.is_empty(), "{fault}{left_out}");
        Ok(layout)
    }

    fn add_program(&mut self, name: String) -> Result<()> {
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        let list = match stem {
            // Without any of these, there would be false counterexamples.
            "validator" => return set_once(&mut self.validator, name),
            "checker" => return set_once(&mut self.checker, name),
            "interactor" => return set_once(&mut self.interactor, name),
            _ if stem.starts_with("correct") => &mut self.correct,
            _ if stem.starts_with("generator") => &mut self.generators,
            _ if stem.starts_with("singlegen") => &mut self.fixed_case_generators,
            _ if stem == "rejected" || stem.starts_with("rejected_") => &mut self.rejected,
            _ => return Ok(()),
        };
        match Language::of(Path::new(&name), None) {
            Ok(_) => list.push(name),
            Err(why) => self.notes.push(verbatim(&why.to_string())),
        }
        Ok(())
    }
}

fn set_once(slot: &mut Option<String>, name: String) -> Result<()> {
    let is_built = |name: &str| runner::is_source(Path::new(name));
    match slot {
        Some(other) if is_built(other) && is_built(&name) => {
            bail!(say!("it has both {other} and {name}: keep one", name, other = other.as_str()))
        }
        Some(other) if is_built(other) => {}
        _ => *slot = Some(name),
    }
    Ok(())
}

fn is_input(name: &str) -> bool {
    let is_other = |part: &str| ["out", "ans", "bak", "orig", "swp"].contains(&part);
    let is_testcase = name.starts_with("testcase") && !name.split('.').any(is_other);
    is_sample(name) || (is_testcase && !name.ends_with('~'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(names: &str) -> Result<ProblemFiles> {
        ProblemFiles::from_names(names.split_whitespace().map(String::from).collect(), false)
    }

    #[test]
    fn files_are_sorted_into_their_parts() {
        let layout = layout(
            "correct_b.py correct_a.cpp correct generator_tree.cpp singlegen_1.py rejected.py
             singlegen_1.py.out rejectedness.py validator.cpp validator_old.cpp mine.cpp
             testcase_1.txt testcase_2.in.txt testcase_2.out.txt a.in a.out a.in~ .a.in.swp
             desktop.ini my.info lib.inc a.in.bak a.in:Zone.Identifier b.in.3 c.in4",
        )
        .unwrap();
        assert_eq!(layout.correct, ["correct_a.cpp", "correct_b.py"]);
        assert_eq!(layout.rejected, ["rejected.py"]);
        assert_eq!(layout.generators, ["generator_tree.cpp"]);
        assert_eq!(layout.fixed_case_generators, ["singlegen_1.py"]);
        assert_eq!(layout.validator.as_deref(), Some("validator.cpp"));
        assert_eq!(
            layout.inputs,
            ["a.in", "b.in.3", "c.in4", "testcase_1.txt", "testcase_2.in.txt"]
        );
    }

    #[test]
    fn two_validators_are_refused_by_name() {
        let error = layout("correct.py validator.py validator.cpp").unwrap_err();
        assert!(error.to_string().contains("validator.cpp and validator.py"));
    }
}
