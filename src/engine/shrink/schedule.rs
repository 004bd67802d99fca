//! Which pass runs next: the cheap ones until they are stuck, so that the expensive ones see small
//! cases.

use anyhow::Result;

use crate::engine::inputs::ShrinkDriver;

/// The state that a set of passes works on.
pub(crate) trait Shrinker {
    /// How often in a row the schedule starts over for a case that is simpler but no shorter.
    /// Values that bound each other can otherwise go down by one at a time, almost for ever.
    const MAX_STALLS: usize = usize::MAX;

    fn driver(&self) -> &dyn ShrinkDriver;

    fn is_done(&self) -> bool {
        self.driver().is_out_of_time()
    }

    /// How long the best case is, by the more important measure first.
    fn length(&self) -> (usize, usize) {
        let best = self.driver().best();
        (best.size, best.text.len())
    }

    /// Whether the earlier tiers are worth another run, now that this one has made progress.
    fn should_restart(&self, _tier: usize, _is_shorter: bool) -> bool {
        true
    }
}

/// A tier is a list of passes that run once each. This runs `tiers` in order, and starts over from
/// the first whenever one makes progress. It ends when the last is stuck, or the shrinker [is
/// done](Shrinker::is_done).
pub(crate) fn run_tiers<S: Shrinker>(
    shrinker: &mut S,
    tiers: &[&[impl Fn(&mut S) -> Result<()>]],
) -> Result<()> {
    let (mut tier, mut stalls) = (0, 0);
    while tier < tiers.len() && !shrinker.is_done() {
        let (before, length) = (shrinker.driver().best().fingerprint(), shrinker.length());
        tiers[tier].iter().try_for_each(|pass| pass(shrinker))?;
        let is_shorter = shrinker.length() < length;
        let is_simpler = is_shorter || shrinker.driver().best().fingerprint() != before;
        stalls = if is_shorter { 0 } else { stalls + usize::from(is_simpler) };
        let restarts =
            is_simpler && stalls <= S::MAX_STALLS && shrinker.should_restart(tier, is_shorter);
        tier = if restarts { 0 } else { tier + 1 };
    }
    Ok(())
}
