//! The watcher: follows a program's own variables through the right game, to where they leave it.
//!
//! A copy with [`probes`] makes a [`recording`] of each of some small cases, the [`lesson`]s. From
//! those it learns [`lookouts`]: which variable holds a layer of the game, through which [`lens`], and
//! where each kind of step ends. The [`track`]s that earn [`trust`] give the [`parting`] on the
//! counterexample, and [`blame`] ranks the code by its [`suspicion`] and by the [`remedies`] that help.
//! All of that is guesswork. The report states only the [`testimony`].

mod blame;
mod charge;
mod closeup;
mod dependence;
mod encoding;
mod evidence;
mod film;
mod knowledge;
mod length;
mod lens;
mod lesson;
mod lookouts;
#[cfg(test)]
mod measure;
mod parting;
mod recording;
mod remedies;
mod settings;
mod sighting;
mod study;
mod suspicion;
mod syllabus;
mod testimony;
mod track;
mod trust;
mod value;

use std::thread;

use anyhow::Result;

use self::blame::Blame;
use self::closeup::CloseUp;
pub(crate) use self::film::{OwnNumbers, Point, Still};
use self::knowledge::Knowledge;
use self::lesson::Lesson;
pub(crate) use self::parting::Departure;
use self::recording::Recording;
use self::remedies::EditSearch;
use self::settings::Allowance;
pub(crate) use self::sighting::{Blindness, Sighting, Upshot};
use self::syllabus::{Played, Syllabus};
use self::testimony::Testimony;
use super::inputs::modelled::Modelled;
use crate::engine::harness::Harness;
use crate::engine::interrupt;
use crate::engine::subject::{Ending, Limits};
use crate::engine::verdict::Failure;
use crate::instrument::probes::{INSTRUMENTATION, Probes};
use crate::instrument::syntax::Syntax;
use crate::runner::{Program, Solution};

/// The counterexample is watched write by write, unless it never ends.
const CLOSELY: Allowance = Allowance { room: 24 << 20, busy: 1200 };
const FOR_LESSONS: Allowance = Allowance { room: 2 << 20, busy: 48 };

/// Lessons are recorded this many at a time, until they have passed so many sites.
const BATCH: usize = 10;
const ENOUGH_SITES: usize = 80_000;

/// Nothing for a language that cannot be watched, for a large case, or after Ctrl-C.
pub(crate) fn watch(
    solution: &Solution,
    problem: &Modelled,
    harness: &Harness<'_>,
    failure: &Failure,
    search: EditSearch<'_>,
) -> Result<Option<Sighting>> {
    let syntax = solution.listing().and_then(|it| Syntax::parse(it.language, &it.text));
    let is_small = failure.case.size <= 2 * problem.small_size;
    let (Some(syntax), Some(entry), Some(limits), true) =
        (syntax, problem.entry, harness.subject.limits(), is_small)
    else {
        return Ok(None);
    };
    let (copy, syllabus) = thread::scope(|scope| {
        let syllabus = scope.spawn(|| Syllabus::choose(problem, entry.reference, harness, failure));
        let copy = build(solution, &syntax);
        copy.iter().for_each(|(copy, _)| copy.warm_up(harness.workers.count()));
        (copy, syllabus.join().expect("choosing does not panic"))
    });
    let (Ok((copy, probes)), syllabus) = (copy, syllabus?) else {
        return Ok((!interrupt::requested()).then(|| Sighting::blind(Blindness::DoesNotBuild)));
    };

    let mut lessons = record(&syllabus, (&copy, &probes), limits, harness)?;
    if lessons.is_empty() {
        return Ok(
            (!interrupt::requested()).then(|| Sighting::blind(Blindness::BehavesDifferently))
        );
    }
    let lookouts = lookouts::learn(&probes, &lessons, harness.workers)?;
    if interrupt::requested() {
        return Ok(None);
    }
    let right_answers = trust::right_answers(&lookouts, &lessons).unwrap_or_default();
    lessons
        .iter_mut()
        .zip(right_answers)
        .for_each(|(lesson, is_right)| lesson.is_sound |= is_right);
    let failing = syllabus.failing;
    let tracks = trust::tracks(&lookouts, &lessons, failing);
    let knowledge = Knowledge::new(&probes, &tracks, &lessons, failing);
    let accusation = knowledge.accusation(0);
    let game = (entry.reference, &failure.case);
    let close_up = |pins: &_| CloseUp::take((solution, &syntax), pins, &lessons[0], limits);
    let testimony = Testimony::hear(&knowledge, film::is_search(game), close_up);
    let parting = accusation.parting.as_ref();
    let sighting = Sighting::of(&syntax, &knowledge, &testimony, parting.is_some(), game);

    let blame = Blame::new(&syntax, &knowledge, &accusation, testimony.discrepancy.as_ref());
    let search = |tweak: usize| search(probes.mutants[tweak].applied_to(&syntax));
    let remedies =
        remedies::find((&copy, limits), &blame.tweaks(), &lessons, harness.workers, &search)?;
    let has_lead = matches!(sighting.upshot, Upshot::Parts { .. } | Upshot::Agrees { .. })
        || parting.is_some_and(|it| !it.is_figure);
    let suspects = blame.suspects(&remedies, has_lead);
    Ok(Some(Sighting { suspects, ..sighting }))
}

/// A tweak may not suit the types of what it edits. Then the lines that the compiler names go
/// without, or else all do.
fn build(solution: &Solution, syntax: &Syntax<'_>) -> Result<(Program, Probes)> {
    let attempt = |may_tweak: &dyn Fn(usize) -> bool| {
        let probes = Probes::put_into(syntax, may_tweak);
        anyhow::Ok((solution.edited(probes.text.clone(), Some(INSTRUMENTATION), true)?, probes))
    };
    attempt(&|_| true)
        .map_err(|error| format!("{error:#}"))
        .or_else(|complaint| attempt(&|line| !complaint.contains(&format!(":{line}:"))))
        .or_else(|_| attempt(&|_| false))
}

/// The counterexample comes first. If the copy does not repeat that, there are no lessons.
fn record<'a>(
    syllabus: &'a Syllabus,
    copy: (&Program, &Probes),
    limits: Limits,
    harness: &Harness<'_>,
) -> Result<Vec<Lesson<'a>>> {
    let record = |game: &Played| {
        let ends = matches!(game.run.ending, Ending::Finished | Ending::Crashed { .. });
        let is_first = game.case == syllabus.games[0].case;
        let allowance = if is_first && ends { CLOSELY } else { FOR_LESSONS };
        // A copy that cannot start is no fault of the user's.
        Ok(Recording::make(copy, (&game.case, &game.run), limits, allowance).unwrap_or(None))
    };
    let mut lessons: Vec<Lesson<'_>> = Vec::new();
    for batch in syllabus.games.chunks(BATCH) {
        let recordings = harness.workers.map(batch, None, record)?;
        if lessons.is_empty() && recordings.first().is_none_or(Option::is_none) {
            break;
        }
        let recorded = recordings.into_iter().zip(batch);
        lessons.extend(recorded.filter_map(|(it, game)| Some(Lesson::new(it?, game))));
        if lessons[1..].iter().map(|it| it.recording.path.len()).sum::<usize>() > ENOUGH_SITES {
            break;
        }
    }
    Ok(lessons)
}
