//! All that is needed to run a program once it is built.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::interactor::Interactor;
use super::jvm_stack::JVM_STACK;
use super::local_files::LocalFiles;
use super::process::{Launch, MonitorOptions};
use super::{MIB, os};
use crate::engine::subject::Limits;
use crate::i18n::Message;
use crate::instrument::function::Signature;

/// What a program runs on, which decides how much extra time and memory it gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Runtime {
    #[default]
    Native,
    Rust,
    Go,
    Jvm,
    Python,
    PyPy,
    Node,
}

/// The languages that are allowed more than a problem's `limits`, and what they get.
pub(crate) fn allowances(limits: Limits) -> impl Iterator<Item = (&'static str, Limits)> {
    let runtimes = [
        ("Rust", Runtime::Rust),
        ("Go", Runtime::Go),
        ("Java, Kotlin", Runtime::Jvm),
        ("Python", Runtime::Python),
        ("PyPy", Runtime::PyPy),
        ("JavaScript", Runtime::Node),
    ];
    runtimes.into_iter().map(move |(languages, runtime)| (languages, runtime.allowance(limits)))
}

impl Runtime {
    /// A problem's limits, widened for a slow language.
    pub fn allowance(self, limits: Limits) -> Limits {
        let (times, seconds, memory_times, mebibytes) = match self {
            Self::Native => return limits,
            Self::Rust => (1, 0, 1, 16),
            Self::Go => (1, 2, 1, 512),
            Self::Jvm => (2, 1, 2, 16),
            Self::Python => (3, 2, 2, 32),
            Self::PyPy => (3, 2, 2, 128),
            Self::Node => (3, 2, 2, 64),
        };
        Limits {
            time: limits.time.saturating_mul(times).saturating_add(Duration::from_secs(seconds)),
            memory: limits.memory.saturating_mul(memory_times).saturating_add(mebibytes * MIB),
            ..limits
        }
    }

    /// A generous guess at the CPU time that a fresh process needs before it does any work.
    pub fn startup(self) -> Duration {
        Duration::from_millis(match self {
            Self::Native | Self::Rust | Self::Go => 0,
            Self::Python if os::CAN_FORK => 50,
            Self::Python => 200,
            Self::PyPy | Self::Node => 100,
            Self::Jvm => 250,
        })
    }

    /// Roughly how many warm runs of a small case take as long as one fresh process.
    pub fn startup_cost(self) -> u32 {
        match self {
            Self::Native | Self::Rust | Self::Go => 3,
            Self::Python | Self::PyPy | Self::Node => 25,
            Self::Jvm => 100,
        }
    }

    /// The size of the heap, for a runtime that has to be told it.
    pub fn heap(self, memory_limit: u64) -> Option<u64> {
        matches!(self, Self::Jvm | Self::Go).then_some(memory_limit.clamp(8 * MIB, 64 * 1024 * MIB))
    }

    /// `launch`, with the heap size that the memory limit allows.
    pub fn sized(self, launch: &Launch, memory_limit: u64) -> Launch {
        let mut launch = launch.clone();
        let Some(heap) = self.heap(memory_limit).map(|bytes| bytes / MIB) else { return launch };
        if self == Self::Go {
            return launch.env("GOMEMLIMIT", format!("{heap}MiB"));
        }
        // A small nursery stays in the processor's cache, and leaves the heap to large arrays.
        let nursery = (heap / 4).min(16);
        let sizes = [("mx", heap), ("ms", 3 * nursery), ("mn", nursery)];
        launch.words.splice(1..1, sizes.map(|(name, size)| format!("-X{name}{size}m").into()));
        launch
    }

    /// How to monitor the process. A JVM is limited by its heap, because its resident size depends
    /// more on its garbage collector than on the program.
    pub fn monitor_options(self, limits: Limits) -> MonitorOptions {
        let jvm_heap = self.heap(limits.memory).filter(|_| self == Self::Jvm);
        let memory = jvm_heap.map_or(limits.memory, |heap| heap + JVM_STACK + 1024 * MIB);
        MonitorOptions { jvm_heap, ..MonitorOptions::of(Limits { memory, ..limits }) }
    }
}

/// Source text that runs from a copy in the scratch folder, so that the files that it looks for
/// beside itself are the harness's and not the user's.
#[derive(Clone, Debug)]
pub(super) struct Script {
    pub name: String,
    pub text: String,
    /// A folder of the user's modules, and the name that it goes by one level above the copy.
    pub link: Option<(&'static str, PathBuf)>,
}

/// What runs a batch of cases in one go.
#[derive(Clone, Debug)]
pub(super) enum BatchRunner {
    WarmServer,
    /// A process of its own: a fresh one for each batch, unless it is a resident server.
    Process(Launch),
}

/// The command lines that run a built program, and what else a run has to know of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    /// What the user calls the program.
    pub name: String,
    /// The name that its source was built under.
    pub built_as: Option<String>,
    pub runtime: Runtime,
    /// Starts a fresh process for one run, as a judge does.
    pub cold: Launch,
    /// Starts a server, such as a fork server, that carries out many runs without the start-up.
    pub warm: Option<Launch>,
    pub batch: Option<BatchRunner>,
    /// Why it cannot run warm, in a language that usually can.
    pub why_cold: Option<Message>,
    /// For a JVM: a fresh process whose stack is as small as that of a warm run.
    pub small_stack: Option<Launch>,
    pub script: Option<Script>,
    /// Nothing if the source opens no file.
    pub local_files: Option<Arc<LocalFiles>>,
    /// What its driver calls, if it is a function.
    pub function: Option<Arc<Signature>>,
    /// What it talks to, in place of reading its input.
    pub interactor: Option<Arc<Interactor>>,
    /// For Java, the full name of the class that is started.
    pub java_class: Option<String>,
    pub notes: Vec<Message>,
}

impl Recipe {
    pub fn of(cold: Launch) -> Self {
        Self { cold, ..Self::default() }
    }
}
