//! One subject on one problem: sets the engine up, and turns its outcome into a report.

use std::cell::RefCell;
use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::console::{self, Bar};
use super::plan::Plan;
use super::target::Target;
use super::tested::Tested;
use crate::engine::corpus::{Contents, Corpus};
use crate::engine::harness::Harness;
use crate::engine::judge::Draw;
use crate::engine::outcome::{Outcome, Stop};
use crate::engine::stress::Budget;
use crate::report::{Kind, Report};

pub(super) struct Session<'a> {
    pub plan: &'a Plan<'a>,
    pub target: &'a Target,
    pub tested: Tested,
    /// The programs' notes that have been shown.
    shown: RefCell<HashSet<String>>,
}

impl<'a> Session<'a> {
    /// Builds the subject that the plan names.
    pub(super) fn open(plan: &'a Plan<'a>, target: &'a mut Target) -> Result<Self> {
        let tested = Tested::new(target, plan.solution, &plan.args.subject)?;
        Self::with(plan, target, tested)
    }

    /// Gets every program ready, so that the clock of the search does not count that.
    pub(super) fn with(plan: &'a Plan<'a>, target: &'a Target, tested: Tested) -> Result<Self> {
        if let Target::Directory(directory) = target {
            directory.build_all()?;
        }
        if let Some(solution) = tested.solution() {
            solution.program().warm_up(plan.workers.count());
        }
        let session = Self { plan, target, tested, shown: RefCell::default() };
        session.show_notes();
        Ok(session)
    }

    pub(super) fn draw(&self) -> Draw {
        Draw {
            seed: self.plan.seed,
            max_size: self.plan.max_size,
            screened: self.tested.solution().is_some(),
        }
    }

    pub(super) fn corpus(&self) -> Corpus {
        Corpus::new(&self.plan.args.corpus, self.target.judge())
    }

    /// Reads the corpus, and names what is damaged in it.
    pub(super) fn load_corpus(&self) -> Contents {
        let contents = self.corpus().load(self.target.judge());
        contents
            .damage
            .iter()
            .for_each(|damage| console::warning(&format!("damaged corpus entry: {damage}")));
        contents
    }

    /// Does `work` with the engine, under a progress bar that measures it against `budget`.
    pub(super) fn work<T>(
        &self,
        budget: Option<Budget>,
        work: impl FnOnce(&Harness<'_>) -> Result<T>,
    ) -> Result<T> {
        let judge = self.target.judge();
        let bar = Bar::new(judge.name(), budget);
        let progress = |progress| bar.show(progress);
        let mut harness = Harness::new(judge, self.tested.subject(), &self.plan.workers);
        harness.last_line = self.plan.args.subject.last_line;
        harness.cold = self.plan.args.subject.cold;
        harness.progress = &progress;
        let result = work(&harness);
        let went_cold = harness.distrusts_warm_runs() && !harness.cold;
        drop(bar);
        if went_cold {
            console::warning(
                "some failures did not happen again in a fresh process, so every later case got one",
            );
        }
        self.show_notes();
        result
    }

    pub(super) fn report(&self, kind: Kind, outcome: Outcome) -> Result<Report> {
        ensure!(
            outcome.coverage.cases > 0 || outcome.stop != Stop::Interrupted,
            "interrupted before any case was compared"
        );
        ensure!(
            outcome.coverage.cases > 0,
            "no case of {} was compared",
            self.target.judge().name()
        );
        Ok(Report {
            problem: self.target.judge().name().to_owned(),
            heading: self.target.heading(),
            entry: self.target.entry(),
            subject: self.tested.name.clone(),
            limits: self.tested.subject().limits(),
            seed: self.plan.seed,
            kind,
            outcome,
            path: None,
            diagnoses: Vec::new(),
            is_diagnosed: false,
            sanitizer: None,
            commands: Vec::new(),
        })
    }

    fn show_notes(&self) {
        let mut notes =
            self.tested.solution().map(|solution| solution.program().notes()).unwrap_or_default();
        if let Target::Directory(directory) = self.target {
            notes.extend(directory.notes());
        }
        let mut shown = self.shown.borrow_mut();
        notes
            .into_iter()
            .filter(|note| shown.insert(note.clone()))
            .for_each(|note| console::warning(&note));
    }
}
