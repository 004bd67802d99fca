//! Each row of the tables against its own example.

use super::*;
use crate::inputs::statement::normalize::latex::without_latex;

/// Calls `fault` with each row of a table, in both languages, and fails if it finds any.
fn check_rows(table: PhraseTable, fault: impl Fn(&Phrase, bool) -> Option<String>) {
    let rows = [false, true].map(|it| table.rows(it).iter().map(move |row| (row, it)));
    let faults = rows.into_iter().flatten().filter_map(|(row, is_korean)| {
        Some(format!("{} :: {}: {}", row.meaning, row.example, fault(row, is_korean)?))
    });
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn sentence(row: &Phrase, is_korean: bool) -> Sentence {
    Sentence::all_in(&without_latex(row.example), is_korean).remove(0)
}

/// Whether all that the meaning takes from the sentence has been filled in.
fn is_filled(instructions: &[Instruction]) -> bool {
    let mut parts = instructions.iter().flat_map(|it| &it.argument).flat_map(Formula::parts);
    parts.all(|it| !matches!(it, Formula::Name(name, _) if name.starts_with('$')))
}

#[test]
fn each_phrase_is_the_one_that_takes_its_whole_example() {
    check_rows(PhraseTable::Sentences, |row, is_korean| {
        let sentence = sentence(row, is_korean);
        let Some((winner, found)) = longest(&sentence.marked, is_korean) else {
            return Some("no row matches".into());
        };
        let is_right = std::ptr::eq(winner, row)
            && found[0].len() == sentence.marked.len()
            && is_filled(&row.instructions(&found, &sentence));
        (!is_right)
            .then(|| format!("`{}` took {:?} of {:?}", winner.example, &found[0], sentence.marked))
    });
}

#[test]
fn each_cue_and_each_phrase_of_a_story_is_found_in_its_example() {
    for table in [PhraseTable::Cues, PhraseTable::Legend] {
        check_rows(table, |row, is_korean| {
            let sentence = sentence(row, is_korean);
            let found = row.pattern.captures(&sentence.marked);
            let is_read =
                |it| table == PhraseTable::Cues || is_filled(&row.instructions(&it, &sentence));
            (!found.is_some_and(is_read)).then(|| sentence.marked.clone())
        });
    }
}

#[test]
fn each_heading_number_and_limit_is_found_in_its_example() {
    for table in [PhraseTable::Headings, PhraseTable::Numbers, PhraseTable::Judging] {
        check_rows(table, |row, is_korean| {
            let meanings = table.search_text(&row.example.to_lowercase(), is_korean);
            let start = row.meaning.split('$').next().unwrap();
            let is_it = |it: &String| it.starts_with(start) && !it.ends_with([' ', '-']);
            (!meanings.first().is_some_and(is_it)).then(|| format!("{meanings:?}"))
        });
    }
}

#[test]
fn each_row_for_functions_matches_its_example() {
    use PhraseTable::*;
    for table in [Parts, Spellings, Constraints, Remarks, Doubts, Hints, Promises, Results] {
        check_rows(table, |row, _| {
            (!row.pattern.is_match(row.example)).then(|| row.pattern.to_string())
        });
    }
}
