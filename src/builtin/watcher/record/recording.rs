//! What the instrumented copy did on one case.
//!
//! The copy reads its [`settings`], and writes `banrye.recording`, in three kinds of line:
//!
//! ```text
//! 3 [[1, 0], [2, 2]]     variable 3 holds this
//! @41                    site 41 is reached
//! !                      the file has reached its size limit
//! ```

use std::fs;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::settings::{self, RecordingLimits};
use super::value::Value;
use crate::engine::case::Case;
use crate::engine::subject::{Limits, Run, Termination};
use crate::instrument::probes::Probes;
use crate::runner::{Invocation, Program};

/// How many sites were reached before this one.
pub(crate) type Time = usize;

/// Extra rows and columns to log, for a border around a board.
const MARGIN: usize = 4;
const TIMEOUT: Duration = Duration::from_secs(3);

pub(crate) struct Recording {
    text: String,
    /// The site at each time.
    pub path: Vec<usize>,
    /// For each site, the times at which it was reached.
    pub visits: Vec<Vec<Time>>,
    /// For each variable, what it held after each change.
    versions: Vec<Vec<(Time, Range<usize>)>>,
    /// A site logs variables only on this many of its visits.
    max_visits: usize,
    /// Whether it goes on to the program's end. One that is cut short only looks like a stop.
    pub is_complete: bool,
}

impl Recording {
    /// Nothing if the copy does not behave as the program did in its `usual` run.
    pub fn make(
        (copy, probes): (&Program, &Probes),
        (case, usual): (&Case, &Run),
        limits: Limits,
        extent: RecordingLimits,
    ) -> Result<Option<Self>> {
        let may_crash = matches!(usual.termination, Termination::Crashed { .. });
        let settings = settings::for_recording(case.size + MARGIN, extent, may_crash);
        let call = Invocation {
            files: &[(settings::FILE, settings.as_bytes())],
            ..Invocation::reading(&case.text, Limits { time: TIMEOUT, ..limits }, false)
        };
        let read = |folder: &std::path::Path| fs::read_to_string(folder.join("banrye.recording"));
        let (run, text) = copy.run_and_collect(&call, |folder| read(folder).unwrap_or_default())?;
        let is_cut =
            text.ends_with("!\n") || matches!(run.termination, Termination::TimeLimit { .. });
        let has_finished = usual.termination == Termination::Finished;
        let is_alike = match run.termination {
            Termination::Finished => has_finished && run.stdout == usual.stdout,
            _ => !has_finished,
        };
        if !is_cut && !is_alike {
            return Ok(None);
        }
        let mut recording = Self::parse(text, probes, extent.max_visits);
        let has_printed = recording.path.iter().any(|&site| probes.sites[site].effects.prints);
        recording.is_complete = !is_cut && has_finished && has_printed;
        Ok(Some(recording))
    }

    fn parse(text: String, probes: &Probes, max_visits: usize) -> Self {
        let mut visits = vec![Vec::new(); probes.sites.len()];
        let mut versions: Vec<Vec<(Time, Range<usize>)>> = vec![Vec::new(); probes.variables.len()];
        let (mut path, mut end) = (Vec::new(), 0);
        for line in text.split_inclusive('\n').take_while(|line| line.ends_with('\n')) {
            end += line.len();
            let number = |digits: &str| digits.trim_end().parse::<usize>().ok();
            if let Some(site) =
                line.strip_prefix('@').and_then(number).filter(|&it| it < visits.len())
            {
                visits[site].push(path.len());
                path.push(site);
            } else if let Some((variable, value)) = line.split_once(' ')
                && let Some(known) = number(variable).and_then(|it| versions.get_mut(it))
                && known.last().is_none_or(|(_, last)| text[last.clone()] != *value)
            {
                known.push((path.len(), end - value.len()..end));
            }
        }
        Self { text, path, visits, versions, max_visits, is_complete: false }
    }

    /// The time of a site's visit number `nth`, unless the site had stopped logging variables by
    /// then.
    pub fn logged_visit(&self, site: usize, nth: usize) -> Option<Time> {
        self.visits[site].get(nth).copied().filter(|_| nth < self.max_visits)
    }

    /// Which of its versions `variable` held at `time`, if it had been seen by then.
    pub fn version_at(&self, variable: usize, time: Time) -> Option<usize> {
        self.versions[variable].partition_point(|(since, _)| *since <= time).checked_sub(1)
    }

    pub fn value(&self, variable: usize, version: usize) -> Value {
        Value::parse(&self.text[self.versions[variable][version].1.clone()])
    }

    pub fn value_at(&self, variable: usize, time: Time) -> Option<Value> {
        self.version_at(variable, time).map(|version| self.value(variable, version))
    }

    /// Nothing if it holds something that the runtime could not write as it is, such as a fraction.
    pub fn exact_value_at(&self, variable: usize, time: Time) -> Option<Value> {
        let text = &self.text[self.versions[variable][self.version_at(variable, time)?].1.clone()];
        (!text.contains('?')).then(|| Value::parse(text))
    }

    /// The times at which `variable` changed.
    pub fn changes(&self, variable: usize) -> impl DoubleEndedIterator<Item = Time> {
        let times = self.versions[variable].iter().map(|&(time, _)| time);
        times.filter(|&time| time < self.path.len())
    }
}
