//! A directory that is given no solution checks itself: its programs are tested against each other.

use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::engine::inputs::{Inputs, SampleSize};
use crate::engine::oracle::Oracle;
use crate::engine::subject::Limits;
use crate::i18n::say;
use crate::oracle::{Acceptance, References};
use crate::runner::support_program::SupportProgram;
use crate::runner::{Interactor, Solution};
use crate::task::{NamedSubject, OwnSolution, SelfCheck};

/// This many generated cases are validated for each generator first.
const CASES_PER_GENERATOR: usize = 20;

pub(super) struct SelfCheckSetup {
    pub inputs: Arc<dyn Inputs>,
    pub generators: usize,
    pub oracle: SelfCheckOracle,
    pub interactor: Option<Arc<Interactor>>,
    pub rejected: Vec<SupportProgram>,
    pub limits: Limits,
}

/// What judges the directory's solutions.
pub(super) enum SelfCheckOracle {
    References(Box<References>),
    /// With the right solutions.
    Acceptance(Box<Acceptance>, Vec<SupportProgram>),
}

impl SelfCheckSetup {
    /// Checks the generators and the answer files, and builds the solutions.
    pub(super) fn begin(self) -> Result<SelfCheck> {
        self.inputs.prepare()?;
        let indices = 0..(CASES_PER_GENERATOR * self.generators) as u64;
        let sample = |index| self.inputs.sample(0, index, SampleSize::Any).map(drop);
        let samples: Vec<_> = indices.into_par_iter().map(sample).collect();
        samples.into_iter().collect::<Result<()>>()?;
        let (oracle, correct): (Box<dyn Oracle + Send>, Vec<_>) = match self.oracle {
            SelfCheckOracle::References(mut oracle) => {
                let correct = oracle.keep_only_main()?;
                (oracle, correct.iter().map(|it| it.part.with_options(|_| ())).collect())
            }
            SelfCheckOracle::Acceptance(oracle, correct) => (oracle, correct),
        };
        ensure!(!correct.is_empty(), say!("name a solution to test"));
        oracle.check_samples()?;

        let right = correct.iter().map(|part| (part, false));
        let mut parts: Vec<_> =
            right.chain(self.rejected.iter().map(|part| (part, true))).collect();
        // The reference goes last: alone it shows only that it does not crash.
        parts.rotate_left(1);
        let build = |(part, must_fail): (&SupportProgram, bool)| {
            let program = part.build()?.against(self.interactor.as_ref());
            let limits = program.allowance(self.limits);
            let tested = NamedSubject::external(part.name.clone(), Solution::new(program, limits));
            Ok(OwnSolution { tested, must_fail })
        };
        let solutions = parts.into_par_iter().map(build).collect::<Result<_>>()?;
        Ok(SelfCheck { oracle, solutions })
    }
}
