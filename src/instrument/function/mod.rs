//! A solution that is a function, as on Programmers and LeetCode: its signature, and the *driver*
//! that calls it.
//!
//! With its driver it is an ordinary program. That reads one JSON value a line, in the order of the
//! parameters, and prints [`ANSWER_MARK`] and the result as JSON. A *design problem* is a class with
//! several methods. Its two lines are the names of the calls and their arguments, and the first call
//! is the constructor's.

mod definitions;
mod driver;
mod native;
#[cfg(test)]
mod tests;
mod value_type;

use std::fmt;

use anyhow::{Result, bail};
use serde_json::Value;

use self::definitions::{Definition, Outline};
pub(crate) use self::driver::{JAVA_MAIN, PYTHON_SITE};
pub(crate) use self::native::OWN_LINES;
pub(crate) use self::value_type::ValueType;
use super::Language;
use crate::engine::text::excerpt;
use crate::i18n::{Message, say};

/// It starts the line of the result. All else that is printed is debug output.
const ANSWER_MARK: char = '\x1e';
const NO_LENGTH: Message = say!(
    "it returns an array, and nothing tells its length: add a last parameter `int* returnSize`, and set that"
);
/// What Programmers calls every function, and LeetCode every class that is no design.
const FUNCTION: &str = "solution";
const CLASS: &str = "Solution";

#[derive(Clone, Debug, Default)]
pub(crate) struct Signature {
    pub class: Option<String>,
    /// The function, or a design's constructor.
    pub entry: Method,
    /// A design's other methods.
    pub methods: Vec<Method>,
    /// What the reference and the statement call the parameters of `entry`.
    pub other_names: Vec<Vec<String>>,
    /// Whether it also runs by itself, on examples of its own.
    pub has_main: bool,
    /// Whether an input is valid only if its answer has 32 bits. The driver of a reference script
    /// asserts that, and a reference in another language is checked for overflow anyway.
    pub has_32_bit_answer: bool,
    pub is_reference: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Method {
    pub name: String,
    /// In C, a length is a parameter too. Its type is [`ValueType::Void`].
    pub parameters: Vec<Parameter>,
    pub result: Parameter,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Parameter {
    pub name: String,
    /// The type as the source has it.
    pub written: String,
    pub value_type: ValueType,
    /// Whether it is a plain `int` of C, C++ or Java, or a list of those.
    pub is_32_bit: bool,
}

impl Parameter {
    fn learn_type(&mut self, other: &ValueType) {
        if self.written.is_empty() || *self.value_type.innermost().1 == ValueType::Unknown {
            self.value_type.learn(other);
        }
    }
}

impl Method {
    /// The parameters that an input has values for.
    pub fn arguments(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|it| it.value_type != ValueType::Void)
    }

    fn learn_types(&mut self, known: impl Iterator<Item = ValueType>) {
        let arguments = self.parameters.iter_mut().filter(|it| it.value_type != ValueType::Void);
        arguments.zip(known).for_each(|(it, known)| it.learn_type(&known));
    }

    pub fn names(&self) -> Vec<String> {
        self.arguments().map(|it| it.name.clone()).collect()
    }

    /// The position of the argument on which a `void` function is judged.
    fn changed_argument(&self) -> Option<usize> {
        let is_void = self.result.value_type == ValueType::Void;
        self.arguments().position(|it| !it.value_type.is_scalar()).filter(|_| is_void)
    }

    fn takes(&self, values: &[Value]) -> bool {
        self.arguments().count() == values.len()
            && self
                .arguments()
                .zip(values)
                .all(|(it, value)| it.value_type.allows(value, it.is_32_bit))
    }
}

impl Signature {
    /// Nothing for a program that reads its input itself.
    pub(crate) fn read(language: Language, text: &str) -> Option<Self> {
        let outline = Outline::of(language, text).filter(|it| !it.reads_input)?;
        let has_main = outline.has_main;
        let function = |it: &Definition| {
            let (class, entry) = (it.class.clone(), it.method.clone());
            Self { class, entry, has_main, ..Self::default() }
        };
        let design = || {
            if language == Language::C { outline.design_in_c() } else { outline.design() }
                .filter(|_| !has_main)
        };
        let named = outline.definitions.iter().rev().filter(|it| it.method.name == FUNCTION);
        let named = named.min_by_key(|it| !it.is_public);
        let signature = match named.filter(|it| it.class.as_deref().is_none_or(|it| it == CLASS)) {
            // On LeetCode, a helper may have that name too.
            Some(it) if it.class.is_none() || !outline.is_called(it) => function(it),
            _ if let Some(design) = design() => design,
            _ if let Some(it) = outline.uncalled(Some(CLASS)) => function(it),
            _ if matches!(language, Language::C | Language::JavaScript) && !has_main => {
                function(outline.uncalled(None)?)
            }
            _ => return None,
        };
        (signature.is_design() || signature.entry.arguments().next().is_some()).then_some(signature)
    }

