//! Copies that count loop iterations and sample their own stack, for `diagnose/tracer`.
//!
//! Each language has an edit, which numbers the loops as [`loops_in`] does, and a runtime in
//! `shims/`, which writes the snapshots that `diagnose/tracer/snapshot.rs` describes.

mod c;
mod c_tokens;
mod java;
mod loops;

pub(crate) use self::loops::Loop;
use super::syntax::Syntax;
use super::{Instrumentation, Language};

/// `waits` says that the program will block, and cannot take a snapshot from then on.
pub(crate) fn instrumentation(language: Language, waits: bool) -> Instrumentation {
    const PYTHON: &[(&str, &str)] = &[("banrye_tracer.py", include_str!("shims/banrye_tracer.py"))];
    Instrumentation {
        rewrite: match waits {
            true => |language, text| rewrite(language, text, true),
            false => |language, text| rewrite(language, text, false),
        },
        files: if language == Language::Python { PYTHON } else { &[] },
    }
}

/// The loops that the copy counts, in the order of the text.
pub(crate) fn loops_in(syntax: &Syntax<'_>) -> Vec<Loop> {
    match syntax.language {
        Language::C | Language::Cpp => c::loops(syntax),
        _ => loops::in_tree(syntax),
    }
}

fn rewrite(language: Language, text: &str, waits: bool) -> String {
    // Frequent snapshots would keep it from looking idle.
    let pause_millis = if waits { 100 } else { 3 };
    match (language, Syntax::parse(language, text)) {
        // Python edits its own tree. A string in JSON is one in Python too.
        (Language::Python, _) => {
            let source = serde_json::Value::from(text);
            format!("__import__('banrye_tracer').run({source}, {pause_millis} / 1000)\n")
        }
        (Language::Java, Some(syntax)) => java::edit(&syntax, pause_millis),
        (_, Some(syntax)) => c::edit(&syntax, waits),
        (_, None) => text.to_owned(),
    }
}
