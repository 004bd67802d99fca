//! All that is needed to run a program once it is built.

use std::time::Duration;

use super::MIB;
use super::process::{Launch, STACK};
use crate::engine::subject::Limits;

/// What a program runs on, which decides its allowances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Runtime {
    #[default]
    Native,
    Jvm,
    Python,
    PyPy,
    Node,
}

impl Runtime {
    /// A problem's limits, widened for a slow language.
    pub fn allowance(self, limits: Limits) -> Limits {
        let (times, seconds, mebibytes) = match self {
            Self::Native => return limits,
            Self::Jvm => (2, 1, 16),
            Self::Python => (3, 2, 32),
            Self::PyPy => (3, 2, 128),
            Self::Node => (3, 2, 64),
        };
        Limits {
            time: limits.time.saturating_mul(times).saturating_add(Duration::from_secs(seconds)),
            memory: limits.memory.saturating_mul(2).saturating_add(mebibytes * MIB),
            ..limits
        }
    }

    /// A generous guess at the CPU time that a fresh process needs before it does any work.
    pub fn startup(self) -> Duration {
        Duration::from_millis(match self {
            Self::Native => 0,
            Self::Python => 50,
            Self::PyPy | Self::Node => 100,
            Self::Jvm => 250,
        })
    }

    /// Roughly how many warm runs of a small case take as long as one fresh process.
    pub fn startup_cost(self) -> u32 {
        match self {
            Self::Native => 3,
            Self::Python | Self::PyPy | Self::Node => 25,
            Self::Jvm => 100,
        }
    }

    /// The size of the heap, if that is how the runtime is held to a memory limit. A JVM's
    /// resident size says more about its collector's mood than about the program.
    pub fn heap(self, memory_limit: u64) -> Option<u64> {
        (self == Self::Jvm).then_some(memory_limit.clamp(8 * MIB, 64 * 1024 * MIB))
    }

    /// The limits to watch the process for.
    pub fn watched(self, limits: Limits) -> Limits {
        let around_the_heap = |heap| heap + 2 * STACK + 512 * MIB;
        Limits { memory: self.heap(limits.memory).map_or(limits.memory, around_the_heap), ..limits }
    }
}

/// Source text that runs from a copy in the scratch folder, so that the files that it looks for
/// beside itself are the harness's and not the user's.
#[derive(Clone, Debug)]
pub(super) struct Script {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    pub runtime: Runtime,
    pub cold: Launch,
    pub warm: Option<Launch>,
    pub script: Option<Script>,
    /// Files that the program may read in place of standard input.
    pub input_files: Vec<String>,
    /// The name that the source was built under, and the user's name for it.
    pub alias: Option<(String, String)>,
    pub notes: Vec<String>,
}

impl Recipe {
    pub fn of(cold: Launch) -> Self {
        Self { cold, ..Self::default() }
    }
}
