//! The functions and methods that a source defines. They are found by patterns in its masked code,
//! since JavaScript has no grammar here.

use std::ops::Range;

use super::native::c_name;
use super::{CLASS, Method, Parameter, Signature, ValueType};
use crate::engine::text::pattern;
use crate::instrument::{Language, Masked, mask};

const PYTHON: &str = r"(?m)^[ \t]*(?:def\s+(?<name>\w+)\s*\((?<list>(?:[^()]|\([^()]*\))*)\)\s*(?:->(?<result>[^:]*))?:|(?<alias>solution)\s*=\s*lambda\b(?<bare>[^:]*):)";
const TYPED: &str = r"(?<result>[\w<>,:\[\]*&\s]*?)\b(?<name>\w+)\s*\((?<list>[^(){};]*)\)\s*(?:const\b|noexcept\b|throws[\w\s,.]*|:[^{};]*)?\s*\{";
const JAVASCRIPT: &str = r"(?:(?<owner>\w+)\.prototype\.)?\b(?<name>\w+)\s*(?:=\s*(?:function\b\s*\w*\s*)?)?\((?<list>[^()]*)\)\s*(?:\{|=>)|\b(?<alias>\w+)\s*=\s*(?<bare>\w+)\s*=>";
const KEYWORDS: [&str; 6] = ["if", "for", "while", "switch", "catch", "function"];
/// No design has such a name. `Main` is a program whose `main` is misspelt.
const NO_DESIGNS: [&str; 4] = ["ListNode", "TreeNode", "Node", "Main"];
/// How the sites name the lengths that a function in C gets or gives.
const C_LENGTH: &str = r"(?:Size|Sizes|_len|_rows|_cols)$";

pub(super) struct Definition {
    pub class: Option<String>,
    pub method: Method,
    pub is_public: bool,
    /// Up to the next definition.
    bytes: Range<usize>,
}

pub(super) struct Outline {
    code: String,
    /// Those at the top level, and in the classes there.
    pub definitions: Vec<Definition>,
    pub has_main: bool,
    pub reads_input: bool,
}

impl Outline {
    /// Nothing for a language that has no driver.
    pub fn of(language: Language, text: &str) -> Option<Self> {
        let (main, reading) = match language {
            Language::Python => (
                r"(?m)^(?:print\b|if\b|for\b|while\b|\w+\()",
                r"\binput\s*\(|\bstdin\b|\bopen\s*\(|\bfileinput\b|\.read\w*\(|=\s*input\s*(?:\n|;)",
            ),
            Language::JavaScript => {
                (r"(?m)^(?:console\.|\w+\()", r"\brequire\b|\bstdin\b|\bimport\b")
            }
            Language::Java => (r"\bvoid\s+main\s*\(", r"\bSystem\s*\.\s*in\b|\bFile|\bIO\."),
            Language::C | Language::Cpp => (
                r"\bmain\s*\(",
                r#"\b(?:cin|\w*scanf\w*|getchar\w*|f?gets|getline|f?read|stdin|ifstream|mmap)\b|#\s*include\s*""#,
            ),
            _ => return None,
        };
        let Masked { mut code, literals, .. } = mask(language, text);
        // Python's types may stand in quotes.
        for place in literals
            .into_iter()
            .filter(|it| text[it.clone()].trim_end_matches(']').ends_with("Node"))
        {
            code.replace_range(place.clone(), &text[place]);
        }
        let has_main = pattern(main).is_match(&code);
        let is_script = matches!(language, Language::Python | Language::JavaScript);
        let reads_input = (has_main || is_script) && pattern(reading).is_match(&code);
        let definitions = if reads_input { Vec::new() } else { definitions(language, text, &code) };
        Some(Self { code, definitions, has_main, reads_input })
    }

    /// Whether a function other than `main` and those of its own name calls it.
    pub fn is_called(&self, callee: &Definition) -> bool {
        let name = &callee.method.name;
        let call = pattern(&format!(r"(?:^|[^.\w]|\b(?:self|this)\.){name}\s*\("));
        let mut callers =
            self.definitions.iter().filter(|it| ![&**name, "main"].contains(&&*it.method.name));
        callers.any(|it| call.is_match(&self.code[it.bytes.clone()]))
    }

