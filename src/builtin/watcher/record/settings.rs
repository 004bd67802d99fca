//! The settings file that an instrumented copy reads at its start. Its one line holds: the side to
//! which large boards are cut, `max_bytes`, `max_visits`, and whether to flush every line.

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
    format!("{side} {max_bytes} {max_visits} {}", u8::from(flushes))
}
