//! What is right, where the user's own programs say so: [`references`] give the answer, and a
//! [`checker`] judges an output against it. In an interactive problem, what is right is the
//! interactor's [`acceptance`].
//!
//! Any of them may be broken. Every error from here names the file that is to blame, so that none
//! is mistaken for a fault of the solution under test. Both pass a [`self_test`] first. A
//! reference's answer does not count where its [`assumptions`] fail or its behaviour is
//! [`undefined`], and a [`brute_force`] is excused from large cases.

mod acceptance;
mod assumptions;
mod brute_force;
mod checker;
mod references;
mod self_test;
mod undefined;

pub(crate) use self::acceptance::Acceptance;
pub(crate) use self::checker::Checker;
pub(crate) use self::references::{Reference, References};
