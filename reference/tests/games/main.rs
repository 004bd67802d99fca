//! Games that are small enough to work out on paper, a file for each problem.
//!
//! They are one integration test, since unit tests would have the crate optimized a second time.

mod adult_shark;
mod baby_shark;
mod baby_shark_2;
mod blizzard;
mod duplication;
mod fireballs;
mod firestorm;
mod fish_tanks;
mod fishing_king;
mod frame;
mod pair;
mod rain_spell;
mod ranking;
mod shark_elementary_school;
mod shark_middle_school;
mod teenage_shark;
mod tornado;

use banrye_reference::frame::Frame;
use banrye_reference::{Outcome, Reference, Trace};

/// Asks about a game by the names that reports use.
trait ByName {
    fn shows(&self, input: &str, event: &str) -> bool;
    fn peak(&self, input: &str, quantity: &str) -> u32;
    fn mistaken(&self, input: &str, mistake: &str) -> Outcome;
    fn frames(&self, input: &str) -> Vec<Frame>;
}

impl ByName for Reference {
    fn shows(&self, input: &str, event: &str) -> bool {
        let index = self.events.iter().position(|it| it.name == event).expect("a known event");
        self.observe(input).1.happened(index)
    }

    fn peak(&self, input: &str, quantity: &str) -> u32 {
        let index = self.quantities.iter().position(|it| it.name == quantity);
        self.observe(input).1.peaks[index.expect("a known quantity")]
    }

    fn mistaken(&self, input: &str, mistake: &str) -> Outcome {
        let mistake = self.mistakes.iter().find(|it| it.name == mistake).expect("a known mistake");
        mistake.play(input, &mut Trace::off())
    }

    fn frames(&self, input: &str) -> Vec<Frame> {
        let mut trace = Trace::with_frames(|_| true);
        (self.play)(input, &mut trace);
        trace.into_frames().into_iter().map(|(_, frame)| frame).collect()
    }
}

fn prints(answer: &str) -> Outcome {
    Outcome::Answer(answer.to_string())
}
