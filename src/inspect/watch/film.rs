//! One layer of the counterexample's game, as it should be and as the program has it.

use banrye_reference::frame::Frame;
use banrye_reference::state::Layer;
use banrye_reference::{Reference, Trace};

use super::knowledge::Knowledge;
use super::lesson::Beat;
use super::lookouts::View;
use super::parting::{Departure, Parting};
use super::probes::Role;
use super::recording::Time;
use super::track::Track;
use crate::engine::case::Case;
use crate::inspect::Place;
use crate::inspect::syntax::Syntax;

/// How many stills before and after the parting are kept.
const BEFORE: usize = 200;
const AFTER: usize = 20;

/// One layer at one moment, in the right game and in the program.
pub(crate) struct Still {
    /// As `explain` counts. Nothing in a search, of which that shows only the best line.
    pub step: Option<usize>,
    pub frame: Frame,
    pub right: Layer,
    pub theirs: Layer,
    pub variable: String,
    /// The statement after which the program held it, and the function of its own that it calls.
    pub after: Place,
    pub call: Option<String>,
}

/// A beat, and how and when the program's side of it was seen.
type Glimpse<'a> = (&'a Beat<'a>, View, Time);

impl<'a> Knowledge<'a> {
    /// The stills of `track`, and which of them shows the `parting`.
    pub fn film(
        &self,
        syntax: &Syntax<'_>,
        game: (&Reference, &Case),
        track: &Track<'a>,
        parting: Option<&Parting<'a>>,
    ) -> (Vec<Still>, usize) {
        let mut seen: Vec<Glimpse<'a>> =
            track.checks[0].iter().map(|it| (it.beat, it.lookout.view, it.time)).collect();
        let mut index = seen.len().saturating_sub(1);
        if let Some(&Parting { departure, beat, view, time, .. }) = parting {
            seen.retain(|it| it.0.moment != beat.moment || departure == Departure::GoesOn);
            index = seen.partition_point(|it| it.0.moment <= beat.moment);
            seen.insert(index, (beat, view, time));
        }
        let first = index.saturating_sub(BEFORE);
        (self.stills(syntax, game, &seen[first..seen.len().min(index + AFTER)]), index - first)
    }

    fn stills(
        &self,
        syntax: &Syntax<'_>,
        (reference, case): (&Reference, &Case),
        seen: &[Glimpse<'a>],
    ) -> Vec<Still> {
        let (probes, lesson) = (self.probes, &self.lessons[0]);
        let step_of = |beat: &Beat<'_>| lesson.moments[beat.moment].step;
        let steps: Vec<usize> = seen.iter().map(|it| step_of(it.0)).collect();
        let (mut trace, mut usual) =
            (Trace::recording(move |step| steps.contains(&step)), Trace::filming(|_| false));
        for trace in [&mut trace, &mut usual] {
            (reference.play)(&case.text, trace);
        }
        let is_numbered_alike = trace.outline() == usual.outline();
        let frames = trace.into_frames();
        let site_at = |time: Time| &probes.sites[lesson.recording.path[time]];
        let is_own =
            |name: &&String| probes.sites.iter().any(|it| it.function_name.as_ref() == Some(name));
        let still = |&(beat, view, time): &Glimpse<'_>| Still {
            step: is_numbered_alike.then(|| step_of(beat)),
            frame: frames.iter().find(|it| it.0 == step_of(beat)).expect("it was filmed").1.clone(),
            right: beat.layer.clone(),
            theirs: Layer {
                slots: view.look(lesson, beat, time).unwrap_or_default(),
                ..beat.layer.clone()
            },
            variable: probes.variables[view.variable].name.clone(),
            after: syntax.place(site_at(time).line),
            call: site_at(time)
                .effects
                .calls
                .iter()
                .find(is_own)
                .filter(|_| site_at(time).role == Role::Statement)
                .cloned(),
        };
        seen.iter().map(still).collect()
    }
}
