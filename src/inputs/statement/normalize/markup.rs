//! From Markdown, a saved page or plain text to lines, headings and blocks of code.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser};
use regex_lite::Captures;

use super::latex::FORMULA;
use crate::engine::text::pattern;

/// Elements that are nested deeper are read as if they had no tags.
const DEEPEST: usize = 256;

const EMPTY_TAGS: &str = "br hr img input link meta source wbr col";
const BLOCK_TAGS: &str = "p div li ul ol tr br hr section blockquote table dt dd";
const HIDDEN_TAGS: &str = "head script style button nav footer textarea svg annotation mjx-math";
/// Another language, a button, or a formula as it is shown where its source or MathML follows.
const HIDDEN_CLASSES: &str = "lang-ja btn input-output-copier katex-html mjx-copytext \
                              MathJax_Preview MJX_Assistive_MathML math mjx-math";

pub(in crate::inputs::statement) enum PagePart {
    Line(String),
    Heading(String),
    /// With the word after its opening fence, such as `input1`.
    Code {
        label: String,
        text: String,
    },
}

/// Formulas come out between dollar signs, and code between backticks. Nothing if the text has no
/// markup.
pub(in crate::inputs::statement) fn parts(text: &str) -> Option<Vec<PagePart>> {
    let is_page = pattern(r"(?i)^\s*(<!--|<!doctype|<html)").is_match(text);
    if !is_page && pattern(r"(?m)^(#{1,6} +[^#. \n]|```)").is_match(text) {
        Some(from_html(&markdown_to_html(text)))
    } else {
        pattern(r"(?i)</(p|div|h\d|pre|body)>").is_match(text).then(|| from_html(text))
    }
}

fn markdown_to_html(text: &str) -> String {
    // Inside a formula, `_`, `*` and `\` are not Markdown's.
    let code_or_formula = pattern(&format!(r"(?s:```.*?```|<pre.*?</pre>)|`[^`\n]*`|{FORMULA}"));
    let text = code_or_formula.replace_all(text, |found: &Captures<'_>| {
        // Converters leave a page's entities in code, where Markdown takes them literally.
        if found[0].starts_with("`&") {
            return found[0].replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">");
        }
        let is_formula = found[0].starts_with('$');
        let protected = found[0].chars().map(|c| match c {
            '_' | '*' | '\\' | '<' | '[' | '|' | '`' if is_formula => format!("&#{};", c as u32),
            _ => c.to_string(),
        });
        protected.collect::<String>()
    });
    let events = Parser::new_ext(&text, Options::ENABLE_TABLES);
    let events = events.map(|it| if it == Event::SoftBreak { Event::HardBreak } else { it });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

fn from_html(html: &str) -> Vec<PagePart> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = PageReader::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => page.open(&tag),
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    page.end_line();
    page.parts
}

#[derive(Default)]
struct PageReader {
    parts: Vec<PagePart>,
    line: String,
    label: String,
    open: Vec<OpenElement>,
}

#[derive(Clone, Default)]
struct OpenElement {
    tag: String,
    /// What is written when it closes.
    closing: &'static str,
    children: usize,
    is_hidden: bool,
    is_code_block: bool,
    is_formula: bool,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

impl PageReader {
    fn innermost(&self) -> OpenElement {
        self.open.last().cloned().unwrap_or_default()
    }

    fn write(&mut self, text: &str) {
        match self.open.last() {
            Some(element) if element.is_hidden => {}
            Some(element) if element.is_code_block => self.line += text,
            _ => self.line.extend(text.chars().map(|c| if c.is_whitespace() { ' ' } else { c })),
        }
    }

    fn end_line(&mut self) {
        let element = self.innermost();
        if element.is_code_block {
            self.line.extend((!self.line.is_empty() && !self.line.ends_with('\n')).then_some('\n'));
        } else if !element.is_hidden {
            let line = std::mem::take(&mut self.line).trim().to_owned();
            self.parts.extend((!line.is_empty()).then_some(PagePart::Line(line)));
        }
    }

    fn open(&mut self, start: &StartTag<()>) {
        let tag = String::from_utf8_lossy(&start.name).into_owned();
        let attribute = |name: &str| {
            let value = start.attributes.get(name.as_bytes());
            value.map(|it| String::from_utf8_lossy(it).into_owned()).unwrap_or_default()
        };
        let (classes, parent) = (attribute("class"), self.innermost());
        let has_class = |wanted| classes.split(' ').any(|class| is_among(wanted, class));
        if is_among(BLOCK_TAGS, &tag) || is_heading(&tag) || tag == "pre" {
            self.end_line();
        }
        if is_among(EMPTY_TAGS, &tag) || start.self_closing || self.open.len() == DEEPEST {
            return;
        }
        let is_source = attribute("type").starts_with("math/tex");
        let is_formula = is_source || is_among("var math", &tag) || has_class("tex-span");
        // MathML gives a base and then its scripts, each as a child.
        let (opening, closing) = match (&*tag, &*parent.tag, parent.children) {
            _ if is_formula && !parent.is_formula => ("$", "$"),
            ("sub", ..) | (_, "msub" | "msubsup" | "munderover", 1) => ("_{", "}"),
            ("sup", ..) | (_, "msup", 1) | (_, "msubsup" | "munderover", 2) => ("^{", "}"),
            (_, "mfrac", 0) => ("((", ")/"),
            (_, "mfrac", _) => ("(", "))"),
            ("msqrt", ..) => ("sqrt(", ")"),
            ("td" | "th", ..) => ("", " | "),
            _ if parent.is_code_block || parent.closing == "`" => ("", ""),
            _ if is_among("code tt", &tag) || has_class("tex-font-style-tt") => ("`", "`"),
            _ => ("", ""),
        };
        if let Some(label) = classes.strip_prefix("language-") {
            self.label = label.to_owned();
        }
        self.open.last_mut().into_iter().for_each(|it| it.children += 1);
        self.open.push(OpenElement {
            closing,
            children: 0,
            is_hidden: parent.is_hidden
                || !is_source && is_among(HIDDEN_TAGS, &tag)
                || has_class(HIDDEN_CLASSES),
            is_code_block: parent.is_code_block || tag == "pre",
            is_formula: parent.is_formula || is_formula,
            tag,
        });
        self.write(opening);
    }

    fn close(&mut self, tag: &str) {
        let Some(depth) = self.open.iter().rposition(|element| element.tag == tag) else { return };
        let is_hidden = self.open[depth].is_hidden;
        while self.open.len() > depth {
            self.write(self.innermost().closing);
            self.open.pop();
        }
        if is_hidden {
        } else if tag == "pre" {
            let (label, text) = (std::mem::take(&mut self.label), std::mem::take(&mut self.line));
            self.parts.push(PagePart::Code { label, text });
        } else if is_heading(tag) {
            self.parts.push(PagePart::Heading(std::mem::take(&mut self.line)));
        } else if is_among(BLOCK_TAGS, tag) {
            self.end_line();
        }
    }
}

fn is_heading(tag: &str) -> bool {
    matches!(tag.as_bytes(), [b'h', b'1'..=b'6'])
}
