//! The hooks that 19237's rules call.

use super::{Rules, Scents, Sea, facts, frames, play_second};
use crate::Trace;

pub(super) struct Hooks<'a> {
    trace: &'a mut Trace,
    /// Absent if no facts are wanted, or if the game is sure to end in -1, which would hide it all.
    totals: Option<facts::Totals>,
    /// The scents that the sharks chose on, if frames are wanted.
    scents: Option<Scents>,
    /// How many sharks had been expelled before this second.
    gone: usize,
}

impl<'a> Hooks<'a> {
    pub(super) fn begin(trace: &'a mut Trace, sea: &Sea) -> Self {
        trace.report(sea, || frames::start(sea));
        let totals = (trace.wants_facts() && all_can_meet(sea)).then(facts::Totals::default);
        Self { trace, totals, scents: None, gone: 0 }
    }

    pub(super) fn before_second(&mut self, sea: &Sea) {
        self.gone = sea.expelled.len();
        self.scents = self.trace.wants_frames().then(|| sea.scents.clone());
        if let Some(totals) = &mut self.totals {
            totals.choices(self.trace, sea);
        }
    }

    pub(super) fn after_second(&mut self, sea: &Sea) {
        let losers = &sea.expelled[self.gone..];
        if let Some(totals) = &mut self.totals {
            totals.meetings(self.trace, sea, losers);
        }
        if let Some(scents) = &self.scents {
            self.trace.report(sea, || frames::second(sea, scents, losers));
        }
    }

    pub(super) fn finished(self, sea: &Sea) {
        if let Some(totals) = self.totals {
            totals.finished(self.trace, sea);
        }
        self.trace.report(sea, || frames::finished(sea));
    }

    pub(super) fn out_of_time(self, rules: &Rules, mut sea: Sea) {
        self.trace.report(&sea, || frames::out_of_time(&sea, all_can_meet(&sea)));
        if self.trace.wants_facts() {
            // One second more tells whether the game only just missed the limit.
            play_second(rules, &mut sea);
            self.trace.forget();
            facts::unfinished(self.trace, &sea, self.totals.is_some());
        }
    }
}

/// Every move changes a shark's checkerboard colour, so sharks on different colours never meet.
fn all_can_meet(sea: &Sea) -> bool {
    sea.sharks.iter().all(|shark| shark.at().manhattan(sea.sharks[0].at()).is_multiple_of(2))
}
