//! `banrye stress DIR` with no solution: the directory's programs are tested against each other.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::console;
use super::plan::Plan;
use super::present::Presenter;
use super::session::Session;
use super::stress::search_randomly;
use super::target::Target;
use super::tested::Tested;
use crate::engine::feed::Shard;
use crate::engine::stress::Budget;
use crate::report::text::count;

pub(super) fn run(
    plan: &Plan<'_>,
    target: &mut Target,
    budget: Budget,
    presenter: &mut Presenter<'_>,
) -> Result<()> {
    let Target::Directory(directory) = target else { bail!("only a directory can check itself") };
    directory.build_all()?;
    directory.check_providers()?;
    directory.trust_only_main_reference();
    let mut solutions = directory.own_solutions()?;
    // The reference goes last: alone it shows only that it does not crash, and its run is the report.
    solutions.sort_by_key(|own| own.must_fail);
    solutions.rotate_left(1);

    let (last, share) = (solutions.len() - 1, solutions.len() as u32);
    for (index, own) in solutions.into_iter().enumerate() {
        let shrinking = if own.must_fail { Duration::ZERO } else { budget.shrinking };
        let time = budget.time.map(|time| if own.must_fail { time } else { time / share });
        let session = Session::with(plan, target, Tested::external(own.name, own.solution))?;
        let report = search_randomly(&session, Budget { time, shrinking, ..budget }, Shard::WHOLE)?;
        let (name, cases) = (&report.subject, count(report.outcome.coverage.cases, "case"));
        if own.must_fail {
            ensure!(
                report.finding().is_some(),
                "{name} is meant to be rejected, but passed {cases}"
            );
            console::note(&format!(
                "{name} is rejected, as it should be: {}",
                report.outcome.verdict().name()
            ));
        } else if report.finding().is_some() || index == last {
            return presenter.present(&session, report);
        } else {
            console::note(&format!("{name} agrees with the reference on {cases}"));
        }
    }
    Ok(())
}
