//! `banrye explain`.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::args::ExplainArgs;
use super::page_file::PageFile;
use super::{console, inputs, problem};
use crate::builtin::inputs::problem_inputs::ProblemInputs;
use crate::builtin::kit::entry::Entry;
use crate::engine::case::Case;
use crate::i18n::{Message, say};
use crate::inputs::multitest::TestSeries;
use crate::report::explain::{self, OutputTarget, Page, Playback, StepSelection};

pub(super) fn run(args: &ExplainArgs) -> Result<()> {
    let entry = problem::entry(&args.problem)?;
    let file = args.html.as_deref().map(PageFile::claim).transpose()?;
    let input = &game(entry, &args.file)?.text;
    let target =
        if args.html.is_some() || args.json { OutputTarget::Page } else { OutputTarget::Terminal };
    let folded = StepSelection::Folded(target);
    let steps = args.steps.as_ref().unwrap_or(&folded);

    if let Some(file) = file {
        let page = Page {
            title: &entry.heading(),
            input: input.as_str().into(),
            playback: Some(&Playback::for_page(entry.reference, input, steps)?),
            failure: None,
        };
        file.write(&explain::html(&page)?)?;
        console::note(say!("wrote {path}", path = file.path));
    }
    let playback = || Playback::record(entry.reference, input, steps);
    if args.json {
        let mut json = explain::json(&playback()?, Message::english);
        json["problem"] = entry.model.name.into();
        console::print_exact(&format!("{json}\n"))?;
    } else if args.html.is_none() {
        console::print(&explain::terminal(&playback()?, console::screen().width()))?;
    }
    Ok(())
}

/// The case in `file`. Of several tests it is the last, which in a counterexample is the failing
/// one.
fn game(entry: &'static Entry, file: &Path) -> Result<Case> {
    let series = TestSeries::new(Arc::new(ProblemInputs::built_in(entry)), false);
    let mut tests = series.tests(&inputs::read_one_of(&series, file)?);
    if tests.len() > 1 {
        console::note(say!("the input holds {count} tests; this is the last", count = tests.len()));
    }
    Ok(tests.pop().expect("an input holds a test"))
}
