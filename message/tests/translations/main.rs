//! Every message of both crates has one Korean translation, with the same arguments.
//!
//! This reads the sources and `locales/ko` as text. It stands in this crate so that trying a
//! translation does not take a build of banrye.

mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use banrye_message::{Part, parts};

use self::sources::Use;

/// Forms that are right only after some words, so that an argument takes `을(를)` and the like.
const FIXED_PARTICLES: [&str; 10] = ["을", "를", "이", "가", "은", "는", "과", "와", "로", "으로"];

struct Entry {
    file: String,
    english: String,
    korean: String,
}

#[test]
fn translations_match_the_sources() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (uses, entries) = (sources::uses(root), entries(&root.join("locales/ko")));
    let faults = [
        ("Messages with no translation", missing(&uses, &entries)),
        ("Translations that nothing uses", unused(&uses, &entries)),
        ("Translations that are given twice", repeated(&entries)),
        ("Calls whose arguments are not their template's", wrong_calls(&uses)),
        ("Translations whose arguments are not the English ones", wrong_translations(&entries)),
        ("Particles that do not follow their argument's sound", fixed_particles(&entries)),
    ];
    let found = faults.iter().filter(|(_, lines)| !lines.is_empty());
    let report: String =
        found.map(|(title, lines)| format!("\n## {title}\n{}\n", lines.join("\n"))).collect();
    assert!(report.is_empty(), "{report}");
}

/// Each entry is parsed alone, because a catalogue keeps only the last of two with one key.
fn entries(folder: &Path) -> Vec<Entry> {
    let mut entries = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let (file, text) =
            (path.file_name().unwrap().display(), fs::read_to_string(&path).unwrap());
        let mut pieces = text.split("msgid \"").skip(1);
        let header = pieces.next().unwrap_or_default().trim_end();
        for piece in pieces {
            let alone = format!("msgid \"{header}\n\nmsgid \"{piece}");
            let catalogue = polib::po_file::parse_from_reader(alone.as_bytes());
            let catalogue = catalogue.unwrap_or_else(|error| panic!("{file}: {error}\n{piece}"));
            // A final blank line reads as an entry with no key.
            let messages = catalogue.messages().filter(|it| !it.msgid().is_empty());
            entries.extend(messages.map(|it| Entry {
                file: file.to_string(),
                english: it.msgid().to_owned(),
                korean: it.msgstr().unwrap().to_owned(),
            }));
        }
    }
    entries.sort_by(|a, b| a.file.cmp(&b.file));
    entries
}

/// As entries to fill in, under the name of the first file that needs each.
fn missing(uses: &[Use], entries: &[Entry]) -> Vec<String> {
    let translated = entries.iter().filter(|it| !it.korean.is_empty());
    let mut known: BTreeSet<&str> = translated.map(|it| &*it.english).collect();
    let (mut lines, mut last_file) = (Vec::new(), None);
    for Use { file, template, .. } in uses {
        if has_words(template) && known.insert(template) {
            if last_file.replace(file) != Some(file) {
                lines.push(format!("# {}", file.display()));
            }
            let quoted = template.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
            lines.push(format!("msgid \"{quoted}\"\nmsgstr \"\"\n"));
        }
    }
    lines
}

/// A template such as `{name}: {summary}` serves every language.
fn has_words(template: &str) -> bool {
    parts(template).any(|part| match part {
        Part::Words(words) | Part::Place { style: words, .. } => {
            words.contains(char::is_alphabetic)
        }
    })
}

fn unused(uses: &[Use], entries: &[Entry]) -> Vec<String> {
    let used: BTreeSet<&str> = uses.iter().map(|it| &*it.template).collect();
    entries.iter().filter(|it| !used.contains(&*it.english)).map(describe).collect()
}

fn repeated(entries: &[Entry]) -> Vec<String> {
    let mut by_key: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for entry in entries {
        by_key.entry(&entry.english).or_default().push(describe(entry));
    }
    by_key.into_values().filter(|same| same.len() > 1).flatten().collect()
}

fn wrong_calls(uses: &[Use]) -> Vec<String> {
    let is_wrong =
        |it: &&Use| names(&it.template, |_| true) != it.arguments.iter().map(|it| &**it).collect();
    let describe = |Use { file, template, arguments }: &Use| {
        format!("{}: {template:?} is given {arguments:?}", file.display())
    };
    uses.iter().filter(is_wrong).map(describe).collect()
}

/// An argument that only chooses an English plural may be left out.
fn wrong_translations(entries: &[Entry]) -> Vec<String> {
    let is_wrong = |Entry { english, korean, .. }: &&Entry| {
        let is_shown = |style: &str| !style.starts_with('|');
        let has_all = names(english, is_shown).is_subset(&names(korean, is_shown));
        let agrees = has_all && names(korean, |_| true).is_subset(&names(english, |_| true));
        !korean.is_empty() && !agrees
    };
    entries.iter().filter(is_wrong).map(describe).collect()
}

fn fixed_particles(entries: &[Entry]) -> Vec<String> {
    let is_fixed = |pair: &[Part<'_>]| match pair {
        [Part::Place { style: "" | ":,", .. }, Part::Words(words)] => {
            let word = words.trim_start_matches(['`', '\'', '"']).split([' ', ',']).next();
            FIXED_PARTICLES.contains(&word.unwrap_or_default())
        }
        _ => false,
    };
    let has_one = |it: &&Entry| parts(&it.korean).collect::<Vec<_>>().windows(2).any(is_fixed);
    entries.iter().filter(has_one).map(describe).collect()
}

/// The arguments that `template` has in a style that is `wanted`.
fn names(template: &str, wanted: impl Fn(&str) -> bool) -> BTreeSet<&str> {
    let name = |part| match part {
        Part::Place { name, style } if wanted(style) => Some(name),
        _ => None,
    };
    parts(template).filter_map(name).collect()
}

fn describe(Entry { file, english, korean }: &Entry) -> String {
    format!("{file}: {english:?} = {korean:?}")
}

#[test]
fn each_fault_of_the_translations_is_noticed() {
    let entry = |english: &str, korean: &str| Entry {
        file: "a.po".into(),
        english: english.into(),
        korean: korean.into(),
    };
    let call = |template: &str, arguments: &[&str]| Use {
        file: "a.rs".into(),
        template: template.into(),
        arguments: arguments.iter().map(|&it| it.into()).collect(),
    };
    let (cells, fish) = ("{n} {n|cell|cells}", "{n|A fish|Fish} at {at}");
    let (uses, sound) =
        ([call(cells, &["n"]), call("{a}: {b}", &["a", "b"])], [entry(cells, "{n}칸")]);
    assert!(missing(&uses, &sound).is_empty() && wrong_calls(&uses).is_empty());
    assert!(wrong_translations(&[entry(fish, "{at}의 물고기")]).is_empty());
    assert!(fixed_particles(&[entry(cells, "{n}을(를) {n}이(가) {n}가지")]).is_empty());

    assert!(missing(&uses, &[entry(cells, "")]).concat().contains(cells));
    assert_eq!(unused(&[], &sound).len(), 1);
    assert_eq!(repeated(&[entry("a", "가"), entry("b", "나"), entry("a", "가")]).len(), 2);
    assert_eq!(wrong_calls(&[call(cells, &[]), call(cells, &["n", "m"])]).len(), 2);
    assert_eq!(wrong_translations(&[entry(cells, "칸"), entry(cells, "{n} {m}")]).len(), 2);
    assert_eq!(fixed_particles(&[entry(cells, "`{n}`을 봅니다")]).len(), 1);
}