    /// The function of `class` that the site calls. Where a helper is not called either, that is the
    /// public one with the most types and parameters.
    pub fn uncalled(&self, class: Option<&str>) -> Option<&Definition> {
        let own = self.definitions.iter().filter(|it| it.class.as_deref() == class);
        let own = own.filter(|it| !it.is_constructor() && it.method.name != "main");
        own.max_by_key(|it| {
            let is_typed = !it.method.result.written.is_empty();
            (!self.is_called(it), it.is_public, is_typed, self.body(it).len())
        })
    }

    /// The class that no other one uses, unless it is a `Solution` that takes nothing to construct.
    pub fn design(&self) -> Option<Signature> {
        let members =
            |class| self.definitions.iter().filter(move |it| it.class.as_deref() == Some(class));
        let is_design = |it: &&Definition| it.is_constructor() && !it.method.parameters.is_empty();
        if members(CLASS).next().is_some() && !members(CLASS).any(|it| is_design(&it)) {
            return None;
        }
        let is_used = |class: &str| {
            let mention = pattern(&format!(r"\b{class}\b"));
            let mut others =
                self.definitions.iter().filter(|it| it.class.as_deref() != Some(class));
            others.any(|it| mention.is_match(self.body(it)))
        };
        let classes = self.definitions.iter().flat_map(|it| it.class.as_deref());
        let class = classes.filter(|it| !NO_DESIGNS.contains(it)).rfind(|it| !is_used(it))?;
        let constructor = members(class).find(|it| it.is_constructor()).map(|it| it.method.clone());
        let methods =
            members(class).filter(|it| it.is_public && !it.is_constructor() && !it.has_own_types());
        let signature = Signature {
            class: Some(class.into()),
            entry: Method { name: class.into(), ..constructor.unwrap_or_default() },
            methods: methods.map(|it| it.method.clone()).collect(),
            ..Signature::default()
        };
        signature.is_design().then_some(signature)
    }

    /// In C its methods are functions that are named after it, and that take it first.
    pub fn design_in_c(&self) -> Option<Signature> {
        let functions = || self.definitions.iter().map(|it| &it.method);
        let class_of = |it: &Method| it.result.written.trim_end_matches(['*', ' ']).to_owned();
        let is_constructor = |it: &&Method| {
            class_of(it).is_char_boundary(1) && it.name == c_name(&class_of(it), "create")
        };
        let constructor = functions().rfind(is_constructor)?;
        let (class, prefix) = (class_of(constructor), constructor.name.strip_suffix("Create")?);
        let methods = functions().filter_map(|it| {
            let (initial, rest) = it.name.strip_prefix(prefix)?.split_at_checked(1)?;
            let (_, parameters) =
                it.parameters.split_first().filter(|it| it.0.written.starts_with(&class))?;
            Some(Method {
                name: initial.to_lowercase() + rest,
                parameters: parameters.into(),
                ..it.clone()
            })
        });
        let methods = methods.filter(|it| it.name != "free").collect();
        let entry = Method { name: class.clone(), ..constructor.clone() };
        Some(Signature { class: Some(class), entry, methods, ..Signature::default() })
            .filter(Signature::is_design)
    }

    /// Without the head of a class that follows.
    fn body(&self, definition: &Definition) -> &str {
        let code = &self.code[definition.bytes.clone()];
        code.split("\nclass ").next().unwrap_or(code)
    }
}

impl Definition {
    /// As a helper has that takes a node of the class's own. No input could call it.
    fn has_own_types(&self) -> bool {
        let mut types = self.method.parameters.iter().chain([&self.method.result]);
        types.any(|it| {
            *it.value_type.innermost().1 == ValueType::Unknown
                && it.written.contains(['*', '&', '<'])
        })
    }

    fn is_constructor(&self) -> bool {
        let name = &*self.method.name;
        ["__init__", "constructor"].contains(&name) || self.class.as_deref() == Some(name)
    }
}

