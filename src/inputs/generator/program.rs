//! A program that prints random inputs, on our draws where its randomness can be reached.

use std::collections::HashSet;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Result, anyhow, ensure};

use super::draws::{Steer, Steering, Survey};
use super::printer::Printer;
use crate::instrument::randomness::{
    CLOCK, INSTRUMENTATION, NATIVE_FLAGS, REPEATED_STREAM, may_read_the_clock,
};
use crate::lang::{Message, ToArgument, say};
use crate::runner::part::{Once, Part, TOOL_FLAGS};

/// Runs in a row that take less than a second see at most two values of the clock's seconds.
const MOST_TICKS: usize = 2;
/// So many runs of a generator with even five possible inputs mostly print more than two.
const RUNS_TO_VARY: u64 = 8;

pub(super) struct Generator {
    /// As the user wrote it. Only the builds below are run.
    pub part: Part,
    /// By [`Build`]. Each is built only if those before it will not do.
    builds: [Printer; 3],
    choice: Once<Choice>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Build {
    Steered,
    Plain,
    /// On its own randomness, with another time on the clock in each run.
    Reclocked,
}

struct Choice {
    build: Build,
    survey: Survey,
    /// Whether it failed on our draws.
    is_fallback: bool,
    /// Whether its input changes only as the seconds pass.
    waits_for_the_clock: bool,
}

impl Generator {
    pub(super) fn new(part: Part) -> Self {
        let native = part.with_native_flags(&format!("{TOOL_FLAGS} {NATIVE_FLAGS}"));
        let steered = native
            .as_ref()
            .unwrap_or(&part)
            .with_options(|it| it.instrumentation = Some(INSTRUMENTATION));
        let [plain, reclocked] = [None, Some(CLOCK)]
            .map(|instrumentation| part.with_options(|it| it.instrumentation = instrumentation));
        Self { part, builds: [steered, plain, reclocked].map(Printer::new), choice: Once::new() }
    }

    /// Builds it and tries it out, once. Returns the build to run, and what is known of it.
    pub(super) fn prepare(&self) -> Result<(&Printer, &Survey)> {
        let choice = self.choice.get(|| self.choose())?;
        Ok((self.build(choice.build), &choice.survey))
    }

    fn build(&self, build: Build) -> &Printer {
        &self.builds[build as usize]
    }

    fn choose(&self) -> Result<Choice> {
        // Whatever goes wrong with the instrumentation, it is the plain build that has to answer for it.
        let (build, survey) = match Survey::of(self.build(Build::Steered)) {
            Ok(Ok(survey)) => (Build::Steered, survey),
            _ => {
                let blame = |(seed, run)| {
                    let advice = say!("If it needs other arguments, give them with --gen-args.");
                    anyhow!("{}\n{advice}", self.part.blame(&run, |fault| with_seed(fault, seed)))
                };
                (Build::Plain, Survey::of(self.build(Build::Plain))?.map_err(blame)?)
            }
        };
        let is_fallback = build == Build::Plain;
        let is_ours = survey.is_reached() && survey.varies;
        let reclocked = if is_ours { None } else { self.survey_reclocked() };
        let (build, survey) = reclocked.map_or((build, survey), |it| (Build::Reclocked, it));
        let printer = self.build(build);
        let waits_for_the_clock =
            !is_ours && !varies_freely(printer)? && changes_in_a_second(printer)?;
        ensure!(
            survey.varies || waits_for_the_clock,
            say!(
                "{generator} ignores its seed and always prints the same input; in a problem \
                 directory, name it singlegen* if it is meant to",
                generator = self.part.title()
            )
        );
        Ok(Choice { build, survey, is_fallback, waits_for_the_clock })
    }

    fn survey_reclocked(&self) -> Option<Survey> {
        let source = fs::read(&self.part.path).ok().filter(|_| self.part.language().is_some())?;
        let is_worth_a_build = may_read_the_clock(&String::from_utf8_lossy(&source));
        is_worth_a_build.then(|| Survey::of(self.build(Build::Reclocked)).ok()?.ok()).flatten()
    }

    /// Whether it prints what our draws say, and depends on nothing else.
    pub(super) fn is_within_reach(&self) -> bool {
        self.prepare().is_ok_and(|(_, survey)| survey.is_reached() && !survey.has_another_source())
    }

    /// Nothing if it fails under steered draws or on a size of our choosing, which it cannot be blamed for.
    pub(crate) fn print(&self, steering: &Steering) -> Result<Option<String>> {
        let (printer, survey) = self.prepare()?;
        let printed = match printer.print(steering)? {
            Err(_) if survey.is_our_choice(steering) => return Ok(None),
            // It does so too seldom for the survey to have seen it.
            Err(run) if run.stderr.contains(REPEATED_STREAM) => {
                self.build(Build::Plain).print(steering)?
            }
            printed => printed,
        };
        let blame = |run| self.part.blame(&run, |fault| when_steered(fault, survey, steering));
        Ok(Some(printed.map_err(blame)?.text))
    }

    pub(super) fn notes(&self) -> Vec<Message> {
        let Some(choice) = self.choice.if_made() else { return Vec::new() };
        let (mut notes, name) = (self.build(choice.build).notes(), &self.part);
        if choice.is_fallback {
            notes.push(say!(
                "{name} does not work on banrye's random draws, so it uses its own",
                name
            ));
        }
        if choice.waits_for_the_clock {
            notes.push(say!(
                "{name} seems to seed from the clock, so it gives only one new input a second; \
                 seeding it with its first argument would give many more",
                name
            ));
        } else if !choice.survey.is_reproducible {
            notes.push(say!(
                "{name} has randomness that banrye cannot reach, so --seed does not repeat its \
                 cases; seeding that with its first argument would",
                name
            ));
        }
        notes
    }
}

fn fair_text(printer: &Printer, argument: u64) -> Result<Option<String>> {
    Ok(printer.steer(&Steering::fair(argument, argument))?.map(|it| it.text))
}

/// Whether it prints more inputs than the clock's seconds would account for.
fn varies_freely(printer: &Printer) -> Result<bool> {
    let mut texts = HashSet::new();
    for argument in 1..=RUNS_TO_VARY {
        texts.insert(fair_text(printer, argument)?);
        if texts.len() > MOST_TICKS {
            return Ok(true);
        }
    }
    Ok(false)
}

fn changes_in_a_second(printer: &Printer) -> Result<bool> {
    let before = fair_text(printer, 1)?;
    thread::sleep(Duration::from_secs(1));
    Ok(fair_text(printer, 1)? != before)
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

pub(crate) fn prints_invalid_input(part: &Part) -> Message {
    say!("{generator} prints an invalid input", generator = part.title())
}
