//! The settings file that an instrumented copy reads at its start. Its one line holds: the side to
//! which large boards are cut, `max_bytes`, `max_visits`, whether to flush every line, and the
//! index of the mutant to enable or -1.

pub(crate) const FILE: &str = "banrye.watch";

/// How much of a run is logged.
#[derive(Clone, Copy)]
pub(crate) struct RecordingLimits {
    /// A long game is recorded only this far.
    pub max_bytes: usize,
    /// After this many visits a site is hot: it stops logging variables, and leaves that to the
    /// next site that is not. This keeps inner loops cheap.
    pub max_visits: usize,
}

pub(crate) fn for_recording(
    side: usize,
    RecordingLimits { max_bytes, max_visits }: RecordingLimits,
    flushes: bool,
) -> String {
    format!("{side} {max_bytes} {max_visits} {} -1", u8::from(flushes))
}

/// A mutant's run logs nothing, and is stopped once it has passed this many `sites`.
pub(crate) fn for_mutant(mutant: usize, sites: usize) -> String {
    format!("0 {sites} 0 0 {mutant}")
}
