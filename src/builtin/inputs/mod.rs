//! Chooses the cases of a problem that is modelled in process: what to try, what is simpler, and
//! what tells the known mistakes apart.

pub(super) mod climb;
mod exhaustive;
mod lookalike;
#[cfg(test)]
mod measure;
pub(crate) mod modelled;
mod reduce;
mod screen;
pub(crate) mod shipped;
pub(crate) mod sizes;
mod split;
#[cfg(test)]
pub(super) mod tests;
