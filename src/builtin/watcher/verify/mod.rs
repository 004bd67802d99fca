//! Stage 4: keeps only the claims that are safe to print. A meaning needs [`evidence`] in the
//! traces, and a value has to be read again by a [`rerun`].

mod evidence;
mod facts;
mod rerun;

pub(super) use self::facts::VerifiedFacts;
pub(super) use self::rerun::{Observation, VerificationRun};
