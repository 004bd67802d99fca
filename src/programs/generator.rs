//! A program that prints random inputs, on our draws where its randomness can be reached.

use anyhow::{Result, ensure};

use super::part::{Once, Part, TOOL_FLAGS, TOOL_LIMITS};
use super::validator::with_plain_line_ends;
use crate::draws::{GRAFT, NATIVE_FLAGS, Printout, Steer, Steering, Survey};
use crate::engine::subject::{Ending, Run};
use crate::lang::{Message, ToArgument, say};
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
                let blame = |(seed, run)| self.part.blame(&run, |fault| with_seed(fault, seed));
                (Survey::of(&self.part)?.map_err(blame)?, false)
            }
        };
        ensure!(
            survey.varies,
            say!(
                "{generator} ignores its seed and always prints the same input; in a problem \
                 directory, name it singlegen* if it is meant to",
                generator = self.part.title()
            )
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
            Err(run) if steering.is_fair() => {
                Err(part.blame(&run, |fault| when_steered(fault, survey, steering)))
            }
            Err(_) => Ok(None),
        }
    }

    pub(super) fn notes(&self) -> Vec<Message> {
        let Some((survey, is_grafted)) = self.survey.if_made() else { return Vec::new() };
        let mut notes = if *is_grafted { &self.grafted } else { &self.part }.notes();
        let name = &self.part;
        if !is_grafted {
            notes.push(say!(
                "{name} does not work on banrye's random draws, so it uses its own",
                name
            ));
        }
        if !survey.is_reproducible {
            notes.push(say!(
                "{name} has randomness that banrye cannot reach, so --seed does not repeat its \
                 cases; seeding that with its first argument would",
                name
            ));
        }
        notes
    }
}

/// Adds the seed to `fault`. Only without our draws would that seed make it print the same again.
pub(super) fn when_steered(fault: Message, survey: &Survey, steering: &Steering) -> Message {
    let seed = steering.argument;
    match survey.is_reached() {
        true => say!("{fault} with seed {seed} and fair random draws", fault, seed),
        false => with_seed(fault, seed),
    }
}

fn with_seed(fault: Message, seed: impl ToArgument) -> Message {
    say!("{fault} with seed {seed}", fault, seed)
}

pub(super) fn prints_invalid_input(part: &Part) -> Message {
    say!("{generator} prints an invalid input", generator = part.title())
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
pub(super) fn print_input(part: &Part) -> Result<String> {
    let run = part.run(&Invocation::reading("", TOOL_LIMITS, false))?;
    match run.ending {
        Ending::Finished => Ok(with_plain_line_ends(&run.stdout).into_owned()),
        _ => Err(part.blame(&run, |fault| say!("{fault} when it is run", fault))),
    }
}
