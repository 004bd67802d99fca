//! The hooks that 19237's rules call.

use super::{Rules, Scents, Sea, facts, frames, play_second};
use crate::Trace;

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    /// Absent if nobody watches, or if the game is sure to end in -1, which would hide it all.
    watch: Option<facts::Watch>,
    /// The scents that the sharks chose on, while filming.
    scents: Option<Scents>,
    /// How many sharks had been expelled before this second.
    gone: usize,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, sea: &Sea) -> Self {
        trace.tell(sea, || frames::start(sea));
        let watch = (trace.is_watching() && all_can_meet(sea)).then(facts::Watch::default);
        Self { trace, watch, scents: None, gone: 0 }
    }

    pub(super) fn before_second(&mut self, sea: &Sea) {
        self.gone = sea.expelled.len();
        self.scents = self.trace.is_filming().then(|| sea.scents.clone());
        if let Some(watch) = &mut self.watch {
            watch.choices(self.trace, sea);
        }
    }

    pub(super) fn after_second(&mut self, sea: &Sea) {
        let losers = &sea.expelled[self.gone..];
        if let Some(watch) = &mut self.watch {
            watch.meetings(self.trace, sea, losers);
        }
        if let Some(scents) = &self.scents {
            self.trace.tell(sea, || frames::second(sea, scents, losers));
        }
    }

    pub(super) fn finished(self, sea: &Sea) {
        if let Some(watch) = self.watch {
            watch.finished(self.trace, sea);
        }
        self.trace.tell(sea, || frames::finished(sea));
    }

    pub(super) fn out_of_time(self, rules: &Rules, mut sea: Sea) {
        self.trace.tell(&sea, || frames::out_of_time(&sea, all_can_meet(&sea)));
        if self.trace.is_watching() {
            // One second more tells whether the game only just missed the limit.
            play_second(rules, &mut sea);
            self.trace.forget();
            facts::unfinished(self.trace, &sea, self.watch.is_some());
        }
    }
}

/// Every move changes a shark's checkerboard colour, so sharks on different colours never meet.
fn all_can_meet(sea: &Sea) -> bool {
    sea.sharks.iter().all(|shark| shark.at().manhattan(sea.sharks[0].at()).is_multiple_of(2))
}
