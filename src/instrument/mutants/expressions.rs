//! Mutants of a value: another operator, constant, variable or function, or a term more or less.

use tree_sitter::Node;

use super::types::RoughType::{self, *};
use super::types::callee_name;
use super::{
    EditCost, Mutator, ancestors, assignment, is_field_of, operation, precedence, precedence_of,
};
use crate::instrument::Language;
use crate::instrument::syntax::children;

/// What each operator is mistaken for.
const OPERATORS: [(&str, &[(&str, EditCost)]); 19] = [
    ("<", &[("<=", 1), (">", 2), ("!=", 3), (">=", 3), ("==", 4)]),
    ("<=", &[("<", 1), (">=", 2), ("==", 3), (">", 3)]),
    (">", &[(">=", 1), ("<", 2), ("!=", 3), ("<=", 3), ("==", 3)]),
    (">=", &[(">", 1), ("<=", 2), ("==", 3), ("<", 3)]),
    ("==", &[("<=", 2), (">=", 2), ("!=", 2), ("<", 3), (">", 3)]),
    ("!=", &[("==", 2), ("<", 3), (">", 3)]),
    ("&&", &[("||", 2)]),
    ("||", &[("&&", 2)]),
    ("and", &[("or", 2)]),
    ("or", &[("and", 2)]),
    ("+", &[("-", 2), ("*", 4)]),
    ("-", &[("+", 2)]),
    ("*", &[("+", 4), ("%", 4), ("/", 4)]),
    ("/", &[("//", 2), ("%", 4), ("*", 4)]),
    ("//", &[("%", 4), ("/", 4), ("*", 4)]),
    ("%", &[("/", 4), ("//", 4)]),
    ("&", &[("%", 3), ("|", 4), ("^", 4)]),
    ("|", &[("&", 4), ("^", 4)]),
    ("<<", &[(">>", 4)]),
];
/// Functions and members that are taken for each other.
const NAME_PAIRS: [(&str, &str); 16] = [
    ("min", "max"),
    ("any", "all"),
    ("floor", "ceil"),
    ("bisect_left", "bisect_right"),
    ("bisect_left", "bisect"),
    ("lower_bound", "upper_bound"),
    ("pop", "popleft"),
    ("append", "appendleft"),
    ("combinations", "permutations"),
    ("upper", "lower"),
    ("find", "rfind"),
    ("indexOf", "lastIndexOf"),
    ("pollFirst", "pollLast"),
    ("addFirst", "addLast"),
    ("front", "back"),
    ("toUpperCase", "toLowerCase"),
];
/// Only so many variables, the latest first, are tried in one place.
const MOST_VARIABLES: usize = 14;
const MOST_CONSTANTS: usize = 8;
const MOST_LISTS: usize = 3;

impl<'a> Mutator<'a> {
    pub(super) fn mutate_expression(&mut self, node: Node<'_>) {
        if node.kind() == "comparison_operator" && node.child_count() > 3 {
            node.children(&mut node.walk()).for_each(|sign| self.other_signs(sign, &Long));
        }
        if let Some(parts) = operation(node) {
            self.mutate_operation(node, parts);
        } else if let Some(name) = callee_name(node) {
            self.mutate_call(node, name);
        }
        if is_field_of(node, "field") {
            let others = self.types.fields_like(self.text(node));
            others.into_iter().for_each(|other| self.replace(2, node, other));
        }
        if !is_value(node) {
            return;
        } else if is_field_of(node, "size") {
            return self.enlarge(node);
        }
        let rough_type = self.types.of_expression(node);
        if rough_type.is_number() {
            self.other_moduli(node);
        }
        match node.kind() {
            "identifier" if self.types.find(self.text(node), node).is_some() => {
                self.other_variables(2, node, &rough_type)
            }
            "integer" | "number_literal" | "decimal_integer_literal" | "hex_integer_literal" => {
                return self.mutate_number(node, &rough_type);
            }
            "string" | "string_literal" | "character_literal" | "char_literal" => {
                self.other_words(node, &rough_type)
            }
            "true" => self.replace(2, node, if self.is_python() { "False" } else { "false" }),
            "false" => self.replace(2, node, if self.is_python() { "True" } else { "true" }),
            "unary_operator" | "unary_expression" | "not_operator" => {
                children(node).for_each(|operand| self.replace(3, node, self.text(operand)));
            }
            _ => {}
        }
        if rough_type.is_number() && node.kind() != "parenthesized_expression" {
            self.with_another_term(node, &rough_type);
        } else if self.is_python() && matches!(rough_type, List(_)) && is_whole_value(node) {
            let text = self.text(node);
            self.replace(4, node, format!("sorted({text})"));
            self.replace(4, node, format!("set({text})"));
            self.replace(5, node, format!("{text}[::-1]"));
        }
    }

