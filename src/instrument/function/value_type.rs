//! The type of an argument or a result, whatever its language.

use serde_json::Value;

use crate::instrument::Language;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum ValueType {
    #[default]
    Unknown,
    Void,
    Integer,
    Float,
    Bool,
    Char,
    Text,
    List(Box<ValueType>),
    /// In JSON, the list of its values.
    LinkedList,
    /// A binary tree. In JSON, its values level by level, with `null` for a missing child.
    /// A number stands for the node of that value in the tree before it, and then so does a result.
    Tree,
}
use ValueType::*;

const LISTS: [&str; 7] = ["List", "list", "vector", "ArrayList", "Sequence", "Array", "deque"];

impl ValueType {
    /// From `vector<vector<int>>&`, `Optional[TreeNode]` or the like.
    pub(super) fn of_name(language: Language, written: &str) -> Self {
        let words = Vec::from_iter(written.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let leaf = words.iter().find_map(|&word| {
            Some(match word {
                "ListNode" => LinkedList,
                "TreeNode" => Tree,
                "string" | "String" | "str" | "string_view" => Text,
                "char" | "Character" | "character" => Char,
                "bool" | "boolean" | "Boolean" | "_Bool" => Bool,
                "float" | "double" | "Float" | "Double" => Float,
                "void" | "None" => Void,
                "int" | "long" | "short" | "byte" | "unsigned" | "Integer" | "Long" | "ll" => {
                    Integer
                }
                _ if word.ends_with("_t") => Integer,
                _ => return None,
            })
        });
        let stars = if language == Language::C { written.matches('*').count() } else { 0 };
        let brackets = written.replace(' ', "").matches("[]").count();
        let depth = stars + brackets + words.iter().filter(|it| LISTS.contains(it)).count();
        let (leaf, depth) = match leaf.unwrap_or_default() {
            Char if stars > 0 || language == Language::C && brackets > 0 => (Text, depth - 1),
            node @ (LinkedList | Tree) => (node, depth - stars.min(1)),
            leaf => (leaf, depth),
        };
        (0..depth).fold(leaf, |item, _| List(item.into()))
    }

    pub(crate) fn of_value(value: &Value) -> Self {
        match value {
            Value::Number(number) if number.is_f64() => Float,
            Value::Number(_) => Integer,
            Value::Bool(_) => Bool,
            Value::String(_) => Text,
            Value::Array(items) if items.contains(&Value::Null) => Tree,
            Value::Array(items) => {
                let mut item = Unknown;
                items.iter().for_each(|it| item.learn(&Self::of_value(it)));
                List(item.into())
            }
            Value::Null | Value::Object(_) => Unknown,
        }
    }

    /// Fills in what it leaves open from `other`.
    pub(crate) fn learn(&mut self, other: &Self) {
        match (self, other) {
            (List(item), List(other)) => item.learn(other),
            (own @ Unknown, _) | (own @ Integer, Float) | (own @ List(_), Tree) => {
                *own = other.clone()
            }
            _ => {}
        }
    }

    pub(crate) fn item(&self) -> &Self {
        match self {
            List(item) => item,
            LinkedList | Tree => &Integer,
            _ => &Unknown,
        }
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self, List(_) | LinkedList | Tree)
    }

    pub(super) fn is_scalar(&self) -> bool {
        !self.is_list() && *self != Unknown
    }

    /// How many brackets stand around its innermost values in JSON, and their type.
    pub(crate) fn innermost(&self) -> (usize, &Self) {
        let nested = std::iter::successors(Some(self), |it| it.is_list().then(|| it.item()));
        nested.enumerate().last().unwrap_or((0, self))
    }

    /// For a driver: a bracket for each list, and a letter for what is in them.
    pub(super) fn code(&self) -> String {
        match self {
            List(item) => return format!("[{}", item.code()),
            Unknown => "?",
            Void => "v",
            Integer => "i",
            Float => "f",
            Bool => "b",
            Char => "c",
            Text => "s",
            LinkedList => "l",
            Tree => "t",
        }
        .into()
    }

    pub(super) fn allows(&self, value: &Value, is_32_bit: bool) -> bool {
        match (self, value) {
            (Unknown, _) | (Float, Value::Number(_)) | (Bool, Value::Bool(_)) => true,
            (Text, Value::String(_)) | (Tree, Value::Number(_)) => true,
            (Integer, _) if is_32_bit => value.as_i64().is_some_and(|it| i32::try_from(it).is_ok()),
            (Integer, Value::Number(number)) => !number.is_f64(),
            (Char, Value::String(text)) => text.chars().count() == 1,
            (_, Value::Array(items)) if self.is_list() => items
                .iter()
                .all(|it| self.item().allows(it, is_32_bit) || *self == Tree && it.is_null()),
            _ => false,
        }
    }
}
