//! Programs that read `input.txt`, or write `output.txt`, as they did on their author's machine.

use std::fs;
use std::ops::Range;

use super::Language;
use super::source::{Source, pattern};
use crate::runner::recipe::Recipe;

/// What comes just before the name of a file that is opened.
const OPENS: &str = r"(?:open|File|FileReader|FileInputStream|readFileSync|createReadStream|read_to_string|Paths\.get|Path\.of|ifstream(?:\s+\w+)?)\s*[({]\s*r?.$";
/// What comes before, or after, the name of a file that is written.
const CREATES: &str = r"(?:FileWriter|FileOutputStream|PrintWriter|PrintStream|writeFileSync|File::create|ofstream(?:\s+\w+)?)\s*[({]\s*(?:new\s+File\s*\(\s*)?.$";
const WRITE_MODE: &str = r#"^.\s*,\s*(?:mode\s*=\s*)?["'][wax][bt+]*["']"#;
const ANY_OPENING: &str = r"open|File|ifstream|read_to_string|read_text|Path";
const ANY_WRITING: &str = r#"["'][wax][bt+]*["']\s*[,)]|ofstream|FileWriter|FileOutputStream|createNewFile|writeFile|write_text|O_CREAT"#;
/// The same around the name of a file that takes the place of standard output.
const BECOMES_STDOUT: &str = r"(?:sys\.stdout\s*=\s*open|System\.setOut[\w\s(]*)\(\s*r?.$";
const REOPENS_STDOUT: &str = r"^.\s*,[^,]*,\s*stdout";
const DATA_FILE: &str = r"(?i)^[^{}%]*[^./\\]\.(?:txt|in|inp|input|dat)$";
const INPUT_FILE: &str = r"(?i)input|\.in$";

/// A file that the source names in place of a standard stream.
struct LocalFile {
    /// As it stands in the source.
    name: String,
    /// As it stands in the copy.
    stand_in: String,
    is_output: bool,
}

pub(super) struct LocalFiles(Vec<LocalFile>);

/// Finds such files. A name that a scratch folder cannot provide is replaced in the copy.
pub(super) fn redirect(source: &mut Source) -> LocalFiles {
    let found = find(source);
    for (place, file) in found.iter().rev() {
        source.text.replace_range(place.clone(), &file.stand_in);
    }
    LocalFiles(found.into_iter().map(|(_, file)| file).collect())
}

fn find(source: &Source) -> Vec<(Range<usize>, LocalFile)> {
    let (code, literals) = source.code_and_literals();
    if !pattern(ANY_OPENING).is_match(&code) {
        return Vec::new();
    }
    let text = &source.text;
    let [opens, creates, write_mode, becomes_stdout, reopens_stdout, data_file, input_file] =
        [OPENS, CREATES, WRITE_MODE, BECOMES_STDOUT, REOPENS_STDOUT, DATA_FILE, INPUT_FILE]
            .map(pattern);
    let writes_files = pattern(ANY_WRITING).is_match(text);
    let (mut found, mut written) = (Vec::new(), Vec::new());
    for place in literals {
        let name = &text[place.clone()];
        let before = &code[code.floor_char_boundary(place.start.saturating_sub(80))..place.start];
        let after = &text[place.end..text.ceil_char_boundary(place.end + 40)];
        let is_whole_name = after[1..].trim_start().starts_with([',', ')', '}']);
        let is_opened = is_whole_name && opens.is_match(before);
        let file = |stand_in: &str, is_output| {
            (place.clone(), LocalFile { name: name.into(), stand_in: stand_in.into(), is_output })
        };
        if !could_be_a_file(name) {
            continue;
        } else if becomes_stdout.is_match(before) || (is_opened && reopens_stdout.is_match(after)) {
            found.push(file("/dev/stdout", true));
        } else if creates.is_match(before) || write_mode.is_match(after) {
            written.push(name);
        } else if is_opened
            || (data_file.is_match(name) && (!writes_files || input_file.is_match(name)))
        {
            let fits = !name.starts_with('/') && !name.contains("..") && !name.contains('\\');
            found.push(file(if fits { name } else { "/dev/stdin" }, false));
        }
    }
    found.retain(|(_, file)| file.is_output || !written.contains(&file.name.as_str()));
    found
}

fn could_be_a_file(name: &str) -> bool {
    let is_special = ["/dev/", "/proc/", "/sys/"].iter().any(|folder| name.starts_with(folder));
    (1..200).contains(&name.len())
        && !is_special
        && !name.ends_with(['/', '.'])
        && !name.contains(['\n', '\0'])
}

impl LocalFiles {
    /// Has every run provide the files, and warns of them.
    pub fn provide(self, source: &Source, recipe: &mut Recipe) {
        // Only the executable shows what `#ifndef ONLINE_JUDGE` has left of the source.
        let is_c = matches!(source.language, Language::C | Language::Cpp) && !self.0.is_empty();
        let executable = is_c.then(|| fs::read(&recipe.cold.words[0]).ok()).flatten();
        let is_compiled_in = |name: &str| {
            let holds = |bytes: &Vec<u8>| bytes.windows(name.len()).any(|it| it == name.as_bytes());
            executable.as_ref().is_none_or(holds)
        };
        // The usual way in JavaScript: a file at home, standard input on the judge.
        let chooses = source.text.contains("process.platform");
        for LocalFile { name, stand_in, is_output } in self.0 {
            let (verb, here) = if is_output {
                ("writes", "that is taken as its output")
            } else {
                // An absolute name may be joined to the script's own folder.
                recipe.input_files.push(stand_in.trim_start_matches('/').to_owned());
                ("reads", "it gets each case there")
            };
            let note =
                format!("{} {verb} {name}, which a judge would not allow; {here}", source.name);
            if is_compiled_in(&stand_in) && !chooses && !recipe.notes.contains(&note) {
                recipe.notes.push(note);
            }
        }
    }
}