    /// The size of an array in C.
    fn enlarge(&mut self, size: Node<'_>) {
        match self.text(size).parse::<u32>().map(u64::from) {
            Ok(old) => {
                [old + 1, 10 * old].iter().for_each(|it| self.replace(2, size, it.to_string()))
            }
            Err(_) => self.replace(2, size, self.joined(size, self.text(size), "+", "1")),
        }
    }

    /// The lists whose items could stand where `node` does.
    fn lists_of(&self, node: Node<'_>, item: &RoughType) -> Vec<&'a str> {
        let holds = |list: &RoughType| match list {
            List(own) => **own == Unknown && self.is_python() || **own == *item,
            _ => false,
        };
        let lists = self.types.visible(node).filter(|it| holds(&it.rough_type));
        lists.map(|it| it.name).take(MOST_LISTS).collect()
    }

    /// The `operands` are of this type.
    fn other_signs(&mut self, sign: Node<'_>, operands: &RoughType) {
        let others = OPERATORS.iter().filter(|it| it.0 == sign.kind()).flat_map(|it| it.1);
        for &(other, cost) in others {
            let compiles = match other {
                "==" | "!=" | "&&" | "||" | "and" | "or" => true,
                "//" => self.is_python(),
                "%" => operands.is_integer(),
                _ => *operands != Unknown,
            };
            if compiles {
                self.replace(cost, sign, other);
            }
        }
    }

    fn mutate_operation(&mut self, node: Node<'_>, [left, sign, right]: [Node<'_>; 3]) {
        let [left_type, right_type] = [left, right].map(|it| self.types.of_expression(it));
        let is_stream = ["cout", "cin", "cerr"].iter().any(|it| self.text(node).contains(it));
        let is_scalar = |it: &RoughType| *it <= Char || self.is_python() && *it != Unknown;
        let is_relation = precedence(sign.kind()) == 4;
        let is_ordered = is_scalar(&left_type) && is_scalar(&right_type)
            || is_relation && sign.kind().contains(['<', '>']);
        if is_stream {
            return;
        }
        self.other_signs(
            sign,
            if is_ordered { (&left_type).max(&right_type).min(&Char) } else { &Unknown },
        );
        let [a, s, b] = [left, sign, right].map(|it| self.text(it));
        if self.is_java()
            && ["==", "!="].contains(&s)
            && (left_type == Text || a.contains(".get(") && b.contains(".get("))
        {
            self.replace(2, node, format!("{}{a}.equals({b})", if s == "==" { "" } else { "!" }));
        }
        if is_relation || !is_ordered && left_type != Bool {
            return;
        }
        self.replace(if b == "1" { 1 } else { 3 }, node, a);
        self.replace(3, node, b);
        if ["-", "/", "//", "%"].contains(&s) && precedence_of(left) > precedence(s) {
            self.add(3, vec![(left.byte_range(), b.into()), (right.byte_range(), a.into())]);
        }
        // Parentheses that were forgotten: `a * b // c` for `a * (b // c)`, or the other way round.
        let inner = [
            operation(left).map(|[.., it]| (it, right)),
            operation(right).map(|[it, ..]| (left, it)),
        ];
        for (first, last) in inner.into_iter().flatten() {
            if [first, last]
                .iter()
                .all(|it| (self.types.of_expression(*it) == Bool) == (left_type == Bool))
            {
                let (start, end) = (first.start_byte(), last.end_byte());
                self.add(3, vec![(start..start, "(".into()), (end..end, ")".into())]);
            }
        }
        let may_overflow = ["*", "<<", "+"].contains(&s) && left_type == Int && right_type == Int;
        if may_overflow && self.context.has_large_numbers && self.takes(node, &Long) {
            let cast = if self.is_java() { "(long) " } else { "(long long)" };
            let is_literal = a.bytes().all(|it| it.is_ascii_digit());
            let wide = if is_literal {
                format!("{a}{}", if self.is_java() { "L" } else { "LL" })
            } else {
                format!("{cast}{a}")
            };
            self.replace(1, left, wide);
        }
    }

