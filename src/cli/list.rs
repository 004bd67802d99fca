//! `banrye list`.

use anyhow::Result;

use super::args::ListArgs;
use super::{console, target};
use crate::report::catalogue;

pub(super) fn run(args: &ListArgs) -> Result<()> {
    let entries = target::built_ins(args.problem.as_deref())?;
    match &entries[..] {
        all if args.json => console::print_exact(
            &all.iter().map(|entry| catalogue::json(entry)).collect::<String>(),
        ),
        [entry] => console::print(&catalogue::details(entry)),
        all => console::print(&catalogue::table(all)),
    }
}
