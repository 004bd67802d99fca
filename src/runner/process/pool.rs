//! Keeps the servers of all programs within what the system lets be open at once.
//!
//! Between runs a server is [`IdleServer`] here. When a new one finds no free [`Permit`], the one
//! that has been idle longest is ended, and its worker starts another if it is ever needed again.
//! Only a dialogue runs two servers at once, and there are too few of those to hold every permit.
//! So waiting for one cannot deadlock.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::Server;
use crate::engine::notes::lock;
use crate::runner::os;

struct Pool {
    permits_taken: usize,
    /// By id, so the first has been idle longest.
    idle: BTreeMap<u64, Server>,
    last_id: u64,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { permits_taken: 0, idle: BTreeMap::new(), last_id: 0 });
/// A permit has become free, or its server idle.
static RELEASED: Condvar = Condvar::new();

/// The right to have one server.
pub(super) struct Permit(());

impl Permit {
    pub fn take() -> Self {
        let most = os::max_connections();
        let mut pool = lock(&POOL);
        while pool.permits_taken >= most {
            pool = match pool.idle.pop_first() {
                Some(evicted) => {
                    // In this order, since giving up a permit takes the lock.
                    drop((pool, evicted));
                    lock(&POOL)
                }
                None => RELEASED.wait(pool).unwrap_or_else(PoisonError::into_inner),
            };
        }
        pool.permits_taken += 1;
        Self(())
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        lock(&POOL).permits_taken -= 1;
        RELEASED.notify_one();
    }
}

static DIALOGUES: Mutex<usize> = Mutex::new(0);
static DIALOGUE_ENDED: Condvar = Condvar::new();

/// The right to hold one dialogue.
pub(in crate::runner) struct DialoguePermit(());

impl DialoguePermit {
    pub fn take() -> Self {
        // Its two servers, and its pipes.
        let most = (os::max_connections() / 4).max(1);
        let held = DIALOGUE_ENDED.wait_while(lock(&DIALOGUES), |held| *held >= most);
        *held.unwrap_or_else(PoisonError::into_inner) += 1;
        Self(())
    }
}

impl Drop for DialoguePermit {
    fn drop(&mut self) {
        *lock(&DIALOGUES) -= 1;
        DIALOGUE_ENDED.notify_one();
    }
}

/// A handle to an idle server. Dropping it ends the server.
pub(in crate::runner) struct IdleServer(u64);

impl IdleServer {
    pub fn new(server: Server) -> Self {
        let mut pool = lock(&POOL);
        pool.last_id += 1;
        let id = pool.last_id;
        pool.idle.insert(id, server);
        RELEASED.notify_one();
        Self(id)
    }

    /// Nothing if it was evicted.
    pub fn resume(&self) -> Option<Server> {
        lock(&POOL).idle.remove(&self.0)
    }
}

impl Drop for IdleServer {
    fn drop(&mut self) {
        self.resume();
    }
}
