//! `banrye minimize`.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Status;
use super::args::MinimizeArgs;
use super::plan::Plan;
use super::present::Presenter;
use super::session::Session;
use super::target::Target;
use crate::engine::case::Case;
use crate::engine::decode::read_at_most;
use crate::engine::outcome::Stop;
use crate::engine::shrink::{Effort, minimize};
use crate::engine::stress::Budget;
use crate::fuzz;
use crate::report::Kind;

pub(super) fn run(args: &MinimizeArgs) -> Result<Status> {
    let (plan, mut targets) = Plan::new(&args.comparison)?;
    let [target] = &mut targets[..] else { bail!("name the problem that the input belongs to") };
    let case = match (&args.input, &args.artifact) {
        (Some(file), _) => target.read_case(file)?,
        (_, Some(file)) => read_artifact(target, file)?,
        _ => bail!("give --input or --artifact"),
    };

    let session = Session::open(&plan, target)?;
    let time = Budget::new(args.comparison.search.time, None).shrinking;
    let effort = Effort::new(session.draw(), time);
    let outcome = session.work(None, |harness| minimize(harness, case, effort))?;
    ensure!(outcome.stop != Stop::Interrupted, "interrupted before the input was judged");
    let mut presenter = Presenter::new(args.comparison.json, 1, args.html.as_deref())?;
    presenter.present(&session, session.report(Kind::Minimize, outcome)?)?;
    presenter.finish()
}

fn read_artifact(target: &Target, file: &Path) -> Result<Case> {
    let entry = target.entry().context("only built-in problems have fuzz targets")?;
    let read = || read_at_most(File::open(file)?, target.judge().max_input());
    Ok(fuzz::case_of_artifact(entry, &read().with_context(|| file.display().to_string())?))
}
