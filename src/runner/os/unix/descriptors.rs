//! The limit on open files, which on a Mac starts at 256.

use std::sync::LazyLock;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// macOS refuses more than its `OPEN_MAX`, though its hard limit is infinite.
const WANTED: u64 = 10240;
/// A connection's three streams and three pipes, and two for the files that its thread opens
/// meanwhile.
const PER_CONNECTION: u64 = 8;
/// For the harness's own files, and the far ends of the one connection that is being opened.
const RESERVE: u64 = 32;

/// The limit that the harness was started with, which its children get. The first use of this
/// raises the harness's own.
pub(super) static INHERITED: LazyLock<Rlimit> = LazyLock::new(|| {
    let inherited = getrlimit(Resource::Nofile);
    let wanted = inherited.maximum.map_or(WANTED, |maximum| maximum.min(WANTED));
    if inherited.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..inherited });
    }
    inherited
});

/// How many connections may be open at once. A dialogue needs two.
pub(in crate::runner) fn max_connections() -> usize {
    LazyLock::force(&INHERITED);
    let limit = getrlimit(Resource::Nofile).current.unwrap_or(WANTED);
    (limit.saturating_sub(RESERVE) / PER_CONNECTION).max(2) as usize
}
