//! A user's program as the subject of a search.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::build::{OriginalSource, Sanitized};
use super::{Invocation, Program};
use crate::engine::case::Case;
use crate::engine::feedback::Feedback;
use crate::engine::multitest_layout::MultitestLayout;
use crate::engine::subject::{Limits, Run, RunOptions, Subject};
use crate::i18n::{Message, say};
use crate::instrument::Instrumentation;

pub(crate) struct Solution {
    program: Arc<Program>,
    limits: Limits,
    input_form: InputForm,
}

/// How the input of a run is given to a solution.
#[derive(Clone, Copy)]
pub(crate) enum InputForm {
    Unchanged,
    /// A number of tests, and then those. Each has the time limit.
    Several,
    /// One test, which is put into this layout for a solution that loops over tests. Its edited
    /// copies take the same.
    OnlyTest(MultitestLayout),
}

impl Solution {
    /// `limits` hold as they are: add [`Program::allowance`] first where it is due.
    pub fn new(mut program: Program, limits: Limits) -> Self {
        program.usual_memory = limits.memory;
        program.full_time = limits.time;
        // Garbage on the stack exposes uninitialized variables. Only a solution gets it, because
        // only a solution's failures are all confirmed by a cold run.
        program.recipe.warm = program.recipe.warm.map(|warm| warm.env("BANRYE_STACK_GARBAGE", "1"));
        Self { program: Arc::new(program), limits, input_form: InputForm::Unchanged }
    }

    /// Shares the built program.
    pub fn with_input_form(&self, input_form: InputForm) -> Self {
        Self { program: self.program.clone(), limits: self.limits, input_form }
    }

    fn only_test(&self) -> Option<MultitestLayout> {
        if let InputForm::OnlyTest(form) = self.input_form { Some(form) } else { None }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Nothing for a command or an executable.
    pub fn original_source(&self) -> Option<&OriginalSource> {
        self.program.original_source()
    }

    /// Why a judge would refuse a Java source that runs here, if it starts one of these `classes`.
    pub fn refusal(&self, classes: &[&str]) -> Option<Message> {
        let name = self.program.recipe.java_class.as_deref()?;
        let (package, class) = name.rsplit_once('.').unwrap_or(("", name));
        Some(match (package.is_empty(), classes.contains(&class)) {
            (true, true) => return None,
            (false, true) => say!("A judge would refuse this file: remove its `package` line."),
            (true, false) => {
                say!("A judge would refuse this file: name its main class Main (Solution on SWEA).")
            }
            (false, false) => say!(
                "A judge would refuse this file: remove its `package` line, and name its main \
                 class Main (Solution on SWEA)."
            ),
        })
    }

    /// As [`Program::edited`], for the same form of input.
    pub fn edited(
        &self,
        text: String,
        instrumentation: Option<Instrumentation>,
        runs_briefly: bool,
    ) -> Result<Program> {
        let mut program = self.program.edited(text, instrumentation, runs_briefly)?;
        program.only_test = self.only_test();
        Ok(program)
    }

    /// A solution of its own with the source `text`, which takes the same form of input.
    pub fn rewritten(&self, text: String, limits: Limits) -> Result<Self> {
        let program = self.program.edited(text, None, false)?;
        Ok(Self { input_form: self.input_form, ..Self::new(program, limits) })
    }

    /// Gives `run` the inputs in the form that the program reads.
    pub(super) fn with_inputs<T>(&self, inputs: &[&str], run: impl FnOnce(&[&str]) -> T) -> T {
        if self.only_test().is_none() {
            return run(inputs);
        }
        let lists: Vec<_> = inputs.iter().map(|input| MultitestLayout::input(&[input])).collect();
        run(&Vec::from_iter(lists.iter().map(String::as_str)))
    }

    /// An output without the label of its test.
    pub(super) fn plain_output(&self, output: &str) -> String {
        self.only_test().map_or_else(|| output.to_owned(), |form| form.plain(output))
    }

    /// Builds a C or C++ solution with sanitizers, which takes a second or two.
    pub fn sanitized(&self) -> Option<Sanitized<'_>> {
        self.program.sanitized(self.limits)
    }
}

impl Subject for Solution {
    fn run(&self, input: &str, RunOptions { cold, timeout }: RunOptions) -> Result<Run> {
        let mut limits = self.limits;
        limits.time = limits.time.saturating_mul(self.tests_in(input));
        if let Some(timeout) = timeout {
            limits.time = limits.time.min(timeout.saturating_add(self.program.startup(cold)));
        }
        let call = Invocation::reading(input, limits, cold);
        Ok(self.program.run_as(self.only_test(), &call, |_| ())?.0)
    }

    fn can_screen(&self) -> bool {
        self.program.can_screen()
    }

    fn screen(&self, inputs: &[&str], timeout: Option<Duration>) -> Vec<Option<Run>> {
        let time = self.limits.time.min(timeout.unwrap_or(Duration::MAX));
        let limits = Limits { time, ..self.limits };
        let runs = self.with_inputs(inputs, |inputs| self.program.screen(inputs, limits));
        let plain = |run: Run| Run { stdout: self.plain_output(&run.stdout), ..run };
        runs.into_iter().map(|run| run.map(plain)).collect()
    }

    fn feedback(&self, cases: &[Case], deadline: Option<Instant>) -> Vec<Feedback> {
        let inputs = Vec::from_iter(cases.iter().map(|case| case.text.as_str()));
        let measure = |inputs: &[&str]| self.program.feedback(inputs, self.limits, deadline);
        self.with_inputs(&inputs, measure).unwrap_or_default()
    }

    fn limits(&self) -> Option<Limits> {
        Some(self.limits)
    }

    fn tests_in(&self, input: &str) -> u32 {
        match self.input_form {
            InputForm::Several => MultitestLayout::count(input).unwrap_or(1),
            InputForm::Unchanged | InputForm::OnlyTest(_) => 1,
        }
    }

    fn fresh_cost(&self) -> u32 {
        self.program.startup_cost()
    }
}
