//! Stage 5: fault localization.
//!
//! Each failing game has a [`symptom`]. A backward [`slice`](mod@slice) from it gives each statement a
//! [`suspicion`], and the [`ranking`] sums those by function.

mod ranking;
mod slice;
mod suspicion;
mod symptom;

pub(super) use self::ranking::Ranking;
pub(crate) use self::ranking::SuspectedCode;
