//! The steps of a C or C++ build: compiling with a judge's flags, and linking our servers in.

use std::ffi::OsString;
use std::hash::Hash;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::bits_stdcxx::{self, Header};
use super::cache::{self, CacheEntry};
use super::dependencies::Dependencies;
use super::headers::{self, SearchPath};
use super::source::Source;
use super::target::Target;
use super::tool::{self, Tool, ToolOutput};
use super::{gnu_headers, name_clash, program_in};
use crate::engine::text::pattern;
use crate::instrument::Language;
use crate::runner::os;
use crate::runner::process::{Background, Launch, side_by_side};

const SERVER: &str = include_str!("../servers/fork_server.c");
const BATCH_HEADER: &str = include_str!("../servers/batch.h");
const BATCH_FORK: &str = include_str!("../servers/batch_fork.c");
const BATCH_LOOP: &str = include_str!("../servers/batch_loop.c");
/// Linked around the user's object, so that the batch loop knows where its globals lie. Each is an
/// object of its own, since compilers differ in how they order the variables of one.
const BEFORE_GLOBALS: &str = "char banrye_before_globals[1] = {0};";
const AFTER_GLOBALS: &str = "char banrye_after_globals[1] = {0};";
/// The last has been the default since GCC 10. Without it, C's globals would lie elsewhere.
const JUDGE_FLAGS: [&str; 4] = ["-O2", "-DONLINE_JUDGE", "-DBOJ", "-fno-common"];
const STATIC: &str = "-static";
/// Precompiling the header takes two or three times as long as a build without it.
const BUILDS_PER_HEADER: u32 = 4;

/// Which of our servers an executable has.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Linked {
    pub fork_server: bool,
    pub batch_loop: bool,
}

/// A compiler with the user's flags, and the source that it builds.
pub(super) struct Compiler {
    pub tool: Tool,
    pub flags: Vec<String>,
    pub source: Source,
    pub target: Target,
    /// Folders of headers that the harness adds.
    folders: Vec<PathBuf>,
    search_path: SearchPath,
    /// The header that a build lacked, and how long it is worth waiting for.
    precompiling: OnceLock<(Background, Duration)>,
    /// The compiler as it is identified without the user's flags.
    plain_tool: OnceLock<Tool>,
}

impl Compiler {
    pub fn new(
        tool: Tool,
        flags: Vec<String>,
        folders: Vec<PathBuf>,
        source: Source,
    ) -> Result<Self> {
        let tool = identified(tool, &flags, source.language)?;
        Ok(Self::of_identified(tool, flags, folders, source))
    }

    fn of_identified(
        tool: Tool,
        flags: Vec<String>,
        folders: Vec<PathBuf>,
        source: Source,
    ) -> Self {
        let search_path = SearchPath::new(&tool.identity, &folders, Some(&source.folder));
        let target = Target::of(&tool.identity);
        let plain_tool = if flags.is_empty() { tool.clone().into() } else { OnceLock::new() };
        let precompiling = OnceLock::new();
        Self { tool, flags, source, target, folders, search_path, precompiling, plain_tool }
    }

    /// The same compiler, for an edited copy.
    pub fn of_source(&self, source: &Source) -> Self {
        let Self { tool, flags, folders, .. } = self;
        Self::of_identified(tool.clone(), flags.clone(), folders.clone(), source.clone())
    }

    /// The place in the cache for one `kind` of build.
    pub fn cache_entry(&self, kind: impl Hash) -> Result<CacheEntry> {
        let target = &self.target;
        let as_judged = (target.arithmetic_flags(), target.division_flags(), target.stack_option());
        let ours = (
            [SERVER, BATCH_HEADER, BATCH_FORK, BATCH_LOOP],
            JUDGE_FLAGS,
            as_judged,
            bits_stdcxx::STAND_INS,
        );
        self.source.cache_entry((kind, ours, &self.tool, &self.flags, &self.folders))
    }

