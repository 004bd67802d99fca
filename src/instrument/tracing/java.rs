//! The copy in Java. Its edits only add blocks, which leave alone what the compiler finds
//! reachable.
//!
//! ```java
//! {BanryeTracer.enter(0);rows: while (true) {BanryeTracer.round(0);step();}}
//! ```

use std::iter;

use crate::instrument::edits::Edits;
use crate::instrument::syntax::{Syntax, descendants, is_loop};

const SHIM: &str = include_str!("shims/BanryeTracer.java");

pub(super) fn edit(syntax: &Syntax<'_>, pause_millis: u32) -> String {
    let (mut edits, mut loops) = (Edits::default(), 0);
    for node in descendants(syntax.root()) {
        let body = node.child_by_field_name("body");
        if is_loop(node) {
            // `continue rows` needs the label right before its loop.
            let labels = iter::successors(node.parent(), |it| it.parent());
            let whole = labels.take_while(|it| it.kind() == "labeled_statement").last();
            for (part, event) in [(whole.or(Some(node)), "enter"), (body, "round")] {
                let Some(part) = part else { continue };
                edits.before(part, format!("{{BanryeTracer.{event}({loops});"));
                edits.after(part, "}");
            }
            loops += 1;
        } else if node.kind() == "method_declaration"
            && let Some(body) = body
        {
            edits.insert(body.start_byte() + 1, "BanryeTracer.load();");
        }
    }
    let settings = format!("LOOPS = {loops}, PAUSE_MILLIS = {pause_millis}");
    edits.apply(syntax.text) + "\n" + &SHIM.replace("LOOPS = 0, PAUSE_MILLIS = 0", &settings)
}
