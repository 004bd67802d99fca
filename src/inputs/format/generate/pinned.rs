//! Inputs whose first numbers are given, as the sides of a built-in problem's board are.

use super::improviser::{Improviser, Temper};
use super::values::uniform;
use crate::Choices;
use crate::inputs::format::build::{Foresight, Portion, Wishes, build};
use crate::inputs::format::expr::Int;
use crate::inputs::format::interval::Interval;
use crate::inputs::format::ledger::Ledger;
use crate::inputs::format::schema::Id;
use crate::inputs::format::write::to_case;
use crate::inputs::format::{Format, MAX_INPUT};

struct Pinned<'a, W>(&'a [usize], W);

impl<W: Wishes> Wishes for Pinned<'_, W> {
    const VARY: bool = W::VARY;

    fn wish(&mut self, ledger: &Ledger<'_>, id: Id, range: Interval, heat: u32) -> Int {
        self.0.get(id).map_or_else(|| self.1.wish(ledger, id, range, heat), |&pin| pin as Int)
    }

    fn portion(&mut self, remaining: Int) -> Option<Portion> {
        self.1.portion(remaining)
    }
}

struct Evenly<'a>(&'a mut dyn Choices);

impl Wishes for Evenly<'_> {
    const VARY: bool = false;

    fn wish(&mut self, _: &Ledger<'_>, _: Id, range: Interval, _: u32) -> Int {
        range.exact().unwrap_or_else(|| uniform(self.0, range))
    }
}

impl Format {
    /// From the format's own families, with other sizes of up to the square of the largest pin.
    pub(crate) fn varied(&self, choices: &mut dyn Choices, pins: &[usize]) -> Option<String> {
        let side = pins.iter().max().map_or(1, |&side| side as Int);
        let temper = choices.pick(&[Temper::Mild(3), Temper::Mild(9), Temper::Wild]);
        let mut mood = self.small_mood(choices, 0, 0, temper);
        mood.reaches.fill(choices.pick(&[2, side, side * side]));
        self.pinned(&self.foresight, pins, Improviser::new(self, &mood, choices))
    }

    /// Each value drawn evenly from its range, so that every input comes from exactly one series of
    /// choices. Nothing is mended, so the text may be invalid.
    pub(crate) fn even(&self, choices: &mut dyn Choices, pins: &[usize]) -> Option<String> {
        self.pinned(&Foresight::none(&self.schema), pins, Evenly(choices))
    }

    fn pinned(&self, foresight: &Foresight, pins: &[usize], wishes: impl Wishes) -> Option<String> {
        let table = build(&self.schema, foresight, Pinned(pins, wishes), 0, MAX_INPUT).ok()?;
        Some(to_case(&self.schema, &table).text)
    }
}
