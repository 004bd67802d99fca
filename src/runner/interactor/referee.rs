//! Passes on what two running programs say to each other, and sees when that can go no further.
//!
//! No system tells in one way whether a process waits for input or merely sleeps. So once both
//! have been still for a moment, each is sent a *probe*: one space. A program that waits for a
//! token or a line reads it and goes on waiting, and if both do, they are in a deadlock. One that
//! was only asleep, or short of a core, speaks instead. The space has then *spoilt* the dialogue,
//! which is thrown away and held again with a longer wait. So no clock decides a deadlock.
//!
//! The end of one side's output is passed on only if that side has ended well, or goes on without
//! it. Say the interactor refuses a query. The solution then never sees its input end, and cannot
//! crash on that and seem to have failed first.

use std::io;
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::dialogue::Speaker::{self, Interactor, Solution};
use crate::engine::subject::{Limits, Termination};
use crate::runner::os::{Relay, RelayEvent};
use crate::runner::process::{Seat, sleep_limit, wall_limit};

/// How long an interactor may compute, or sleep, before it speaks again. A judge gives it about as
/// long as the solution for the whole dialogue.
const LONGEST_TURN: Duration = Duration::from_secs(5);
/// How often the sides are looked at while neither speaks.
const TICK: Duration = Duration::from_millis(2);
/// A side that is still running this long after its output ended is not just about to exit.
const EXIT_TIME: Duration = Duration::from_millis(50);
/// How long a run gets to end by itself at the end of its input: about what a new server costs, and
/// longer for an interactor whose last words are evidence.
const GRACE: Duration = Duration::from_millis(200);
const HEARING: Duration = Duration::from_secs(1);
/// After a silence this long, what follows a probe within one of so many parts of it is a reaction
/// to the probe, as from a program that reads single characters.
const SURE_SILENCE: (Duration, u32) = (Duration::from_secs(1), 10);

#[derive(Clone, Copy)]
pub(super) struct RefereeOptions {
    /// The solution's.
    pub limits: Limits,
    /// How long both have to be still before a probe, and again after it.
    pub silence: Duration,
    /// Never end the interactor's input, to see whether it wants more.
    pub withholds_end: bool,
}

/// Why the referee stopped passing things on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stoppage {
    /// The interactor has ended, and the solution has too or no longer matters.
    Over,
    /// The solution has ended, and the interactor has no objection to what it has said so far.
    Abandoned,
    Deadlock,
    /// By a probe, in a pause that lasted so long.
    Spoilt(Duration),
}

/// What the referee has seen.
pub(super) struct Transcript {
    pub stoppage: Stoppage,
    pub turns: Vec<(Speaker, Vec<u8>)>,
    /// The interactor's input had ended before it did.
    pub interactor_met_end: bool,
    /// After a deadlock, it printed something when its input was ended.
    pub interactor_spoke_late: bool,
}

struct SideState<'a> {
    seat: &'a Seat,
    /// When its output ended.
    closed_at: Option<Instant>,
    has_ended: bool,
    /// Its input has been ended.
    has_met_end: bool,
    is_probed: bool,
    /// When it was first seen to have read the probe.
    waits_since: Option<Instant>,
    bytes_said: u64,
    /// The pauses before it spoke, together.
    thinking: Duration,
    /// Its CPU time and its time asleep, when the pause began.
    before_pause: (Duration, Duration),
}

pub(super) struct Referee<'a> {
    relay: Relay,
    sides: [SideState<'a>; 2],
    options: RefereeOptions,
    turns: Vec<(Speaker, Vec<u8>)>,
    /// When both runs had started.
    started: Instant,
    /// When a side last spoke or ended.
    pause_began: Instant,
    /// When a side last did that, or used the CPU.
    still_since: Instant,
    probed_at: Option<Instant>,
}

impl<'a> Referee<'a> {
    pub fn new(relay: Relay, seats: &'a [Seat; 2], options: RefereeOptions) -> Self {
        let sides = seats.each_ref().map(|seat| SideState {
            seat,
            closed_at: None,
            has_ended: false,
            has_met_end: false,
            is_probed: false,
            waits_since: None,
            bytes_said: 0,
            thinking: Duration::ZERO,
            before_pause: Default::default(),
        });
        let (now, turns) = (Instant::now(), Vec::new());
        let (started, pause_began, still_since) = (now, now, now);
        Self { relay, sides, options, turns, started, pause_began, still_since, probed_at: None }
    }

