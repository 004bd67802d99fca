//! Adds to a function what its site supplies, and a driver. Every line keeps its number.

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::{Method, Signature, native};
use crate::engine::text::pattern;
use crate::i18n::say;
use crate::instrument::{Language, mask};

/// Python loads it as it starts, since an import would take a line of the user's.
pub(crate) const PYTHON_SITE: (&str, &str) =
    ("sitecustomize.py", include_str!("drivers/sitecustomize.py"));
pub(crate) const JAVA_MAIN: &str = "BanryeMain";
const JAVA: &str = include_str!("drivers/BanryeMain.java");
const JAVASCRIPT: &str = include_str!("drivers/banrye_driver.js");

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
/// LeetCode's packages for JavaScript.
const PACKAGES: &str = r"\b(?:(?:Min|Max)?PriorityQueue|Queue|Deque|_)\b";

impl Signature {
    /// The whole program, of which `text` is the function or an edited copy of it.
    pub(crate) fn with_driver(&self, language: Language, text: &str) -> Result<String> {
        let code = mask(language, text).code;
        let lacks = |name: &str| {
            let declared = format!(
                r"\b(?:class|struct|record|function)\s+{name}\b\s*[^\s;*\w]|\b(?:class|var|let|const)\s+{name}\b\s*(?:=|implements|extends)"
            );
            pattern(&format!(r"\b{name}\b")).is_match(&code) && !pattern(&declared).is_match(&code)
        };
        let supplied = |classes: &[(&str, &str)]| {
            String::from_iter(classes.iter().filter(|it| lacks(it.0)).flat_map(|it| [it.1, "\n"]))
        };
        Ok(match language {
            Language::Python => format!("{text}\nbanrye_call(globals(), {})\n", self.to_json()),
            Language::JavaScript => {
                let packages =
                    pattern(&format!(r"(?:new\s+|[^.\w])({PACKAGES})\s*[.(]\w*\s*[()\w{{]"));
                if let Some(name) = packages
                    .captures_iter(&code)
                    .map(|it| it[1].to_owned())
                    .find(|it| lacks(it) && (it != "_" || self.gets_libraries()))
                {
                    bail!(say!(
                        "it uses {name}, from a package of its site that banrye does not have",
                        name
                    ));
                }
                let is_declared = |name: &str| {
                    pattern(&format!(r"\b(?:class|function)\s+{name}\b")).is_match(&code)
                };
                let classes = JAVASCRIPT_CLASSES.iter().filter(|it| !is_declared(it.0));
                let classes = String::from_iter(classes.flat_map(|it| [it.1, "\n"]));
                let entry = self.class.as_ref().unwrap_or(&self.entry.name);
                format!("{text}\n;{classes}{JAVASCRIPT}banryeCall({entry}, {});\n", self.to_json())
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
            _ => native::with_driver(self, language, text, supplied)?,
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
            Vec::from_iter(self.methods.iter().map(types))
        ])
    }
}
