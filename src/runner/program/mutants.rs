//! Runs of a solution's mutants, in [batches](super::batch). A program is built once, with all of
//! them [woven](WovenCopy) in. A script is sent with each batch, and has only that batch's mutants.

use std::time::{Duration, Instant};

use super::Program;
use super::batch::BatchCase;
use super::coverage::feedback_of;
use crate::engine::feedback::Feedback;
use crate::engine::subject::{Limits, Subject};
use crate::engine::workers::is_over;
use crate::instrument::coverage::CoverageCopy;
use crate::instrument::mutants::Mutant;
use crate::instrument::mutants::weave::WovenCopy;
use crate::instrument::syntax::Syntax;
use crate::instrument::{Language, file_names};
use crate::runner::{CompileError, Solution};

/// Each build leaves out the mutants that the one before it refused. A compiler checks the flow of
/// control only once the types are right.
const MOST_BUILDS: usize = 4;
/// A mutant that hangs inside a library takes this long and the overtime to notice.
const SLICE: Duration = Duration::from_millis(50);
/// The most steps of a run: about what fits in that time.
const INTERPRETED_STEPS: u64 = 1_000_000;
const COMPILED_STEPS: u64 = 50_000_000;

pub(crate) struct MutantRun<'a> {
    /// Its index. Nothing for the original.
    pub mutant: Option<usize>,
    pub input: &'a str,
    pub steps: u64,
}

pub(crate) struct MutatedProgram<'a> {
    solution: &'a Solution,
    syntax: &'a Syntax<'a>,
    mutants: &'a [Mutant],
    limits: Limits,
    coverage: CoverageCopy,
    /// The build, and the mutants that it has. Nothing for a script.
    woven: Option<(Program, Vec<usize>)>,
}

impl<'a> MutatedProgram<'a> {
    /// Nothing if it cannot run batches, or no copy compiles.
    pub fn new(
        solution: &'a Solution,
        syntax: &'a Syntax<'a>,
        mutants: &'a [Mutant],
    ) -> Option<Self> {
        let limits = solution.limits().filter(|_| solution.program().can_run_batches())?;
        if syntax.language == Language::Python {
            return Some(Self {
                solution,
                syntax,
                mutants,
                limits,
                coverage: CoverageCopy::of(syntax, false),
                woven: None,
            });
        }
        let mut kept = Vec::from_iter(0..mutants.len());
        for _ in 0..MOST_BUILDS {
            let WovenCopy { coverage, lines } =
                WovenCopy::of(syntax, kept.iter().map(|&it| (it, &mutants[it])));
            let error = match solution.program().edited(coverage.text.clone(), None, false) {
                Ok(program) => {
                    return Some(Self {
                        solution,
                        syntax,
                        mutants,
                        limits,
                        coverage,
                        woven: Some((program, lines.into_keys().collect())),
                    });
                }
                Err(error) => error.downcast::<CompileError>().ok()?,
            };
            let is_refused = |it: &usize| error.lines.iter().any(|line| lines[it].contains(line));
            kept = lines.keys().copied().filter(|it| !is_refused(it)).collect();
            if kept.len() == lines.len() {
                // No mutant is named, so one has broken other code. The cheap ones hardly do.
                kept.retain(|&it| mutants[it].cost <= 2);
                kept.truncate(lines.len() / 2);
            }
        }
        None
    }

    pub fn mutant_count(&self) -> usize {
        self.mutants.len()
    }

    pub fn most_steps(&self) -> u64 {
        if self.woven.is_some() { COMPILED_STEPS } else { INTERPRETED_STEPS }
    }

    /// Whether a run can turn this mutant on.
    pub fn has(&self, mutant: usize) -> bool {
        self.woven.as_ref().is_none_or(|(_, woven)| woven.binary_search(&mutant).is_ok())
    }

    /// The lines that a run of the original did not reach. A crash may lose the counts, and then
    /// none is known.
    pub fn unreached_lines(&self, run: &Feedback) -> Vec<usize> {
        let has_run = |block| run.counts.iter().any(|it| it.0 as usize == block);
        if run.counts.is_empty() {
            Vec::new()
        } else {
            self.coverage.unreached_lines(has_run, true)
        }
    }

    /// The results of as many of the first `runs` as there is time for.
    pub fn run(&self, runs: &[MutantRun<'_>], deadline: Option<Instant>) -> Vec<Feedback> {
        let program = self.woven.as_ref().map_or(self.solution.program(), |it| &it.0);
        let is_woven =
            |run: &MutantRun<'_>| run.mutant.is_none_or(|it| self.mutants[it].switch.is_some());
        let groups = runs.chunk_by(|a, b| a.mutant == b.mutant || is_woven(a) && is_woven(b));
        let scripts = Vec::from_iter(groups.map(|group| (self.script(group), group.len())));
        let scripts =
            scripts.iter().flat_map(|(script, count)| std::iter::repeat_n(script, *count));
        self.solution.with_inputs(&Vec::from_iter(runs.iter().map(|it| it.input)), |inputs| {
            let cases = inputs.iter().zip(runs).zip(scripts);
            let cases = Vec::from_iter(cases.map(|((input, run), script)| BatchCase {
                input,
                steps: run.steps,
                mutant: run.mutant.and_then(|it| self.mutants[it].switch).unwrap_or(0),
                script,
            }));
            let mut results = Vec::with_capacity(cases.len());
            while results.len() < cases.len() && !is_over(deadline) {
                let batch = program.run_batch(&cases[results.len()..], self.limits, SLICE);
                results
                    .extend(batch.into_iter().map(|run| run.map(feedback_of).unwrap_or_default()));
            }
            results
                .iter_mut()
                .flat_map(|it| &mut it.output)
                .for_each(|it| *it = self.solution.plain_output(it));
            results
        })
    }

    /// The text for `runs`, which are of woven mutants or of one other. Empty for a build.
    fn script(&self, runs: &[MutantRun<'_>]) -> String {
        if self.woven.is_some() {
            return String::new();
        }
        let mut indices = Vec::from_iter(runs.iter().flat_map(|it| it.mutant));
        indices.dedup();
        let mut text = match indices[..] {
            [index] if self.mutants[index].switch.is_none() => {
                let text = self.mutants[index].applied_to(self.syntax.text);
                let syntax = Syntax::parse(Language::Python, &text);
                syntax.map(|it| CoverageCopy::of(&it, false).text).unwrap_or_default()
            }
            _ => {
                let mutants = indices.into_iter().map(|it| (it, &self.mutants[it]));
                WovenCopy::of(self.syntax, mutants).coverage.text
            }
        };
        file_names::redirect(Language::Python, &mut text);
        let function = self.solution.program().recipe.function.as_ref();
        function.and_then(|it| it.with_driver(Language::Python, &text).ok()).unwrap_or(text)
    }
}
