//! Runs of a program's [`CoverageCopy`], for a search's feedback and for the lines that none ran.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Instant;

use super::Program;
use super::batch::{BATCH_TIME, BatchCase, BatchRun};
use crate::engine::feedback::{Compared, Feedback};
use crate::engine::notes::lock;
use crate::engine::subject::Limits;
use crate::engine::workers::is_over;
use crate::instrument::coverage::CoverageCopy;
use crate::instrument::syntax::Syntax;
use crate::runner::recipe::Runtime;

/// A run is stopped after so many blocks, which take a few milliseconds. A clock would make the
/// feedback depend on the machine.
const INTERPRETED_STEPS: u64 = 20_000;
const COMPILED_STEPS: u64 = 1_000_000;

pub(super) struct CoveredProgram {
    copy: CoverageCopy,
    program: Program,
    /// The blocks that have run, and how many runs have finished.
    seen: Mutex<(HashSet<u32>, u64)>,
}

/// The lines that have not run, of the functions that have.
pub(crate) struct Unreached {
    pub lines: Vec<usize>,
    /// How many cases were measured to their end.
    pub cases: u64,
}

impl Program {
    /// The feedback of as many of the first `inputs` as there is time for. Nothing if it has no
    /// copy with probes, which the first call builds.
    pub fn feedback(
        &self,
        inputs: &[&str],
        limits: Limits,
        deadline: Option<Instant>,
    ) -> Option<Vec<Feedback>> {
        let covered = self.covered.get_or_init(|| self.build_covered()).as_ref()?;
        let steps =
            if self.recipe.runtime == Runtime::Python { INTERPRETED_STEPS } else { COMPILED_STEPS };
        let (cases, mut all) = (BatchCase::all(inputs, steps), Vec::with_capacity(inputs.len()));
        while all.len() < inputs.len() && !is_over(deadline) {
            let runs = covered.program.run_batch(&cases[all.len()..], limits, BATCH_TIME);
            all.extend(runs.into_iter().map(|run| run.map(feedback_of).unwrap_or_default()));
        }
        let (blocks, finished) = &mut *lock(&covered.seen);
        blocks.extend(all.iter().flat_map(|it| &it.counts).map(|&(block, _)| block));
        *finished += all.iter().filter(|it| it.output.is_some()).count() as u64;
        Some(all)
    }

    /// Nothing unless some case has been measured.
    pub fn unreached(&self) -> Option<Unreached> {
        let covered = self.covered.get()?.as_ref()?;
        let (blocks, cases) = &*lock(&covered.seen);
        let lines = covered.copy.unreached_lines(|block| blocks.contains(&(block as u32)), false);
        (*cases > 0).then_some(Unreached { lines, cases: *cases })
    }

    fn build_covered(&self) -> Option<Box<CoveredProgram>> {
        let original = self.original.as_ref().filter(|_| self.can_run_batches())?;
        let syntax = Syntax::parse(original.language, &original.text)?;
        [true, false].into_iter().find_map(|with_comparisons| {
            let copy = CoverageCopy::of(&syntax, with_comparisons);
            let program = self.edited(copy.text.clone(), None, false).ok()?;
            let covered = CoveredProgram { copy, program, seen: Mutex::default() };
            covered.program.can_run_batches().then(|| covered.into())
        })
    }
}

pub(super) fn feedback_of(BatchRun { stdout, has_succeeded, words, .. }: BatchRun) -> Feedback {
    let mut feedback = Feedback { output: has_succeeded.then_some(stdout), ..Feedback::default() };
    for word in words.split_ascii_whitespace() {
        let mut numbers = word.split(':').map_while(|it| it.parse::<i64>().ok());
        match std::array::from_fn(|_| numbers.next()) {
            [Some(block), Some(count), None, _] => {
                feedback.counts.push((block as u32, count as u32))
            }
            [Some(site), Some(outcomes), Some(left), Some(right)] => {
                let (site, outcomes) = (site as u32, outcomes as u8);
                feedback.comparisons.push(Compared { site, outcomes, operands: (left, right) });
            }
            _ => {}
        }
    }
    feedback
}
