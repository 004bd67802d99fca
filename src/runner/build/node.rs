//! JavaScript: checked for syntax, and run by Node.js.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Result;

use super::cache::CacheEntry;
use super::source::Source;
use super::tool::{self, Tool};
use super::{BuildOptions, Toolchain, folder_of, program_in};
use crate::engine::text::pattern;
use crate::instrument::Masked;
use crate::runner::os;
use crate::runner::process::{Launch, STACK};
use crate::runner::recipe::{BatchRunner, Recipe, Runtime};

/// In KiB.
const JUDGES_STACK: u32 = 65536;
const BATCH_LOOP: (&str, &str) = ("batch_loop.js", include_str!("../servers/batch_loop.js"));
/// Signs that a script goes on after its last line, or prints past the loop.
const WAITS: &str = r"\b(?:await|async|then|on|set(?:Timeout|Immediate|Interval)|nextTick|queueMicrotask|writeSync|writeFileSync)\b";
const MODULE_SYNTAX: &str = r#"(?m)^\s*(?:import\s*[{*"']|import\s+\w|export\s)"#;
/// What comes just before the name of a module: a path after `require`, and otherwise a URL.
const LOADS: &str = r"\b(?:(require)\s*\(|import\s*\(?|from)\s*.$";
const REQUIRES_BY_FOLDER: &str = r"(\brequire\s*\(\s*(?:[\w.]+\(\s*)?)__dirname\b";

pub(super) fn build(source: &mut Source, options: &BuildOptions) -> Result<Recipe> {
    let mut tool =
        Tool::choose(source, "--interpreter", options.interpreter.as_deref(), Toolchain::Node)?;
    tool.args.extend(tool::split("--flags", options.flags.as_deref())?);
    if pattern(MODULE_SYNTAX).is_match(&source.masked().code) {
        source.built_as = "banrye_main.mjs".into();
    }
    // Another interpreter has other options.
    let is_node = Toolchain::Node.names().iter().any(|name| tool.is_called(name));
    let mut stack = is_node.then_some(os::NODE_STACK);
    if is_node {
        let identified = tool.clone().fingerprinted_by(["--version"])?;
        source.cache_entry(&identified)?.get_or_make(|folder| {
            let check = tool.launch().arg("--check").arg(source.stage(folder)?);
            tool::run(check, folder)?.map(drop).map_err(|errors| source.rejected(folder, &errors))
        })?;
        if let Some(copy) = copy_with_large_stack(&identified)? {
            (tool.path, stack) = (copy, Some(JUDGES_STACK));
        }
    }
    make_imports_absolute(source);
    let stack = stack.map(|size| format!("--stack-size={size}"));
    let launch = Launch::new(&tool.path).args(stack).args(&tool.args);
    // With this set, `console.log` colours numbers.
    let launch = launch.without_env(&["FORCE_COLOR"]);
    let (code, mut batch) = (source.masked().code, None);
    if is_node
        && source.built_as.ends_with(".js")
        && code.contains("readFileSync")
        && !pattern(WAITS).is_match(&code)
    {
        let runner = folder_of(&[BATCH_LOOP])?.join(BATCH_LOOP.0);
        batch = Some(BatchRunner::Process(launch.clone().arg(runner).arg(&source.built_as)));
    }
    let cold = launch.arg(&source.built_as);
    let mut script = source.script();
    let packages =
        source.folder.ancestors().map(|it| it.join("node_modules")).find(|it| it.is_dir());
    script.link = packages.map(|folder| ("node_modules", folder));
    Ok(Recipe { runtime: Runtime::Node, script: Some(script), batch, ..Recipe::of(cold) })
}

/// `node.exe` has the size of its stack in its header, so a copy gets another, as from `editbin`.
/// Nothing on other systems, or if the copy does not run.
fn copy_with_large_stack(node: &Tool) -> Result<Option<PathBuf>> {
    if node.path.extension().is_none_or(|it| !it.eq_ignore_ascii_case("exe")) {
        return Ok(None);
    }
    let folder = CacheEntry::of((STACK, node))?.get_or_make(|folder| {
        // The file on the path may be a version manager's shim.
        let mut image = fs::read(node.ask(["-p", "process.execPath"])?.trim()).unwrap_or_default();
        if let Some(size) = stack_size_in(&mut image) {
            size.copy_from_slice(&STACK.to_le_bytes());
            fs::write(program_in(folder), image)?;
        }
        Ok(())
    })?;
    let copy = Tool::find(program_in(&folder));
    let works = |copy: &Tool| copy.ask(["--version"]).is_ok_and(|it| it == node.identity);
    Ok(copy.filter(works).map(|copy| copy.path))
}

/// The field `SizeOfStackReserve` of a 64-bit Windows executable.
fn stack_size_in(image: &mut [u8]) -> Option<&mut [u8]> {
    let start = u32::from_le_bytes(*image.get(0x3C..)?.first_chunk()?) as usize;
    let header = image.get_mut(start..)?.get_mut(..104)?;
    (header.starts_with(b"PE\0\0") && header[24..26] == [0x0B, 0x02]).then(|| &mut header[96..])
}

/// The copy runs in a scratch folder, so `./helper.js` has to say where that is.
fn make_imports_absolute(source: &mut Source) {
    let (Masked { code, literals, .. }, loads) = (source.masked(), pattern(LOADS));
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
