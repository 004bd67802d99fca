//! Makes a copy of a source that logs the path that it takes and the values that it writes.
//!
//! After each statement comes a probe, which dumps the variables that the statement may have
//! changed, and then the number of its site:
//!
//! ```text
//! board[r][c] = 0; banrye_dump(3, board); banrye_at(41, 0)
//! ```
//!
//! [`inserter`] walks the tree. It asks [`effects`] what each statement changes, and [`codegen`] how
//! to write that in the source's language. The probes call the code in
//! `runtime/`, whose log `builtin/watcher` reads.

mod codegen;
mod declarations;
mod effects;
mod inserter;
mod node_kinds;
mod scopes;

use std::ops::RangeInclusive;

pub(crate) use codegen::INSTRUMENTATION;

use super::syntax::Syntax;

/// The copy, and what its probes stand for. Sites and variables are known by their index.
pub(crate) struct Probes {
    pub text: String,
    pub sites: Vec<ProbeSite>,
    pub variables: Vec<Variable>,
}

/// Limits a copy to dumping these `variables`. At these `sites` it dumps them even if the statement
/// does not seem to change them.
pub(crate) struct Watchpoints {
    pub variables: Vec<usize>,
    pub sites: Vec<usize>,
    /// One of the variables, which is read at every site.
    pub everywhere: Option<usize>,
}

/// The place of one probe.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProbeSite {
    pub role: ProbeRole,
    /// The lines of the statement, which may be a whole loop, branch or function.
    pub line: usize,
    pub last_line: usize,
    /// The lines of the function that it is in.
    pub function: Option<RangeInclusive<usize>>,
    pub function_name: Option<String>,
    pub effects: Effects,
    /// The variables that its probe reads.
    dumped: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ProbeRole {
    /// After a simple statement.
    #[default]
    Statement,
    /// After a whole loop or branch.
    Compound,
    /// At the start of the body of a loop.
    Iteration,
    /// At the start of a function.
    Entry,
    /// Before a `return`, a `break` or the like.
    Jump,
}

/// What a piece of code does, judging by the names in it. The numbers are variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub writes: Vec<usize>,
    /// Passed to a function, which may change them.
    pub passed: Vec<usize>,
    pub calls: Vec<String>,
    pub prints: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Variable {
    pub name: String,
    pub line: usize,
    pub is_global: bool,
    /// For an array of C's, an expression for the length of each dimension.
    lengths: Vec<String>,
    /// Whether a probe may name it.
    is_watched: bool,
    /// Java refuses to read a variable before it surely has a value.
    has_value: bool,
    /// The variables that it may alias, as `row` does `board` after `row = board[i]`. A write to it
    /// may change those.
    origins: Vec<usize>,
}

impl Probes {
    pub fn put_into(syntax: &Syntax<'_>) -> Self {
        inserter::insert_probes(syntax, None)
    }

    /// A copy with the same numbers for its sites and variables.
    pub fn watching(syntax: &Syntax<'_>, watchpoints: &Watchpoints) -> Self {
        inserter::insert_probes(syntax, Some(watchpoints))
    }

    /// The first function of the program's own that the statement of `site` calls.
    pub fn own_call<'s>(&self, site: &'s ProbeSite) -> Option<&'s str> {
        let is_own =
            |name: &&String| self.sites.iter().any(|it| it.function_name.as_ref() == Some(name));
        site.effects.calls.iter().find(is_own).map(String::as_str)
    }
}

impl ProbeSite {
    pub fn dumps(&self, variable: usize) -> bool {
        self.dumped.contains(&variable)
    }

    /// Whether `other` is inside its statement.
    pub fn holds(&self, other: &Self) -> bool {
        self.function == other.function
            && self.line <= other.line
            && other.last_line <= self.last_line
    }
}

impl Effects {
    /// The variables that may have changed.
    pub fn changes(&self) -> impl Iterator<Item = usize> {
        self.writes.iter().chain(&self.passed).copied()
    }
}
