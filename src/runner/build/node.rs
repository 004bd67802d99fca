//! JavaScript: checked for syntax, and run by Node.js.

use anyhow::Result;

use super::BuildOptions;
use super::cache::Entry;
use super::source::Source;
use super::tool::{self, Tool};
use crate::runner::process::Launch;
use crate::runner::recipe::{Recipe, Runtime};

/// In KiB. It has to stay below the real stack, which macOS holds to 64 MiB.
const STACK_FLAG: &str = "--stack-size=60000";

pub(super) fn build(source: &Source, options: &BuildOptions) -> Result<Recipe> {
    let (names, package) = (["node", "nodejs"], "Node.js (apt install nodejs)");
    let mut tool = Tool::choose("--interpreter", options.interpreter.as_deref(), &names, package)?;
    tool.args.extend(tool::split("--flags", options.flags.as_deref())?);
    // Another interpreter has other options.
    let is_node = names.iter().any(|name| tool.path.ends_with(name));
    if is_node {
        Entry::of((&tool, &source.built_as, &source.text))?.get_or_make(|folder| {
            let check = tool.launch().arg("--check").arg(source.stage(folder)?);
            tool::run(check, folder)?.map(drop).map_err(|words| source.rejected(folder, &words))
        })?;
    }
    let launch = Launch::new(&tool.path).args(is_node.then_some(STACK_FLAG)).args(&tool.args);
    // With this set, `console.log` colours numbers.
    let cold = launch.arg(&source.built_as).without_env(&["FORCE_COLOR"]);
    Ok(Recipe { runtime: Runtime::Node, script: Some(source.script()), ..Recipe::of(cold) })
}
