//! Chooses the cases of a problem that is modelled in process: what to try, what is simpler, and
//! what tells the known mistakes apart.

mod climb;
pub(crate) mod curate;
pub(crate) mod diagnose;
pub(crate) mod example;
mod exhaustive;
mod lookalike;
#[cfg(test)]
mod measure;
pub(crate) mod modelled;
mod reduce;
mod screen;
pub(crate) mod several;
pub(crate) mod shipped;
mod sizes;
#[cfg(test)]
mod tests;
pub(crate) mod two_solvers;
