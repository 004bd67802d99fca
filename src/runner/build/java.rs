//! Java, whatever the class, its package and its file are called.

use std::path::{Path, PathBuf};
use std::{fs, io, thread};

use anyhow::{Context, Result};

use super::BuildOptions;
use super::cache::Entry;
use super::source::{Source, pattern};
use super::tool::{self, Tool};
use crate::runner::process::{Launch, Mode};
use crate::runner::recipe::{Recipe, Runtime};

const SERVER: &str = include_str!("../servers/WarmServer.java");
const PACKAGE: &str = "a JDK (apt install default-jdk-headless)";
/// Only with this can a JVM name a file in Korean.
const LOCALE: &str = if cfg!(target_vendor = "apple") { "en_US.UTF-8" } else { "C.UTF-8" };
const COMPILER_FLAGS: [&str; 8] = [
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-proc:none",
    // The newer way to join strings links itself at run time, anew for each class loader.
    "-XDstringConcat=inline",
];
const JVM_FLAGS: [&str; 8] = [
    // With more, endless recursion would run out of time before it ran out of stack.
    "-Xss64m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    // A warm JVM would otherwise drop the message of an exception that it has seen often.
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:MaxJavaStackTraceDepth=24",
    "-Dfile.encoding=UTF-8",
    "-DONLINE_JUDGE=1",
];
/// Classes live for one run, so verifying them and optimizing them hard would be most of the work.
const WARM_FLAGS: [&str; 4] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:TieredStopAtLevel=1",
];
/// Ways to change the JVM itself, which a new class loader does not undo.
const LASTING: &str = r"\b(?:addShutdownHook|ProcessBuilder|setProperty|setProperties|clearProperty|setDefault\w*|setSecurityManager|getSystemClassLoader|ThreadLocal)\b|\.\s*exec\s*\(";

pub(super) fn build(source: &mut Source, options: &BuildOptions) -> Result<Recipe> {
    let compiler = Tool::choose("--compiler", options.compiler.as_deref(), &["javac"], PACKAGE)?;
    let jvm = jvm(&compiler, options)?;
    let flags = tool::split("--flags", options.flags.as_deref())?;
    let (code, _) = source.code_and_literals();
    let public = public_class(&code);
    if let Some(class) = &public {
        source.built_as = format!("{class}.java");
    }
    let lasting = pattern(LASTING).find(&code).map(|found| found.as_str().trim_matches(['.', '(']));
    let (classes, server) = thread::scope(|scope| {
        let wanted = !options.cold && lasting.is_none();
        let server = wanted.then(|| scope.spawn(|| compile_server(&compiler)));
        (compile(&compiler, &flags, source), server.and_then(|server| server.join().ok()))
    });
    let classes = classes?;
    let main = main_class(&classes, public.as_deref())?
        .with_context(|| format!("{} has no class with a main method", source.name))?;

    let launch = Launch::new(&jvm.path).args(JVM_FLAGS).args(&jvm.args).env("LC_ALL", LOCALE);
    let cold = launch.clone().arg("-cp").arg(&classes).arg(&main);
    let mut recipe = Recipe { runtime: Runtime::Jvm, ..Recipe::of(cold) };
    match (server, lasting) {
        (Some(Ok(server)), _) => {
            let warm = launch.args(WARM_FLAGS).arg("-cp").arg(server).arg("WarmServer");
            recipe.warm = Some(warm.arg(classes).arg(main).mode(Mode::Resident));
        }
        _ if options.cold => {}
        (_, Some(call)) => recipe.notes.push(format!("fell back to cold runs: it uses {call}")),
        _ => recipe.notes.push("fell back to cold runs: the warm server did not compile".into()),
    }
    Ok(recipe)
}

/// The compiler's own JVM is the one that is sure to read its classes.
fn jvm(compiler: &Tool, options: &BuildOptions) -> Result<Tool> {
    let beside = || Tool::find(compiler.path.canonicalize().ok()?.with_file_name("java"));
    match (options.interpreter.as_deref(), beside()) {
        (None, Some(jvm)) => Ok(jvm),
        (choice, _) => Tool::choose("--interpreter", choice, &["java"], PACKAGE),
    }
}

fn javac(compiler: &Tool, classes: &Path) -> Launch {
    let launch = compiler.launch().args(COMPILER_FLAGS).env("LC_ALL", LOCALE);
    // Without a class path, it would pick up sources from the user's folder.
    launch.arg("-cp").arg(classes).arg("-d").arg(classes)
}

fn compile(compiler: &Tool, flags: &[String], source: &Source) -> Result<PathBuf> {
    Entry::of((COMPILER_FLAGS, compiler, flags, &source.text))?.get_or_make(|folder| {
        let launch = javac(compiler, folder).args(flags).arg(source.stage(folder)?);
        tool::run(launch, folder)?.map(drop).map_err(|words| source.rejected(folder, &words))
    })
}

fn compile_server(compiler: &Tool) -> Result<PathBuf> {
    Entry::of((COMPILER_FLAGS, compiler, SERVER))?.get_or_make(|folder| {
        let path = folder.join("WarmServer.java");
        fs::write(&path, SERVER)?;
        tool::run(javac(compiler, folder).arg(path), folder)?.map(drop).map_err(anyhow::Error::msg)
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

/// The full name of the class to start: the public one, `Main`, or any other with a `main`.
fn main_class(classes: &Path, public: Option<&str>) -> io::Result<Option<String>> {
    let mut names = Vec::new();
    collect_mains(classes, "", &mut names)?;
    Ok(names.into_iter().min_by_key(|name| {
        let simple = name.rsplit('.').next();
        (simple != public, simple != Some("Main"), name.contains('$'), name.clone())
    }))
}

fn collect_mains(folder: &Path, package: &str, names: &mut Vec<String>) -> io::Result<()> {
    /// How a class file spells the name of a method called `main`.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{package}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            collect_mains(&entry.path(), &format!("{name}."), names)?;
        } else if let Some(class) = name.strip_suffix(".class")
            && fs::read(entry.path())?.windows(MAIN.len()).any(|bytes| bytes == MAIN)
        {
            names.push(class.to_owned());
        }
    }
    Ok(())
}