    /// Compiles the copy in `folder` under the first of `standards` that works, and returns its
    /// index and the object file. If none works, the first one's errors are shown.
    pub fn compile(
        &self,
        standards: &[&str],
        folder: &Path,
        dependencies: &mut Dependencies,
    ) -> Result<(usize, PathBuf)> {
        let object = |index: usize| folder.join(format!("{index}.o"));
        let attempt = |index: usize| {
            self.run(self.usual_command(standards[index]).arg("-c"), folder, &object(index))
        };
        // Without flags it is a solution, or has the same header as one.
        let (command, is_urgent) = (self.usual_command(standards[0]), self.flags.is_empty());
        let (_, first) = side_by_side(
            || (self.fork_server(), self.batch_runner(self.ways_to_link()[0])),
            || self.run_with_shortcuts(command, is_urgent, folder, &object(0), dependencies),
        );
        let mut chosen = |index| {
            // The build also depends on the headers that made an earlier standard fail.
            (0..=index).for_each(|tried| self.note_headers(&object(tried), dependencies));
            Ok((index, object(index)))
        };
        let Err(mut errors) = first? else { return chosen(0) };
        // A shortcut must never be the reason that a source is refused.
        let retried = usize::from(!bits_stdcxx::is_used(&self.source.text))..standards.len();
        let retries: Vec<_> = thread::scope(|scope| {
            let retry = |index| scope.spawn(move || (index, attempt(index)));
            let retries: Vec<_> = retried.map(retry).collect();
            retries.into_iter().flat_map(|retry| retry.join()).collect()
        });
        for (index, output) in retries {
            match output? {
                Ok(_) => return chosen(index),
                Err(words) if index == 0 => errors = words,
                Err(_) => {}
            }
        }
        Err(match name_clash::advice(&self.source, &errors) {
            Some((advice, words)) => self.source.rejected_with(Some(advice), folder, &words),
            None => self.source.rejected_with(gnu_headers::advice(&errors), folder, &errors),
        })
    }

    /// Links in the fastest way that works, with as many of our servers as that allows.
    pub fn link(
        &self,
        object: &Path,
        folder: &Path,
        dependencies: &mut Dependencies,
    ) -> Result<Linked> {
        let mut errors = String::new();
        let server = self.fork_server();
        let ways = self.ways_to_link().iter();
        let with_batches = ways.clone().map(|&way| (server.as_ref(), true, way));
        let servers = server.iter().map(Some).chain([None]);
        let without = servers.flat_map(|it| ways.clone().map(move |&way| (it, false, way)));
        for (server, batch_loop, way) in with_batches.chain(without) {
            let around = if batch_loop { self.batch_runner(way) } else { Some(Default::default()) };
            let Some((before, after)) = around else { continue };
            // The server comes first so that its constructor does.
            let launch = self.tool.launch().args(server).args(before).arg(object).args(after);
            let launch = launch.arg(way).args(server.map(|_| os::WRAP_MAIN));
            match self.finish_linking(launch, folder, dependencies)? {
                Ok(_) => return Ok(Linked { fork_server: server.is_some(), batch_loop }),
                Err(words) => errors = words,
            }
        }
        Err(self.source.rejected(folder, &errors))
    }

    fn fork_server(&self) -> Option<PathBuf> {
        os::CAN_FORK.then(|| self.object_of(SERVER).ok()).flatten()
    }

    /// The arguments that link in a runner of batches: those before the user's object, and those
    /// after it. The loop restores the libraries' state with the program's, so they must be static.
    fn batch_runner(&self, way: &str) -> Option<(Vec<OsString>, Vec<OsString>)> {
        let object = |text: &str| {
            let text = text.replace("#include \"batch.h\"", BATCH_HEADER);
            self.object_of(&text).ok().map(OsString::from)
        };
        match os::BATCH_LOOP_FLAGS {
            Some(flags) if way == STATIC => {
                let objects = [object(AFTER_GLOBALS)?, object(BATCH_LOOP)?];
                let after = objects.into_iter().chain(flags.iter().map(Into::into));
                Some((vec![object(BEFORE_GLOBALS)?], after.collect()))
            }
            _ if os::CAN_FORK => Some((vec![object(BATCH_FORK)?], Vec::new())),
            _ => None,
        }
    }

