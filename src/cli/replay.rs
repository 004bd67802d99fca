//! `banrye replay`.

use anyhow::Result;

use super::Status;
use super::args::Comparison;
use super::plan::Plan;
use super::present::Presenter;
use super::session::Session;
use super::target::Target;
use crate::engine::judge::Judge;
use crate::engine::outcome::Stop;
use crate::engine::replay::replay;
use crate::report::Kind;

pub(super) fn run(args: &Comparison) -> Result<Status> {
    let (plan, mut targets) = Plan::new(args)?;
    let mut presenter = Presenter::new(args.json, targets.len(), None)?;
    let mut status = Status::Agree;
    for target in &mut targets {
        let session = Session::open(&plan, target)?;
        let saved = session.load_corpus();
        let mut cases = match session.target {
            Target::BuiltIn(_, judge) => judge.shipped.clone(),
            Target::Directory(directory) => directory.fixed_cases()?,
        };
        cases.extend(saved.cases.iter().cloned());
        cases.retain(|case| case.size <= plan.max_size);

        let (outcome, failures) = session.work(None, |harness| replay(harness, cases))?;
        let is_interrupted = outcome.stop == Stop::Interrupted;
        // A pass means that the whole corpus was sound and was run.
        if is_interrupted || !saved.damage.is_empty() {
            status = Status::Trouble;
        }
        let path =
            failures.first().and_then(|failure| saved.path_of(&failure.case)).map(Into::into);
        let mut report = session.report(Kind::Replay { failures }, outcome)?;
        report.path = path;
        presenter.present(&session, report)?;
        if is_interrupted {
            break;
        }
    }
    Ok(presenter.finish()?.max(status))
}
