//! One layer of the counterexample's game, as it should be and as the program has it.

use banrye_reference::frame::Frame;
use banrye_reference::state::{Layer, Shape, Slot};
use banrye_reference::{Reference, Trace};

use super::closeup::Glimpse;
use super::encoding::Encoding;
use super::knowledge::Knowledge;
use super::lens::{Measure, Placing};
use crate::diagnose::Place;
use crate::engine::case::Case;
use crate::instrument::probes::ProbeRole;
use crate::instrument::syntax::Syntax;

/// One layer at one moment, in the right game and in the program. Boards are in the problem's
/// numbers, and figures in the program's.
pub(crate) struct Still {
    /// As `explain` counts. Nothing in a search, of which that shows only the best line.
    pub step: Option<usize>,
    pub frame: Frame,
    pub right: Layer,
    pub theirs: Layer,
    pub variable: String,
    pub numbering: OwnNumbers,
    /// Whether the variable may have its rows and columns another way round.
    pub is_turned: bool,
    /// The statement at which the program held it.
    pub after: Place,
    pub point: Point,
}

/// How the numbers of a variable relate to the problem's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OwnNumbers {
    Same,
    Lower,
    Higher,
    ByTable,
    /// It lists cells, and has no numbers for them.
    Cells,
    /// A piece's number is its index in the list.
    ByIndex,
}

/// Where in its statement a variable was read.
pub(crate) enum Point {
    After,
    /// After a statement that calls this function of the program's own.
    AfterCall(String),
    /// After a loop or a branch, which ends on this line.
    AfterBlock(usize),
    LoopTop,
    Entry,
    Before,
}

/// Whether the game is a search, which tries more than its steps show.
pub(super) fn is_search((reference, case): (&Reference, &Case)) -> bool {
    let mut traces = [Trace::recording(|_| false), Trace::filming(|_| false)];
    for trace in &mut traces {
        (reference.play)(&case.text, trace);
    }
    traces[0].outline() != traces[1].outline()
}

impl Knowledge<'_> {
    pub fn stills(
        &self,
        syntax: &Syntax<'_>,
        (reference, case): (&Reference, &Case),
        glimpses: &[&Glimpse<'_>],
    ) -> Vec<Still> {
        let (probes, lesson) = (self.probes, &self.lessons[0]);
        let step_of = |it: &Glimpse<'_>| lesson.moments[it.beat.moment].step;
        let steps: Vec<usize> = glimpses.iter().map(|it| step_of(it)).collect();
        let mut trace = Trace::recording(move |step| steps.contains(&step));
        (reference.play)(&case.text, &mut trace);
        let (frames, is_numbered) = (trace.into_frames(), !is_search((reference, case)));
        let still = |glimpse: &&Glimpse<'_>| {
            let (Glimpse { beat, view, time, slots }, step) = (glimpse, step_of(glimpse));
            let site = &probes.sites[lesson.recording.path[*time]];
            let layer = |slots: &[Slot]| {
                let own = |&slot: &Slot| match (beat.layer.shape, view.encoding, slot) {
                    (Shape::Figure, Encoding::Shift { by, .. }, Slot::Number(number)) => {
                        Slot::Number(number.wrapping_sub(by))
                    }
                    _ => slot,
                };
                Layer { slots: slots.iter().map(own).collect(), ..beat.layer.clone() }
            };
            Still {
                step: is_numbered.then_some(step),
                frame: frames.iter().find(|it| it.0 == step).expect("it was filmed").1.clone(),
                right: layer(&beat.layer.slots),
                theirs: layer(slots),
                variable: probes.variables[view.variable].name.clone(),
                numbering: match (view.lens.placing, view.lens.measure, view.encoding) {
                    (Placing::Fields { .. }, Measure::Presence, _) => OwnNumbers::Cells,
                    (_, Measure::Index, _) => OwnNumbers::ByIndex,
                    (.., Encoding::Table(_)) => OwnNumbers::ByTable,
                    (.., Encoding::Shift { by: 0, .. }) => OwnNumbers::Same,
                    (.., Encoding::Shift { by: 1.., .. }) => OwnNumbers::Lower,
                    (.., Encoding::Shift { .. }) => OwnNumbers::Higher,
                },
                is_turned: match view.lens.placing {
                    Placing::Indices { is_transposed, .. } => is_transposed,
                    Placing::Loose { is_transposed, flips } => is_transposed || flips.0 || flips.1,
                    _ => false,
                },
                after: syntax.place(site.line),
                point: match (site.role, probes.own_call(site)) {
                    (ProbeRole::Statement, Some(call)) => Point::AfterCall(call.to_owned()),
                    (ProbeRole::Compound, _) if site.last_line > site.line => {
                        Point::AfterBlock(site.last_line)
                    }
                    (ProbeRole::Statement | ProbeRole::Compound, _) => Point::After,
                    (ProbeRole::Iteration, _) => Point::LoopTop,
                    (ProbeRole::Entry, _) => Point::Entry,
                    (ProbeRole::Jump, _) => Point::Before,
                },
            }
        };
        glimpses.iter().map(still).collect()
    }
}
