//! A program that prints random inputs, on our draws where its randomness can be reached.

use anyhow::{Error, Result, anyhow, ensure};

use super::part::{Once, Part, TOOL_FLAGS, TOOL_LIMITS};
use super::validator::with_plain_line_ends;
use crate::draws::{GRAFT, NATIVE_FLAGS, Printout, Steer, Steering, Survey};
use crate::engine::subject::{Ending, Run};
use crate::runner::Invocation;

pub(super) struct Generator {
    /// As the user wrote it. It is built only if the grafted one will not do.
    pub part: Part,
    grafted: Part,
    /// With whether it is the grafted one's.
    survey: Once<(Survey, bool)>,
}

impl Generator {
    pub(super) fn new(part: Part) -> Self {
        let native = part.with_native_flags(&format!("{TOOL_FLAGS} {NATIVE_FLAGS}"));
        let grafted = native.as_ref().unwrap_or(&part).with_options(|it| it.graft = Some(GRAFT));
        Self { part, grafted, survey: Once::new() }
    }

    /// Builds it and tries it out, once. Returns the build to run, and what is known of it.
    pub(super) fn prepare(&self) -> Result<(&Part, &Survey)> {
        let (survey, is_grafted) = self.survey.get(|| self.try_out())?;
        Ok((if *is_grafted { &self.grafted } else { &self.part }, survey))
    }

    fn try_out(&self) -> Result<(Survey, bool)> {
        // Whatever goes wrong with the graft, it is the plain build that has to answer for it.
        let (survey, is_grafted) = match Survey::of(&self.grafted) {
            Ok(Ok(survey)) => (survey, true),
            _ => {
                let blame = |(seed, run)| blame(&self.part, &run, &format!("with seed {seed}"));
                (Survey::of(&self.part)?.map_err(blame)?, false)
            }
        };
        ensure!(
            survey.varies,
            "{} ignores its seed and always prints the same input; in a problem directory, name \
             it singlegen* if it is meant to",
            self.part.title()
        );
        Ok((survey, is_grafted))
    }

    /// Whether it prints what our draws say, and depends on nothing else.
    pub(super) fn is_within_reach(&self) -> bool {
        self.prepare().is_ok_and(|(_, survey)| survey.is_reached() && !survey.has_another_source())
    }

    /// Nothing if it fails under steered draws, which it cannot be blamed for.
    pub(super) fn print(&self, steering: &Steering) -> Result<Option<String>> {
        let (part, survey) = self.prepare()?;
        match part.print(steering)? {
            Ok(printout) => Ok(Some(printout.text)),
            Err(run) if steering.is_fair() => Err(blame(part, &run, &occasion(survey, steering))),
            Err(_) => Ok(None),
        }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let Some((survey, is_grafted)) = self.survey.if_made() else { return Vec::new() };
        let mut notes = if *is_grafted { &self.grafted } else { &self.part }.notes();
        let name = &self.part;
        if !is_grafted {
            notes
                .push(format!("{name} does not work on banrye's random draws, so it uses its own"));
        }
        if !survey.is_reproducible {
            notes.push(format!(
                "{name} has randomness that banrye cannot reach, so --seed does not repeat its \
                 cases; seeding that with its first argument would"
            ));
        }
        notes
    }
}

/// Such as "with seed 7". Only without our draws would that seed make it print the same again.
pub(super) fn occasion(survey: &Survey, steering: &Steering) -> String {
    let draws = if survey.is_reached() { " and fair random draws" } else { "" };
    format!("with seed {}{draws}", steering.argument)
}

impl Steer for Part {
    fn print(&self, steering: &Steering) -> Result<Result<Printout, Run>> {
        let (run, tape) = steering.run(self.program()?, TOOL_LIMITS)?;
        if run.ending != Ending::Finished {
            return Ok(Err(run));
        }
        let text = with_plain_line_ends(&run.stdout).into_owned();
        Ok(Ok(Printout { text, tape, argument: steering.argument, time: run.time }))
    }
}

/// Runs a program that prints one fixed input.
pub(super) fn print_input(part: &Part, args: &[&str], occasion: &str) -> Result<String> {
    let run = part.run(&Invocation { args, ..Invocation::reading("", TOOL_LIMITS, false) })?;
    match run.ending {
        Ending::Finished => Ok(with_plain_line_ends(&run.stdout).into_owned()),
        _ => Err(blame(part, &run, occasion)),
    }
}

fn blame(part: &Part, run: &Run, occasion: &str) -> Error {
    match run.ending {
        Ending::OutputLimit => {
            anyhow!("{} prints more than {} MiB {occasion}", part.title(), TOOL_LIMITS.output >> 20)
        }
        _ => part.blame(run, occasion),
    }
}
