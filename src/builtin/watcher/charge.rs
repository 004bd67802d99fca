//! What exactly is held against a run: which variables are wrong, since when, and who wrote them.

use std::ops::RangeInclusive;

use banrye_reference::state::Slot;

use super::knowledge::Knowledge;
use super::lookouts::View;
use super::parting::{Departure, Parting};
use super::recording::Time;
use crate::instrument::probes::{ProbeRole, ProbeSite};

#[derive(Clone)]
pub(super) struct Charge {
    pub variables: Vec<usize>,
    /// Sites that are under suspicion whatever they write.
    pub sites: Vec<usize>,
    pub span: RangeInclusive<Time>,
    /// The site that last wrote a wrong cell or the answer, or that ended the game.
    pub writer: Option<usize>,
}

/// The case against the program in one lesson. With no parting, it is only about the answer.
pub(super) struct Accusation<'a> {
    pub lesson: usize,
    pub parting: Option<Parting<'a>>,
    pub charge: Charge,
}

impl<'a> Knowledge<'a> {
    pub fn accusation(&self, lesson: usize) -> Accusation<'a> {
        let parting = self.parting(lesson);
        let charge = match &parting {
            None => self.wrong_answer(lesson),
            Some(it) if it.departure == Departure::Differs => self.wrong_value(lesson, it),
            Some(it) => self.wrong_end(lesson, it),
        };
        Accusation { lesson, parting, charge }
    }

    /// The game is right, so the fault lies between it and what is printed.
    fn wrong_answer(&self, number: usize) -> Charge {
        let recording = &self.lessons[number].recording;
        let boards = || self.tracks.iter().filter(|track| !track.is_figure);
        let checks = boards().flat_map(|track| track.agreements(number)).map(|check| check.time);
        let kept = boards()
            .filter(|track| track.ends_right(&self.lessons[number]))
            .flat_map(|it| &it.lookouts);
        let changes = kept.filter_map(|it| recording.changes(it.view.variable).next_back());
        let played = checks.chain(changes).max().map_or(0, |it| it + 1);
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
        Charge { variables: Vec::new(), sites, span: played..=recording.path.len(), writer }
    }

    fn wrong_value(&self, number: usize, parting: &Parting<'_>) -> Charge {
        let Parting { view, beat, time, is_figure, ref span, .. } = *parting;
        let (lesson, right) = (&self.lessons[number], &beat.layer.slots);
        let recording = &lesson.recording;
        let wrong = view.look(lesson, beat, time).unwrap_or_default();

        // The wrong board may be made in another variable, and only then copied.
        let is_distinct = !is_figure && wrong.iter().any(|slot| matches!(slot, Slot::Number(_)));
        let holders =
            (0..self.probes.variables.len()).filter(|&it| is_distinct || it == view.variable);
        let birth = |variable| {
            let view = View { variable, ..view };
            let mut changes = recording.changes(variable).filter(|it| span.contains(it));
            Some((changes.find(|&it| view.look(lesson, beat, it).as_ref() == Some(&wrong))?, view))
        };
        let mut births: Vec<(Time, View)> = holders.filter_map(birth).collect();
        births.sort_by_key(|&(time, _)| time);

        let differing: Vec<usize> = (0..wrong.len().max(right.len()))
            .filter(|&it| wrong.get(it) != right.get(it))
            .collect();
        let last_write = |&(born, view): &(Time, View)| {
            let cells = |time| -> Vec<Option<Slot>> {
                let slots = view.look(lesson, beat, time).unwrap_or_default();
                differing.iter().map(|&it| slots.get(it).copied()).collect()
            };
            let is_statement =
                |&time: &Time| self.probes.sites[recording.path[time]].role == ProbeRole::Statement;
            let changes = recording
                .changes(view.variable)
                .filter(|&it| span.contains(&it) && (1..=born).contains(&it));
            changes.filter(is_statement).rfind(|&it| cells(it - 1) != cells(it))
        };
        // A step that writes nothing at all is missing from the loop that should make it.
        let writes =
            |&site: &usize| self.probes.sites[site].effects.changes().any(|it| it == view.variable);
        let has_lookout =
            self.tracks.iter().any(|it| it.layer == view.layer && it.lookout(beat.kind).is_some());
        if !has_lookout
            && !recording.path[span.clone()].iter().any(writes)
            && let Some(driver) = self.driver
        {
            let of_driver = |&site: &usize| driver.holds(&self.probes.sites[site]);
            let sites = recording.path[span.clone()].iter().copied().filter(of_driver).collect();
            return Charge { variables: Vec::new(), sites, span: span.clone(), writer: None };
        }
        Charge {
            variables: births.iter().map(|it| it.1.variable).chain([view.variable]).collect(),
            sites: Vec::new(),
            span: span.clone(),
            writer: births.iter().find_map(last_write).map(|time| recording.path[time]),
        }
    }

    /// The conditions that could end the game, from the last right step until it ended or did not.
    fn wrong_end(&self, number: usize, parting: &Parting<'_>) -> Charge {
        let (sites, driver) = (&self.probes.sites, self.driver);
        let path = &self.lessons[number].recording.path[parting.span.clone()];
        let is_exit = |it: &ProbeSite| it.role == ProbeRole::Jump && it.depth > 0;
        let decides = |&site: &usize| match sites[site].role {
            ProbeRole::Iteration | ProbeRole::Compound
                if driver.is_some_and(|it| it.line == sites[site].line) =>
            {
                true
            }
            ProbeRole::Compound => {
                !self.is_loop(&sites[site])
                    && sites.iter().any(|it| is_exit(it) && sites[site].holds(it))
            }
            _ => is_exit(&sites[site]),
        };
        let calm = self.calm.iter().copied();
        let deciders: Vec<usize> = calm.filter(|it| path.contains(it)).filter(decides).collect();
        let of_driver = |it: &&usize| {
            deciders.contains(it) && driver.is_some_and(|driver| driver.holds(&sites[**it]))
        };
        let exits = || path.iter().filter(of_driver);
        let way_out = exits()
            .rfind(|&&it| sites[it].role == ProbeRole::Jump)
            .or(exits().next_back())
            .copied();
        let variables = Vec::from_iter(deciders.is_empty().then_some(parting.view.variable));
        Charge { variables, sites: deciders, span: parting.span.clone(), writer: way_out }
    }

    fn is_loop(&self, site: &ProbeSite) -> bool {
        self.probes.sites.iter().any(|it| it.role == ProbeRole::Iteration && it.line == site.line)
    }
}
