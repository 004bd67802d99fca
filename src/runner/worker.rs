//! What one caller needs to run a program: a scratch folder, and servers that start on demand.

use anyhow::{Context, Result};

use super::MIB;
use super::process::{Launch, Outcome, Server};
use super::program::Invocation;
use super::recipe::Recipe;
use super::scratch::Scratch;

/// Which of a recipe's two ways to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Cold,
    Warm,
}

pub(super) struct Worker {
    /// By [`Way`]. They come first so that they end before their folder does.
    servers: [Option<Server>; 2],
    /// What the servers were started with.
    heap: Option<u64>,
    pub scratch: Scratch,
}

impl Worker {
    pub fn new(recipe: &Recipe) -> Result<Self> {
        let scratch =
            Scratch::new(recipe.script.as_ref()).context("cannot make a scratch folder")?;
        Ok(Self { servers: [None, None], heap: None, scratch })
    }

    /// The server for runs within `memory_limit`, started if need be.
    pub fn server(&mut self, recipe: &Recipe, way: Way, memory_limit: u64) -> Result<&mut Server> {
        let heap = recipe.runtime.heap(memory_limit);
        if heap != self.heap {
            (self.servers, self.heap) = ([None, None], heap);
        }
        Ok(match &mut self.servers[way as usize] {
            Some(server) => server,
            empty => {
                let warm = recipe.warm.as_ref().filter(|_| way == Way::Warm);
                let launch = with_heap(warm.unwrap_or(&recipe.cold), heap);
                empty.insert(Server::start(&launch, &self.scratch.folder, self.scratch.root())?)
            }
        })
    }

    /// Returns nothing if the server died.
    pub fn run(&mut self, recipe: &Recipe, way: Way, call: &Invocation) -> Result<Option<Outcome>> {
        let inputs = recipe.input_files.iter().map(|name| (name.as_str(), call.stdin));
        let files = inputs.chain(call.files.iter().copied());
        self.scratch.lay_out(files).context("cannot prepare the scratch folder")?;
        let server = self.server(recipe, way, call.limits.memory)?;
        let outcome = server.run(call.stdin, call.args, recipe.runtime.watched(call.limits));
        if !matches!(outcome, Ok(Some(Outcome { spent: false, .. }))) {
            self.servers[way as usize] = None;
        }
        outcome
    }
}

fn with_heap(launch: &Launch, heap: Option<u64>) -> Launch {
    let mut launch = launch.clone();
    if let Some(heap) = heap.map(|bytes| bytes / MIB) {
        // A small nursery stays in the processor's cache, and leaves the heap to large arrays.
        let nursery = (heap / 4).min(16);
        let sizes = [("mx", heap), ("ms", 3 * nursery), ("mn", nursery)];
        launch.words.splice(1..1, sizes.map(|(name, size)| format!("-X{name}{size}m").into()));
    }
    launch
}
