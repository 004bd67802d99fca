//! Keeps the servers of all programs within what the system lets be open at once.
//!
//! Between runs a server is [`Parked`] here. When a new one finds no free [`Seat`], the one that
//! has been idle longest is ended, and its worker starts another if it is ever needed again. No
//! thread runs two servers at once, so waiting for a seat cannot deadlock.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::Server;
use crate::engine::notes::lock;
use crate::runner::os;

struct Pool {
    seats_taken: usize,
    /// By ticket, so the first has been idle longest.
    idle: BTreeMap<u64, Server>,
    last_ticket: u64,
}

static POOL: Mutex<Pool> =
    Mutex::new(Pool { seats_taken: 0, idle: BTreeMap::new(), last_ticket: 0 });
/// A seat has become free, or its server idle.
static RELEASED: Condvar = Condvar::new();

/// The right to have one server.
pub(super) struct Seat(());

impl Seat {
    pub fn take() -> Self {
        let most = os::most_links();
        let mut pool = lock(&POOL);
        while pool.seats_taken >= most {
            pool = match pool.idle.pop_first() {
                Some(evicted) => {
                    // In this order, since giving up a seat takes the lock.
                    drop((pool, evicted));
                    lock(&POOL)
                }
                None => RELEASED.wait(pool).unwrap_or_else(PoisonError::into_inner),
            };
        }
        pool.seats_taken += 1;
        Self(())
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        lock(&POOL).seats_taken -= 1;
        RELEASED.notify_one();
    }
}

/// The ticket for an idle server. Dropping it ends the server.
pub(in crate::runner) struct Parked(u64);

impl Parked {
    pub fn new(server: Server) -> Self {
        let mut pool = lock(&POOL);
        pool.last_ticket += 1;
        let ticket = pool.last_ticket;
        pool.idle.insert(ticket, server);
        RELEASED.notify_one();
        Self(ticket)
    }

    /// Nothing if it has had to make room.
    pub fn resume(&self) -> Option<Server> {
        lock(&POOL).idle.remove(&self.0)
    }
}

impl Drop for Parked {
    fn drop(&mut self) {
        self.resume();
    }
}
