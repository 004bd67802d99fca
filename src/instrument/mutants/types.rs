//! A rough type for each variable and expression: enough to put like in the place of like.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::{ancestors, assignment, function_around, is_field_of, operation};
use crate::engine::text::pattern;
use crate::instrument::Language;
use crate::instrument::syntax::{
    Syntax, children, descendants, inner_declarator, is_function, is_loop,
};

/// Numbers are in the order in which one widens to the next. Python's are all `Long`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RoughType {
    Int,
    Long,
    Float,
    Char,
    Bool,
    Text,
    List(Box<RoughType>),
    /// A list of Java's that takes no brackets.
    Collection(Box<RoughType>),
    Named(String),
    Unknown,
}
use RoughType::*;

impl RoughType {
    pub fn is_number(&self) -> bool {
        *self <= Float
    }

    pub fn is_integer(&self) -> bool {
        *self <= Long
    }

    fn of_name(name: &str) -> Self {
        let name = name.trim().trim_start_matches("std::");
        let element = |outers: [&str; 2]| {
            let (outer, inner) = name.strip_suffix('>')?.split_once('<')?;
            outers.contains(&outer).then_some(inner)
        };
        match name {
            _ if let Some(inner) = name.strip_suffix("[]").or(element(["vector", "deque"])) => {
                List(Self::of_name(inner).into())
            }
            _ if let Some(inner) = element(["List", "ArrayList"]) => {
                Collection(Self::of_name(inner).into())
            }
            "int" | "short" | "Integer" | "unsigned" | "unsigned int" | "signed" => Int,
            "double" | "float" | "long double" | "ld" => Float,
            "ll" | "LL" | "ull" | "Long" | "int64_t" | "size_t" | "i64" => Long,
            _ if name.contains("long") => Long,
            "char" | "Character" => Char,
            "bool" | "boolean" => Bool,
            "String" | "string" => Text,
            "auto" | "var" => Unknown,
            _ => Named(name.to_owned()),
        }
    }
}

#[derive(Debug)]
pub(super) struct TypedName<'a> {
    pub name: &'a str,
    pub rough_type: RoughType,
    /// The bytes in which it can be named.
    scope: Range<usize>,
    /// Java cannot read it before that, or at all if it is a field of an instance.
    ready_from: usize,
    pub has_initializer: bool,
    pub is_constant: bool,
    is_field: bool,
}

pub(super) struct TypeTable<'a> {
    syntax: &'a Syntax<'a>,
    /// In the order of the text.
    bindings: Vec<TypedName<'a>>,
    /// The type that each function returns.
    functions: Vec<(&'a str, RoughType)>,
}

impl<'a> TypeTable<'a> {
    pub fn of(syntax: &'a Syntax<'a>) -> Self {
        let mut table = Self { syntax, bindings: Vec::new(), functions: Vec::new() };
        if syntax.language == Language::Python {
            table.bind_python_names();
        } else {
            descendants(syntax.root()).for_each(|node| table.declare(node));
        }
        table
    }

    /// What a name stands for at `node`.
    pub fn find(&self, name: &str, node: Node<'_>) -> Option<&TypedName<'a>> {
        let named = self
            .bindings
            .iter()
            .filter(|it| it.name == name && it.scope.contains(&node.start_byte()));
        named.min_by_key(|it| it.scope.len())
    }

    /// Whether `node` names a variable that is declared inside `owner`.
    pub fn needs_scope_of(&self, node: Node<'_>, owner: Node<'_>) -> bool {
        let mut named = descendants(node).filter_map(|it| self.find(self.syntax.text_of(it), it));
        named.any(|it| it.scope.start >= owner.start_byte())
    }

    /// The fields that are declared beside one of this name, with its type.
    pub fn fields_like(&self, name: &str) -> Vec<&'a str> {
        let fields = || self.bindings.iter().filter(|it| it.is_field);
        let Some(own) = fields().find(|it| it.name == name) else { return Vec::new() };
        let alike = fields().filter(|it| it.scope == own.scope && it.rough_type == own.rough_type);
        alike.map(|it| it.name).collect()
    }

    /// The variables that can be read at `node`, the latest first.
    pub fn visible(&self, node: Node<'_>) -> impl Iterator<Item = &TypedName<'a>> {
        let at = node.start_byte();
        let is_ready = move |it: &&TypedName<'_>| it.scope.contains(&at) && it.ready_from <= at;
        let is_unshadowed = move |it: &&TypedName<'a>| {
            self.find(it.name, node).is_some_and(|found| std::ptr::eq(found, *it))
        };
        self.bindings.iter().rev().filter(is_ready).filter(is_unshadowed)
    }

