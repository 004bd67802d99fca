//! The story, the constraints and the examples of a function's statement.

use serde_json::{Deserializer, Value};

use crate::engine::text::pattern;
use crate::inputs::statement::normalize::latex::without_latex;
use crate::inputs::statement::normalize::markup::{PagePart, parts};
use crate::inputs::statement::normalize::paste::PasteRepairs;
use crate::inputs::statement::phrases::{PhraseTable, is_hangul};
use crate::instrument::Language;
use crate::instrument::function::{Parameter, Signature, ValueType};

#[derive(Default)]
pub(super) struct FunctionPage {
    /// Sentences, as are the constraints.
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    /// The examples as they are written, with what explains them.
    pub explanations: String,
    /// Of the parameters. A design has none.
    pub names: Vec<String>,
    pub examples: Vec<StatedExample>,
}

pub(super) struct StatedExample {
    pub values: Vec<Value>,
    pub answer: Option<Value>,
}

impl FunctionPage {
    pub fn new(text: &str) -> Self {
        let text = match parts(text) {
            None => pattern(r"\*\*([A-Za-z가-힣][\w 가-힣]*:?)\*\*")
                .replace_all(text, "$1")
                .into_owned(),
            Some(parts) => String::from_iter(parts.into_iter().map(|part| {
                let (PagePart::Line(text) | PagePart::Heading(text) | PagePart::Code { text, .. }) =
                    part;
                text + "\n"
            })),
        };
        let text = text.replace(['`', '\u{200b}', '\u{8}'], "").replace('\u{a0}', " ");
        let (mut story, mut constraints, mut examples, mut table, mut other) = Default::default();
        let mut section: &mut String = &mut story;
        for line in text.lines() {
            let title = line.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
            let heading = PhraseTable::Parts
                .search_text(&title, title.contains(is_hangul))
                .into_iter()
                .next();
            section = match heading.as_deref() {
                Some("story") => &mut story,
                Some("constraints") => &mut constraints,
                Some("examples") => &mut examples,
                Some("table") => &mut table,
                Some(_) => &mut other,
                None => section,
            };
            // A heading may have its text on the same line.
            let rest =
                if heading.is_some() { line.split_once(':').map_or("", |it| it.1) } else { line };
            section.extend([rest, "\n"]);
        }
        let mut page = Self {
            story: sentences(&story),
            constraints: sentences(&constraints),
            ..Self::default()
        };
        page.read_examples(&examples);
        page.read_table(&table);
        page.explanations = examples;
        page
    }

    /// As in `Input: nums = [1,2], k = 3` and `Output: 4`.
    fn read_examples(&mut self, text: &str) {
        let (name, label) = (pattern(r"^[\s,]*(?:(\w+)\s*=)?\s*"), pattern(r"(?m)^\s*Output\s*:?"));
        for example in pattern(r"(?m)^\s*Input\s*:?").split(text).skip(1) {
            let mut halves = label.splitn(example, 2);
            let (mut rest, output) = (halves.next().unwrap_or_default(), halves.next());
            let (mut names, mut values) = (Vec::new(), Vec::new());
            while let Some(found) = name.captures(rest)
                && let Some((value, after)) = first_value(&rest[found[0].len()..])
            {
                names.extend(found.get(1).map(|it| it.as_str().to_owned()));
                values.push(value);
                rest = after;
            }
            // A function that works in place may be said to return `2, nums = [1,2,_]`.
            let is_whole = |it: &(Value, &str)| pattern(r"^ *(\n|$|, *\w+ *=)").is_match(it.1);
            let answer = output.and_then(first_value).filter(is_whole).map(|it| it.0);
            if rest.trim().is_empty() {
                self.add(names, StatedExample { values, answer });
            }
        }
    }

