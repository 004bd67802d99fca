//! Finds the files that a source opens, such as `input.txt`, and what it uses each for.

use std::ops::Range;

use super::{Language, Masked, mask};
use crate::engine::text::pattern;

/// What comes just before the name of a file that is opened.
const OPENS: &str = r"(?:[oO]pen|File|FileReader|FileInputStream|readFileSync|createReadStream|read_to_string|Path|Paths\.get|Path\.of|i?fstream(?:\s+\w+)?)\s*[({]\s*r?.$";
/// What comes before, or after, the name of a file that is written.
const CREATES: &str = r"(?:FileWriter|FileOutputStream|PrintWriter|PrintStream|[wW]riteFile(?:Sync)?|createWriteStream|File::create|fs::write|os\.Create|ofstream(?:\s+\w+)?)\s*[({]\s*(?:(?:new\s+)?File\s*\(\s*)?.$";
const WRITE_MODE: &str = r#"^.\s*,\s*(?:mode\s*=\s*)?["'][wax][bt+]*["']"#;
const ANY_FILE: &str = r"[oO]pen|File|fstream|fs::|read_to_string|_text|Path|PrintWriter|PrintStream|Stream\s*\(|os\.Create";
const ANY_WRITING: &str = r#"["'][wax][bt+]*["']\s*[,)]|ofstream|ios(?:_base)?::out|FileWriter|FileOutputStream|createNewFile|writeFile|write_text|O_CREAT"#;
/// The same around the name of a file that takes the place of standard output or error.
const BECOMES_STREAM: &str =
    r"(?:sys\.std(out|err)\s*=\s*open|System\.set(Out|Err)[\w\s(]*)\(\s*r?.$";
const REOPENS_STREAM: &str = r"^.\s*,[^,]*,\s*std(out|err)";
const DATA_FILE: &str = r"(?i)^[^{}%]*[^./\\]\.(?:txt|in|inp|input|dat|out|ans)$";
const INPUT_FILE: &str = r"(?i)input|\.in$|\bin\.\w+$";
/// How the words in the name of an answer file begin.
const ANSWER_WORDS: [&str; 4] = ["out", "ans", "res", "sol"];

/// If a file is used in two ways, the later variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileUse {
    Read,
    Written,
    Stderr,
    Stdout,
}

#[derive(Debug)]
pub(crate) struct LocalFile {
    /// As it stands in the source.
    pub name: String,
    /// Its path in the scratch folder.
    pub stand_in: String,
    pub purpose: FileUse,
}

/// Finds such files, and replaces in `text` each name that a scratch folder cannot provide. `None`
/// if the source opens no file at all.
pub(crate) fn redirect(language: Language, text: &mut String) -> Option<Vec<LocalFile>> {
    let Masked { code, literals, .. } = mask(language, text);
    if !pattern(ANY_FILE).is_match(&code) {
        return None;
    }
    let mut files = find(text, &code, &literals);
    // The likeliest input comes first, to be named in the warning.
    let input_file = pattern(INPUT_FILE);
    files.sort_by_key(|file| !input_file.is_match(&file.name));
    for place in literals.into_iter().rev() {
        if let Some(file) = files.iter().find(|file| file.name == text[place.clone()]) {
            // As in `__dirname + "/input.txt"`.
            let is_joined = code[..place.start - 1].trim_end_matches(['r', ' ']).ends_with('+');
            let slash = if is_joined && file.name.starts_with(['/', '\\']) { "/" } else { "" };
            text.replace_range(place, &format!("{slash}{}", file.stand_in));
        }
    }
    Some(files)
}

fn find(text: &str, code: &str, literals: &[Range<usize>]) -> Vec<LocalFile> {
    let [opens, creates, write_mode, becomes_stream, reopens_stream, data_file, input_file] =
        [OPENS, CREATES, WRITE_MODE, BECOMES_STREAM, REOPENS_STREAM, DATA_FILE, INPUT_FILE]
            .map(pattern);
    let writes_files = pattern(ANY_WRITING).is_match(text);
    let mut files: Vec<LocalFile> = Vec::new();
    for place in literals.iter().filter(|&place| could_be_a_file(&text[place.clone()])) {
        let name = &text[place.clone()];
        let before = &code[code.floor_char_boundary(place.start.saturating_sub(80))..place.start];
        let after = &text[place.end..text.ceil_char_boundary(place.end + 40)];
        let is_whole_name = after[1..].trim_start().starts_with([',', ')', '}']);
        let is_opened = is_whole_name && opens.is_match(before);
        let stream = becomes_stream
            .captures(before)
            .or(reopens_stream.captures(after).filter(|_| is_opened));
        let (is_data, is_input) = (data_file.is_match(name), input_file.is_match(name));
        let purpose = match stream.and_then(|it| it.iter().flatten().last()) {
            Some(stream) if stream.as_str().eq_ignore_ascii_case("out") => FileUse::Stdout,
            Some(_) => FileUse::Stderr,
            None if creates.is_match(before) || write_mode.is_match(after) => FileUse::Written,
            None if !is_opened && !is_data => continue,
            None if looks_like_an_answer(name) && !is_input => FileUse::Written,
            None if is_opened || is_input || !writes_files => FileUse::Read,
            None => continue,
        };
        if let Some(file) = files.iter_mut().find(|file| file.name == name) {
            file.purpose = file.purpose.max(purpose);
        } else if is_whole_name || is_data {
            let fits = !name.starts_with('/')
                && !name.contains("..")
                && !name.contains(['\\', ':', '*', '?', '<', '>', '|']);
            let stand_in = if fits { name.into() } else { format!("file-{}", files.len()) };
            files.push(LocalFile { name: name.into(), stand_in, purpose });
        }
    }
    files
}

fn could_be_a_file(name: &str) -> bool {
    let is_special = ["/dev/", "/proc/", "/sys/"].iter().any(|folder| name.starts_with(folder));
    (1..200).contains(&name.len())
        && !is_special
        && !name.ends_with(['/', '.'])
        && !name.contains(['\n', '\0', '{'])
}

pub(crate) fn looks_like_an_answer(name: &str) -> bool {
    has_word(name, &ANSWER_WORDS)
}

/// Whether a part of the file's own name, such as `output` in `my_output.txt`, begins with one.
pub(crate) fn has_word(path: &str, words: &[&str]) -> bool {
    words_of(path).iter().any(|part| words.iter().any(|it| part.starts_with(it)))
}

pub(crate) fn words_of(path: &str) -> Vec<String> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase).collect()
}
