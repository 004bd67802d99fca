//! Running compiled classes, in a fresh JVM (cold) or in one that stays running (warm).

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{env, fs, io};

use anyhow::Result;

use super::cache;
use super::tool::Tool;
use crate::i18n::say;
use crate::runner::jvm_stack::{JVM_STACK, SMALL_STACK};
use crate::runner::process::{Launch, LaunchMode};
use crate::runner::recipe::{BatchRunner, Recipe, Runtime};
use crate::runner::{MIB, os};

const FLAGS: [&str; 10] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    // With any, an overflow has the whole stack searched, which takes seconds and gigabytes.
    "-XX:StackReservedPages=0",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    // A warm JVM would otherwise drop the message of an exception that it has seen often.
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:MaxJavaStackTraceDepth=24",
    "-Dfile.encoding=UTF-8",
    "-DONLINE_JUDGE=1",
    "-DBOJ=1",
];
/// Classes live for one run, so verifying them and optimizing them hard would be most of the work.
/// A long case can then be slower than in a fresh JVM, so only a fresh one decides a time limit.
const WARM_FLAGS: [&str; 3] = [
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:TieredStopAtLevel=1",
];
/// Ways to change the JVM itself, which a new class loader does not undo: a class and its members.
const GLOBAL_EFFECTS: [(&str, &str); 8] = [
    ("java/lang/Runtime", "addShutdownHook exec"),
    ("java/lang/System", "setProperty setProperties clearProperty setSecurityManager"),
    ("java/lang/Thread", "setDefaultUncaughtExceptionHandler"),
    ("java/lang/ClassLoader", "getSystemClassLoader"),
    ("java/lang/ProcessBuilder", "start"),
    ("java/lang/ThreadLocal", "get set"),
    ("java/util/Locale", "setDefault"),
    ("java/util/TimeZone", "setDefault"),
];

/// A program's class files.
pub(super) struct Classes {
    folder: PathBuf,
    /// Each with its full name.
    files: Vec<(String, Vec<u8>)>,
}

impl Classes {
    pub fn read(folder: PathBuf) -> io::Result<Self> {
        let mut files = Vec::new();
        for path in cache::files_in(&folder)? {
            if let Some(class) = path.to_string_lossy().strip_suffix(".class") {
                files.push((class.replace(MAIN_SEPARATOR, "."), fs::read(folder.join(&path))?));
            }
        }
        Ok(Self { folder, files })
    }

    /// The full names of the classes that mention all of `names`.
    pub fn mentioning<const N: usize>(&self, names: [&str; N]) -> impl Iterator<Item = &str> {
        // A name as an entry of the constant pool: a tag, a 16-bit length and the bytes.
        let encoded = names.map(|name| [&[1, 0, name.len() as u8], name.as_bytes()].concat());
        let has_all =
            move |file: &[u8]| encoded.iter().all(|it| file.windows(it.len()).any(|at| at == it));
        self.files.iter().filter(move |(_, file)| has_all(file)).map(|(name, _)| name.as_str())
    }

    /// `library` is shared by all warm runs. There is no `server` if they are not wanted.
    pub fn recipe(
        &self,
        jvm: &Tool,
        main: &str,
        library: Option<&Path>,
        server: Option<Result<PathBuf>>,
    ) -> Result<Recipe> {
        let launch = |stack: u64, flags: &[&str], classes: &Path| -> Result<Launch> {
            let path: OsString = env::join_paths([classes].into_iter().chain(library))?;
            let launch = Launch::new(&jvm.path).arg(format!("-Xss{}m", stack / MIB)).args(FLAGS);
            Ok(launch
                .args(&jvm.args)
                .args(flags)
                .arg("-cp")
                .arg(path)
                .env("LC_ALL", os::JVM_LOCALE))
        };
        let cold = launch(JVM_STACK, &[], &self.folder)?.arg(main);
        let small_stack = Some(launch(SMALL_STACK, &[], &self.folder)?.arg(main));
        let mut recipe = Recipe { runtime: Runtime::Jvm, small_stack, ..Recipe::of(cold) };
        let descriptors = self.mentioning(["java/io/FileDescriptor"]).next().is_some();
        let unservable = (descriptors && !os::CAN_REOPEN_STREAMS).then(|| "FileDescriptor".into());
        match (server, self.global_effect().or(unservable)) {
            (None, _) => {}
            (_, Some(call)) => recipe.why_cold = Some(say!("it uses {call}", call)),
            (Some(Err(_)), _) => {
                recipe.why_cold = Some(say!("the warm server could not be compiled"))
            }
            (Some(Ok(server)), None) => {
                let warm = launch(SMALL_STACK, &WARM_FLAGS, &server)?.arg("WarmServer");
                let warm = warm.arg(&self.folder).arg(main).arg(descriptors.to_string());
                recipe.warm = Some(warm.mode(LaunchMode::Resident));
                // The streams of a batch's case are in memory, and so have no descriptors.
                recipe.batch = (!descriptors).then_some(BatchRunner::WarmServer);
            }
        }
        Ok(recipe)
    }

    fn global_effect(&self) -> Option<String> {
        GLOBAL_EFFECTS.iter().find_map(|(class, members)| {
            self.mentioning([class]).next()?;
            let member =
                members.split(' ').find(|it| self.mentioning([class, it]).next().is_some())?;
            Some(format!("{}.{member}", class.rsplit('/').next()?))
        })
    }
}

/// Makes the JVM of a compiler print its system properties, for [`setting`].
pub(super) const SHOW_SETTINGS: &str = "-J-XshowSettings:properties";

/// One system property out of all that a JVM has shown.
pub(super) fn setting<'a>(shown: &'a str, name: &str) -> Option<&'a str> {
    shown.lines().find_map(|line| line.trim_start().strip_prefix(name)?.strip_prefix(" = "))
}
