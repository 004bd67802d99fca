//! A sentence for people, kept as its English template and its arguments until it is shown.
//!
//! ```
//! use banrye_message::say;
//!
//! let n = 1200;
//! let message = say!("{n:,} {n|block falls|blocks fall} in round {round}.", n, round = 2);
//! assert_eq!(message.english(), "1,200 blocks fall in round 2.");
//! ```
//!
//! The template is also the key of its translations, which banrye holds. This is a crate of its own
//! because both banrye and its references make messages. Its items carry no promise of stability.

#![forbid(unsafe_code)]

use std::fmt;
use std::sync::OnceLock;

/// Makes a [`Message`] of a template and its arguments, each a variable or `name = value`.
#[macro_export]
macro_rules! say {
    ($template:literal $(,)?) => {
        $crate::Message::plain($template)
    };
    ($template:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::Message::new($template, vec![$((
            stringify!($name),
            $crate::ToArgument::to_argument(&$crate::say!(@value $name $($value)?)),
        )),+])
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// A whole sentence, a label, or the name of a thing. It is displayed in the reader's language.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Message {
    template: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

/// What stands in a template's braces.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Argument {
    /// A whole number, which can choose between a singular and a plural.
    Number(i128),
    /// The same in every language, such as a path or a cell's position.
    Text(String),
    /// Translated with the message that holds it.
    Message(Message),
    /// "a", "a and b", "a, b and c".
    List(Vec<Argument>),
    /// Items with this between them, in every language.
    Joined(&'static str, Vec<Argument>),
}

/// A value that a message can hold.
pub trait ToArgument {
    /// The value as a message keeps it.
    fn to_argument(&self) -> Argument;
}

/// How messages are written in one language.
pub trait Translator: Send + Sync {
    /// The template that stands for this English one.
    fn template<'a>(&'a self, english: &'a str) -> &'a str;

    /// Adds a template's own `words` to the sentence so far. They may depend on how it ends.
    fn append(&self, sentence: &mut String, words: &str) {
        sentence.push_str(words);
    }
}

struct English;

impl Translator for English {
    fn template<'a>(&'a self, english: &'a str) -> &'a str {
        english
    }
}

static DISPLAYED: OnceLock<Box<dyn Translator>> = OnceLock::new();

/// Has this process display every message through `translator`. Only the first call counts.
pub fn display_with(translator: impl Translator + 'static) {
    DISPLAYED.get_or_init(|| Box::new(translator));
}

impl Message {
    /// Use [`say!`], which the test of the translations looks for.
    pub const fn plain(template: &'static str) -> Self {
        Self { template, arguments: Vec::new() }
    }

    /// Use [`say!`], which the test of the translations looks for.
    pub fn new(template: &'static str, arguments: Vec<(&'static str, Argument)>) -> Self {
        Self { template, arguments }
    }

    /// Whole sentences or labels, one after another with `between` between them.
    pub fn joined(between: &'static str, items: impl IntoIterator<Item: ToArgument>) -> Self {
        let items = items.into_iter().map(|item| item.to_argument()).collect();
        Self::new("{items}", vec![("items", Argument::Joined(between, items))])
    }

    /// This sentence, and then the `next` if there is one.
    pub fn followed_by(self, next: impl Into<Option<Self>>) -> Self {
        match next.into() {
            Some(next) => Self::joined(" ", [self, next]),
            None => self,
        }
    }

    /// The English template, which tells one kind of message from another in every language.
    pub fn template(&self) -> &'static str {
        self.template
    }

    /// The text for programs, which is the same whatever language people read.
    pub fn english(&self) -> String {
        self.written_by(&English)
    }

    /// The text in `translator`'s language.
    pub fn written_by(&self, translator: &dyn Translator) -> String {
        let mut sentence = String::new();
        for part in parts(translator.template(self.template)) {
            let (name, style) = match part {
                Part::Words(words) => {
                    translator.append(&mut sentence, words);
                    continue;
                }
                Part::Place { name, style } => (name, style),
            };
            let argument = self.arguments.iter().find(|(known, _)| *known == name);
            let Some((_, argument)) = argument else {
                sentence += &format!("{{{name}}}");
                continue;
            };
            match (style.strip_prefix('|').and_then(|forms| forms.split_once('|')), argument) {
                (Some((one, _)), argument) if argument.is_singular() => sentence += one,
                (Some((_, many)), _) => sentence += many,
                (None, Argument::Number(number)) if style == ":," => sentence += &grouped(*number),
                (None, argument) => sentence += &argument.written_by(translator),
            }
        }
        sentence
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.written_by(DISPLAYED.get().map_or(&English, Box::as_ref)))
    }
}

