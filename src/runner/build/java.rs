//! Java, whatever the class, its package and its file are called.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use anyhow::{Context, Result};

use super::cache::{self, CacheEntry};
use super::jvm::{self, Classes};
use super::source::Source;
use super::tool::{self, Tool};
use super::{BuildOptions, Toolchain, sibling_sources};
use crate::engine::text::pattern;
use crate::i18n::say;
use crate::instrument::function::JAVA_MAIN;
use crate::runner::os;
use crate::runner::process::Launch;
use crate::runner::recipe::Recipe;

const SERVER: [(&str, &str); 2] = [
    ("WarmServer.java", include_str!("../servers/WarmServer.java")),
    ("Batch.java", include_str!("../servers/Batch.java")),
];
const COMPILER_FLAGS: [&str; 10] = [
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-proc:none",
    // A copy with mutants woven in needs to learn of all that are refused.
    "-Xmaxerrs",
    "9999",
    // The newer way to join strings links itself at run time, anew for each class loader.
    "-XDstringConcat=inline",
];

pub(super) fn build(source: &mut Source, options: &BuildOptions) -> Result<Recipe> {
    let compiler =
        Tool::choose(source, "--compiler", options.compiler.as_deref(), Toolchain::Java)?;
    let (compiler, home) = identify(compiler)?;
    let jvm = interpreter(source, home.as_deref(), options)?;
    let flags = tool::split("--flags", options.flags.as_deref())?;
    let code = source.masked().code;
    let public = public_class(&code);
    if let Some(class) = &public {
        source.built_as = format!("{class}.java");
    }
    let (classes, server) = thread::scope(|scope| {
        let server = (!options.cold).then(|| scope.spawn(|| compile_server(&compiler)));
        (compile(&compiler, &flags, source), server.and_then(|server| server.join().ok()))
    });
    let classes = Classes::read(classes?)?;
    let first = if source.function.is_some() { Some(JAVA_MAIN) } else { public.as_deref() };
    let main = main_class(&classes, &code, first)
        .with_context(|| say!("{name} has no class with a main method", name = source.name))?;
    Ok(Recipe {
        java_class: source.function.is_none().then(|| main.to_owned()),
        ..classes.recipe(&jvm, main, None, server)?
    })
}

/// The compiler with its version, and the folder of the JDK that it is part of.
pub(super) fn identify(compiler: Tool) -> Result<(Tool, Option<PathBuf>)> {
    // A JDK has its version in a file. Only a version manager's shim has to be run, which starts a
    // JVM.
    let home = dunce::canonicalize(&compiler.path)
        .ok()
        .and_then(|it| Some(it.parent()?.parent()?.to_owned()));
    if let Some(home) = home.filter(|_| compiler.is_called("javac"))
        && let Ok(identity) = fs::read_to_string(home.join("release"))
    {
        return Ok((compiler.with_identity(identity), Some(home)));
    }
    let output =
        compiler.ask(COMPILER_FLAGS[..3].iter().chain(&[jvm::SHOW_SETTINGS, "-version"]))?;
    let home = jvm::setting(&output, "java.home");
    // The other settings, which are indented, change from run to run.
    let version = output.lines().filter(|line| !line.starts_with(' '));
    let identity = version.chain(home).collect();
    Ok((compiler.with_identity(identity), home.map(PathBuf::from)))
}

/// The compiler's own JVM, in `home`, is the one that is sure to read its classes.
pub(super) fn interpreter(
    source: &Source,
    home: Option<&Path>,
    options: &BuildOptions,
) -> Result<Tool> {
    let own = home.and_then(|home| Tool::find(home.join("bin/java")));
    let mut jvm = match (options.interpreter.as_deref(), own) {
        (None, Some(jvm)) => jvm,
        (choice, _) => {
            Tool::choose_among(source, "--interpreter", choice, &["java"], Toolchain::Java)?
        }
    };
    jvm.args.extend(options.asserts.then(|| "-ea".into()));
    Ok(jvm)
}

fn javac(compiler: &Tool, classes: &Path) -> Launch {
    let launch = compiler.launch().args(COMPILER_FLAGS).env("LC_ALL", os::JVM_LOCALE);
    // Without a class path, it would pick up sources from the user's folder.
    launch.arg("-cp").arg(classes).arg("-d").arg(classes)
}

fn compile(compiler: &Tool, flags: &[String], source: &Source) -> Result<PathBuf> {
    source.cache_entry((COMPILER_FLAGS, compiler, flags))?.get_or_build(|folder, dependencies| {
        sibling_sources::compile(
            javac(compiler, folder).args(flags),
            source,
            folder,
            dependencies,
        )?;
        let flags = compiler.args.iter().chain(flags);
        dependencies.named_by(flags.clone());
        // Any class may have come from a folder of sources that the flags name.
        let classes = cache::files_in(folder)?;
        for root in flags.flat_map(env::split_paths).filter(|it| it.is_dir()) {
            classes.iter().for_each(|it| dependencies.file(&root.join(it).with_extension("java")));
        }
        Ok(())
    })
}

pub(super) fn compile_server(compiler: &Tool) -> Result<PathBuf> {
    CacheEntry::of((COMPILER_FLAGS, compiler, SERVER))?.get_or_make(|folder| {
        SERVER.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
        let paths = SERVER.map(|(name, _)| folder.join(name));
        tool::run(javac(compiler, folder).args(paths), folder)?
            .map(drop)
            .map_err(anyhow::Error::msg)
    })
}

/// The public class at the top level, which the file has to be named after.
fn public_class(code: &str) -> Option<String> {
    let declaration =
        pattern(r"\bpublic\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+([^\s{<(/]+)");
    declaration.captures_iter(code).find_map(|found| {
        let before = &code[..found.get(0)?.start()];
        (before.matches('{').count() == before.matches('}').count()).then(|| found[1].to_owned())
    })
}

/// The full name of the class to start: `first`, `Main`, or any other with a `main`.
fn main_class<'a>(classes: &'a Classes, code: &str, first: Option<&str>) -> Option<&'a str> {
    // A sibling's `main` is another program. A source may also declare no class at all.
    let is_own = |name: &&str| {
        let simple = name.rsplit(['.', '$']).next().unwrap_or(name);
        sibling_sources::declares_class(code, simple) || simple == "banrye_main"
    };
    classes.mentioning(["main"]).filter(is_own).min_by_key(|name| {
        let simple = name.rsplit('.').next();
        (simple != first, simple != Some("Main"), name.contains('$'), *name)
    })
}
