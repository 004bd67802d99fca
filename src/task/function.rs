//! Whether a problem's solutions are functions, and with which signature.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::i18n::say;
use crate::instrument::function::Signature;
use crate::runner::{is_source, signature_of};

/// That of the first of `programs`, with the types that only the others state. Nothing if the first
/// is no function. Another may be a whole program, which then has to read JSON.
pub(super) fn signature<'a>(
    programs: impl IntoIterator<Item = &'a Path>,
) -> Result<Option<Signature>> {
    let mut programs = programs.into_iter().filter(|it| is_source(it));
    let Some(first) = programs.next() else { return Ok(None) };
    let mut signature = signature_of(first);
    for other in programs {
        let Some(its) = signature_of(other) else {
            // It may read its input in a way that cannot be seen, such as through a module.
            signature.take_if(|it| it.has_main);
            continue;
        };
        match &mut signature {
            Some(own) if own.is_like(&its) => own.learn_types(&its),
            Some(own) => bail!(say!(
                "{first} has {own} and {other} has {its}, so they cannot take the same input",
                first,
                other,
                own = own.to_string(),
                its = its.to_string()
            )),
            None if its.has_main => {}
            None => bail!(say!(
                "{other} is a function, but {first} is a whole program; write both in the same way",
                first,
                other
            )),
        }
    }
    Ok(signature)
}

/// Refuses a function as the solution of a problem that gives its input as plain text.
pub(crate) fn check_fits(solution: &Path, problem: Option<&Arc<Signature>>) -> Result<()> {
    if problem.is_some() {
        return Ok(());
    }
    match signature_of(solution).filter(|it| !it.has_main) {
        Some(function) => bail!(say!(
            "{solution} only defines {function}, but this problem's solutions read standard input",
            solution,
            function = function.to_string()
        )),
        None => Ok(()),
    }
}
