//! What a copy is told before a run, in one line of a file: the side to which large boards are cut,
//! its room, the visits after which a site is busy, whether to flush every line, and its tweak or -1.

pub(super) const FILE: &str = "banrye.watch";

/// How much of a run is written down.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// In bytes. A long game is watched only this far.
    pub room: usize,
    /// After so many visits, a site is busy. It then leaves its variables to the next calm one, which
    /// keeps inner loops cheap.
    pub busy: usize,
}

pub(super) fn for_recording(
    side: usize,
    Allowance { room, busy }: Allowance,
    flushes: bool,
) -> String {
    format!("{side} {room} {busy} {} -1", u8::from(flushes))
}

/// A tweaked run writes nothing down, and is ended after so many `sites`.
pub(super) fn for_tweak(tweak: usize, sites: usize) -> String {
    format!("0 {sites} 0 0 {tweak}")
}
