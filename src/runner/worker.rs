//! What one caller needs to run a program: a scratch folder, and servers that start on demand.

use anyhow::{Context, Result};

use super::process::{Account, Parked, Server, Terms};
use super::program::Invocation;
use super::recipe::Recipe;
use super::scratch::Scratch;
use crate::lang::say;

/// Which of a recipe's ways to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Cold,
    Warm,
    /// Cold, on a smaller stack.
    Shallow,
}

/// What a run does about the files that the program may read in place of standard input.
#[derive(Clone, Copy, Default)]
pub(super) struct InputFiles {
    pub are_given: bool,
    /// Find out whether it reads standard input.
    pub are_on_trial: bool,
}

pub(super) struct Worker {
    /// By [`Way`]. They come first so that they end before their folder does.
    servers: [Option<Parked>; 3],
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
    pub fn warm_up(&mut self, recipe: &Recipe, way: Way, memory_limit: u64) -> Result<()> {
        self.servers[way as usize] = Some(Parked::new(self.server(recipe, way, memory_limit)?));
        Ok(())
    }

    /// Takes the server for runs within `memory_limit`, or starts one.
    fn server(&mut self, recipe: &Recipe, way: Way, memory_limit: u64) -> Result<Server> {
        let heap = recipe.runtime.heap(memory_limit);
        if heap != self.heap {
            (self.servers, self.heap) = (Default::default(), heap);
        }
        if let Some(server) = self.servers[way as usize].take().and_then(|it| it.resume()) {
            return Ok(server);
        }
        let launch = match way {
            Way::Cold => None,
            Way::Warm => recipe.warm.as_ref(),
            Way::Shallow => recipe.shallow.as_ref(),
        };
        let launch = recipe.runtime.sized(launch.unwrap_or(&recipe.cold), memory_limit);
        Server::start(&launch, &self.scratch.folder, self.scratch.root())
    }

    /// Returns nothing if the server died.
    pub fn run(
        &mut self,
        recipe: &Recipe,
        way: Way,
        call: &Invocation,
        input_files: InputFiles,
    ) -> Result<Option<Account>> {
        let local = recipe.local_files.iter();
        let inputs = local.clone().filter(|_| input_files.are_given).flat_map(|it| it.inputs());
        let files = inputs.map(|name| (name, call.stdin)).chain(call.files.iter().copied());
        let folders = local.flat_map(|it| it.folders());
        self.scratch.lay_out(folders, files).context(say!("cannot prepare the scratch folder"))?;
        let minds_stdin = input_files.are_on_trial || recipe.never_calls_solution;
        let terms = Terms { minds_stdin, ..recipe.runtime.terms(call.limits) };
        let mut server = self.server(recipe, way, call.limits.memory)?;
        let account = server.run(call.stdin, call.args, terms);
        if matches!(account, Ok(Some(Account { spent: false, .. }))) {
            self.servers[way as usize] = Some(Parked::new(server));
        }
        account
    }
}
