//! What a statement may speak of: the arguments, their lengths and their fields.

use serde_json::Value;

use super::page::FunctionPage;
use crate::engine::text::pattern;
use crate::instrument::function::{Method, Parameter, Signature, ValueType};

/// Rows with more values are not taken for records.
const MOST_FIELDS: usize = 6;

/// An integer that a constraint can bound. All but a helper have the position of their argument.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quantity {
    /// A name for a length, such as `n`.
    Helper(String),
    /// That of its lists so many brackets deep. A string is one more list.
    Length(usize, usize),
    /// Each of its innermost values.
    Item(usize),
    Field(usize, usize),
}

#[derive(Default)]
pub(super) struct StatedArgument {
    /// What the statement calls it, and the format, which has to follow the solution.
    pub name: String,
    pub parameter: String,
    pub value_type: ValueType,
    pub examples: Vec<Value>,
    /// The names of the values of a row, if it may be a record. They are empty until they are stated.
    pub fields: Vec<String>,
}

pub(super) struct StatedArguments {
    /// A design has one for each name among the parameters of its methods, and last the calls.
    pub all: Vec<StatedArgument>,
    /// How many are the function's own.
    pub own: usize,
    pub methods: Vec<(String, Vec<usize>)>,
    /// The names that may be helpers.
    pub helpers: Vec<String>,
}

impl StatedArguments {
    pub fn new(function: &Signature, page: &FunctionPage, samples: &[&str]) -> Self {
        let argument = |it: &Parameter| StatedArgument {
            name: it.name.clone(),
            parameter: it.name.clone(),
            value_type: it.value_type.clone(),
            ..StatedArgument::default()
        };
        let mut all = Vec::from_iter(function.entry.arguments().map(argument));
        let stated = page.signature().unwrap_or_default();
        all.iter_mut().zip(stated.entry.names()).for_each(|(it, name)| it.name = name);
        let (own, mut methods) = (all.len(), Vec::new());
        for method in &function.methods {
            let mut names =
                stated.methods.iter().filter(|it| it.name == method.name).flat_map(Method::names);
            let positions = method.arguments().map(|given| {
                let parameter = &Parameter {
                    name: names.next().unwrap_or_else(|| given.name.clone()),
                    ..given.clone()
                };
                let is_it = |it: &StatedArgument| {
                    it.name == parameter.name && it.value_type == parameter.value_type
                };
                (own..all.len()).find(|&at| is_it(&all[at])).unwrap_or_else(|| {
                    let name = format!(
                        "{}{}",
                        parameter.name,
                        if all.iter().any(|it| it.name == parameter.name) { "_" } else { "" }
                    );
                    all.push(StatedArgument { parameter: name, ..argument(parameter) });
                    all.len() - 1
                })
            });
            methods.push((method.name.clone(), Vec::from_iter(positions)));
        }
        if function.is_design() {
            let (name, value_type) = ("calls".to_owned(), ValueType::List(Default::default()));
            all.push(StatedArgument {
                parameter: name.clone(),
                name,
                value_type,
                ..Default::default()
            });
        }
        let prose = [&page.story[..], &page.constraints].concat();
        let defined = pattern(r"(\w+) ==? \w+[.\[]|length\)? ==? (\w+)|\b([a-hk-zA-Z])\b");
        let helpers = prose.iter().flat_map(|it| defined.captures_iter(it));
        let helpers =
            helpers.flat_map(|it| Some(it.iter().skip(1).flatten().next()?.as_str().to_owned()));
        let mut arguments = Self { all, own, methods, helpers: helpers.collect() };
        samples.iter().for_each(|it| arguments.observe(it));
        // A node may be given by its value.
        let nodes = arguments.all.iter_mut().filter(|it| it.value_type == ValueType::Tree);
        nodes
            .filter(|it| it.examples.iter().any(Value::is_number))
            .for_each(|it| it.value_type = ValueType::Integer);
        arguments.name_fields(&prose);
        // A public method that neither the story nor an example calls is the solution's own.
        let is_stated =
            |name: &String| {
                prose.iter().map(|it| &**it).chain(samples.iter().copied()).any(|it| {
                    it.contains(&format!("{name}(")) || it.contains(&format!("\"{name}\""))
                })
            };
        arguments.methods.retain(|it| is_stated(&it.0));
        arguments
    }

    fn observe(&mut self, input: &str) {
        let mut values = Vec::from_iter(input.lines().flat_map(serde_json::from_str::<Value>));
        if let ([Value::Array(names), Value::Array(lists)], false) =
            (&values[..], self.methods.is_empty())
        {
            for (name, list) in names.iter().zip(lists).skip(1) {
                let positions = self.methods.iter().filter(|it| name == &it.0).flat_map(|it| &it.1);
                positions
                    .enumerate()
                    .for_each(|(at, &it)| self.all[it].examples.push(list[at].clone()));
            }
            let calls = names.iter().skip(1).cloned().collect();
            self.all.last_mut().expect("a design has calls").examples.push(calls);
            values = lists.first().and_then(Value::as_array).cloned().unwrap_or_default();
        }
        self.all.iter_mut().zip(values).for_each(|(it, value)| it.examples.push(value));
    }

