//! A solution as its author runs it: with the debug prints that `#ifndef ONLINE_JUDGE` and the like
//! hide from a judge, and with unbuffered output.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::build::{BuildOptions, OriginalSource};
use super::{Program, Solution};
use crate::engine::subject::{Limits, Run, RunOptions, Subject};
use crate::engine::text::pattern;
use crate::instrument::Language;

/// What a judge defines.
const JUDGE_MACROS: [&str; 2] = ["ONLINE_JUDGE", "BOJ"];
/// What people define on their own machine, such as `LOCAL`, `_DEBUG` or `DEBUG_MODE`.
const LOCAL_MACROS: &str = r"^_*(?:LOCAL|DEBUG|DBG)(?:_(?:LOCAL|DEBUG|MODE|TEST|BUILD|ENV))?_*$";

pub(crate) struct DebugBuild<'a> {
    /// Whether the source tests for a judge, and is now told that it is not on one.
    pub lifts_guards: bool,
    original: &'a OriginalSource,
    usual: &'a Program,
    text: String,
    flags: Vec<String>,
}

impl Solution {
    /// Nothing if it would print no more than the usual build does.
    pub fn debug_build(&self, unbuffers: bool) -> Option<DebugBuild<'_>> {
        let mut build = DebugBuild::of(self.program())?;
        build.lift_guards();
        build.lifts_guards = build.is_changed();
        if unbuffers {
            build.unbuffer();
        }
        build.is_changed().then_some(build)
    }
}

impl Program {
    /// A copy that holds no output back. Nothing if its language has no way to say that.
    pub(super) fn unbuffered(&self) -> Option<Program> {
        let mut build = DebugBuild::of(self)?;
        build.unbuffer();
        build.is_changed().then(|| build.build().ok())?
    }
}

impl<'a> DebugBuild<'a> {
    fn of(usual: &'a Program) -> Option<Self> {
        let original = usual.original_source()?;
        let (text, flags) = (original.text.clone(), Vec::new());
        Some(Self { lifts_guards: false, original, usual, text, flags })
    }

    /// Builds it, and runs it once.
    pub fn run(&self, input: &str, limits: Limits, timeout: Option<Duration>) -> Result<Run> {
        Solution::new(self.build()?, limits).run(input, RunOptions { cold: true, timeout })
    }

    fn build(&self) -> Result<Program> {
        let OriginalSource { path, options, .. } = self.original;
        let flags: Vec<_> = options.flags.iter().chain(&self.flags).map(String::as_str).collect();
        let (text, flags) = (Some(self.text.clone()), Some(flags.join(" ")));
        let options = BuildOptions { text, flags, cold: true, ..options.clone() };
        Ok(Program::from_file(path, &options)?.against(self.usual.recipe.interactor.as_ref()))
    }

    fn is_changed(&self) -> bool {
        !self.flags.is_empty() || self.text != self.original.text
    }

    fn lift_guards(&mut self) {
        match self.original.language {
            Language::C | Language::Cpp => self.flags = off_judge_flags(&self.text),
            Language::Java | Language::Kotlin => {
                for name in JUDGE_MACROS {
                    self.text = self.text.replace(&format!("\"{name}\""), "\"BANRYE_UNSET\"");
                }
            }
            _ => {}
        }
    }

    /// The other languages flush each line, or leave the buffering to the program.
    fn unbuffer(&mut self) {
        let cout = match self.original.language {
            Language::Python => return self.flags.push("-u".to_owned()),
            Language::Cpp if self.text.contains("cout") => {
                "std::ios_base::Init streams; std::cout.setf(std::ios::unitbuf);"
            }
            Language::C | Language::Cpp => "",
            _ => return,
        };
        // At the end, so that every line keeps its number.
        self.text += &format!(
            "\n#undef int\n#include <stdio.h>\n__attribute__((constructor)) \
             static void banrye_unbuffer(void) {{ setvbuf(stdout, 0, _IONBF, 0); {cout} }}\n"
        );
    }
}

/// Only for the macros that the source tests, since a variable may be called `DEBUG` too.
fn off_judge_flags(source: &str) -> Vec<String> {
    let (condition, local) = (pattern(r"(?m)^[ \t]*#[ \t]*(?:el)?if.*"), pattern(LOCAL_MACROS));
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let tested: BTreeSet<&str> =
        condition.find_iter(source).flat_map(|line| line.as_str().split(is_gap)).collect();
    let flag = |name: &str| match JUDGE_MACROS.contains(&name) {
        true => Some(format!("-U{name}")),
        false => local.is_match(name).then(|| format!("-D{name}")),
    };
    tested.into_iter().filter_map(flag).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_macros_that_guard_something_are_changed() {
        let source = "#ifndef ONLINE_JUDGE\n # if defined(LOCAL) && !defined(NDEBUG)\n\
            #ifndef DEBUG_H\nbool DEBUG; int BOJ;\n";
        assert_eq!(off_judge_flags(source), ["-DLOCAL", "-UONLINE_JUDGE"]);
    }
}
