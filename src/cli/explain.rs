//! `banrye explain`.

use anyhow::Result;

use super::args::ExplainArgs;
use super::page_file::PageFile;
use super::{console, inputs, problem};
use crate::lang::{Message, say};
use crate::report::explain::{self, Film, Medium, Page, Steps};
use crate::task::{ComparisonWishes, built_in};

pub(super) fn run(args: &ExplainArgs) -> Result<()> {
    let entry = problem::entry(&args.problem)?;
    let file = args.html.as_deref().map(PageFile::claim).transpose()?;
    let task = built_in::open(entry, ComparisonWishes::default());
    let input = &inputs::read_case(&task, &args.file)?.text;
    let medium = if args.html.is_some() || args.json { Medium::Page } else { Medium::Terminal };
    let film =
        Film::shoot(entry.reference, input, args.steps.as_ref().unwrap_or(&Steps::Folded(medium)))?;

    if let Some(file) = file {
        let page = Page {
            title: &task.heading,
            input: input.as_str().into(),
            film: Some(&film),
            failure: None,
        };
        file.write(&explain::html(&page)?)?;
        console::note(say!("wrote {path}", path = file.path));
    }
    if args.json {
        let mut json = explain::json(&film, Message::english);
        json["problem"] = entry.model.name.into();
        console::print_exact(&format!("{json}\n"))?;
    } else if args.html.is_none() {
        console::print(&explain::terminal(&film, console::screen().width()))?;
    }
    Ok(())
}
