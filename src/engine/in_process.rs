//! Subjects that are functions of this process: solvers and library users' closures.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::Result;

use super::subject::{Run, RunOptions, Subject};
use super::text::verbatim;
use crate::i18n::{Message, say};

/// A function from input to answer. A panic in it is a crash of the subject.
pub(crate) struct Function<F>(pub F);

impl<F: Fn(&str) -> String + Sync> Subject for Function<F> {
    fn run(&self, input: &str, _: RunOptions) -> Result<Run> {
        Ok(match catch_panic(|| self.0(input)) {
            Ok(stdout) => Run { stdout, ..Run::default() },
            Err(cause) => Run::crashed(cause),
        })
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Returns a panic's message instead of printing it: shrinking panics thousands of times.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Message> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CATCHING.get() {
            true => MESSAGE.set(Some(info.to_string().replace('\n', " "))),
            false => usual(info),
        }));
    });
    let was_catching = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(was_catching);
    result.map_err(|_| MESSAGE.take().map_or(say!("panicked"), |said| verbatim(&said)))
}
