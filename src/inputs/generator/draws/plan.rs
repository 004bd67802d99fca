//! What a generator is told to draw, and what it drew: the protocol between us and the shims.
//!
//! A shim reads the file `banrye.plan`, made of little-endian 64-bit words: the seed, the most
//! draws, `widen_after`, how many draws to record, the number of biases and the length of the tape;
//! then each bias as its site and four ranges; then the tape's sites, its numbers, and the
//! argument.
//!
//! A draw takes the tape's next entry *of its own site*, held to its range, and skips the entries
//! before that one. So a loop that has been shortened leaves the draws after it as they were. With
//! no such entry, it draws by its site's bias, or else by the last bias, or else without bias.
//! Each draw is added to `banrye.draws` as four words, and site 0 or the file's end ends them.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::engine::subject::{Limits, Run};
use crate::runner::support_program::SEED;
use crate::runner::{Invocation, Program};

/// A float from 0 to 1 is drawn as so many parts.
pub(super) const FRACTIONS: i64 = 1_000_000_000_000_000;
/// A longer record would take too much memory.
const LONGEST_RECORD: usize = 1 << 22;

/// A hash of the calls that lead to a draw. It is never 0.
pub(super) type SiteId = i64;
/// The site of a tape's first entry, where that stands for the generator's argument.
pub(super) const ARGUMENT: SiteId = -1;

/// One number that a generator asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Draw {
    pub(super) site: SiteId,
    pub(super) low: i64,
    pub(super) high: i64,
    pub(super) number: i64,
}

impl Draw {
    /// How many numbers of the range lie above the lowest.
    pub(super) fn width(&self) -> i64 {
        self.high.saturating_sub(self.low)
    }

    /// Whether two unbiased draws are equal too seldom for a statement to have to allow it.
    pub(super) fn has_large_range(&self) -> bool {
        self.width() >= 1000
    }

    pub(super) fn is_fraction(&self) -> bool {
        (self.low, self.high) == (0, FRACTIONS - 1)
    }

    /// The number of its range that is nearest to zero.
    pub(super) fn simplest(&self) -> i64 {
        0.max(self.low).min(self.high)
    }
}

/// `width` offsets from `start` on, counted from the low end of a range and wrapping around it:
/// -1 is the high end. A width of 0 stands for the whole range.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Window {
    pub start: i64,
    pub width: i64,
}

/// A draw falls into one of these, each as likely as the others.
pub(super) type Bias = [Window; 4];

/// What a generator is told to draw in one run: a tape to replay, and biases for the other draws.
/// It is all that the run depends on.
#[derive(Clone, Debug)]
pub(crate) struct DrawPlan {
    /// The generator's first argument, and its input.
    pub argument: u64,
    pub(super) seed: u64,
    pub(super) tape: Vec<(SiteId, i64)>,
    /// The last one, of site 0, is for every other site.
    pub(super) biases: Vec<(SiteId, Bias)>,
    /// After so many uses, a bias doubles its widths at every second one, so that a loop that waits
    /// for a new number ends.
    pub(super) widen_after: usize,
    /// A run that asks for more is ended.
    pub(super) most_draws: usize,
    /// The CPU time after which it is given up. Unbiased runs get all the time there is.
    pub(super) timeout: Option<Duration>,
    /// How many of the first draws are recorded.
    pub(super) records: usize,
}

impl DrawPlan {
    /// Draws as the generator's own source would.
    pub(crate) fn unbiased(argument: u64, seed: u64) -> Self {
        let (tape, biases, most_draws) = (Vec::new(), Vec::new(), i64::MAX as usize);
        Self { argument, seed, tape, biases, widen_after: 0, most_draws, timeout: None, records: 0 }
    }

    pub(super) fn along(self, tape: &[Draw]) -> Self {
        let first = tape.first().filter(|draw| draw.site == ARGUMENT);
        let argument =
            first.map_or(self.argument, |draw| draw.number.clamp(draw.low, draw.high) as u64);
        let tape = tape[first.iter().len()..].iter().map(|draw| (draw.site, draw.number));
        Self { argument, tape: tape.collect(), ..self }
    }

