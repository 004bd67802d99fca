//! Checking a directory against itself.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use rayon::prelude::*;

use super::Directory;
use crate::runner::Solution;

const SEEDS_PER_GENERATOR: u64 = 20;

/// A solution that comes with the problem.
pub(crate) struct OwnSolution {
    /// Its file name.
    pub name: String,
    /// It is a `rejected*` file.
    pub must_fail: bool,
    pub solution: Solution,
}

impl Directory {
    /// Checks that generators follow their seeds, inputs are valid and answer files are matched.
    pub(crate) fn check_providers(&self) -> Result<()> {
        self.build_all()?;
        let indices = 0..SEEDS_PER_GENERATOR * self.generators.len() as u64;
        let outcomes: Vec<_> =
            indices.into_par_iter().map(|index| self.generate_one(0, index).map(drop)).collect();
        outcomes.into_iter().collect::<Result<()>>()?;
        self.check_answer_files()
    }

    /// Every `correct*` file, then every `rejected*` file.
    pub(crate) fn own_solutions(&self) -> Result<Vec<OwnSolution>> {
        let correct = self.references.iter().map(|reference| (&reference.part, false));
        let parts: Vec<_> = correct.chain(self.rejected.iter().map(|part| (part, true))).collect();
        let built = parts.into_par_iter().map(|(part, must_fail)| {
            let program = part.build()?;
            let limits = program.allowance(self.limits());
            let solution = Solution::new(program, limits);
            Ok(OwnSolution { name: part.name.clone(), must_fail, solution })
        });
        built.collect()
    }

    /// Stops asking the other `correct*` files for their opinion, so that they can be subjects.
    pub(crate) fn trust_only_main_reference(&self) {
        self.trusts_only_main.store(true, Relaxed);
    }
}
