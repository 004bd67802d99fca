//! One case with both of its games: the right one as moments, and the program's as a recording.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use banrye_reference::state::{Layer, Moment, Shape, Slot};

use super::recording::Recording;
use super::syllabus::Played;

pub(super) struct Lesson<'a> {
    pub recording: Recording,
    pub moments: &'a [Moment],
    pub game: &'a Played,
    /// Whether the program's answer shows that it played this game right.
    pub is_sound: bool,
    counts: BTreeMap<&'static str, usize>,
    /// By the name of the layer.
    pub strands: BTreeMap<&'static str, Strand<'a>>,
}

/// One layer through a game.
#[derive(Default)]
pub(super) struct Strand<'a> {
    pub beats: Vec<Beat<'a>>,
    /// The lowest and the highest number that is a piece.
    pub pieces: (i64, i64),
}

/// One layer at one moment.
#[derive(Clone, Copy)]
pub(super) struct Beat<'a> {
    /// The index of the moment.
    pub moment: usize,
    pub kind: &'static str,
    /// How many moments of that kind came before.
    pub nth: usize,
    pub layer: &'a Layer,
    /// Whether it differs from the beat before.
    pub is_change: bool,
    /// Whether a variable would hardly hold it by chance: it is a change, and has some piece.
    pub is_telling: bool,
    /// Equal for equal layers.
    pub identity: u64,
}

impl<'a> Lesson<'a> {
    pub fn new(recording: Recording, played: &'a Played) -> Self {
        let Played { moments, is_sound, .. } = played;
        let mut counts = BTreeMap::new();
        moments.iter().for_each(|moment| *counts.entry(moment.kind).or_default() += 1);
        Self {
            counts,
            recording,
            moments,
            game: played,
            is_sound: *is_sound,
            strands: strands(moments),
        }
    }

    pub fn beats(&self, layer: &str) -> &[Beat<'a>] {
        self.strands.get(layer).map_or(&[], |strand| &strand.beats)
    }

    pub fn is_answer(&self, layer: &Layer) -> bool {
        layer.shape == Shape::Figure
            && self.game.answer.parse().is_ok_and(|it| layer.slots == [Slot::Number(it)])
    }

    /// How many moments of this kind the game has.
    pub fn count(&self, kind: &str) -> usize {
        self.counts.get(kind).copied().unwrap_or(0)
    }

    /// How many moments the commonest kind has.
    pub fn rounds(&self) -> usize {
        self.counts.values().copied().max().unwrap_or(0)
    }
}

pub(super) fn strands(moments: &[Moment]) -> BTreeMap<&'static str, Strand<'_>> {
    let mut strands: BTreeMap<&str, Strand<'_>> = BTreeMap::new();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for (moment, &Moment { kind, ref layers, .. }) in moments.iter().enumerate() {
        let count = counts.entry(kind).or_default();
        for layer in layers {
            let strand =
                strands.entry(layer.name).or_insert(Strand { beats: Vec::new(), pieces: (1, 1) });
            let numbers = || layer.slots.iter().filter_map(|slot| number(*slot));
            strand.pieces =
                numbers().fold(strand.pieces, |(low, high), it| (low.min(it), high.max(it)));
            let is_change = strand.beats.last().is_none_or(|last| differs(last.layer, layer));
            let is_telling = is_change && numbers().any(|it| it != 0);
            strand.beats.push(Beat {
                moment,
                kind,
                nth: *count,
                layer,
                is_change,
                is_telling,
                identity: BuildHasherDefault::<DefaultHasher>::default().hash_one(&layer.slots),
            });
        }
        *count += 1;
    }
    strands
}

fn number(slot: Slot) -> Option<i64> {
    if let Slot::Number(number) = slot { Some(number) } else { None }
}

fn differs(before: &Layer, after: &Layer) -> bool {
    before.slots.len() != after.slots.len()
        || before.slots.iter().zip(&after.slots).any(|(old, new)| *new != Slot::Any && old != new)
}
