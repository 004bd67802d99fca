//! The stress loop, the shrinker and the corpus. It knows no problem and no language, and prints
//! nothing.
//!
//! A run is made of three independent traits. [`inputs`] say what is valid, what to try and what is
//! simpler. An [`oracle`] says what is right. A [`subject`] is the program under test. A
//! [`harness`] joins the three.
//!
//! Say a solution sums a list in 32 bits. [`stress`] takes cases from a [`case_source`] until the
//! subject's sum of 900 large numbers differs from the oracle's. [`triage`] repeats that failure,
//! checks the input and the expected answer again, and has [`shrink`] cut the list to two numbers.
//! The [`conclusion`] holds that case and the [`statistics`] of the search. Most small cases that
//! pass get no further than [`screening`], which runs them in batches. [`guidance`] mixes in mutants
//! of the cases whose [`feedback`] was new.
//!
//! A failure is reported only if its input is valid, its expected answer is verified and it happens
//! again. Where only the user can say whether the input is allowed, the case carries a
//! [`validity_question`], called its *doubt*, and a failure on it is only `unconfirmed`.

pub(crate) mod case;
pub(crate) mod case_source;
pub(crate) mod choices;
pub(crate) mod comparison;
pub(crate) mod conclusion;
pub(crate) mod corpus;
pub(crate) mod decode;
pub(crate) mod dialogue;
pub(crate) mod errors;
pub(crate) mod feedback;
pub(crate) mod guidance;
pub(crate) mod harness;
pub(crate) mod in_process;
pub(crate) mod inputs;
pub(crate) mod interrupt;
pub(crate) mod multitest_layout;
pub(crate) mod notes;
pub(crate) mod observations;
pub(crate) mod oracle;
mod screening;
pub(crate) mod shard;
pub(crate) mod shrink;
pub(crate) mod slow_cases;
pub(crate) mod statistics;
pub(crate) mod stress;
pub(crate) mod subject;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod triage;
pub(crate) mod validity_question;
pub(crate) mod verdict;
pub(crate) mod workers;