    fn mutate_call(&mut self, call: Node<'_>, name: Node<'_>) {
        let Some(list) = call.child_by_field_name("arguments") else { return };
        let is_plain = |it: &Node<'_>| it.kind() != "keyword_argument";
        let (called, arguments) =
            (self.text(name), Vec::from_iter(children(list).filter(is_plain)));
        for (one, other) in NAME_PAIRS.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            let is_qualified = !self.is_java() || call.child_by_field_name("object").is_some();
            if one == called && is_qualified {
                self.replace(2, name, other);
            }
        }
        let types = Vec::from_iter(arguments.iter().map(|it| self.types.of_expression(*it)));
        let may_be_left_out =
            ["min", "max", "abs", "int", "sorted", "set", "reversed", "round"].contains(&called);
        for (at, &argument) in arguments.iter().enumerate() {
            let text = self.text(argument);
            if argument.kind() == "list_splat" || list.kind() == "generator_expression" {
                continue;
            } else if may_be_left_out {
                self.replace_in_parentheses(3, call, precedence_of(argument), text.into());
            } else if at > 0 && types[at - 1] == types[at] && types[at] != Unknown {
                let before = arguments[at - 1];
                self.add(
                    3,
                    vec![
                        (before.byte_range(), text.into()),
                        (argument.byte_range(), self.text(before).into()),
                    ],
                );
            }
        }
        match (called, &arguments[..]) {
            _ if list.kind() == "generator_expression" => {}
            ("min" | "max", &[_, .., last]) if self.is_python() => {
                for name in self.variables_like(last, &Long) {
                    self.replace(5, last, format!("{}, {name}", self.text(last)));
                }
            }
            ("range", &[end]) => self.replace(2, end, format!("1, {}", self.text(end))),
            ("range", &[start, end]) if self.text(start) == "1" => {
                self.add(1, vec![(start.start_byte()..end.start_byte(), String::new())]);
            }
            ("print", &[only]) if only.kind() == "list_splat" => {
                self.replace(3, only, format!("\"\".join(map(str, {}))", &self.text(only)[1..]));
            }
            ("print", &[only]) if self.is_python() && precedence_of(only) == 10 => {
                self.replace(3, only, format!("*{}", self.text(only)))
            }
            ("sort", &[]) if self.is_python() => self.replace(4, list, "(reverse=True)"),
            _ => {}
        }
    }

    fn mutate_number(&mut self, node: Node<'_>, rough_type: &RoughType) {
        let text = self.text(node);
        let digits = text.trim_end_matches(['l', 'L', 'u', 'U']);
        let (suffix, parent) = (&text[digits.len()..], node.parent().and_then(operation));
        let is_hex = digits.starts_with("0x");
        let number = if is_hex {
            i128::from_str_radix(&digits[2..], 16)
        } else {
            digits.replace('_', "").parse()
        };
        if let Ok(number) = number {
            let is_term = parent.is_some_and(|[_, sign, _]| ["+", "-"].contains(&sign.kind()));
            let mut others = vec![
                (number + 1, 1),
                (number - 1, 1),
                (0, 3),
                (1, 3),
                (2, 3),
                (-1, 3),
                (number + 2, 3),
            ];
            // A bound or an exponent that is too small.
            others.extend(
                [(2 * number, 5), (10 * number, 10)]
                    .map(|(it, from)| (if number >= from { it } else { number }, 3)),
            );
            let constants = self
                .context
                .dictionary
                .numbers
                .iter()
                .filter(|&&it| number > 2 && it / 10 <= number && number / 10 <= it);
            others.extend(constants.take(MOST_CONSTANTS).map(|&it| (it, 3)));
            let most = if *rough_type == Int { i32::MAX.into() } else { i128::from(i64::MAX) };
            for (other, cost) in others {
                let is_plain = !(is_term && other <= 0)
                    && (other >= 0
                        || parent.is_none_or(|[_, sign, _]| precedence(sign.kind()) == 4));
                if is_plain
                    && (other <= most || self.is_python())
                    && node.parent().is_some_and(|it| other >= 0 || !it.kind().starts_with("unary"))
                {
                    self.replace(cost, node, format!("{other}{suffix}"));
                }
            }
            self.other_starts(node, rough_type, number);
        }
        self.other_variables(3, node, rough_type);
    }

    /// Any other large prime of the statement's, for a constant such as `10**9 + 7`.
    fn other_moduli(&mut self, node: Node<'_>) {
        let is_large_and_odd = |it: &&i128| (100_000..1 << 31).contains(*it) && *it % 2 == 1;
        let is_constant = !self.text(node).replace('e', "").contains(char::is_alphabetic);
        if is_constant && is_whole_value(node) && operation(node).is_some() {
            for modulus in self.context.dictionary.numbers.iter().filter(is_large_and_odd) {
                self.replace(2, node, modulus.to_string());
            }
        }
    }

    /// What a running least or greatest value may start from.
    fn other_starts(&mut self, node: Node<'_>, rough_type: &RoughType, number: i128) {
        let whole = node.parent().filter(|it| it.kind().starts_with("unary")).unwrap_or(node);
        let is_start = is_field_of(whole, "value") || whole.parent().and_then(assignment).is_some();
        let infinity = match self.syntax.language {
            Language::Python => "10**18",
            Language::Java if self.takes(node, &Long) => "(long) 1e18",
            Language::Java => "Integer.MAX_VALUE",
            _ => "(long long)1e18",
        };
        if number >= 1000 {
            self.replace(3, node, infinity);
        } else if is_start {
            self.replace(4, whole, infinity);
            self.replace(4, whole, format!("-{infinity}"));
            for list in self.lists_of(node, rough_type) {
                self.replace(5, whole, format!("{list}[0]"));
            }
        }
    }

    fn other_words(&mut self, node: Node<'_>, rough_type: &RoughType) {
        let text = self.text(node);
        let Some(quote) = text.chars().next().filter(|it| "'\"".contains(*it) && text.len() >= 2)
        else {
            return;
        };
        let old = &text[1..text.len() - 1];
        if old.starts_with(quote) || old.contains('\n') {
            return;
        }
        let (word, end) = old.split_at(old.len() - if old.ends_with("\\n") { 2 } else { 0 });
        let is_alike = |it: &&String| {
            (it.chars().count() == 1) == (word.chars().count() <= 1)
                && !it.contains(['\'', '"', '\\', '%', '{'])
        };
        let mut words =
            Vec::from_iter(self.context.dictionary.words.iter().filter(is_alike).cloned());
        words.sort_by_key(|it| (!it.eq_ignore_ascii_case(word), it.len().abs_diff(word.len())));
        words.truncate(if word.contains('%') { 0 } else { MOST_CONSTANTS });
        words.extend(
            [word.to_uppercase(), word.to_lowercase()]
                .into_iter()
                .filter(|_| !word.contains(['%', '\\'])),
        );
        words.extend(
            ["", " "]
                .map(String::from)
                .into_iter()
                .filter(|_| *rough_type == Text && word.len() <= 1),
        );
        words.extend(
            word.parse::<i8>().into_iter().flat_map(|_| ["0", "1", "-1"].map(String::from)),
        );
        words.retain(|it| *rough_type == Text || it.chars().count() == 1);
        for new in words {
            self.replace(
                if new.eq_ignore_ascii_case(word) { 2 } else { 3 },
                node,
                format!("{quote}{new}{end}{quote}"),
            );
        }
    }

    /// The names of the variables that could stand where `node` does.
    pub(super) fn variables_like(&self, node: Node<'_>, rough_type: &RoughType) -> Vec<String> {
        let fits = |other: &RoughType| match rough_type.is_number() {
            true => other.is_number() && self.takes(node, other),
            false => other == rough_type && *other != Unknown,
        };
        let fitting = self
            .types
            .visible(node)
            .filter(|it| fits(&it.rough_type) && it.name != self.text(node));
        fitting.take(MOST_VARIABLES).map(|it| it.name.to_owned()).collect()
    }

    fn other_variables(&mut self, cost: EditCost, node: Node<'_>, rough_type: &RoughType) {
        for name in self.variables_like(node, rough_type) {
            let is_unlike = cost == 2 && name.len() != self.text(node).len();
            self.replace(cost + u8::from(is_unlike), node, name);
        }
    }

    /// Whether a number of this type may stand where `node` does. Only Java minds a wider one.
    fn takes(&self, node: Node<'_>, wanted: &RoughType) -> bool {
        let Some(parent) =
            node.parent().filter(|_| self.is_java() && *wanted > self.types.of_expression(node))
        else {
            return *wanted != Float || self.types.of_expression(node) == Float;
        };
        let target = assignment(parent)
            .map(|[it, ..]| it)
            .or(parent.child_by_field_name("name").filter(|_| is_field_of(node, "value")));
        match (operation(parent), target) {
            _ if *wanted == Float => false,
            (Some([_, sign, _]), _) if precedence(sign.kind()) == 4 => true,
            (Some(_), _) => self.takes(parent, wanted),
            (_, Some(target)) => {
                self.types.of_expression(target) >= *wanted
                    && self.types.of_expression(target).is_number()
            }
            _ if matches!(parent.kind(), "parenthesized_expression" | "unary_expression") => {
                self.takes(parent, wanted)
            }
            _ => parent
                .parent()
                .and_then(callee_name)
                .is_some_and(|it| self.text(it).starts_with("print")),
        }
    }

    /// `text` has this `strength` of precedence, and gets parentheses if its place needs them.
    pub(super) fn replace_in_parentheses(
        &mut self,
        cost: EditCost,
        node: Node<'_>,
        strength: u8,
        text: String,
    ) {
        let needed = match node.parent() {
            Some(parent) if let Some([_, sign, right]) = operation(parent) => {
                precedence(sign.kind()) + u8::from(right == node && precedence(sign.kind()) > 3)
            }
            Some(parent)
                if ["unary", "cast", "not"].iter().any(|it| parent.kind().starts_with(it)) =>
            {
                10
            }
            _ => 0,
        };
        self.replace(cost, node, if strength < needed { format!("({text})") } else { text });
    }

    /// `node`, in parentheses if it is to be an operand of `sign`.
    pub(super) fn operand(&self, node: Node<'_>, sign: &str) -> String {
        let text = self.text(node);
        if precedence_of(node) < precedence(sign) { format!("({text})") } else { text.into() }
    }

    fn with_another_term(&mut self, node: Node<'_>, rough_type: &RoughType) {
        let (text, is_whole) = (self.text(node), is_whole_value(node));
        let mut term = |cost, sign, right: &str| {
            let new = self.joined(node, &self.operand(node, sign), sign, right);
            self.replace_in_parentheses(cost, node, precedence(sign), new);
        };
        let is_sum =
            |it: Node<'_>| operation(it).is_some_and(|[_, sign, _]| precedence(sign.kind()) == 7);
        let ends_in_constant = is_sum(node)
            && node.child(2).is_some_and(|it| it.child_count() == 0 && it.kind() != "identifier");
        if !ends_in_constant && !node.parent().is_some_and(is_sum) {
            ["+", "-"].into_iter().for_each(|sign| term(if is_whole { 2 } else { 4 }, sign, "1"));
        }
        if !is_whole {
            return;
        }
        let (math, names) =
            (if self.is_java() { "Math." } else { "" }, self.variables_like(node, rough_type));
        if node.kind() == "identifier" && (*rough_type == Int || self.is_python()) {
            for list in self.lists_of(node, rough_type) {
                self.replace(5, node, format!("{list}[{text}]"));
            }
        }
        // What is printed or stored is far more often wrong than an index is.
        let is_result = !ancestors(node)
            .take(2)
            .any(|it| it.kind().contains("subscript") || it.kind() == "array_access");
        self.replace(4, node, format!("{math}abs({text})"));
        for name in names.iter().map(String::as_str).chain(["0"]).filter(|_| is_result) {
            let other_type = self.types.find(name, node).map_or(&Int, |it| &it.rough_type);
            let has_min = match self.syntax.language {
                Language::C => false,
                Language::Cpp => {
                    other_type == rough_type && self.syntax.text.contains("namespace std")
                }
                _ => true,
            };
            for function in ["max", "min"].into_iter().filter(|_| has_min) {
                self.replace(
                    if name == "0" { 4 } else { 5 },
                    node,
                    format!("{math}{function}({text}, {name})"),
                );
            }
            let is_modulus = name.to_lowercase().contains("mod") && rough_type.is_integer();
            let (over, rest) =
                (if self.is_python() { "//" } else { "/" }, if is_modulus { 2 } else { 6 });
            let signs = [("+", 5), ("-", 5), ("%", rest), ("*", 6), (over, 6)];
            for (sign, cost) in signs.into_iter().filter(|_| name != "0") {
                let new = self.joined(node, &self.operand(node, sign), sign, name);
                self.replace_in_parentheses(cost, node, precedence(sign), new);
            }
            let reversed = self.joined(node, name, "-", &self.operand(node, "*"));
            self.replace_in_parentheses(6, node, precedence("-"), reversed);
        }
    }
}

/// Whether an expression is read here, and is no target, member or name of a function.
fn is_value(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    let holders = [
        "argument_list",
        "array_initializer",
        "comparison_operator",
        "conditional_expression",
        "dimensions_expr",
        "expression_list",
        "initializer_list",
        "list",
        "list_splat",
        "not_operator",
        "parenthesized_expression",
        "return_statement",
        "slice",
        "subscript_argument_list",
        "ternary_expression",
        "tuple",
        "unary_expression",
        "unary_operator",
    ];
    holders.contains(&parent.kind())
        || operation(parent).is_some()
        || ["right", "value", "index", "subscript", "array", "condition", "size", "body"]
            .iter()
            .any(|it| is_field_of(node, it))
        || parent.kind() == "subscript_expression"
}

/// Whether it is a whole argument, index, side of a comparison or value of an assignment.
fn is_whole_value(node: Node<'_>) -> bool {
    let outer = ancestors(node).find(|it| it.kind() != "parenthesized_expression");
    outer.is_some_and(|it| {
        precedence_of(it) != 3
            && !(5..=9).contains(&precedence_of(it))
            && !it.kind().starts_with("unary")
    })
}
