//! Kotlin: compiled by `kotlinc`, and then run as Java is.

use std::path::Path;
use std::thread;

use anyhow::{Context, Result};

use super::dependencies::Stamp;
use super::jvm::{self, Classes};
use super::source::Source;
use super::tool::{self, Tool};
use super::{BuildOptions, Toolchain, java, sibling_sources};
use crate::i18n::say;
use crate::runner::os;
use crate::runner::recipe::Recipe;

const COMPILER_FLAGS: [&str; 8] = [
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
    "-J-Xmx1600m",
    "-nowarn",
    // The newer ways link themselves at run time, anew for each class loader.
    "-Xstring-concat=inline",
    "-Xlambdas=class",
    "-Xsam-conversions=class",
];

pub(super) fn build(source: &Source, options: &BuildOptions) -> Result<Recipe> {
    let choice = options.compiler.as_deref();
    let compiler = Tool::choose(source, "--compiler", choice, Toolchain::Kotlin)?;
    let flags = tool::split("--flags", options.flags.as_deref())?;
    // Its JVM tells where it is installed far sooner than it would tell its version.
    let output = compiler.ask([jvm::SHOW_SETTINGS, "-J--dry-run"])?;
    let library = jvm::setting(&output, "java.class.path")
        .map(|jar| Path::new(jar).with_file_name("kotlin-stdlib.jar"))
        .filter(|library| library.is_file())
        .with_context(|| {
            let (name, path) = (&source.name, &compiler.path);
            say!(
                "{name} cannot be built: {path} needs its kotlin-stdlib.jar and Java 9 or later",
                name,
                path
            )
        })?;
    let home = jvm::setting(&output, "java.home").map(Path::new);
    let jvm = java::interpreter(source, home, options)?;

    let compile = || {
        let entry =
            source.cache_entry((COMPILER_FLAGS, &compiler, &flags, home, Stamp::of(&library)))?;
        entry.get_or_build(|folder, dependencies| {
            dependencies.named_by(compiler.args.iter().chain(&flags));
            let launch = compiler.launch().args(COMPILER_FLAGS).env("LC_ALL", os::JVM_LOCALE);
            let launch = launch.args(&flags).arg("-d").arg(folder);
            sibling_sources::compile(launch, source, folder, dependencies)
        })
    };
    let compile_server = || {
        let javac =
            home.and_then(|home| Tool::find(home.join("bin/javac"))).context(say!("no javac"))?;
        java::compile_server(&java::identify(javac)?.0)
    };
    let (classes, server) = thread::scope(|scope| {
        let server = (!options.cold).then(|| scope.spawn(compile_server));
        (compile(), server.and_then(|server| server.join().ok()))
    });
    let classes = Classes::read(classes?)?;
    // A `main` at the top level comes before one in an object.
    let mains = classes.mentioning(["main", "([Ljava/lang/String;)V"]);
    let main = mains.min_by_key(|name| (name.contains('$'), !name.ends_with("Kt")));
    let main = main.with_context(|| say!("{name} has no main function", name = source.name))?;
    classes.recipe(&jvm, main, Some(&library), server)
}
