//! The drivers of C and C++, which have to spell out each call.

use super::{Method, Parameter, Signature, ValueType};
use crate::engine::text::pattern;
use crate::instrument::Language;

/// The user's text follows it.
pub(crate) const OWN_LINES: &str = "\n#line 1\n";
const C: &str = include_str!("drivers/banrye_driver.h");
const CPP: &str = include_str!("drivers/banrye_driver.hpp");
const ALL_HEADERS: &str = "#include <bits/stdc++.h>\n";
const C_HEADERS: [&str; 7] = ["assert", "ctype", "float", "limits", "math", "stdbool", "stdint"];
const C_NODES: [(&str, &str); 2] = [
    ("ListNode", "struct ListNode { int val; struct ListNode *next; };"),
    ("TreeNode", "struct TreeNode { int val; struct TreeNode *left, *right; };"),
];
const CPP_NODES: [(&str, &str); 2] = [
    (
        "ListNode",
        "struct ListNode { int val; ListNode *next; \
         ListNode(int val = 0, ListNode *next = nullptr) : val(val), next(next) {} };",
    ),
    (
        "TreeNode",
        "struct TreeNode { int val; TreeNode *left, *right; \
         TreeNode(int val = 0, TreeNode *left = nullptr, TreeNode *right = nullptr) \
         : val(val), left(left), right(right) {} };",
    ),
];

/// `supplied` gives those of some types that `text` uses and does not define.
pub(super) fn with_driver(
    signature: &Signature,
    language: Language,
    text: &str,
    supplied: impl Fn(&[(&str, &str)]) -> String,
) -> String {
    let (prelude, body) = if language == Language::C {
        let headers = String::from_iter(C_HEADERS.map(|it| format!("#include <{it}.h>\n")));
        let mode =
            if signature.is_open_ended(language) { "#define BANRYE_OPEN_ENDED\n" } else { "" };
        (headers + mode + C + &supplied(&C_NODES), c_body(signature))
    } else {
        // A precompiled header has to come first.
        let has_all = signature.gets_libraries() || text.contains("bits/stdc++.h");
        let headers = if has_all { ALL_HEADERS } else { "" };
        let namespace = if signature.gets_libraries() { "using namespace std;\n" } else { "" };
        ([headers, CPP, namespace, &supplied(&CPP_NODES)].concat(), cpp_body(signature))
    };
    format!(
        "{prelude}#define main banrye_unused_main{OWN_LINES}{text}\n#line 1 \"driver\"\n{body}\n\
         #undef main\n#undef int\nint main() {{ banrye_run(); return 0; }}\n"
    )
}

fn cpp_body(signature: &Signature) -> String {
    let Signature { class, entry, methods, .. } = signature;
    let (reading, list) = cpp_arguments(entry);
    let statements = match class {
        Some(class) if signature.is_design() => {
            let call = |it: &Method| {
                format!(
                    "if (name == \"{}\") {{ {} }} else ",
                    it.name,
                    cpp_call("object->", it, None)
                )
            };
            format!(
                "std::vector<std::string> names; banrye::read(names); banrye::take('['); banrye::take('['); \
                 {reading} auto object = new {class}({list}); banrye::take(']'); banrye::answer = \"[null\";\n\
                 for (size_t at = 1; at < names.size(); at++) {{ auto &name = names[at]; \
                 banrye::take('['); banrye::answer += ','; {} abort(); banrye::take(']'); }} banrye::answer += ']';",
                String::from_iter(methods.iter().map(call))
            )
        }
        Some(class) => cpp_call(&format!("(new {class}())->"), entry, entry.changed_argument()),
        None => cpp_call("::", entry, entry.changed_argument()),
    };
    // In a class of its own kind, the types that the solution's class names are known too.
    let base = class.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
    format!(
        "struct BanryeCaller {base} {{ static void run() {{ banrye::start(); {statements} banrye::finish(); }} }};\n\
         static void banrye_run() {{ BanryeCaller::run(); }}"
    )
}

/// The statements that read them, and their names.
fn cpp_arguments(method: &Method) -> (String, String) {
    let declare = |(at, it): (usize, &Parameter)| {
        let written = it.written.replace("string_view", "string");
        format!("std::decay<{written}>::type banrye{at}{{}}; banrye::read(banrye{at}); ")
    };
    let names = Vec::from_iter((0..method.parameters.len()).map(|at| format!("banrye{at}")));
    (method.parameters.iter().enumerate().map(declare).collect(), names.join(", "))
}

