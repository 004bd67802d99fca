//! Stage 1: runs an instrumented copy of the program on some small cases, and pairs each recording
//! with the states that the reference goes through.

mod recording;
mod settings;
mod trace;
mod training_set;
mod value;

use anyhow::Result;

pub(super) use self::recording::{Recording, Time};
pub(super) use self::settings::RecordingLimits;
pub(super) use self::trace::{ExpectedState, GameTrace};
pub(super) use self::training_set::{MAX_STEPS, TrainingGame, TrainingSet};
pub(super) use self::value::Value;
use crate::engine::harness::Harness;
use crate::engine::subject::{Limits, Termination};
use crate::instrument::probes::Probes;
use crate::runner::Program;

/// The counterexample is logged write by write, unless it never ends.
const FOR_COUNTEREXAMPLE: RecordingLimits =
    RecordingLimits { max_bytes: 24 << 20, max_visits: 1200 };
pub(super) const FOR_TRAINING: RecordingLimits =
    RecordingLimits { max_bytes: 2 << 20, max_visits: 48 };

/// Games are recorded this many at a time, until together they have passed `ENOUGH_SITES`.
const BATCH: usize = 10;
const ENOUGH_SITES: usize = 80_000;

/// The counterexample comes first. If the copy behaves differently on that, there are no traces.
pub(super) fn traces<'a>(
    training_set: &'a TrainingSet,
    copy: (&Program, &Probes),
    limits: Limits,
    harness: &Harness<'_>,
) -> Result<Vec<GameTrace<'a>>> {
    let record = |game: &TrainingGame| {
        let ends =
            matches!(game.run.termination, Termination::Finished | Termination::Crashed { .. });
        let is_first = game.case == training_set.games[0].case;
        let extent = if is_first && ends { FOR_COUNTEREXAMPLE } else { FOR_TRAINING };
        // A copy that cannot start is no fault of the user's.
        Ok(Recording::make(copy, (&game.case, &game.run), limits, extent).unwrap_or(None))
    };
    let mut traces: Vec<GameTrace<'_>> = Vec::new();
    for batch in training_set.games.chunks(BATCH) {
        let recordings = harness.workers.map(batch, None, record)?;
        if traces.is_empty() && recordings.first().is_none_or(Option::is_none) {
            break;
        }
        let recorded = recordings.into_iter().zip(batch);
        traces.extend(recorded.filter_map(|(it, game)| Some(GameTrace::new(it?, game))));
        if traces[1..].iter().map(|it| it.recording.path.len()).sum::<usize>() > ENOUGH_SITES {
            break;
        }
    }
    Ok(traces)
}