impl std::error::Error for Message {}

impl Argument {
    fn is_singular(&self) -> bool {
        matches!(self, Self::Number(1)) || matches!(self, Self::List(items) if items.len() == 1)
    }

    fn written_by(&self, translator: &dyn Translator) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::Message(message) => message.written_by(translator),
            Self::Joined(between, items) => {
                Vec::from_iter(items.iter().map(|it| it.written_by(translator))).join(between)
            }
            Self::List(items) => {
                let mut items: Vec<_> = items.iter().map(|it| it.written_by(translator)).collect();
                let last = items.pop().unwrap_or_default();
                if items.is_empty() {
                    return last;
                }
                say!("{others} and {last}", others = items.join(", "), last).written_by(translator)
            }
        }
    }
}

/// A piece of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    /// Text. A brace is written twice.
    Words(&'a str),
    /// The place of an argument.
    Place {
        /// Which argument.
        name: &'a str,
        /// Nothing, `:,` to group thousands, or `|singular|plural` to have it choose a word.
        style: &'a str,
    },
}

/// The pieces of `template`, in order.
pub fn parts(mut template: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let (part, length) = match (template.find(['{', '}']), template.find('}')) {
            _ if template.is_empty() => return None,
            _ if template.starts_with("{{") || template.starts_with("}}") => {
                (Part::Words(&template[..1]), 2)
            }
            (Some(0), Some(end @ 1..)) => {
                let inside = &template[1..end];
                let (name, style) = inside.split_at(inside.find([':', '|']).unwrap_or(end - 1));
                (Part::Place { name, style }, end + 1)
            }
            (Some(brace @ 1..), _) => (Part::Words(&template[..brace]), brace),
            _ => (Part::Words(template), template.len()),
        };
        template = &template[length..];
        Some(part)
    })
}

fn grouped(number: i128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), (number % 1000).abs()),
    }
}

macro_rules! arguments {
    ($($($kind:ty),+ => |$value:ident| $argument:expr;)+) => {$($(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        }
    )+)+};
}

arguments! {
    i8, i16, i32, i64, isize, u8, u16, u32, u64, u128, usize => |it| Argument::Number(*it as i128);
    i128 => |it| Argument::Number(*it);
    str, String, std::borrow::Cow<'_, str>, char => |it| Argument::Text(it.to_string());
    std::path::Path, std::path::PathBuf => |it| Argument::Text(it.display().to_string());
    Message => |it| Argument::Message(it.clone());
    Argument => |it| it.clone();
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

impl<T: ToArgument> ToArgument for [T] {
    fn to_argument(&self) -> Argument {
        Argument::List(self.iter().map(T::to_argument).collect())
    }
}

impl<T: ToArgument> ToArgument for Vec<T> {
    fn to_argument(&self) -> Argument {
        self.as_slice().to_argument()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_number_or_a_list_chooses_its_noun() {
        let cells = |n: i32| say!("{n:,} {n|cell|cells}", n).english();
        assert_eq!(
            [cells(1), cells(0), cells(-1002003)],
            ["1 cell", "0 cells", "-1,002,003 cells"]
        );
        let rows = |rows: &[u8]| say!("{rows|row|rows} {rows}", rows).english();
        assert_eq!([rows(&[4]), rows(&[1, 2, 4])], ["row 4", "rows 1, 2 and 4"]);
    }

    #[test]
    fn braces_in_an_argument_stay_text() {
        assert_eq!(say!("{{{a}}} {b}", a = "{b}", b = say!("x")).english(), "{{b}} x");
    }
}
