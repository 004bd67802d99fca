//! A program that prints random inputs, on draws that we supply, if its randomness can be
//! instrumented.

use std::collections::HashSet;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Result, anyhow, ensure};

use super::draws::{Controllable, DrawPlan, GeneratorProfile};
use super::output::GeneratorBuild;
use crate::i18n::{Message, ToArgument, say};
use crate::instrument::randomness::{
    CLOCK, INSTRUMENTATION, NATIVE_FLAGS, REPEATED_STREAM, may_read_the_clock,
};
use crate::runner::support_program::{Once, SupportProgram, TOOL_FLAGS, TOOL_LIMITS};

/// Runs in a row that take less than a second see at most two values of the clock's seconds.
const MOST_TICKS: usize = 2;
/// So many runs of a generator with even five possible inputs mostly print more than two.
const RUNS_TO_VARY: u64 = 8;

pub(super) struct Generator {
    /// As the user wrote it. Only the builds below are run.
    pub part: SupportProgram,
    /// By [`Build`]. Each is built only if those before it will not do.
    builds: [GeneratorBuild; 3],
    choice: Once<ChosenBuild>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Build {
    Controlled,
    Plain,
    /// On its own randomness, with another time on the clock in each run.
    FakeClock,
}

struct ChosenBuild {
    build: Build,
    profile: GeneratorProfile,
    /// Whether it failed on our draws.
    is_fallback: bool,
    /// Whether its input changes only as the seconds pass.
    waits_for_the_clock: bool,
}

impl Generator {
    pub(super) fn new(part: SupportProgram) -> Self {
        let native = part.with_native_flags(&format!("{TOOL_FLAGS} {NATIVE_FLAGS}"));
        let controlled = native
            .as_ref()
            .unwrap_or(&part)
            .with_options(|it| it.instrumentation = Some(INSTRUMENTATION));
        let [plain, fake_clock] = [None, Some(CLOCK)]
            .map(|instrumentation| part.with_options(|it| it.instrumentation = instrumentation));
        Self {
            part,
            builds: [controlled, plain, fake_clock].map(GeneratorBuild::new),
            choice: Once::new(),
        }
    }

    /// Builds it and tries it out, once. Returns the build to run, and what is known of it.
    pub(super) fn prepare(&self) -> Result<(&GeneratorBuild, &GeneratorProfile)> {
        let choice = self.choice.get(|| self.choose())?;
        Ok((self.build(choice.build), &choice.profile))
    }

    fn build(&self, build: Build) -> &GeneratorBuild {
        &self.builds[build as usize]
    }

    fn choose(&self) -> Result<ChosenBuild> {
        self.build(Build::Controlled).part.warm_up(TOOL_LIMITS);
        // Whatever goes wrong with the instrumentation, it is the plain build that is blamed.
        let (build, profile) = match GeneratorProfile::of(self.build(Build::Controlled)) {
            Ok(Ok(profile)) => (Build::Controlled, profile),
            _ => {
                let blame = |(seed, run)| {
                    let advice = say!("If it needs other arguments, give them with --gen-args.");
                    anyhow!("{}\n{advice}", self.part.blame(&run, |fault| with_seed(fault, seed)))
                };
                (Build::Plain, GeneratorProfile::of(self.build(Build::Plain))?.map_err(blame)?)
            }
        };
        let is_fallback = build == Build::Plain;
        let is_ours = profile.is_controllable() && profile.varies;
        let fake_clock = if is_ours { None } else { self.profile_with_fake_clock() };
        let (build, profile) = fake_clock.map_or((build, profile), |it| (Build::FakeClock, it));
        let built = self.build(build);
        let waits_for_the_clock = !is_ours && !varies_freely(built)? && changes_in_a_second(built)?;
        ensure!(
            profile.varies || waits_for_the_clock,
            say!(
                "{generator} ignores its seed and always prints the same input; in a problem \
                 directory, name it singlegen* if it is meant to",
                generator = self.part.title()
            )
        );
        Ok(ChosenBuild { build, profile, is_fallback, waits_for_the_clock })
    }

    fn profile_with_fake_clock(&self) -> Option<GeneratorProfile> {
        let source = fs::read(&self.part.path).ok().filter(|_| self.part.language().is_some())?;
        let is_worth_a_build = may_read_the_clock(&String::from_utf8_lossy(&source));
        is_worth_a_build
            .then(|| GeneratorProfile::of(self.build(Build::FakeClock)).ok()?.ok())
            .flatten()
    }

    /// Whether it prints what our draws say, and depends on nothing else.
    pub(super) fn is_fully_controllable(&self) -> bool {
        self.prepare()
            .is_ok_and(|(_, profile)| profile.is_controllable() && !profile.has_another_source())
    }

    /// Its input. Nothing if it crashes on draws or a size that we chose, which it cannot be blamed
    /// for.
    pub(crate) fn print(&self, plan: &DrawPlan) -> Result<Option<String>> {
        let (built, profile) = self.prepare()?;
        let printed = match built.print(plan)? {
            Err(_) if profile.is_our_choice(plan) => return Ok(None),
            // The generator repeats its own random stream, which our draws cannot mimic, but too
            // seldom for profiling to have seen it.
            Err(run) if run.stderr.contains(REPEATED_STREAM) => {
                self.build(Build::Plain).print(plan)?
            }
            printed => printed,
        };
        let blame = |run| self.part.blame(&run, |fault| when_controlled(fault, profile, plan));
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
        } else if !choice.profile.is_reproducible {
            notes.push(say!(
                "{name} has randomness that banrye cannot reach, so --seed does not repeat its \
                 cases; seeding that with its first argument would",
                name
            ));
        }
        notes
    }
}

fn unbiased_text(built: &GeneratorBuild, argument: u64) -> Result<Option<String>> {
    Ok(built.run_with(&DrawPlan::unbiased(argument, argument))?.map(|it| it.text))
}

/// Whether it prints more inputs than the clock's seconds would account for.
fn varies_freely(built: &GeneratorBuild) -> Result<bool> {
    let mut texts = HashSet::new();
    for argument in 1..=RUNS_TO_VARY {
        texts.insert(unbiased_text(built, argument)?);
        if texts.len() > MOST_TICKS {
            return Ok(true);
        }
    }
    Ok(false)
}

fn changes_in_a_second(built: &GeneratorBuild) -> Result<bool> {
    let before = unbiased_text(built, 1)?;
    thread::sleep(Duration::from_secs(1));
    Ok(unbiased_text(built, 1)? != before)
}

/// Adds the seed to `fault`. Only without our draws would that seed make it print the same again.
pub(super) fn when_controlled(
    fault: Message,
    profile: &GeneratorProfile,
    plan: &DrawPlan,
) -> Message {
    let seed = plan.argument;
    match profile.is_controllable() {
        true => say!("{fault} with seed {seed} and fair random draws", fault, seed),
        false => with_seed(fault, seed),
    }
}

fn with_seed(fault: Message, seed: impl ToArgument) -> Message {
    say!("{fault} with seed {seed}", fault, seed)
}

pub(crate) fn prints_invalid_input(part: &SupportProgram) -> Message {
    say!("{generator} prints an invalid input", generator = part.title())
}