    /// Returns when both runs have ended, or have been told to.
    pub fn preside(mut self) -> io::Result<Transcript> {
        let stoppage = self.follow();
        let interactor_met_end = self.side(Interactor).has_met_end;
        let interactor_spoke_late = self.dismiss(matches!(stoppage, Ok(Stoppage::Deadlock)))?;
        let (stoppage, turns) = (stoppage?, self.turns);
        Ok(Transcript { stoppage, turns, interactor_met_end, interactor_spoke_late })
    }

    fn follow(&mut self) -> io::Result<Stoppage> {
        loop {
            if let Some((who, event)) = self.relay.next(TICK)? {
                self.sides[who as usize].has_ended |= matches!(event, RelayEvent::Ended);
                if self.probed_at.is_some() && !self.side(who).is_stopped() {
                    return Ok(self.after_spoiling());
                }
                self.hear(who, event);
            }
            self.pass_on_ends();
            if let Some(stoppage) = self.after_an_end().or_else(|| self.watch()) {
                return Ok(stoppage);
            }
        }
    }

    fn hear(&mut self, who: Speaker, event: RelayEvent) {
        let (now, side) = (Instant::now(), &mut self.sides[who as usize]);
        side.thinking += now - self.pause_began;
        match event {
            RelayEvent::Closed | RelayEvent::Ended => _ = side.closed_at.get_or_insert(now),
            RelayEvent::Said(_) if side.bytes_said > self.options.limits.output => {
                side.stop(Termination::OutputLimit)
            }
            RelayEvent::Said(bytes) => {
                side.bytes_said += bytes.len() as u64;
                self.relay.send(who.other(), &bytes);
                match self.turns.last_mut() {
                    Some((last, turn)) if *last == who => turn.extend(bytes),
                    _ => self.turns.push((who, bytes)),
                }
            }
        }
        (self.pause_began, self.still_since) = (now, now);
        for side in &mut self.sides {
            let state = side.seat.state();
            side.before_pause = (state.time, state.asleep);
        }
    }

    fn pass_on_ends(&mut self) {
        for who in Speaker::BOTH {
            let side = self.side(who);
            let is_due = match side.has_ended {
                true => side.seat.state().has_ended_well,
                false => {
                    !side.is_stopped() && side.closed_at.is_some_and(|it| it.elapsed() > EXIT_TIME)
                }
            };
            if is_due && !(who == Solution && self.options.withholds_end) {
                self.end_input(who.other());
            }
        }
    }

    fn end_input(&mut self, who: Speaker) {
        if !self.side(who).has_ended && !self.side(who).has_met_end {
            self.sides[who as usize].has_met_end = true;
            self.relay.close(who);
        }
    }

    /// Nothing while what is yet to come could change the verdict.
    fn after_an_end(&mut self) -> Option<Stoppage> {
        let [solution, interactor] = &self.sides;
        if interactor.has_ended {
            let has_objected = !interactor.seat.state().has_ended_well && !interactor.has_met_end;
            return (has_objected || solution.has_ended).then_some(Stoppage::Over);
        }
        // It may yet object to what it has been told. Nothing more is to come, so nothing is spoilt.
        if solution.has_ended && !interactor.has_met_end {
            // It may have a flood of queries still to answer, from a solution that has failed anyway.
            let is_moot = !self.options.withholds_end
                && !solution.has_met_end
                && solution.closed_at.is_some_and(|it| it.elapsed() > HEARING);
            self.probe(Interactor);
            return (is_moot || self.has_read_probe(Interactor)).then_some(Stoppage::Abandoned);
        }
        None
    }

    /// Looks for a deadlock, and stops a side that holds the dialogue up.
    fn watch(&mut self) -> Option<Stoppage> {
        let now = Instant::now();
        let running = || self.sides.iter().filter(|it| !it.has_ended);
        if running().any(|it| !it.seat.state().has_started) {
            (self.started, self.pause_began, self.still_since) = (now, now, now);
            return None;
        }
        let asleep = running().map(|it| it.seat.state().asleep - it.before_pause.1).min()?;
        if running().any(|it| !it.seat.state().is_still) {
            self.still_since = now;
        }
        self.limit_time();

        let RefereeOptions { limits, silence, .. } = self.options;
        let has_overslept = asleep > sleep_limit(limits.time);
        let [solution, interactor] = &self.sides;
        if interactor.has_ended || solution.has_ended {
            let (side, limit) = match solution.has_ended {
                true => (interactor, LONGEST_TURN),
                false => (solution, sleep_limit(limits.time)),
            };
            return (asleep > limit).then(|| side.stop(IDLE)).and(None);
        } else if now - self.still_since < silence {
            return None;
        }
        let may_wait = |who| !self.side(who).has_met_end && self.relay.is_drained(who);
        if has_overslept || self.probed_at.is_some() || Speaker::BOTH.into_iter().all(may_wait) {
            self.probed_at.get_or_insert(now);
            Speaker::BOTH.into_iter().for_each(|who| self.probe(who));
        }
        // What a side has said before it read the probe may take a moment to arrive.
        let waits = Speaker::BOTH.map(|who| {
            let since =
                self.has_read_probe(who).then_some(&mut self.sides[who as usize].waits_since);
            since.is_some_and(|since| now - *since.get_or_insert(now) >= silence)
        });
        let [solution, interactor] = &self.sides;
        match waits {
            [true, true] => return Some(Stoppage::Deadlock),
            [false, true] if has_overslept && solution.waits_since.is_none() => solution.stop(IDLE),
            [_, false] if interactor.waits_since.is_none() && asleep > LONGEST_TURN => {
                let has_had_time = self.probed_at.is_some_and(|it| now - it >= silence);
                has_had_time.then(|| interactor.stop(IDLE));
            }
            _ => {}
        }
        None
    }

