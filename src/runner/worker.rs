//! What one caller needs to run a program: a scratch folder, and servers that start on demand.

use anyhow::{Context, Result};

use super::process::{IdleServer, MonitorOptions, RawRun, Server};
use super::program::Invocation;
use super::recipe::{BatchRunner, Recipe};
use super::scratch::Scratch;
use crate::i18n::say;

/// Which of a recipe's command lines to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunKind {
    Cold,
    Warm,
    /// Cold, on a smaller stack: see `jvm_stack`.
    SmallStack,
    /// A process for many cases: see `program/batch`.
    Batch,
}

/// What a run does about the files that the program may read in place of standard input.
#[derive(Clone, Copy, Default)]
pub(super) struct InputFiles {
    pub are_given: bool,
    /// Find out whether it reads standard input.
    pub detects_stdin_use: bool,
}

pub(super) struct Worker {
    /// By [`RunKind`]. They come first so that they end before their folder does.
    servers: [Option<IdleServer>; 4],
    /// What the servers were started with.
    heap: Option<u64>,
    pub scratch: Scratch,
}

impl Worker {
    pub fn new(recipe: &Recipe) -> Result<Self> {
        let scratch =
            Scratch::new(recipe.script.as_ref()).context(say!("cannot make a scratch folder"))?;
        Ok(Self { servers: Default::default(), heap: None, scratch })
    }

    /// Starts the server for runs within `memory_limit` ahead of the first.
    pub fn warm_up(&mut self, recipe: &Recipe, kind: RunKind, memory_limit: u64) -> Result<()> {
        self.servers[kind as usize] =
            Some(IdleServer::new(self.server(recipe, kind, memory_limit)?));
        Ok(())
    }

    /// Takes the server for runs within `memory_limit`, or starts one.
    fn server(&mut self, recipe: &Recipe, kind: RunKind, memory_limit: u64) -> Result<Server> {
        let heap = recipe.runtime.heap(memory_limit);
        if heap != self.heap {
            (self.servers, self.heap) = (Default::default(), heap);
        }
        if let Some(server) = self.servers[kind as usize].take().and_then(|it| it.resume()) {
            return Ok(server);
        }
        let launch = match kind {
            RunKind::Cold => None,
            RunKind::Warm => recipe.warm.as_ref(),
            RunKind::SmallStack => recipe.small_stack.as_ref(),
            RunKind::Batch => match &recipe.batch {
                Some(BatchRunner::Process(launch)) => Some(launch),
                _ => None,
            },
        };
        let launch = recipe.runtime.sized(launch.unwrap_or(&recipe.cold), memory_limit);
        Server::start(&launch, &self.scratch.folder, self.scratch.root())
    }

    /// Returns nothing if the server died.
    pub fn run(
        &mut self,
        recipe: &Recipe,
        kind: RunKind,
        call: &Invocation,
        input_files: InputFiles,
    ) -> Result<Option<RawRun>> {
        let local = recipe.local_files.iter();
        let inputs = local.clone().filter(|_| input_files.are_given).flat_map(|it| it.inputs());
        let files = inputs.map(|name| (name, call.stdin)).chain(call.files.iter().copied());
        let folders = local.flat_map(|it| it.folders());
        self.scratch.lay_out(folders, files).context(say!("cannot prepare the scratch folder"))?;
        let detects_stdin_use = input_files.detects_stdin_use;
        let monitor_options =
            MonitorOptions { detects_stdin_use, ..recipe.runtime.monitor_options(call.limits) };
        let mut server = self.server(recipe, kind, call.limits.memory)?;
        let raw = server.run_in(call.seat, call.stdin, call.args, monitor_options);
        if matches!(raw, Ok(Some(RawRun { tainted: false, .. }))) {
            self.servers[kind as usize] = Some(IdleServer::new(server));
        }
        raw
    }
}
