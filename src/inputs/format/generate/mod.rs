//! Valid inputs that break programs: small ones to compare, and large ones to run.

mod graphs;
mod improviser;
mod limits;
mod pinned;
mod sizes;
mod values;

pub(super) use self::improviser::Craft;
use self::improviser::{Improviser, Mood, Pacing, Temper};
pub(super) use self::sizes::Duty;
use self::sizes::{BOUNDLESS, Gauge, Growth};
pub(super) use self::values::uniform;
use super::build::{DeadEnd, build};
use super::expr::Int;
use super::parse::Flaw;
use super::{Format, MAX_INPUT};
use crate::Choices;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::lang::say;

const BLOCK_LEN: u64 = 32;
const BLOCK_BYTES: usize = 4 << 20;
/// The most items that a case of the stream has, beyond those of the smallest input.
const TAIL: Int = 4000;

impl Format {
    fn gauge(&self) -> Gauge<'_> {
        Gauge { schema: &self.schema, foresight: &self.foresight, duties: &self.duties }
    }

    fn least_items(&self) -> f64 {
        self.gauge().bulk(&vec![0; self.duties.len()]).items
    }

    /// About how many bytes the largest input has.
    pub(super) fn largest_bytes(&self) -> f64 {
        self.gauge().bulk(&vec![BOUNDLESS; self.duties.len()]).bytes
    }

    /// One try.
    fn improvise(
        &self,
        choices: &mut dyn Choices,
        mood: &Mood,
        heat: u32,
        room: usize,
    ) -> Result<Case, DeadEnd> {
        let wishes = Improviser::new(self, mood, choices);
        let table = build(&self.schema, &self.foresight, wishes, heat, room.min(MAX_INPUT))?;
        self.finish(&table).map_err(|work| DeadEnd { place: 0..self.source.len(), work })
    }

    /// The room that a mood needs, with plenty to spare for what the conditions force.
    fn room(&self, mood: &Mood) -> usize {
        (4.0 * self.gauge().bulk(&mood.reaches).items) as usize + 8 * self.example.text.len() + 1000
    }

    /// Sizes go up to `length` above their least, as long as that adds no more than `items`.
    fn small_mood(
        &self,
        choices: &mut dyn Choices,
        length: Int,
        items: Int,
        temper: Temper,
    ) -> Mood {
        let growths: Vec<_> = self.duties.iter().map(|&duty| Growth::any(choices, duty)).collect();
        let mut reaches = vec![0; growths.len()];
        self.gauge().grow(&mut reaches, &growths, length, self.least_items() + items as f64);
        let pacing = choices.pick(&[Pacing::Even, Pacing::Uneven, Pacing::Uneven, Pacing::Greedy]);
        Mood { reaches, is_full: false, temper, outline: None, pacing, branch: None }
    }

    /// A case for a brute force. The further `stage` is from 0, the larger and wilder it may be.
    pub(super) fn small_case(
        &self,
        choices: &mut dyn Choices,
        stage: u64,
        max_size: usize,
    ) -> Option<Case> {
        let length = match (stage, choices.weighted(&[160, 30, 8, 2])) {
            (0..4, _) => stage as i32 + 2,
            (4..8, _) | (_, 0) => choices.int(2..=7),
            (8..16, _) | (_, 1) => choices.int(8..=16),
            (16..32, _) | (_, 2) => choices.int(17..=100),
            _ => choices.int(101..=TAIL as i32),
        };
        let temper = match (stage, choices.weighted(&[11, 4, 5])) {
            (0..2, _) => Temper::Mild(stage as Int + 2),
            (2..4, _) | (_, 0) => Temper::Mild(choices.pick(&[2, 3, 5, 9, length.into()])),
            (_, 1) => Temper::Mild(choices.pick(&[20, 100, 1000])),
            _ => Temper::Wild,
        };
        let length = Int::from(length);
        let mut items = (4 * length * length).min(TAIL);
        (0..12).find_map(|heat| {
            let mood = self.small_mood(choices, length, items, temper);
            let case = self.improvise(choices, &mood, heat / 2, self.room(&mood)).ok()?;
            items = items.min(case.size as Int).min(max_size as Int) * 2 / 3;
            Some(case).filter(|case| case.size <= max_size)
        })
    }

    /// Simplest first, and never empty.
    pub(super) fn block(&self, seed: u64, block: u64, max_size: usize) -> Vec<Case> {
        let (mut cases, mut bytes) = (Vec::new(), 0);
        for index in 0..BLOCK_LEN {
            let choices = &mut Seeded::new(seed, block.wrapping_mul(BLOCK_LEN).wrapping_add(index));
            if bytes < BLOCK_BYTES
                && let Some(case) = self.small_case(choices, block, max_size)
            {
                bytes += case.text.len();
                cases.push(case);
            }
        }
        if block == 0 || cases.is_empty() {
            cases.push(self.example.clone());
        }
        cases.sort();
        cases.dedup();
        cases
    }

    /// A small input, which proves that there is one.
    pub(super) fn find_example(&self) -> Result<Case, Flaw> {
        const TRIES: u64 = 400;
        const WORK: usize = 3_000_000;
        let mut flaw =
            Flaw::new(&(0..self.source.len()), say!("no input was found that satisfies this"));
        if self.least_items() > MAX_INPUT as f64 {
            flaw.message = say!(
                "even the smallest input is over the limit of {limit} MiB",
                limit = MAX_INPUT >> 20
            );
            return Err(flaw);
        }
        let mut work = 0;
        for index in 0..TRIES {
            let choices: &mut dyn Choices = &mut Seeded::new(0, index);
            let temper = if index % 4 == 3 { Temper::Wild } else { Temper::Mild(index as Int / 4) };
            let mood = self.small_mood(choices, index as Int / 8, index.into(), temper);
            match self.improvise(choices, &mood, index as u32 % 32 / 4, MAX_INPUT) {
                Ok(case) => return Ok(case),
                Err(dead_end) => {
                    work += dead_end.work;
                    flaw.place = if index == 0 { dead_end.place } else { flaw.place };
                }
            }
            if work > WORK {
                break;
            }
        }
        Err(flaw)
    }
}