fn cpp_call(object: &str, method: &Method, changed: Option<usize>) -> String {
    let (reading, list) = cpp_arguments(method);
    let call = format!("{object}{}({list})", method.name);
    match changed {
        Some(at) => format!("{reading}{call}; banrye::write(banrye{at});"),
        None if method.result.value_type == ValueType::Void => {
            format!("{reading}{call}; banrye::answer += \"null\";")
        }
        None => format!("{reading}banrye::write({call});"),
    }
}

fn c_body(signature: &Signature) -> String {
    let Signature { entry, methods, .. } = signature;
    let statements = if signature.is_design() {
        let function = |name: &str| c_name(&entry.name, name);
        let (reading, list) = c_arguments(entry, "lists.items[0].items[{}]");
        let calls = methods.iter().map(|it| {
            let call = c_call(it, &function(&it.name), Some("object"), "lists.items[at].items[{}]");
            format!("if (!strcmp(names.items[at].text, \"{}\")) {{ {call} }}\n", it.name)
        });
        format!(
            "BanryeValue names = banrye_read(), lists = banrye_read(); {reading} void *object = {}({}); \
             banrye_print(\"[null\"); for (int at = 1; at < names.length; at++) {{ banrye_print(\",\"); {} }} \
             banrye_print(\"]\");",
            function("create"),
            list.join(", "),
            calls.collect::<String>()
        )
    } else {
        c_call(entry, &entry.name, None, "banrye_read()")
    };
    format!("static void banrye_run(void) {{ banrye_start(); {statements} banrye_finish(); }}")
}

/// What C calls the `method` of a design: `myStackPush`.
pub(super) fn c_name(class: &str, method: &str) -> String {
    let [(initial, class), (capital, method)] = [class, method].map(|it| it.split_at(1));
    format!("{}{class}{}{method}", initial.to_lowercase(), capital.to_uppercase())
}

/// The statements that store them, and the expressions to pass. `value` gives each in turn.
fn c_arguments(method: &Method, value: &str) -> (String, Vec<String>) {
    let (mut statements, mut count) = (String::new(), 0);
    let list = method.parameters.iter().map(|parameter| {
        let Parameter { name, written, value_type, .. } = parameter;
        let last = format!("banrye_value{}", count - 1);
        match value_type {
            ValueType::Void if name.starts_with("ret") && name.contains("Col") => {
                "&banrye_columns".into()
            }
            ValueType::Void if name.starts_with("ret") => "&banrye_length".into(),
            ValueType::Void if written.contains('*') => format!("banrye_lengths({last})"),
            ValueType::Void if name.contains("_col") => format!("banrye_lengths({last})[0]"),
            ValueType::Void => format!("{last}.length"),
            _ => {
                let written = written.replace("[]", "*").replace("const", "");
                statements += &format!(
                    "BanryeValue banrye_value{count} = {}; {written} banrye{count}; \
                     banrye_store(&banrye{count}, banrye_value{count}, {});\n",
                    value.replace("{}", &count.to_string()),
                    c_layout(parameter)
                );
                count += 1;
                format!("{}banrye{}", if value_type.is_list() { "(void *)" } else { "" }, count - 1)
            }
        }
    });
    let list = list.collect();
    (statements, list)
}

fn c_call(method: &Method, function: &str, object: Option<&str>, value: &str) -> String {
    let ((reading, mut list), result) = (c_arguments(method, value), &method.result);
    list.splice(..0, object.map(str::to_owned));
    let call = format!("{function}({})", list.join(", "));
    let changed = method.changed_argument().filter(|_| object.is_none());
    reading
        + &match changed.and_then(|at| Some((at, method.arguments().nth(at)?))) {
            Some((at, it)) => format!(
                "{call}; banrye_write(&banrye{at}, {}, banrye_value{at}.length, banrye_lengths(banrye_value{at}));",
                c_layout(it)
            ),
            None if result.value_type == ValueType::Void => {
                format!("{call}; banrye_print(\"null\");")
            }
            None => format!(
                "{} banrye_result = {call}; banrye_write(&banrye_result, {}, banrye_length, banrye_columns);",
                result.written,
                c_layout(result)
            ),
        }
}

/// The code of its type, and the size of its innermost values.
fn c_layout(Parameter { written, value_type, .. }: &Parameter) -> String {
    let innermost = pattern(r"\*|\[\]").replace_all(written, "");
    format!("\"{}\", sizeof({innermost})", value_type.code())
}
