//! What a game reports while it is played: facts for the search, frames for people, and
//! moments for comparing with a program.

use std::any::Any;

use crate::facts::{IsEvent, IsQuantity};
use crate::frame::Frame;
use crate::mistake::give_up;
use crate::state::{Layer, Moment};
use crate::{Facts, Outcome};

/// How much a step matters, for when a game is too long to show every step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    /// Things move as usual.
    Routine,
    /// A tie is broken, the score changes, a piece leaves.
    Notable,
}

/// Collects what one game reports. It does no work for what nobody asked for.
#[derive(Default)]
pub struct Trace {
    facts: Option<Facts>,
    log: Option<FrameLog>,
    /// The work that the game may still do, if that is limited.
    fuel: Option<usize>,
    moments: Option<Vec<Moment>>,
}

struct FrameLog {
    wanted: Box<dyn Fn(usize) -> bool>,
    outline: Vec<Interest>,
    frames: Vec<(usize, Frame)>,
    /// Takes each frame, which is then not kept.
    viewer: Option<Box<dyn FnMut(usize, Frame)>>,
    /// The game at an earlier step.
    remembered: Option<Box<dyn Any>>,
}

impl FrameLog {
    fn of(wanted: impl Fn(usize) -> bool + 'static) -> Self {
        Self {
            wanted: Box::new(wanted),
            outline: Vec::new(),
            frames: Vec::new(),
            viewer: None,
            remembered: None,
        }
    }
}

impl Trace {
    /// Collects nothing.
    pub fn off() -> Self {
        Self::default()
    }

    /// Collects nothing, but gives a mistaken game up as endless after about so many steps.
    pub(crate) fn limited(fuel: usize) -> Self {
        Self { fuel: Some(fuel), ..Self::off() }
    }

    pub(crate) fn fuel_left(&self) -> usize {
        self.fuel.unwrap_or(usize::MAX)
    }

    /// Collects events and extremes.
    pub fn with_facts() -> Self {
        Self { facts: Some(Facts::default()), ..Self::off() }
    }

    /// Notes the [`Interest`] of every step, which is the game's *outline*, and draws those whose
    /// number (0 is the start) is `wanted`.
    ///
    /// The longest games do not fit in memory, so outline first and then play again to draw.
    pub fn with_frames(wanted: impl Fn(usize) -> bool + 'static) -> Self {
        Self { log: Some(FrameLog::of(wanted)), ..Self::off() }
    }

    /// Like [`with_frames`](Self::with_frames), but hands each frame to `viewer` as soon as it is
    /// drawn.
    pub fn showing(
        wanted: impl Fn(usize) -> bool + 'static,
        viewer: impl FnMut(usize, Frame) + 'static,
    ) -> Self {
        let log = FrameLog { viewer: Some(Box::new(viewer)), ..FrameLog::of(wanted) };
        Self { log: Some(log), ..Self::off() }
    }

    /// Like [`with_frames`](Self::with_frames), and also keeps every moment. A game that is a
    /// search then shows all that it tries, and not only its best sequence of moves.
    pub fn recording(wanted: impl Fn(usize) -> bool + 'static) -> Self {
        Self { moments: Some(Vec::new()), ..Self::with_frames(wanted) }
    }

    /// Hands over the moments so far.
    pub fn take_moments(&mut self) -> Vec<Moment> {
        self.moments.take().unwrap_or_default()
    }

    /// The events and extremes so far.
    pub fn facts(&self) -> Facts {
        self.facts.unwrap_or_default()
    }

    /// The interest of every step so far.
    pub fn outline(&self) -> &[Interest] {
        self.log.as_ref().map_or(&[], |log| &log.outline)
    }

    /// The frames that were drawn, each with its step number.
    pub fn into_frames(self) -> Vec<(usize, Frame)> {
        self.log.map(|log| log.frames).unwrap_or_default()
    }

    /// Whether anything at all is asked for.
    pub(crate) fn is_on(&self) -> bool {
        self.wants_facts() || self.wants_frames()
    }

    /// Whether facts are collected.
    pub(crate) fn wants_facts(&self) -> bool {
        self.facts.is_some()
    }

    /// Whether steps are outlined, and some of them drawn.
    pub(crate) fn wants_frames(&self) -> bool {
        self.log.is_some()
    }

    /// Whether the frame of the next step is wanted.
    pub(crate) fn draws_next_step(&self) -> bool {
        self.log.as_ref().is_some_and(|log| (log.wanted)(log.outline.len()))
    }

    /// Whether moments are kept.
    pub(crate) fn is_recording(&self) -> bool {
        self.moments.is_some()
    }

    /// Works out `facts` only if they are collected.
    pub(crate) fn collect_facts(&mut self, facts: impl FnOnce(&mut Self)) {
        if self.wants_facts() {
            facts(self);
        }
    }

    /// Keeps a copy of `game` if frames are wanted, and hands back the one that it kept before.
    pub(crate) fn remember<G: Clone + 'static>(&mut self, game: &G) -> Option<Box<G>> {
        self.log.as_mut()?.remembered.replace(Box::new(game.clone()))?.downcast().ok()
    }

    /// Adds a moment to the latest step.
    pub(crate) fn moment(&mut self, kind: &'static str, layers: impl FnOnce() -> Vec<Layer>) {
        if let (Some(moments), Some(log)) = (&mut self.moments, &self.log) {
            moments.push(Moment { kind, step: log.outline.len() - 1, layers: layers() });
        }
    }

    /// Records `event` if it `happened`.
    pub(crate) fn event(&mut self, event: impl IsEvent, happened: bool) {
        if let Some(facts) = &mut self.facts {
            facts.events |= u64::from(happened) << event.index();
        }
    }

    /// Raises the peak of `quantity` to `value`.
    pub(crate) fn reach(&mut self, quantity: impl IsQuantity, value: impl TryInto<u32>) {
        if let Some(facts) = &mut self.facts {
            let peak = &mut facts.peaks[quantity.index()];
            *peak = value.try_into().unwrap_or(0).max(*peak);
        }
    }

    /// Drops the facts so far, because this game's answer cannot show them.
    pub(crate) fn forget(&mut self) {
        if let Some(facts) = &mut self.facts {
            *facts = Facts::default();
        }
    }

    /// Counts `work` against the limit. Each step does, so only a search needs to call this.
    pub(crate) fn burn(&mut self, work: usize) {
        if let Some(fuel) = &mut self.fuel {
            *fuel = fuel.checked_sub(work).unwrap_or_else(|| give_up(Outcome::Endless));
        }
    }

    /// Adds a step to the outline. `draw` is called only if its frame is wanted.
    pub(crate) fn step(&mut self, interest: Interest, draw: impl FnOnce() -> Frame) {
        self.burn(1);
        if let Some(log) = &mut self.log {
            let number = log.outline.len();
            log.outline.push(interest);
            if (log.wanted)(number) {
                match &mut log.viewer {
                    Some(viewer) => viewer(number, draw()),
                    None => log.frames.push((number, draw())),
                }
            }
        }
    }
}
