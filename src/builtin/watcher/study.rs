//! Tries one variable, through every lens and at every calm site, as each layer of the game.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use banrye_reference::state::{Layer, Shape};

use super::encoding::Encoding;
use super::lens::{Heap, Lens, Placing};
use super::lesson::{Beat, Lesson};
use super::lookouts::{Lookout, View};
use super::recording::Time;
use super::value::Value;

/// A way of reading a variable is given up if it shows too little in this many lessons.
const SCREENING: usize = 6;
/// The ways to read a variable are made out from this many of its values in each lesson.
const EARLY: usize = 8;
/// Only so much of a long game is learnt from.
const STUDIED_ROUNDS: usize = 44;
/// An agreement in a game with the right answer counts for this many in others.
const SOUND_WEIGHT: usize = 3;
/// The different telling beats that a lookout must have shown.
const EVIDENCE: usize = 3;

/// What one variable held at the calm sites.
pub(super) struct Study<'a> {
    variable: usize,
    lessons: &'a [Lesson<'a>],
    /// For each lesson, the versions that were seen at such a site.
    values: Vec<Vec<Value>>,
    /// In the order of time.
    spans: Vec<Span>,
}

/// Sites that saw just the same, because the variable never changed between them.
struct Span {
    first: (usize, Time),
    last: usize,
    /// For each lesson and visit, an index into its values.
    seen: Vec<Vec<Option<usize>>>,
}

impl<'a> Study<'a> {
    pub fn of(variable: usize, calm: &[(usize, Time)], lessons: &'a [Lesson<'a>]) -> Self {
        let mut values: Vec<Vec<Value>> = vec![Vec::new(); lessons.len()];
        let mut indices: Vec<BTreeMap<usize, usize>> = vec![BTreeMap::new(); lessons.len()];
        let rounds: Vec<usize> = lessons.iter().map(Lesson::rounds).collect();
        let mut spans: Vec<Span> = Vec::new();
        for &(site, order) in calm {
            let see = |(number, Lesson { recording, .. }): (usize, &Lesson<'_>)| {
                let visits =
                    recording.visits[site].iter().take(rounds[number].min(STUDIED_ROUNDS) + 2);
                let mut index = |version| {
                    *indices[number].entry(version).or_insert_with(|| {
                        values[number].push(recording.value(variable, version));
                        values[number].len() - 1
                    })
                };
                visits.map(|&time| recording.version_at(variable, time).map(&mut index)).collect()
            };
            let seen: Vec<Vec<_>> = lessons.iter().enumerate().map(see).collect();
            match spans.iter_mut().find(|span| span.seen == seen) {
                Some(span) => span.last = site,
                None => spans.push(Span { first: (site, order), last: site, seen }),
            }
        }
        Self { variable, lessons, values, spans }
    }

    /// Such a figure is a part of the input, however like an answer it may look.
    fn is_set_at_start(&self) -> bool {
        self.lessons.iter().all(|Lesson { recording, .. }| {
            recording.changes(self.variable).all(|time| 4 * time < recording.path.len())
        })
    }

    pub fn lookouts(&self) -> Vec<Lookout> {
        let is_input = self.is_set_at_start();
        let samples: Vec<&Value> =
            self.values.iter().flat_map(|it| it.iter().take(EARLY)).collect();
        let strands = self.lessons.iter().flat_map(|lesson| &lesson.strands);
        let layers: BTreeMap<&str, &Layer> =
            strands.map(|(name, it)| (*name, it.beats[0].layer)).collect();
        let mut found = Vec::new();
        for lens in Lens::all_for(&samples) {
            // Boards of one size share what has been read.
            let mut caches = BTreeMap::new();
            for (&layer, like) in layers.iter().filter(|(_, it)| lens.fits(it.shape)) {
                let size = like.shape.columns().map(|columns| (columns, like.slots.len()));
                let cache: &Vec<_> = caches.entry(size).or_insert_with(|| {
                    self.values.iter().map(|it| vec![OnceCell::new(); it.len()]).collect()
                });
                let view = |encoding| View { layer, variable: self.variable, lens, encoding };
                let hearing = |encoding| Hearing { study: self, view: view(encoding), cache };
                let is_board =
                    matches!(lens.placing, Placing::Indices { is_transposed: false, .. });
                let table = is_board.then(|| hearing(Encoding::SAME).table()).flatten();
                let hearings = Encoding::plain(lens).chain(table).map(hearing);
                let is_figure = like.shape == Shape::Figure;
                for hearing in hearings.filter(|it| !(is_figure && is_input) && it.is_promising()) {
                    found.extend(hearing.lookouts(is_figure));
                }
            }
        }
        found
    }
}