    /// An edit may widen the types, which only the drivers of C and C++ spell out.
    pub(crate) fn after_edit(self, language: Language, edited: Option<&str>) -> Self {
        let edited = edited.filter(|_| matches!(language, Language::C | Language::Cpp));
        let new = edited.and_then(|it| Self::read(language, it));
        new.filter(|it| it.to_string() == self.to_string()).unwrap_or(self)
    }

    pub(crate) fn is_design(&self) -> bool {
        !self.methods.is_empty()
    }

    /// Whether it returns an array with no length, as in C on Programmers. Its driver then writes all
    /// that was allocated, and a last item that marks any excess as harmless.
    fn is_open_ended(&self, language: Language) -> bool {
        language == Language::C
            && matches!(self.entry.result.value_type, ValueType::List(_))
            && !self.is_design()
            && self
                .entry
                .parameters
                .iter()
                .all(|it| it.value_type != ValueType::Void || !it.name.starts_with("ret"))
    }

    /// Programmers supplies nothing, so there a missing import is the solution's fault.
    pub(crate) fn gets_libraries(&self) -> bool {
        self.entry.name != FUNCTION
    }

    /// Whether its driver calls a function of that name.
    pub(crate) fn calls(&self, name: &str) -> bool {
        self.methods.iter().chain([&self.entry]).any(|it| it.name == name)
    }

    /// Whether both can be called with the same input.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.is_design() == other.is_design()
            && self.entry.arguments().count() == other.entry.arguments().count()
    }

    /// Fills in the types that it does not state from `other`, which is of the same problem.
    pub(crate) fn learn_types(&mut self, other: &Self) {
        let learn = |own: &mut Method, other: &Method| {
            own.learn_types(other.arguments().map(|it| it.value_type.clone()));
        };
        learn(&mut self.entry, &other.entry);
        self.other_names.push(other.entry.names());
        for own in &mut self.methods {
            if let Some(known) =
                other.methods.iter().find(|it| it.name.eq_ignore_ascii_case(&own.name))
            {
                // C does not show whether a name starts with a capital.
                own.name = (&own.name).min(&known.name).clone();
                learn(own, known);
            }
        }
    }

    /// The same from the `values` of one input.
    pub(crate) fn learn_values(&mut self, values: &[Value]) {
        let learn = |method: &mut Method, values: &[Value]| {
            method.learn_types(values.iter().map(ValueType::of_value));
        };
        let ([Value::Array(names), Value::Array(lists)], true) = (values, self.is_design()) else {
            return learn(&mut self.entry, values);
        };
        for (at, (name, list)) in names.iter().zip(lists).enumerate() {
            let method = self.methods.iter_mut().find(|it| name == &it.name);
            let method = if at == 0 { Some(&mut self.entry) } else { method };
            method.zip(list.as_array()).into_iter().for_each(|(it, values)| learn(it, values));
        }
    }

    /// Fails unless the driver of `program` can take `input`.
    pub(crate) fn check_input(&self, program: &str, input: &str) -> Result<()> {
        let Some(why) = self.objection(input) else { return Ok(()) };
        let fault = say!("{program} cannot be called with this input ({why}):", program, why);
        bail!("{fault}\n{}", excerpt(input))
    }

    fn objection(&self, input: &str) -> Option<Message> {
        let lines = input.trim_end().lines().map(serde_json::from_str);
        let values: Vec<Value> = lines.collect::<Result<_, _>>().unwrap_or_default();
        if !self.is_design() {
            let declared = |it: &Parameter| format!("{} {}", it.written, it.name).trim().to_owned();
            let names = Vec::from_iter(self.entry.arguments().map(declared)).join(", ");
            return (!self.entry.takes(&values)).then(|| {
                say!("expected a line of JSON for each parameter, of its type: {names}", names)
            });
        }
        let is_call = |(at, (name, arguments)): (usize, (&Value, &Value))| {
            let method = self.methods.iter().find(|it| name == &it.name);
            let method = if at == 0 { Some(&self.entry) } else { method };
            method.zip(arguments.as_array()).is_some_and(|(it, values)| it.takes(values))
        };
        let are_calls = matches!(&values[..], [Value::Array(names), Value::Array(arguments)]
            if !names.is_empty() && names.len() == arguments.len()
                && names.iter().zip(arguments).enumerate().all(is_call));
        (!are_calls).then_some(say!(
            "expected two lines of JSON: the names of the calls, and the arguments of each"
        ))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.entry.fmt(f)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}({})", self.name, self.names().join(", "))
    }
}

/// Leaves only the result in what a driver has printed, and returns the function's own prints.
pub(crate) fn take_prints(stdout: &mut String) -> String {
    let mut prints = std::mem::take(stdout);
    if let Some(start) = prints.rfind(ANSWER_MARK) {
        let end = prints[start..].find('\n').map_or(prints.len(), |it| start + it + 1);
        stdout.extend(prints.drain(start..end).skip(1));
    }
    prints
}

/// Fails if a driver has given up on an open-ended array that is not from `malloc`.
pub(crate) fn check_driver(stderr: &str) -> Result<()> {
    if stderr.ends_with(ANSWER_MARK) { bail!(NO_LENGTH) } else { Ok(()) }
}