fn definitions(language: Language, text: &str, code: &str) -> Vec<Definition> {
    // A directive's words would be taken for a part of the type that follows.
    let blank = |found: &regex_lite::Captures<'_>| ";".repeat(found[0].len());
    let code = &*pattern(r"(?m)^[ \t]*#.*").replace_all(code, blank);
    let depths = depths(language, code);
    let heads = pattern(r"\b(class|struct)\s+(\w+)[^;(){}=\n]*(?:\([^)]*\))?\s*[:{]");
    let classes =
        heads.captures_iter(code).filter_map(|it| Some((it.get(1)?, it.get(2)?.as_str())));
    let classes = Vec::from_iter(classes.filter(|it| depths[it.0.start()] == 0));
    let header = pattern(match language {
        Language::Python => PYTHON,
        Language::JavaScript => JAVASCRIPT,
        _ => TYPED,
    });
    let mut found: Vec<Definition> = Vec::new();
    // In Python: the indentation of the last definition, and of the methods of the last class.
    let mut level = (0, 0);
    for parts in header.captures_iter(code) {
        let part = |name| parts.name(name).map(|it| it.as_str());
        let Some(name) = parts.name("name").or(parts.name("alias")) else { continue };
        let (start, depth) = (name.start(), depths[name.start()]);
        let around = classes.iter().rfind(|it| it.0.start() < start).filter(|_| depth > 0);
        let is_first = around.is_some_and(|it| it.0.start() >= level.0);
        let is_member =
            depth == if language == Language::Python && is_first { depth } else { level.1.max(1) };
        let is_in_class = around.is_some_and(|it| {
            let body = it.0.end() + code[it.0.end()..].find(['{', '\n']).unwrap_or(0);
            let inside =
                (body + 1..start).skip_while(|&at| language != Language::Python && depths[at] == 0);
            inside.clone().all(|at| depths[at] > 0)
        });
        if KEYWORDS.contains(&name.as_str())
            || code[..start].ends_with('~')
            || depth > 0 && !(is_in_class && is_member)
        {
            continue;
        }
        level = (start, depth);
        let before = &code[around.map_or(start, |it| it.0.start())..start];
        let result = part("result").unwrap_or_default();
        let is_public = match language {
            Language::Cpp if let Some((keyword, _)) = around => {
                let label =
                    pattern(r"\b(public|private|protected)\s*:").captures_iter(before).last();
                label.map_or(keyword.as_str() == "struct", |it| &it[1] == "public")
            }
            Language::Java => result.contains("public"),
            _ => !name.as_str().starts_with('_'),
        };
        let result = pattern(r"\b(?:public|private|protected|static|inline|final)\b\s*:?")
            .replace_all(result, "");
        let list = part("list").or(part("bare")).unwrap_or_default();
        let method = Method {
            name: name.as_str().into(),
            parameters: parameters(language, list),
            result: typed(language, "", &result),
        };
        found.last_mut().into_iter().for_each(|it| it.bytes.end = start);
        let class = part("owner").or(around.map(|it| it.1)).map(str::to_owned);
        found.push(Definition { class, method, is_public, bytes: start..code.len() });
    }
    let owners = Vec::from_iter(found.iter().flat_map(|it| it.class.clone()));
    let mut previous = 0;
    for it in &mut found {
        // In JavaScript, a plain function is the constructor of the methods of its prototype.
        it.class =
            it.class.take().or(owners.iter().find(|owner| **owner == it.method.name).cloned());
        match language {
            Language::Python => add_types(language, it, &text[it.bytes.clone()], code),
            Language::JavaScript => add_types(language, it, &text[previous..it.bytes.start], code),
            Language::C => mark_lengths(&mut it.method),
            _ => {}
        }
        previous = it.bytes.start;
    }
    found
}

/// For each byte, the braces around it, or in Python the indentation of its line.
fn depths(language: Language, code: &str) -> Vec<usize> {
    if language == Language::Python {
        let lines = code.split_inclusive('\n').flat_map(|line| {
            // A blank line ends nothing, and nor does the end of a long string or list.
            let goes_on = line.starts_with(['"', '\'', ')', ']', '}']);
            std::iter::repeat_n(
                line.len() - line.trim_start().len() + usize::from(goes_on),
                line.len(),
            )
        });
        return lines.collect();
    }
    let depth = |depth: &mut usize, byte| {
        *depth = (*depth + usize::from(byte == b'{')).saturating_sub((byte == b'}').into());
        Some(*depth)
    };
    code.bytes().scan(0, depth).collect()
}

