//! Adds to a function what its site supplies, and a driver. Every line keeps its number.

use std::cell::LazyCell;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{Method, NO_LENGTH, Signature, native};
use crate::engine::text::pattern;
use crate::instrument::{Language, mask};

/// Python loads it as it starts, since an import would take a line of the user's.
pub(crate) const PYTHON_SITE: (&str, &str) =
    ("sitecustomize.py", include_str!("drivers/sitecustomize.py"));
pub(crate) const JAVA_MAIN: &str = "BanryeMain";
const JAVA: &str = include_str!("drivers/BanryeMain.java");
const JAVASCRIPT: &str = include_str!("drivers/banrye_driver.js");

const DECLARATION: &str =
    r"\b(?:class|struct|record|function|var|let|const)\s+NAME\s*(?:[{(<:=]|extends\b|implements\b)";
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";
const JAVA_CLASSES: [(&str, &str); 3] = [
    (
        "ListNode",
        "class ListNode { int val; ListNode next; ListNode() {} ListNode(int val) { this.val = val; } \
         ListNode(int val, ListNode next) { this.val = val; this.next = next; } }",
    ),
    (
        "TreeNode",
        "class TreeNode { int val; TreeNode left, right; TreeNode() {} TreeNode(int val) { this.val = val; } \
         TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; } }",
    ),
    (
        "Pair",
        "class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> { \
         Pair(K key, V value) { super(key, value); } }",
    ),
];
const JAVASCRIPT_CLASSES: [(&str, &str); 2] = [
    ("ListNode", "function ListNode(val = 0, next = null) { Object.assign(this, { val, next }); }"),
    (
        "TreeNode",
        "function TreeNode(val = 0, left = null, right = null) { Object.assign(this, { val, left, right }); }",
    ),
];
/// The names that LeetCode takes from packages, which have to be installed beside the solution.
const PACKAGES: [(&str, &str); 6] = [
    ("_", "var _ = require('lodash');"),
    ("Queue", "var { Queue } = require('@datastructures-js/queue');"),
    ("Deque", "var { Deque } = require('@datastructures-js/deque');"),
    ("PriorityQueue", "var { PriorityQueue } = require('@datastructures-js/priority-queue');"),
    (
        "MinPriorityQueue",
        "var { MinPriorityQueue } = require('@datastructures-js/priority-queue');",
    ),
    (
        "MaxPriorityQueue",
        "var { MaxPriorityQueue } = require('@datastructures-js/priority-queue');",
    ),
];

impl Signature {
    /// The whole program, of which `text` is the function or an edited copy of it.
    pub(crate) fn with_driver(&self, language: Language, text: &str) -> Result<String> {
        ensure!(!self.is_reference || !self.is_open_ended(language), NO_LENGTH);
        let code = LazyCell::new(|| mask(language, text).code);
        let has = |shape: &str, name: &str| pattern(&shape.replace("NAME", name)).is_match(&code);
        // The definitions of those names that it has in the `shape`, and does not declare.
        let supplied_if = |shape: &str, definitions: &[(&str, &str)]| {
            let lacking =
                definitions.iter().filter(|it| has(shape, it.0) && !has(DECLARATION, it.0));
            String::from_iter(lacking.flat_map(|it| [it.1, "\n"]))
        };
        let supplied = |classes: &[(&str, &str)]| supplied_if(r"\bNAME\b", classes);
        Ok(match language {
            Language::Python => format!("{text}\nbanrye_call(globals(), {})\n", self.to_json()),
            Language::JavaScript => {
                let packages = if self.gets_libraries() { &PACKAGES[..] } else { &[] };
                let packages = supplied_if(r"\bnew\s+NAME\b|[^.\w]NAME\.\w+\(", packages);
                let (classes, signature) = (supplied_if("", &JAVASCRIPT_CLASSES), self.to_json());
                let entry = self.class.as_ref().unwrap_or(&self.entry.name);
                format!(
                    "{text}\n;{packages}{classes}{JAVASCRIPT}banryeCall({entry}, {signature});\n"
                )
            }
            Language::Java => {
                let start = pattern(r"\bpackage\s+[\w.]+\s*;").find(&code).map_or(0, |it| it.end());
                let imports = if self.gets_libraries() { JAVA_IMPORTS } else { "" };
                let (class, name) = (self.class.as_deref().unwrap_or_default(), &self.entry.name);
                let changed = self.entry.changed_argument().map_or(-1, |it| it as i32);
                let (count, is_design) = (self.entry.parameters.len(), self.is_design());
                let call =
                    format!("call({class}.class, \"{name}\", {count}, {changed}, {is_design});");
                let (before, after) = text.split_at(start);
                format!(
                    "{before}{imports}{after}\n{}{}",
                    supplied(&JAVA_CLASSES),
                    JAVA.replace("call(null, null, 0, 0, false);", &call)
                )
            }
            _ => native::with_driver(self, language, text, supplied),
        })
    }

    /// For the driver of a script, in which it is a literal too.
    fn to_json(&self) -> Value {
        let types = |it: &Method| {
            let codes = Vec::from_iter(it.arguments().map(|it| it.value_type.code()));
            json!([
                it.name,
                codes,
                it.result.value_type.code(),
                it.changed_argument().map_or(-1, |it| it as i32)
            ])
        };
        json!([
            self.class.as_deref().unwrap_or_default(),
            types(&self.entry),
            Vec::from_iter(self.methods.iter().map(types)),
            u8::from(self.has_32_bit_answer && self.is_reference)
        ])
    }
}
