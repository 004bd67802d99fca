//! What went wrong in one game: which variables are wrong, since when, and which site wrote them.

use std::ops::RangeInclusive;

use banrye_reference::state::Slot;

use crate::builtin::watcher::learn::{Interpretation, ProgramModel};
use crate::builtin::watcher::locate::{DivergenceKind, SuspectedDivergence};
use crate::builtin::watcher::record::Time;
use crate::instrument::probes::{ProbeRole, ProbeSite};

#[derive(Clone)]
pub(crate) struct SliceCriterion {
    pub variables: Vec<usize>,
    /// Sites that are suspected whatever they write.
    pub sites: Vec<usize>,
    pub span: RangeInclusive<Time>,
    /// The site that last wrote a wrong cell or the answer, or that ended the game.
    pub writer: Option<usize>,
}

/// How the program fails in one trace. With no divergence, only its answer is known to be wrong.
pub(crate) struct Symptom<'a> {
    pub trace: usize,
    pub divergence: Option<SuspectedDivergence<'a>>,
    pub criterion: SliceCriterion,
}

impl<'a> ProgramModel<'a> {
    pub fn symptom(&self, trace: usize) -> Symptom<'a> {
        let divergence = self.divergences[trace].clone();
        let criterion = match &divergence {
            None => self.wrong_answer(trace),
            Some(it) if it.kind == DivergenceKind::Differs => self.wrong_value(trace, it),
            Some(it) => self.wrong_end(trace, it),
        };
        Symptom { trace, divergence, criterion }
    }

    /// The game is right, so the fault lies between it and what is printed.
    fn wrong_answer(&self, number: usize) -> SliceCriterion {
        let recording = &self.traces[number].recording;
        let boards = || self.trackers.iter().filter(|tracker| !tracker.is_scalar);
        let checks =
            boards().flat_map(|tracker| tracker.agreements(number)).map(|check| check.time);
        let kept = boards()
            .filter(|tracker| tracker.ends_right(&self.traces[number]))
            .flat_map(|it| &it.checkpoints);
        let changes =
            kept.filter_map(|it| recording.changes(it.interpretation.variable).next_back());
        let game_over = checks.chain(changes).max().map_or(0, |it| it + 1);
        let prints = |&site: &usize| {
            self.probes.sites[site].effects.prints && !recording.visits[site].is_empty()
        };
        let sites: Vec<usize> = (0..self.probes.sites.len()).filter(prints).collect();
        let printed = sites.iter().flat_map(|&site| &self.probes.sites[site].effects.reads);
        let is_number =
            |it: &&usize| recording.value_at(**it, Time::MAX).is_some_and(|it| it.depth() == 0);
        let last_change =
            printed.filter(is_number).filter_map(|&it| recording.changes(it).next_back()).max();
        let writer = last_change.map(|time| recording.path[time]);
        SliceCriterion {
            variables: Vec::new(),
            sites,
            span: game_over..=recording.path.len(),
            writer,
        }
    }

    fn wrong_value(&self, number: usize, divergence: &SuspectedDivergence<'_>) -> SliceCriterion {
        let SuspectedDivergence { interpretation, state, time, is_scalar, ref span, .. } =
            *divergence;
        let (trace, right) = (&self.traces[number], &state.layer.slots);
        let recording = &trace.recording;
        let wrong = interpretation.read(trace, state, time).unwrap_or_default();

        // The wrong board may be made in another variable, and only then copied.
        let is_distinct = !is_scalar && wrong.iter().any(|slot| matches!(slot, Slot::Number(_)));
        let holders = (0..self.probes.variables.len())
            .filter(|&it| is_distinct || it == interpretation.variable);
        let first_held = |variable| {
            let interpretation = Interpretation { variable, ..interpretation };
            let mut changes = recording.changes(variable).filter(|it| span.contains(it));
            Some((
                changes
                    .find(|&it| interpretation.read(trace, state, it).as_ref() == Some(&wrong))?,
                interpretation,
            ))
        };
        let mut holdings: Vec<(Time, Interpretation)> = holders.filter_map(first_held).collect();
        holdings.sort_by_key(|&(time, _)| time);

        let differing: Vec<usize> = (0..wrong.len().max(right.len()))
            .filter(|&it| wrong.get(it) != right.get(it))
            .collect();
        let last_write = |&(held_since, interpretation): &(Time, Interpretation)| {
            let cells = |time| -> Vec<Option<Slot>> {
                let slots = interpretation.read(trace, state, time).unwrap_or_default();
                differing.iter().map(|&it| slots.get(it).copied()).collect()
            };
            let is_statement =
                |&time: &Time| self.probes.sites[recording.path[time]].role == ProbeRole::Statement;
            let changes = recording
                .changes(interpretation.variable)
                .filter(|&it| span.contains(&it) && (1..=held_since).contains(&it));
            changes.filter(is_statement).rfind(|&it| cells(it - 1) != cells(it))
        };
        // If nothing writes the board in this step, the game loop lacks the call that should.
        let writes = |&site: &usize| {
            self.probes.sites[site].effects.changes().any(|it| it == interpretation.variable)
        };
        let has_checkpoint = self
            .trackers
            .iter()
            .any(|it| it.layer == interpretation.layer && it.checkpoint(state.kind).is_some());
        if !has_checkpoint
            && !recording.path[span.clone()].iter().any(writes)
            && let Some(game_loop) = self.game_loop
        {
            let of_game_loop = |&site: &usize| game_loop.holds(&self.probes.sites[site]);
            let sites = recording.path[span.clone()].iter().copied().filter(of_game_loop).collect();
            return SliceCriterion {
                variables: Vec::new(),
                sites,
                span: span.clone(),
                writer: None,
            };
        }
        SliceCriterion {
            variables: holdings
                .iter()
                .map(|it| it.1.variable)
                .chain([interpretation.variable])
                .collect(),
            sites: Vec::new(),
            span: span.clone(),
            writer: holdings.iter().find_map(last_write).map(|time| recording.path[time]),
        }
    }

    /// Suspects the conditions that could end the game and that ran after the last right step.
    fn wrong_end(&self, number: usize, divergence: &SuspectedDivergence<'_>) -> SliceCriterion {
        let (sites, game_loop) = (&self.probes.sites, self.game_loop);
        let path = &self.traces[number].recording.path[divergence.span.clone()];
        let is_exit = |it: &ProbeSite| it.role == ProbeRole::Jump && it.depth > 0;
        let decides = |&site: &usize| match sites[site].role {
            ProbeRole::Iteration | ProbeRole::Compound
                if game_loop.is_some_and(|it| it.line == sites[site].line) =>
            {
                true
            }
            ProbeRole::Compound => {
                !self.is_loop(&sites[site])
                    && sites.iter().any(|it| is_exit(it) && sites[site].holds(it))
            }
            _ => is_exit(&sites[site]),
        };
        let step_sites = self.step_sites.iter().copied();
        let deciders: Vec<usize> =
            step_sites.filter(|it| path.contains(it)).filter(decides).collect();
        let of_game_loop = |it: &&usize| {
            deciders.contains(it)
                && game_loop.is_some_and(|game_loop| game_loop.holds(&sites[**it]))
        };
        let exits = || path.iter().filter(of_game_loop);
        let exit = exits()
            .rfind(|&&it| sites[it].role == ProbeRole::Jump)
            .or(exits().next_back())
            .copied();
        let variables =
            Vec::from_iter(deciders.is_empty().then_some(divergence.interpretation.variable));
        SliceCriterion { variables, sites: deciders, span: divergence.span.clone(), writer: exit }
    }

    fn is_loop(&self, site: &ProbeSite) -> bool {
        self.probes.sites.iter().any(|it| it.role == ProbeRole::Iteration && it.line == site.line)
    }
}