    /// A row of names that ends in the result's, and then a row for each example.
    fn read_table(&mut self, text: &str) {
        let mut rows = text.lines().filter(|it| it.contains(|c| !"-|: ".contains(c))).map(cells);
        let Some(head) = rows.find(|it| it.len() > 1) else { return };
        let is_name =
            |it: &usize| pattern(r"^[A-Za-z]\w*$").is_match(head[*it]) && head[*it] != "no";
        let is_result = |it: &usize| {
            pattern(r"(?i)^(?:result|answer|return|결과|정답|리턴)").is_match(head[*it])
        };
        let result = (1..head.len()).rfind(is_result).unwrap_or(head.len() - 1);
        let columns = Vec::from_iter((0..result).filter(is_name));
        for row in rows.take_while(|it| {
            it.len() == head.len() || it.len() > head.len() && result + 1 < head.len()
        }) {
            if let Some(values) = columns.iter().map(|&it| cell(row[it])).collect() {
                let names = columns.iter().map(|&it| head[it].to_owned()).collect();
                self.add(names, StatedExample { values, answer: cell(row[result]) });
            }
        }
    }

    fn add(&mut self, names: Vec<String>, example: StatedExample) {
        let kinds =
            |it: &StatedExample| Vec::from_iter(it.values.iter().map(std::mem::discriminant));
        if !example.values.is_empty()
            && self.examples.first().is_none_or(|it| kinds(it) == kinds(&example))
        {
            self.names.extend(names.into_iter().skip(self.names.len()));
            self.examples.push(example);
        }
    }

    /// The function that the examples call. The story declares the methods of a design, as Java does.
    pub fn signature(&self) -> Option<Signature> {
        let first = &self.examples.first()?.values;
        if !self.names.is_empty() {
            let mut function = Signature::default();
            // A tree and a linked list have the same format, so either type will do for both.
            let has_nodes = self.constraints.iter().any(|it| it.contains("Node.val"));
            let parameter = |(name, value): (&String, &Value)| {
                let is_node = has_nodes
                    && value.is_array()
                    && pattern(r"^(?:head|l\d|list|[pq]$)|(?i:root|tree)").is_match(name);
                let value_type = if is_node { ValueType::Tree } else { ValueType::Unknown };
                Parameter { name: name.clone(), value_type, ..Parameter::default() }
            };
            function.entry.parameters.extend(self.names.iter().zip(first).map(parameter));
            return Some(function);
        }
        let (class, head) =
            (first.first()?[0].as_str()?, pattern(r"^(?:[\w<>\[\]]+ )?\w+\([\w<>\[\], ]*\)"));
        let methods = self.story.iter().flat_map(|it| head.find(it));
        let methods = String::from_iter(methods.map(|it| format!("public {} {{}}\n", it.as_str())));
        Signature::read(Language::Java, &format!("class {class} {{\n{methods}}}"))
    }
}

fn sentences(text: &str) -> Vec<String> {
    let text = PasteRepairs::for_text(text, false).apply(&without_latex(text)).replace('`', "");
    let text = pattern(r"_\{(\w+)\}").replace_all(&text, "$1");
    let text = pattern(r"\^\{(\w+)\}").replace_all(&text, "^$1");
    let text = pattern(r"\^\{([^}]*)\}").replace_all(&text, "^($1)");
    let text = pattern(r#"([a-z\])]{2}\.|\d\.|[다요]\.) +([A-Z가-힣])|([다요]\.) *([a-z(])"#)
        .replace_all(&text, "$1$3\n$2$4");
    let text = pattern("  +").replace_all(&text, " ");
    text.lines().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// With the text after it.
fn first_value(text: &str) -> Option<(Value, &str)> {
    let mut values = Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, &text[values.byte_offset()..]))
}

/// Spaces and bars separate them, except inside a list or a string.
fn cells(row: &str) -> Vec<&str> {
    let (mut depth, mut is_in_string) = (0, false);
    let is_border = |c: char| {
        is_in_string ^= "\"“”".contains(c);
        depth += i32::from(c == '[' && !is_in_string) - i32::from(c == ']' && !is_in_string);
        depth == 0 && !is_in_string && (c.is_whitespace() || c == '|')
    };
    row.split(is_border).filter(|it| !it.is_empty()).collect()
}

/// People write these by hand, so they are only nearly JSON.
fn cell(text: &str) -> Option<Value> {
    let mended = match text {
        "True" | "False" => text.to_lowercase(),
        _ if pattern(r"^-?\d{1,3}(,\d{3})+$").is_match(text) => text.replace(',', ""),
        _ => text.replace(['\'', '“', '”'], "\""),
    };
    let value = [text, &mended].into_iter().find_map(|it| serde_json::from_str(it).ok());
    value.or_else(|| (!text.starts_with(['[', '"'])).then(|| text.into()))
}
