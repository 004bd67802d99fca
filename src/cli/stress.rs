//! `banrye stress`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::args::StressArgs;
use super::plan::Plan;
use super::present::Presenter;
use super::session::Session;
use super::target::Target;
use super::{Status, self_check};
use crate::engine::feed::{Shard, Stream};
use crate::engine::interrupt;
use crate::engine::stress::{Budget, stress};
use crate::report::{Kind, Report};
use crate::search::exhaustive::Exhaustive;

pub(super) fn run(args: &StressArgs) -> Result<Status> {
    let search = &args.comparison.search;
    let is_repeatable = search.seed.is_some() || args.exhaustive;
    ensure!(
        args.shard.is_none() || is_repeatable,
        "--shard splits one seed's cases, so give every shard the same --seed"
    );
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let budget = Budget::new(search.time, search.cases.map(|cases| shard.share_of(cases.get())));

    let (plan, mut targets) = Plan::new(&args.comparison)?;
    let mut presenter = Presenter::new(args.comparison.json, targets.len(), args.html.as_deref())?;
    if let [target @ Target::Directory(_)] = &mut targets[..]
        && !plan.has_subject()
    {
        self_check::run(&plan, target, budget, &mut presenter)?;
        return presenter.finish();
    }

    let (started, problems) = (Instant::now(), targets.len());
    for (done, target) in targets.iter_mut().enumerate() {
        let time = budget.time.map(|time| share(time, started, done, problems));
        let budget = Budget { time, ..budget };
        let session = Session::open(&plan, target)?;
        let report = if args.exhaustive {
            exhaust(&session, budget, shard)?
        } else {
            search_randomly(&session, budget, shard)?
        };
        presenter.present(&session, report)?;
        if interrupt::requested() && done + 1 < problems {
            return Ok(presenter.finish()?.max(Status::Trouble));
        }
    }
    presenter.finish()
}

/// The time for one of many problems: an equal part of what is left, but never next to nothing.
fn share(time: Duration, started: Instant, done: usize, problems: usize) -> Duration {
    let left = time.saturating_sub(started.elapsed()) / (problems - done) as u32;
    if done == 0 { time / problems as u32 } else { left.max(time / (4 * problems as u32)) }
}

pub(super) fn search_randomly(
    session: &Session<'_>,
    budget: Budget,
    shard: Shard,
) -> Result<Report> {
    let (saved, draw) = (session.load_corpus(), session.draw());
    let mut stream = Stream::new(session.target.judge(), &saved.cases, draw, shard)?;
    let outcome =
        session.work(Some(budget), |harness| stress(harness, &mut stream, draw, budget))?;
    let saved_failed =
        outcome.finding.as_ref().is_some_and(|finding| saved.cases.contains(&finding.original));
    let saved = saved.cases.iter().filter(|case| case.size <= draw.max_size).count();
    session.report(Kind::Stress { saved, saved_failed }, outcome)
}

fn exhaust(session: &Session<'_>, budget: Budget, shard: Shard) -> Result<Report> {
    let entry =
        session.target.entry().context("only a built-in problem's inputs can be enumerated")?;
    let (draw, sizes) = (session.draw(), &entry.model.sizes);
    let mut feed = Exhaustive::new(entry, *sizes.start()..=draw.max_size.min(*sizes.end()), shard);
    let outcome = session.work(Some(budget), |harness| stress(harness, &mut feed, draw, budget))?;
    session.report(Kind::Exhaustive { finished: Exhaustive::finished(&outcome) }, outcome)
}