    /// From `edges[i] = [u, v]`, or from any such list of names that only one argument has rows for.
    fn name_fields(&mut self, prose: &[String]) {
        for it in &mut self.all {
            let widths = it.lengths(1);
            let is_even = widths.iter().all(|it| *it == widths[0] && *it <= MOST_FIELDS);
            if it.value_type.innermost() == (2, &ValueType::Integer) && is_even {
                it.fields = vec![String::new(); widths.first().copied().unwrap_or(0)];
            }
        }
        let list = pattern(r"[\[(]([A-Za-z_]\w*(?:, ?[A-Za-z_]\w*)+)[\])]");
        for (sentence, found) in
            prose.iter().flat_map(|it| list.captures_iter(it).map(move |found| (it, found)))
        {
            let names = Vec::from_iter(found[1].split(',').map(|it| it.trim().to_owned()));
            let before = &sentence[..found.get(0).map_or(0, |it| it.start())];
            let is_new = |name: &String| {
                self.all.iter().all(|it| it.name != *name && !it.fields.contains(name))
            };
            let fitting = Vec::from_iter(
                (0..self.all.len()).filter(|&at| self.all[at].fields.len() == names.len()),
            );
            let named = fitting
                .iter()
                .filter_map(|&at| Some((before.rfind(&self.all[at].name)?, at)))
                .max();
            let only = (fitting.len() == 1 && found[0].starts_with('[')).then(|| fitting[0]);
            if let Some(at) = named.map(|it| it.1).or(only)
                && self.all[at].fields[0].is_empty()
                && names.iter().all(is_new)
            {
                self.all[at].fields = names;
            }
        }
    }

    /// The arguments that a name stands for. The tables have four names for what has none.
    pub fn named(&self, name: &str) -> Vec<usize> {
        let those = |is_it: &dyn Fn(&StatedArgument) -> bool| {
            Vec::from_iter((0..self.all.len()).filter(|&at| is_it(&self.all[at])))
        };
        let only = |all: Vec<usize>| if all.len() == 1 { all } else { Vec::new() };
        match name {
            "_nodes" => {
                those(&|it| matches!(it.value_type, ValueType::Tree | ValueType::LinkedList))
            }
            "_strings" => those(&StatedArgument::is_text),
            "_records" => only(those(&|it| it.fields.len() > 1)),
            "_only" => only(those(&|it| it.value_type.is_list() || it.is_text())),
            _ if self.all.iter().any(|it| it.name == name) => those(&|it| it.name == name),
            // The examples may use another name than the constraints.
            _ => those(&|it| it.parameter == name && name.len() > 1),
        }
    }

    /// A field's name ends in an index, which need not be the same letter each time.
    pub fn field(&self, name: &str) -> Option<Quantity> {
        let stem = |name: &'_ str| {
            name.strip_suffix(['i', 'j']).unwrap_or(name).trim_end_matches('_').to_owned()
        };
        let find = |is_it: &dyn Fn(&String) -> bool| {
            (0..self.all.len()).find_map(|at| {
                Some(Quantity::Field(at, self.all[at].fields.iter().position(is_it)?))
            })
        };
        find(&|it| it == name).or_else(|| find(&|it| name.len() > 1 && stem(it) == stem(name)))
    }
}

impl StatedArgument {
    /// How many lists are around its innermost values.
    pub fn depth(&self) -> usize {
        self.value_type.innermost().0
    }

    pub fn leaf(&self) -> &ValueType {
        self.value_type.innermost().1
    }

    pub fn is_text(&self) -> bool {
        matches!(self.leaf(), ValueType::Text | ValueType::Char)
    }

    /// How many lengths it has.
    pub fn dimensions(&self) -> usize {
        self.depth() + usize::from(*self.leaf() == ValueType::Text)
    }

    /// All that the examples have so many brackets deep.
    pub fn parts(&self, depth: usize) -> Vec<&Value> {
        self.examples.iter().flat_map(|it| parts_of(it, depth)).collect()
    }

    pub fn lengths(&self, depth: usize) -> Vec<usize> {
        self.parts(depth).into_iter().map(length).collect()
    }

    /// Whether each example's parts at that depth have one length.
    pub fn is_rectangular(&self, depth: usize) -> bool {
        self.examples
            .iter()
            .all(|it| parts_of(it, depth).windows(2).all(|it| length(it[0]) == length(it[1])))
    }
}

fn parts_of(value: &Value, depth: usize) -> Vec<&Value> {
    (0..depth).fold(vec![value], |outer, _| {
        outer.into_iter().flat_map(Value::as_array).flatten().filter(|it| !it.is_null()).collect()
    })
}

fn length(value: &Value) -> usize {
    value.as_str().map_or_else(|| parts_of(value, 1).len(), |it| it.chars().count())
}
