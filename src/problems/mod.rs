//! The built-in problems. Each folder holds a case type with its text form (`mod.rs`), a generator,
//! shrink passes and an optimized solver.

mod adult_shark;
mod baby_shark;
mod baby_shark_2;
mod blizzard;
mod duplication;
mod fireballs;
mod firestorm;
mod fish_tanks;
mod fishing_king;
mod rain_spell;
mod shark_elementary_school;
mod shark_middle_school;
mod teenage_shark;
mod tornado;

#[cfg(test)]
mod tests;

use unicode_normalization::UnicodeNormalization;

use crate::kit::entry::Entry;

/// The registry. A problem is listed, stressed and tested by being here.
pub(crate) static ALL: &[Entry] = &[
    Entry::of::<baby_shark::BabyShark>(),
    Entry::formatted::<baby_shark_2::BabyShark2>(),
    Entry::of::<fishing_king::FishingKing>(),
    Entry::of::<teenage_shark::TeenageShark>(),
    Entry::of::<adult_shark::AdultShark>(),
    Entry::of::<fireballs::Fireballs>(),
    Entry::of::<tornado::Tornado>(),
    Entry::of::<firestorm::Firestorm>(),
    Entry::of::<shark_elementary_school::SharkElementarySchool>(),
    Entry::of::<shark_middle_school::SharkMiddleSchool>(),
    Entry::of::<rain_spell::RainSpell>(),
    Entry::of::<blizzard::Blizzard>(),
    Entry::of::<duplication::Duplication>(),
    Entry::of::<fish_tanks::FishTanks>(),
];

/// The problem with this number, slug or title.
pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    let name = squeeze(name);
    ALL.iter().find(|entry| entry.model.name == name || titles(entry).contains(&name))
}

/// A problem's names in words, [squeezed](squeeze).
pub(crate) fn titles(entry: &Entry) -> [String; 3] {
    [entry.sheet.slug, entry.sheet.title, entry.sheet.korean_title].map(squeeze)
}

/// Drops what people vary in a name: case, spacing and punctuation. macOS also stores Hangul
/// letter by letter, which is composed again here.
pub(crate) fn squeeze(name: &str) -> String {
    name.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
