//! A user's program as the subject of a search.

use anyhow::Result;

use super::build::Sanitized;
use super::{Invocation, Program};
use crate::engine::subject::{Limits, Manner, Run, Subject};

pub(crate) struct Solution {
    program: Program,
    limits: Limits,
}

impl Solution {
    /// `limits` hold as they are: add [`Program::allowance`] first where it is due.
    pub fn new(mut program: Program, limits: Limits) -> Self {
        program.usual_memory = limits.memory;
        program.full_time = limits.time;
        // Only a solution's failures are all repeated cold, so only it may be led into them.
        program.recipe.warm = program.recipe.warm.map(|warm| warm.env("BANRYE_LITTER", "1"));
        Self { program, limits }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Builds a C or C++ solution with sanitizers, which takes a second or two.
    pub fn sanitized(&self) -> Option<Sanitized<'_>> {
        self.program.sanitized(self.limits)
    }
}

impl Subject for Solution {
    fn run(&self, input: &str, Manner { cold, patience }: Manner) -> Result<Run> {
        let mut limits = self.limits;
        if let Some(patience) = patience {
            limits.time = limits.time.min(patience.saturating_add(self.program.startup(cold)));
        }
        self.program.run(&Invocation::reading(input, limits, cold))
    }

    fn limits(&self) -> Option<Limits> {
        Some(self.limits)
    }

    fn fresh_cost(&self) -> u32 {
        self.program.startup_cost()
    }
}