    /// A static executable starts and forks faster, but its threads crash with an older libc.
    pub fn ways_to_link(&self) -> &'static [&'static str] {
        let has_threads = pattern(r"thread|<future>|async").is_match(&self.source.text);
        if has_threads { &["-pthread"] } else { &[STATIC, "-pthread"] }
    }

    /// Adds the libraries, which come last, and makes `program` in `folder`.
    pub fn finish_linking(
        &self,
        launch: Launch,
        folder: &Path,
        dependencies: &mut Dependencies,
    ) -> Result<ToolOutput> {
        let stack = self.target.stack_option().map(|option| format!("-Wl,{option}"));
        let launch = launch.args(stack).args(&self.flags).args([headers::TRACE_FLAG, "-lm", "-o"]);
        let launch = launch.arg(program_in(folder));
        let mut output = tool::run(launch.clone(), folder)?;
        if output.is_err() {
            output = self.link_through_alias(launch, folder)?.unwrap_or(output);
        }
        let flags: Vec<_> = self.tool.args.iter().chain(&self.flags).collect();
        let (Ok(trace) | Err(trace)) = &output;
        headers::note_libraries(trace, &flags, dependencies);
        dependencies.named_by(flags);
        Ok(output.map_err(|words| {
            words.lines().filter(|it| headers::traced(it).is_none()).collect::<Vec<_>>().join("\n")
        }))
    }

    /// A recent MinGW's linker cannot open its own libraries under a Korean user name, where
    /// `winget` puts them. So the compiler is called through a link in the cache. Nothing if its
    /// path is ASCII.
    fn link_through_alias(&self, mut launch: Launch, folder: &Path) -> Result<Option<ToolOutput>> {
        let real = dunce::canonicalize(&self.tool.path).unwrap_or_else(|_| self.tool.path.clone());
        let real = real.with_file_name(self.tool.path.file_name().unwrap_or_default());
        let Some(home) = real.ancestors().nth(2).filter(|it| !it.as_os_str().is_ascii()) else {
            return Ok(None);
        };
        let staging = cache::staging()?;
        let alias = staging.path().join("compiler");
        if os::link_folder(home, &alias).is_err() {
            return Ok(None);
        }
        launch.words[0] = alias.join(real.strip_prefix(home)?).into();
        // Or it would follow the link back.
        tool::run(launch.arg("-no-canonical-prefixes"), folder).map(Some)
    }

    /// [`Compiler::command`] for a build without sanitizers, whose reports a trap would cut short.
    fn usual_command(&self, standard: &str) -> Launch {
        self.command(standard).args(self.target.division_flags())
    }

    /// A judge's flags. [`Compiler::run`] adds the user's, which so win.
    pub fn command(&self, standard: &str) -> Launch {
        let chosen = self.tool.args.iter().any(|arg| arg.starts_with("-std="));
        let launch = self.tool.launch().args(JUDGE_FLAGS).args((!chosen).then_some(standard));
        let launch = launch.args(self.target.arithmetic_flags());
        // Warnings would bury the errors, but no later flag can bring them back.
        let wants_warnings = self.flags.iter().any(|flag| flag.starts_with("-W"));
        launch.args((!wants_warnings).then_some("-w"))
    }

    /// Runs `command` on the copy in `folder`, as if that were in the user's folder.
    pub fn run(&self, command: Launch, folder: &Path, object: &Path) -> Result<ToolOutput> {
        // `__FILE__`, as in a failed assertion, is then the bare name.
        let bare = format!("-fmacro-prefix-map={}{MAIN_SEPARATOR}=", folder.display());
        // The MinGW that comes with many editors is older than that option.
        let is_old = pattern(r"(?m)^gcc version [4-7]\.").is_match(&self.tool.identity);
        let command = command.args((!is_old).then_some(bare));
        // GCC would quote the line of that number in the copy, where a driver's part comes first.
        let misquotes = self.source.function.is_some() && !self.target.is_clang;
        let command = command.args(misquotes.then_some("-fno-diagnostics-show-caret"));
        let command = command.arg("-iquote").arg(&self.source.folder);
        let command = command.args(bits_stdcxx::stand_ins(&self.target, &self.source.text)?);
        let command = command.arg(folder.join(&self.source.built_as)).args(&self.flags);
        let command = command.args(self.folders.iter().flat_map(|it| [Path::new("-I"), it]));
        tool::run(
            command.args(headers::dependency_file_flags(object)).arg("-o").arg(object),
            folder,
        )
    }

    /// Notes what [`Compiler::run`] read to make `object`.
    pub fn note_headers(&self, object: &Path, dependencies: &mut Dependencies) {
        self.search_path.note(&self.source.text, object, dependencies);
    }

    /// [`Compiler::run`] with the shortcuts of [`bits_stdcxx`], which may make it fail. A header
    /// that is missing is precompiled for later builds: from the start if it `is_urgent`, which so
    /// goes before the others.
    pub fn run_with_shortcuts(
        &self,
        command: Launch,
        is_urgent: bool,
        folder: &Path,
        object: &Path,
        dependencies: &mut Dependencies,
    ) -> Result<ToolOutput> {
        let command = command.args(bits_stdcxx::trimming(&self.source.text));
        let run = |command: Launch| self.run(command.arg("-c"), folder, object);
        // Only GCC looks for a precompiled header beside the real one.
        if !bits_stdcxx::is_used(&self.source.text) || self.target.is_clang {
            return run(command);
        }
        // It is searched for before the folders in the user's flags, so it is made from them.
        let header = Header::of(&self.tool, command.clone().args(&self.flags))?;
        if let Some(found) = header.find() {
            dependencies.add_bytes(&fs::read(found.join(cache::DEPENDENCIES)).unwrap_or_default());
            return run(command.arg(format!("-I{}", found.display())));
        }
        let start = |is_due: bool| is_due.then(|| header.start_precompiling()).flatten();
        let (early, started) = (start(is_urgent), Instant::now());
        let output = run(command)?;
        if let Some(work) = early.or_else(|| start(output.is_ok())) {
            self.precompiling.get_or_init(|| (work, started.elapsed() * BUILDS_PER_HEADER));
        }
        Ok(output)
    }

    pub fn finish_precompiling(&self) {
        self.precompiling.get().into_iter().for_each(|(work, time)| work.wait_at_most(*time));
    }

    /// Compiles some C of ours, to be linked in. It gets none of the user's flags, so builds with
    /// any flags share it.
    pub fn object_of(&self, text: &str) -> Result<PathBuf> {
        let tool = match self.plain_tool.get() {
            Some(tool) => tool,
            None => {
                let tool = identified(self.tool.clone(), &[], self.source.language)?;
                self.plain_tool.get_or_init(|| tool)
            }
        };
        let folder = CacheEntry::of(("own.o", text, tool))?.get_or_make(|folder| {
            fs::write(folder.join("own.c"), text)?;
            let launch = tool.launch().args(["-O2", "-w", "-fno-stack-protector", "-c", "-x", "c"]);
            let launch = launch.arg(folder.join("own.c")).arg("-o").arg(folder.join("own.o"));
            tool::run(launch, folder)?.map(drop).map_err(anyhow::Error::msg)
        })?;
        Ok(folder.join("own.o"))
    }
}

/// Its answer shows the real compiler behind any wrapper, with its options and its search path.
fn identified(tool: Tool, flags: &[String], language: Language) -> Result<Tool> {
    let language = if language == Language::C { "c" } else { "c++" };
    let question = ["-v", "-E", "-M", "-x", language, os::NULL_DEVICE];
    tool.fingerprinted_by(flags.iter().map(String::as_str).chain(question))
}