/// Without those that have a default, which a site does not pass, unless all have.
fn parameters(language: Language, list: &str) -> Vec<Parameter> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from("<[({".contains(c)) - i32::from(">])}".contains(c));
        c == ',' && depth == 0
    };
    let mut all = Vec::from_iter(list.split(is_separator).map(str::trim));
    all.retain(|it| !["", "self", "void"].contains(it));
    if all.iter().any(|it| !it.contains('=')) {
        all.retain(|it| !it.contains('='));
    }
    let declarator = pattern(r"(?s)^(.*?)(\w+)((?:\s*\[\w*\])*)$");
    let parameter = |text: &str| {
        let text = text.split('=').next().unwrap_or(text).trim();
        match (text.split_once(':'), declarator.captures(text)) {
            (Some((name, written)), _) if language == Language::Python => {
                typed(language, name, written)
            }
            (_, Some(it)) => typed(language, &it[2], &format!("{}{}", &it[1], &it[3])),
            _ => typed(language, text, ""),
        }
    };
    all.into_iter().map(parameter).collect()
}

fn typed(language: Language, name: &str, written: &str) -> Parameter {
    let (name, written) =
        (name.trim().into(), Vec::from_iter(written.split_whitespace()).join(" "));
    let has = |words| pattern(words).is_match(&written);
    let is_32_bit =
        language != Language::Python && has(r"\b(?:int|Integer)\b") && !has("long|unsigned");
    Parameter { name, value_type: ValueType::of_name(language, &written), written, is_32_bit }
}

/// A script may have its types in a `comment`, as LeetCode's templates do, or not at all.
fn add_types(language: Language, definition: &mut Definition, comment: &str, code: &str) {
    let documented = |shape: &str, name: &str| {
        let found = pattern(shape).captures_iter(comment).last()?;
        Some(typed(language, name, found.get(1).or(found.get(2))?.as_str()))
    };
    let method = &mut definition.method;
    for it in method.parameters.iter_mut().filter(|it| it.written.is_empty()) {
        let name = regex_lite::escape(&it.name);
        let is_node =
            |names: &str, field| pattern(names).is_match(&it.name) && code.contains(field);
        if let Some(known) =
            documented(&format!(r"@param\s*\{{(.*)\}}\s*{name}\b|:type {name}:(.*)"), &it.name)
        {
            *it = known;
        } else if is_node(r"^root\w?$", ".left") {
            it.value_type = ValueType::Tree;
        } else if is_node(r"^(?:head\w?|l\d|list\d)$", ".next") {
            it.value_type = ValueType::LinkedList;
        }
    }
    if method.result.written.is_empty() {
        let returns = pattern(r"\breturn[ \t]*[^\s;}]|=>|\blambda\b")
            .is_match(&code[definition.bytes.clone()]);
        let is_void = !returns && method.name != super::FUNCTION;
        let mut otherwise = typed(language, "", if is_void { "void" } else { "" });
        // No node at all is then an empty list.
        let is_node = |it: &&ValueType| matches!(it, ValueType::Tree | ValueType::LinkedList);
        let node = method.arguments().map(|it| &it.value_type).find(is_node);
        otherwise.value_type.learn(node.unwrap_or(&ValueType::Unknown));
        method.result =
            documented(r"@returns?\s*\{(.*?)\}|:rtype:[ \t]*(\S+)", "").unwrap_or(otherwise);
    }
}

/// Characters that come with a length are a list, not a string.
fn mark_lengths(method: &mut Method) {
    let (length, parameters) = (pattern(C_LENGTH), &mut method.parameters);
    let mut list = None;
    for at in 0..parameters.len() {
        let name = parameters[at].name.clone();
        let owner = list.filter(|&it: &usize| name.starts_with(&parameters[it].name));
        if !length.is_match(&name) || owner.is_none() && !name.starts_with("ret") {
            list = Some(at).filter(|_| !matches!(parameters[at].value_type, ValueType::Integer));
            continue;
        }
        parameters[at].value_type = ValueType::Void;
        if let Some(owner) = owner
            && let (depth, ValueType::Text) = parameters[owner].value_type.innermost()
            && at - owner > depth
        {
            parameters[owner].value_type =
                (0..=depth).fold(ValueType::Char, |it, _| ValueType::List(it.into()));
        }
    }
}
