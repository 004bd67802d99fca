//! `banrye explain`.

use anyhow::Result;

use super::args::ExplainArgs;
use super::console;
use super::present::write_page;
use super::target::{self, Target};
use crate::report::explain::{self, Film, Medium, Page, Steps};

pub(super) fn run(args: &ExplainArgs) -> Result<()> {
    let entry = target::built_in(&args.problem)?;
    let target = Target::of(entry);
    let input = &target.read_case(&args.file)?.text;
    let medium = if args.html.is_some() || args.json { Medium::Page } else { Medium::Terminal };
    let film =
        Film::shoot(entry.reference, input, args.steps.as_ref().unwrap_or(&Steps::Folded(medium)))?;

    if let Some(out) = &args.html {
        let page = Page {
            title: &target.heading(),
            input: input.as_str().into(),
            film: Some(&film),
            failure: None,
        };
        write_page(out, &explain::html(&page)?)?;
        console::note(&format!("wrote {}", out.display()));
    }
    if args.json {
        let mut json = explain::json(&film);
        json["problem"] = entry.model.name.into();
        console::print_exact(&format!("{json}\n"))?;
    } else if args.html.is_none() {
        console::print(&explain::terminal(&film, 80))?;
    }
    Ok(())
}
