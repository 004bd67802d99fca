//! JavaScript: checked for syntax, and run by Node.js.

use std::path::{MAIN_SEPARATOR, Path};

use anyhow::Result;

use super::source::Source;
use super::tool::{self, Tool};
use super::{BuildOptions, Toolchain};
use crate::engine::text::pattern;
use crate::runner::os;
use crate::runner::process::Launch;
use crate::runner::recipe::{Recipe, Runtime};

const MODULE_SYNTAX: &str = r#"(?m)^\s*(?:import\s*[{*"']|import\s+\w|export\s)"#;
/// What comes just before the name of a module: a path after `require`, and otherwise a URL.
const LOADS: &str = r"\b(?:(require)\s*\(|import\s*\(?|from)\s*.$";
const REQUIRES_BY_FOLDER: &str = r"(\brequire\s*\(\s*(?:[\w.]+\(\s*)?)__dirname\b";

pub(super) fn build(source: &mut Source, options: &BuildOptions) -> Result<Recipe> {
    let mut tool =
        Tool::choose(source, "--interpreter", options.interpreter.as_deref(), Toolchain::Node)?;
    tool.args.extend(tool::split("--flags", options.flags.as_deref())?);
    if pattern(MODULE_SYNTAX).is_match(&source.code_and_literals().0) {
        source.built_as = "banrye_main.mjs".into();
    }
    // Another interpreter has other options.
    let is_node = Toolchain::Node.names().iter().any(|name| tool.is_called(name));
    if is_node {
        source.slot(tool.clone().identified(["--version"])?)?.get_or_make(|folder| {
            let check = tool.launch().arg("--check").arg(source.stage(folder)?);
            tool::run(check, folder)?.map(drop).map_err(|words| source.rejected(folder, &words))
        })?;
    }
    anchor_modules(source);
    let stack = is_node.then(|| format!("--stack-size={}", os::NODE_STACK));
    let launch = Launch::new(&tool.path).args(stack).args(&tool.args);
    // With this set, `console.log` colours numbers.
    let cold = launch.arg(&source.built_as).without_env(&["FORCE_COLOR"]);
    let mut script = source.script();
    let packages =
        source.folder.ancestors().map(|it| it.join("node_modules")).find(|it| it.is_dir());
    script.link = packages.map(|folder| ("node_modules", folder));
    Ok(Recipe { runtime: Runtime::Node, script: Some(script), ..Recipe::of(cold) })
}

/// The copy runs in a scratch folder, so `./helper.js` has to say where that is.
fn anchor_modules(source: &mut Source) {
    let ((code, literals), loads) = (source.code_and_literals(), pattern(LOADS));
    let quoted = escaped(&source.folder);
    for place in literals.into_iter().rev() {
        let name = &source.text[place.clone()];
        let before = &code[code.floor_char_boundary(place.start.saturating_sub(40))..place.start];
        if (name.starts_with("./") || name.starts_with("../"))
            && let Some(call) = loads.captures(before)
        {
            let folder = if call.get(1).is_some() { quoted.clone() } else { url(&source.folder) };
            source.text.insert_str(place.start, &format!("{folder}/"));
        }
    }
    let by_folder = |call: &regex_lite::Captures| format!("{}\"{quoted}\"", &call[1]);
    source.text = pattern(REQUIRES_BY_FOLDER).replace_all(&source.text, by_folder).into_owned();
}

/// As it may stand inside any kind of string.
fn escaped(path: &Path) -> String {
    let escape = |c: char| match c {
        '/' | '.' | '-' | '_' => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => c.escape_unicode().to_string(),
    };
    path.to_string_lossy().chars().map(escape).collect()
}

fn url(path: &Path) -> String {
    let escape = |&byte: &u8| match byte {
        b'/' | b':' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    format!(
        "file:///{}",
        String::from_iter(path.trim_start_matches('/').as_bytes().iter().map(escape))
    )
}
