//! `banrye list`.

use anyhow::Result;

use super::args::ListArgs;
use super::{console, problem};
use crate::report::catalogue;

pub(super) fn run(args: &ListArgs) -> Result<()> {
    let entries = problem::entries(args.problem.as_deref())?;
    match &entries[..] {
        all if args.json => console::print_exact(
            &all.iter().map(|entry| catalogue::json(entry)).collect::<String>(),
        ),
        [entry] => console::print(&catalogue::details(entry, console::screen())),
        all => console::print(&catalogue::table(all)),
    }
}