    fn declare(&mut self, node: Node<'_>) {
        let Some(written) = node.child_by_field_name("type").map(|it| self.syntax.text_of(it))
        else {
            return;
        };
        if is_function(node) {
            return self
                .functions
                .extend(self.syntax.name_of(node).map(|it| (it, RoughType::of_name(written))));
        }
        let is_parameter = node.kind().contains("parameter") || is_loop(node);
        let is_holder = |it: &Node<'_>| {
            is_loop(*it)
                || is_function(*it)
                || it.kind() == "lambda_expression"
                || !is_parameter && !it.kind().starts_with("preproc")
        };
        let Some(holder) =
            [node].into_iter().filter(|it| is_loop(*it)).chain(ancestors(node)).find(is_holder)
        else {
            return;
        };
        let mut declarators =
            Vec::from_iter(node.children_by_field_name("declarator", &mut node.walk()));
        declarators.extend((is_parameter && declarators.is_empty()).then_some(node));
        for declarator in declarators {
            let parts =
                Vec::from_iter(std::iter::successors(Some(declarator), |it| inner_declarator(*it)));
            let last = parts[parts.len() - 1];
            let name = self.syntax.text_of(last.child_by_field_name("name").unwrap_or(last));
            let brackets = last
                .child_by_field_name("dimensions")
                .map_or(0, |it| self.syntax.text_of(it).matches('[').count());
            let depth = brackets
                + parts
                    .iter()
                    .filter(|it| matches!(it.kind(), "array_declarator" | "pointer_declarator"))
                    .count();
            let value = declarator.child_by_field_name("value");
            let base = match (RoughType::of_name(written), value) {
                (Unknown, Some(value)) if !is_parameter => self.of_expression(value),
                (base, _) => base,
            };
            let is_field = node.kind() == "field_declaration";
            let mut words = self.syntax.text_of(node).split_whitespace().take(3);
            let is_constant = words.any(|it| ["const", "constexpr", "final"].contains(&it));
            let has_initializer = is_parameter || is_field || value.is_some();
            let ready_from = match self.syntax.language {
                Language::Java if is_field && !self.syntax.text_of(node).contains("static") => {
                    usize::MAX
                }
                Language::Java if !has_initializer => usize::MAX,
                _ => node
                    .child_by_field_name("body")
                    .map_or(declarator.end_byte(), |it| it.start_byte()),
            };
            let start = if is_field { holder.start_byte() } else { declarator.start_byte() };
            let rough_type = (0..depth).fold(base, |inner, _| List(inner.into()));
            let is_of_main =
                is_parameter && is_function(holder) && self.syntax.name_of(holder) == Some("main");
            if !is_of_main && parts.iter().all(|it| it.kind() != "function_declarator") {
                self.bindings.push(TypedName {
                    name,
                    rough_type,
                    scope: start..holder.end_byte(),
                    ready_from,
                    has_initializer,
                    is_constant,
                    is_field,
                });
            }
        }
    }

    /// A name is a list if it is ever used as one, and else what it is first given.
    fn bind_python_names(&mut self) {
        let (syntax, mut lists) = (self.syntax, HashSet::new());
        let as_list = pattern(
            r"(\w+)(?:\[|\.[a-z])|\b(?:len|sum|sorted|set|enumerate)\((\w+)\)|\bin (\w+)\b[^(]",
        );
        lists.extend(
            as_list
                .captures_iter(syntax.text)
                .flat_map(|it| it.iter().flatten().last())
                .map(|it| it.as_str()),
        );
        for node in descendants(syntax.root()).filter(|it| it.kind() == "identifier") {
            let is_pattern =
                |it: &Node<'_>| it.kind().ends_with("pattern") || it.kind() == "pattern_list";
            let target = ancestors(node).take_while(is_pattern).last().unwrap_or(node);
            let Some(parent) = target.parent() else { continue };
            let binds = ["assignment", "for_statement", "for_in_clause"].contains(&parent.kind())
                && is_field_of(target, "left")
                || parent.kind().ends_with("parameters");
            let holder = match parent.kind() {
                "for_in_clause" | "lambda_parameters" => parent.parent(),
                _ => function_around(node),
            };
            let (name, scope) =
                (syntax.text_of(node), holder.unwrap_or(syntax.root()).byte_range());
            if !binds
                || name == "_"
                || self.bindings.iter().any(|it| it.name == name && it.scope == scope)
            {
                continue;
            }
            let value = assignment(parent)
                .filter(|_| target == node)
                .map(|[.., value]| self.of_expression(value));
            let rough_type = match value {
                _ if lists.contains(name) => List(Unknown.into()),
                Some(Text) => List(Unknown.into()),
                Some(Unknown) | None => Long,
                Some(known) => known,
            };
            // A function may read a global that is set further down.
            let is_early = parent.kind() == "for_in_clause"
                || holder.is_none() && syntax.text[..node.start_byte()].contains("def ");
            let ready_from = if is_early {
                0
            } else {
                parent.child_by_field_name("right").unwrap_or(node).end_byte()
            };
            self.bindings.push(TypedName {
                name,
                rough_type,
                scope,
                ready_from,
                has_initializer: true,
                is_constant: false,
                is_field: false,
            });
        }
    }

    pub fn of_expression(&self, node: Node<'_>) -> RoughType {
        let (text, language) = (self.syntax.text_of(node), self.syntax.language);
        let part =
            |field| node.child_by_field_name(field).map_or(Unknown, |it| self.of_expression(it));
        // Only in Java does a wrong guess cost a second build.
        let guess = if language == Language::Java { Unknown } else { Long };
        if let Some([left, sign, right]) = operation(node) {
            return match (
                super::precedence(sign.kind()),
                self.of_expression(left),
                self.of_expression(right),
            ) {
                (..=4, ..) => Bool,
                (6, left, _) => left,
                (_, Char, Char | Int) | (_, Int, Char) => Int,
                (_, Text, _) | (_, _, Text) => Text,
                (_, left, right) => left.max(right),
            };
        }
        match node.kind() {
            "identifier" if ["cin", "cout", "cerr", "endl"].contains(&text) => Unknown,
            "identifier" => self.find(text, node).map_or(guess, |it| it.rough_type.clone()),
            "integer" => Long,
            "float" | "decimal_floating_point_literal" => Float,
            "number_literal" if text.contains(['.', 'e']) && !text.starts_with("0x") => Float,
            "number_literal" | "decimal_integer_literal" | "hex_integer_literal" => {
                if text.ends_with(['l', 'L']) { Long } else { Int }
            }
            "character_literal" | "char_literal" => Char,
            "string" | "string_literal" => Text,
            "true" | "false" | "not_operator" | "comparison_operator" => Bool,
            "unary_expression" if text.starts_with('!') => Bool,
            "parenthesized_expression" | "unary_expression" | "unary_operator" => {
                children(node).next().map_or(Unknown, |it| self.of_expression(it))
            }
            "cast_expression" => node
                .child_by_field_name("type")
                .map_or(Unknown, |it| RoughType::of_name(self.syntax.text_of(it))),
            "ternary_expression" | "conditional_expression" if language != Language::Python => {
                part("consequence").max(part("alternative"))
            }
            "subscript" if text.contains(':') => List(Unknown.into()),
            "subscript" | "array_access" | "subscript_expression" => {
                let is_list_itself = node
                    .parent()
                    .is_some_and(|it| it.kind() == "subscript" && it.child(0) == Some(node));
                match node.child(0).map(|it| self.of_expression(it)) {
                    Some(List(element)) if *element != Unknown => *element,
                    Some(Text) => Char,
                    _ => {
                        if is_list_itself {
                            List(Unknown.into())
                        } else {
                            guess
                        }
                    }
                }
            }
            "field_access" if text.ends_with(".length") => Int,
            "field_access" | "attribute" | "field_expression" => {
                let name = text.rsplit(['.', '>']).next();
                self.bindings
                    .iter()
                    .find(|it| Some(it.name) == name && language != Language::Python)
                    .map_or(guess, |it| it.rough_type.clone())
            }
            "call" | "call_expression" | "method_invocation" => self.of_call(node).unwrap_or(guess),
            "list" | "list_comprehension" | "set" | "dictionary" => List(Unknown.into()),
            _ => Unknown,
        }
    }

    fn of_call(&self, call: Node<'_>) -> Option<RoughType> {
        let (name, arguments) =
            (self.syntax.text_of(callee_name(call)?), call.child_by_field_name("arguments")?);
        let object = call.child_by_field_name("object").map(|it| self.of_expression(it));
        Some(match (name, object) {
            (_, None) if let Some(own) = self.functions.iter().find(|it| it.0 == name) => {
                own.1.clone()
            }
            ("length" | "size" | "indexOf" | "nextInt" | "parseInt" | "bitCount" | "strlen", _) => {
                Int
            }
            ("nextLong" | "parseLong", _) => Long,
            ("charAt", _) => Char,
            ("sqrt" | "pow", _) if self.syntax.language != Language::Python => Float,
            ("get", Some(Collection(element))) => *element,
            ("min" | "max" | "abs", _) if self.syntax.language != Language::Python => {
                children(arguments).map(|it| self.of_expression(it)).max()?
            }
            ("equals" | "contains" | "containsKey" | "isEmpty" | "empty" | "any" | "all", _) => {
                Bool
            }
            (
                "input" | "str" | "join" | "bin" | "substring" | "strip" | "rstrip" | "replace",
                _,
            ) => Text,
            (
                "list" | "sorted" | "set" | "map" | "split" | "range" | "deque" | "zip"
                | "enumerate" | "reversed",
                _,
            ) => List(Unknown.into()),
            (
                "print" | "printf" | "append" | "add" | "sort" | "exit" | "scanf" | "push_back"
                | "puts",
                _,
            ) => Unknown,
            _ => return None,
        })
    }
}

/// The last name of what a call calls.
pub(super) fn callee_name(call: Node<'_>) -> Option<Node<'_>> {
    let callee = call.child_by_field_name("function").or(call.child_by_field_name("name"))?;
    let last =
        ["attribute", "field", "name"].into_iter().find_map(|it| callee.child_by_field_name(it));
    call.child_by_field_name("arguments").map(|_| last.unwrap_or(callee))
}
