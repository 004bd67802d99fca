//! What the problems' tests ask of a game, by name.

use crate::frame::Frame;
use crate::{Outcome, Reference, Trace};

impl Reference {
    pub(crate) fn shows(&self, input: &str, event: &str) -> bool {
        let index = self.events.iter().position(|it| it.name == event).expect("a known event");
        self.observe(input).1.happened(index)
    }

    pub(crate) fn peak(&self, input: &str, quantity: &str) -> u32 {
        let index = self.quantities.iter().position(|it| it.name == quantity);
        self.observe(input).1.peaks[index.expect("a known quantity")]
    }

    pub(crate) fn mistaken(&self, input: &str, mistake: &str) -> Outcome {
        let mistake = self.mistakes.iter().find(|it| it.name == mistake).expect("a known mistake");
        mistake.play(input, &mut Trace::off())
    }

    pub(crate) fn film(&self, input: &str) -> Vec<Frame> {
        let mut trace = Trace::filming(|_| true);
        (self.play)(input, &mut trace);
        trace.into_frames().into_iter().map(|(_, frame)| frame).collect()
    }
}

pub(crate) fn prints(answer: &str) -> Outcome {
    Outcome::Answer(answer.to_string())
}
