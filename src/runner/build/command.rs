//! Programs that are already built: an executable, or a whole command line.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path};
use std::{env, fs};

use anyhow::{Result, bail};

use super::tool::Tool;
use crate::i18n::say;
use crate::instrument::EXTENSIONS;
use crate::runner::os;
use crate::runner::process::Launch;
use crate::runner::recipe::Recipe;

/// Whether the file names its own interpreter, and may be run.
pub(super) fn is_script(path: &Path) -> bool {
    os::is_executable(path) && fs::read(path).is_ok_and(|it| it.starts_with(b"#!"))
}

pub(super) fn executable(path: &Path) -> Result<Recipe> {
    if !os::is_executable(path) {
        bail!(say!(
            "{path} is neither an executable nor a source file ({extensions}); for another \
             language, use --command",
            path,
            extensions = EXTENSIONS
        ));
    }
    recipe(path.display().to_string(), Launch::new(path::absolute(path)?))
}

pub(in crate::runner) fn command(line: &str) -> Result<Recipe> {
    let mut launch = Tool::given("--command", line)?.launch();
    for (index, word) in launch.words.iter_mut().enumerate().skip(1) {
        // In `cargo run`, the second word is not the folder that may have that name.
        let is_subcommand = index == 1 && !word.to_string_lossy().contains(['/', '\\', '.']);
        if !(is_subcommand && Path::new(word).is_dir()) {
            make_absolute(word);
        }
    }
    recipe(line.to_owned(), launch)
}

fn recipe(name: String, launch: Launch) -> Result<Recipe> {
    // What the system cannot load goes to a shell, which would run an empty file with success.
    let mut start = Vec::new();
    if File::open(&launch.words[0]).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
    {
        let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let interpreter = first_line.strip_prefix(b"#!").map(String::from_utf8_lossy);
        if start.is_empty() {
            bail!(say!("cannot run {name}: the file is empty", name));
        } else if start.starts_with(b"MZ") && !os::runs_windows_programs() {
            bail!(say!(
                "cannot run {name}: it is a Windows program, so give its source instead",
                name
            ));
        } else if let Some(interpreter) =
            interpreter.as_deref().and_then(|it| it.trim_start().split([' ', '\t']).next())
            && !Path::new(interpreter).exists()
        {
            bail!(say!(
                "cannot run {name}: its interpreter {interpreter} is not installed",
                name,
                interpreter = format!("{interpreter:?}")
            ));
        }
    }
    Ok(Recipe { name, ..Recipe::of(for_scratch_folder(launch)?) })
}

/// The program runs in a scratch folder, so a word that names a file here must say where.
pub(super) fn make_absolute(word: &mut OsString) {
    let absolute = |name: &Path| fs::metadata(name).and_then(|_| path::absolute(name)).ok();
    if let Some(path) = absolute(word.as_ref()) {
        *word = path.into();
    } else if let Some(path) =
        word.to_str().and_then(|it| absolute(it.strip_prefix("-L")?.as_ref()))
    {
        *word = format!("-L{}", path.display()).into();
    } else if let Some((option, value)) = word.to_str().and_then(|word| word.rsplit_once('='))
        && let Some(path) = absolute(value.as_ref())
    {
        *word = format!("{option}={}", path.display()).into();
    }
}

/// For a command that runs in a scratch folder: lets `java Main` find its class, and keeps Python
/// from writing beside the user's files.
fn for_scratch_folder(launch: Launch) -> Result<Launch> {
    let classes = env::var_os("CLASSPATH").map_or_else(env::current_dir, |it| Ok(it.into()))?;
    Ok(launch.env("CLASSPATH", classes).env("PYTHONDONTWRITEBYTECODE", "1"))
}
