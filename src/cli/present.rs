//! Prints reports, and completes a failure's report on the way: saves it, diagnoses it, draws it.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result};

use super::session::Session;
use super::{Status, console, investigate};
use crate::engine::outcome::Finding;
use crate::report::{Kind, Report, failure, json, page, pass};

/// Presents the reports of one command: one in full, or many as a table.
pub(super) struct Presenter<'a> {
    json: bool,
    is_table: bool,
    /// Where the page of the first counterexample goes.
    html: Option<&'a Path>,
    /// Failures wait until the table is complete.
    after_table: String,
    status: Status,
}

impl<'a> Presenter<'a> {
    pub(super) fn new(json: bool, problems: usize, html: Option<&'a Path>) -> Result<Self> {
        let is_table = problems > 1 && !json;
        if is_table {
            console::print(&pass::table_header())?;
        }
        Ok(Self { json, is_table, html, after_table: String::new(), status: Status::Agree })
    }

    pub(super) fn present(&mut self, session: &Session<'_>, mut report: Report) -> Result<()> {
        if self.is_table {
            console::print(&pass::table_row(&report))?;
        }
        if let Some(finding) = report.finding().cloned() {
            self.status = Status::Disagree;
            save(session, &mut report, &finding);
            self.print_failure(&failure::case(&report, &finding))?;
            investigate::failure(session, &mut report, &finding)?;
            self.write_page(&mut report, &finding);
            suggest_commands(&mut report);
            self.print_failure(&failure::advice(&report))?;
        } else {
            investigate::pass(session, &mut report)?;
            if !self.json && !self.is_table {
                console::print(&pass::account(&report))?;
            }
        }
        if self.json { console::print_exact(&json::line(&report)) } else { Ok(()) }
    }

    pub(super) fn finish(self) -> Result<Status> {
        console::print(&self.after_table)?;
        if self.html.is_some() {
            console::note("there is no counterexample, so no page was written");
        }
        Ok(self.status)
    }

    fn print_failure(&mut self, text: &str) -> Result<()> {
        match (self.json, self.is_table) {
            (true, _) => {}
            (_, true) => self.after_table += &format!("\n{}\n", text.trim_matches('\n')),
            _ => console::print(text)?,
        }
        Ok(())
    }

    /// Trouble with the page must not cost the user the rest of the report.
    fn write_page(&mut self, report: &mut Report, finding: &Finding) {
        let Some(out) = self.html.take() else { return };
        match page::html(report, &finding.failure).and_then(|html| write_page(out, &html)) {
            Ok(()) => report.commands.push(("Page", out.display().to_string())),
            Err(error) => console::warning(&format!("{error:#}")),
        }
    }
}

pub(super) fn write_page(out: &Path, html: &str) -> Result<()> {
    std::fs::write(out, html).with_context(|| format!("cannot write {}", out.display()))
}

fn save(session: &Session<'_>, report: &mut Report, Finding { failure, .. }: &Finding) {
    if report.path.is_none() {
        let saved = session.corpus().save(&failure.case.text, &failure.trial.expected.text);
        report.path = saved.map_err(|error| console::warning(&format!("{error:#}"))).ok();
    }
}

fn suggest_commands(report: &mut Report) {
    if let (Some(entry), Some(path)) = (report.entry, &report.path) {
        let words = [OsStr::new("explain"), entry.model.name.as_ref(), path.as_ref()];
        report.commands.push(("Explain", console::command(words)));
    }
    let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let has_seed = words
        .iter()
        .any(|word| word == "--seed" || word.as_encoded_bytes().starts_with(b"--seed="));
    if !has_seed && !matches!(report.kind, Kind::Replay { .. }) {
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, ["--seed".into(), report.seed.to_string().into()]);
    }
    report.commands.push(("Reproduce", console::command(words.iter().map(OsString::as_os_str))));
}