    /// An interactor's CPU time is limited by the turn, so that a solution which never stops asking
    /// runs out of its own first. The wall clock goes against the side that has taken more of it.
    fn limit_time(&self) {
        let [solution, interactor] = &self.sides;
        if interactor.seat.state().time - interactor.before_pause.0 > LONGEST_TURN {
            interactor.stop(Termination::TimeLimit { idle: false });
        } else if self.started.elapsed() > wall_limit(self.options.limits.time) + 2 * LONGEST_TURN {
            let is_its_turn = self.turns.last().is_some_and(|(who, _)| *who == Solution);
            let [own, others] = [(interactor, is_its_turn), (solution, !is_its_turn)]
                .map(|(side, counts)| side.thinking + self.pause_began.elapsed() * counts.into());
            let is_slower = !interactor.has_ended && (solution.has_ended || own > others);
            if !solution.is_stopped() || solution.has_ended {
                if is_slower { interactor } else { solution }.stop(IDLE);
            }
        }
    }

    /// Only into an empty pipe, or it would be read along with what is there.
    fn probe(&mut self, who: Speaker) {
        let side = &mut self.sides[who as usize];
        if !side.is_probed && !side.has_met_end && self.relay.is_drained(who) {
            side.is_probed = true;
            self.relay.send(who, b" ");
        }
    }

    fn has_read_probe(&self, who: Speaker) -> bool {
        self.side(who).is_probed && self.relay.is_drained(who)
    }

    fn after_spoiling(&self) -> Stoppage {
        let (pause, silence) = (self.pause_began.elapsed(), self.options.silence);
        let prompt = silence / SURE_SILENCE.1;
        if silence >= SURE_SILENCE.0 && self.probed_at.is_some_and(|it| it.elapsed() < prompt) {
            thread::sleep(prompt);
            if Speaker::BOTH.into_iter().all(|who| self.has_read_probe(who)) {
                return Stoppage::Deadlock;
            }
        }
        Stoppage::Spoilt(pause)
    }

    /// Ends both runs, and returns whether the interactor said anything meanwhile. A run is killed,
    /// unless that would cost its server or it `hears_interactor_out`.
    fn dismiss(&mut self, hears_interactor_out: bool) -> io::Result<bool> {
        let (began, mut has_spoken) = (Instant::now(), false);
        while self.sides.iter().any(|it| !it.has_ended) {
            for who in Speaker::BOTH {
                let state = self.side(who).seat.state().clone();
                let grace = match who == Interactor && hears_interactor_out {
                    true => Some(HEARING),
                    false => state.is_resident.then_some(GRACE),
                };
                if grace.is_some() {
                    self.end_input(who);
                }
                if state.has_started && grace.is_none_or(|it| began.elapsed() > it) {
                    self.side(who).stop(IDLE);
                }
            }
            let event = self.relay.next(TICK).inspect_err(|_| {
                self.sides.iter().for_each(|side| side.stop(IDLE));
            });
            match event? {
                Some((who, RelayEvent::Ended)) => self.sides[who as usize].has_ended = true,
                Some((Interactor, RelayEvent::Said(_))) => has_spoken = true,
                _ => {}
            }
        }
        Ok(has_spoken)
    }

    fn side(&self, who: Speaker) -> &SideState<'a> {
        &self.sides[who as usize]
    }
}

const IDLE: Termination = Termination::TimeLimit { idle: true };

impl SideState<'_> {
    fn stop(&self, why: Termination) {
        self.seat.state().stop.get_or_insert(why);
    }

    fn is_stopped(&self) -> bool {
        self.seat.state().stop.is_some()
    }
}