/// One view, held against all lessons.
struct Hearing<'a> {
    study: &'a Study<'a>,
    view: View,
    /// For each lesson, its values as the view reads them.
    cache: &'a [Vec<OnceCell<Vec<Heap>>>],
}

impl Hearing<'_> {
    fn heaps(&self, lesson: usize, value: usize, beat: &Beat<'_>) -> Cow<'_, [Heap]> {
        let read = || self.view.lens.read(&self.study.values[lesson][value], beat.layer);
        match beat.layer.shape {
            // All other boards keep their size through a game.
            Shape::Stack(_) => read().into(),
            _ => self.cache[lesson][value].get_or_init(read).into(),
        }
    }

    /// Whether it shows one of the first telling beats in two lessons, at whatever site.
    fn is_promising(&self) -> bool {
        let shows = |(number, lesson): &(usize, &Lesson<'_>)| {
            let Some(strand) = lesson.strands.get(self.view.layer) else { return false };
            strand.beats.iter().filter(|it| it.is_telling).take(2).any(|beat| {
                let spans = self.study.spans.iter();
                let mut values =
                    spans.flat_map(|it| it.seen[*number].iter().skip(beat.nth).take(2).flatten());
                values.any(|&it| {
                    self.view.encoding.agrees(
                        &self.heaps(*number, it, beat),
                        beat.layer,
                        strand.pieces,
                    )
                })
            })
        };
        self.study.lessons.iter().enumerate().take(SCREENING).filter(shows).nth(1).is_some()
    }

    /// A table under which some site shows the start of every game.
    fn table(&self) -> Option<Encoding> {
        self.study.spans.iter().find_map(|span| {
            let starts = self.study.lessons.iter().enumerate().map(|(number, lesson)| {
                let beat = lesson.beats(self.view.layer).first().filter(|it| it.moment == 0)?;
                Some((self.heaps(number, (*span.seen[number].first()?)?, beat), beat.layer))
            });
            Encoding::table(starts)
        })
    }

    fn lookouts(&self, is_figure: bool) -> Vec<Lookout> {
        let beats = self.study.lessons.iter().flat_map(|lesson| lesson.beats(self.view.layer));
        let mut kinds: Vec<&str> = beats.map(|beat| beat.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();

        let best = |kind| {
            let places =
                [0, 1].into_iter().flat_map(|lag| self.study.spans.iter().map(move |it| (lag, it)));
            let tried = places.map(|(lag, span)| {
                let (agreements, hits) = self.tally(kind, span, lag);
                let ((site, order), last_site) = (span.first, span.last);
                Lookout {
                    view: self.view,
                    kind,
                    is_figure,
                    site,
                    last_site,
                    lag,
                    agreements,
                    hits,
                    order,
                }
            });
            tried.filter(|it| it.hits >= EVIDENCE).reduce(|best, other| {
                match other.agreements.cmp(&best.agreements) {
                    Ordering::Greater => other,
                    Ordering::Equal if other.lag == best.lag => {
                        Lookout { last_site: other.last_site, ..best }
                    }
                    _ => best,
                }
            })
        };
        kinds.into_iter().filter_map(best).collect()
    }

    fn tally(&self, kind: &str, span: &Span, lag: usize) -> (usize, usize) {
        let (mut agreements, mut hits) = (0, HashSet::new());
        for (number, lesson) in self.study.lessons.iter().enumerate() {
            let Some(strand) = lesson.strands.get(self.view.layer) else { continue };
            for beat in strand.beats.iter().filter(|beat| beat.kind == kind) {
                let Some(&seen) = span.seen[number].get(beat.nth + lag) else { break };
                let Some(value) = seen else { continue };
                if !self.view.encoding.agrees(
                    &self.heaps(number, value, beat),
                    beat.layer,
                    strand.pieces,
                ) {
                    break;
                }
                agreements += if lesson.is_sound { SOUND_WEIGHT } else { 1 };
                hits.extend(beat.is_telling.then_some(beat.identity));
            }
        }
        (agreements, hits.len())
    }
}