    pub(crate) fn recorded(self) -> Self {
        Self { records: self.most_draws.min(LONGEST_RECORD), ..self }
    }

    /// Whether the generator could be blamed for what it does with this.
    pub(crate) fn is_unbiased(&self) -> bool {
        self.tape.is_empty() && self.biases.is_empty()
    }

    /// Runs a generator, with or without its instrumentation, and lets
    /// `look` see its folder. Among its `arguments`, [`SEED`] stands for ours.
    pub(crate) fn run(
        &self,
        program: &Program,
        arguments: &[String],
        limits: Limits,
        look: impl FnOnce(&Path),
    ) -> Result<(Run, Vec<Draw>)> {
        let (argument, line) = (self.argument.to_string(), format!("{}\n", self.argument));
        let arguments: Vec<_> = arguments.iter().map(|it| it.replace(SEED, &argument)).collect();
        // Only the time changes: another memory limit would restart a JVM.
        let shortened =
            |time| Limits { time: program.allowance(Limits { time, ..limits }).time, ..limits };
        let call = Invocation {
            args: &Vec::from_iter(arguments.iter().map(String::as_str)),
            files: &[("banrye.plan", &self.encode())],
            ..Invocation::reading(&line, self.timeout.map_or(limits, shortened), false)
        };
        program.run_and_collect(&call, |folder| {
            look(folder);
            if self.records > 0 { read_draws(folder) } else { Vec::new() }
        })
    }

    fn encode(&self) -> Vec<u8> {
        let counts =
            [self.most_draws, self.widen_after, self.records, self.biases.len(), self.tape.len()];
        let mut words = vec![self.seed as i64];
        words.extend(counts.map(|count| count as i64));
        for (site, bias) in &self.biases {
            words.push(*site);
            words.extend(bias.iter().flat_map(|window| [window.start, window.width]));
        }
        words.extend(self.tape.iter().map(|&(site, _)| site));
        words.extend(self.tape.iter().map(|&(_, number)| number));
        words.push(self.argument as i64);
        words.into_iter().flat_map(i64::to_le_bytes).collect()
    }
}

fn read_draws(folder: &Path) -> Vec<Draw> {
    let Ok(file) = File::open(folder.join("banrye.draws")) else { return Vec::new() };
    let mut reader = BufReader::new(file);
    let next = || {
        let mut words = [[0; 8]; 4];
        reader.read_exact(words.as_flattened_mut()).ok()?;
        let [site, low, high, number] = words.map(i64::from_le_bytes);
        (site != 0).then_some(Draw { site, low, high, number })
    };
    std::iter::from_fn(next).take(LONGEST_RECORD).collect()
}

/// What a run that finished printed and drew.
#[derive(Clone, Debug)]
pub(crate) struct GeneratorRun {
    pub text: String,
    pub argument: u64,
    /// Empty unless the run was recorded.
    pub tape: Vec<Draw>,
    pub time: Duration,
}

impl GeneratorRun {
    /// The plan that replays `tape` on the same generator. Draws that it lacks start at their
    /// lowest.
    pub(super) fn replay(&self, tape: &[Draw]) -> DrawPlan {
        DrawPlan {
            biases: vec![(0, [Window { start: 0, width: 1 }; 4])],
            widen_after: 8,
            most_draws: 2 * self.tape.len() + 1000,
            timeout: Some(timeout(self.time)),
            ..DrawPlan::unbiased(self.argument, 0)
        }
        .along(tape)
        .recorded()
    }
}

/// How long to wait for a run that should be like one that took `time`.
pub(super) fn timeout(time: Duration) -> Duration {
    Duration::from_millis(100) + 4 * time
}

/// A generator whose draws follow a plan.
pub(crate) trait Controllable: Sync {
    /// The inner error is a run that did not finish. The outer one is our own trouble.
    fn print(&self, plan: &DrawPlan) -> Result<Result<GeneratorRun, Run>>;

    /// Nothing if the run did not finish.
    fn run_with(&self, plan: &DrawPlan) -> Result<Option<GeneratorRun>> {
        Ok(self.print(plan)?.ok())
    }
}
