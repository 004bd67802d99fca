//! Builds a source with the sanitizers' library or, where there is none, with a small one of ours.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};

use crate::engine::text::pattern;
use crate::instrument::Instrumentation;
use crate::runner::build::compiler::Compiler;
use crate::runner::build::dependencies::Dependencies;
use crate::runner::build::folder_of;
use crate::runner::build::tool::{self, Tool, ToolOutput};
use crate::runner::build::{bits_stdcxx, program_in};
use crate::runner::os;

/// The assertions catch what stays within an allocation, such as `front` of an empty queue.
const FLAGS: [&str; 3] = ["-O0", "-g1", "-D_GLIBCXX_ASSERTIONS"];
const ASSERTIONS: &str = include_str!("assertions.h");
const ASSERTIONS_FILE: (&str, &str) = ("banrye_assertions.h", ASSERTIONS);
/// Turns the C++ library's assertions on in any other build, given `-D_GLIBCXX_ASSERTIONS`. That is
/// all that GCC needs, and after any other header it would not use a precompiled one.
pub(crate) const LIBRARY_ASSERTIONS: Instrumentation = Instrumentation {
    rewrite: |_, text| {
        format!("#ifdef __clang__\n#include <{}>\n#endif\n#line 1\n{text}", ASSERTIONS_FILE.0)
    },
    files: &[ASSERTIONS_FILE],
};
const SANITIZERS: [&str; 3] = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    // An overflow is often harmless, and must not hide what comes after it.
    "-fsanitize-recover=signed-integer-overflow",
];
const OWN_RUNTIME: &str = include_str!("runtime.c");
/// What that can report, besides the bounds of arrays. GCC has had them all since version 5.
const OWN_CHECKS: [&str; 2] = [
    "-fsanitize=null,return,shift,signed-integer-overflow,integer-divide-by-zero,vla-bound",
    OWN_RUNTIME_MACRO,
];
const OWN_RUNTIME_MACRO: &str = "-DBANRYE_OWN_RUNTIME";

/// The folder of the build.
pub(in crate::runner::build) fn build(compiler: &Compiler, standard: &str) -> Result<PathBuf> {
    let kind = (FLAGS, ASSERTIONS, SANITIZERS, OWN_RUNTIME, OWN_CHECKS, standard);
    compiler.cache_entry(kind)?.get_or_build(|folder, dependencies| {
        let object = compiler.source.stage(folder)?.with_extension("o");
        let mut build = SanitizerBuild { compiler, standard, folder, object, dependencies };
        let has_library = match os::SANITIZER_FLAGS {
            Some(linking) => build.with_library(linking)?.is_ok(),
            None => false,
        };
        if !has_library {
            build.with_own_runtime()?.map_err(Error::msg)?;
        }
        build.gather_debug_information()
    })
}

struct SanitizerBuild<'a> {
    compiler: &'a Compiler,
    standard: &'a str,
    folder: &'a Path,
    object: PathBuf,
    dependencies: &'a mut Dependencies,
}

impl SanitizerBuild<'_> {
    fn with_library(&mut self, linking: &[&str]) -> Result<ToolOutput> {
        if let Err(words) = self.compile(&SANITIZERS)? {
            return Ok(Err(words));
        }
        let link = self.compiler.tool.launch().args(SANITIZERS).args(linking).arg(&self.object);
        self.compiler.finish_linking(link.arg("-pthread"), self.folder, self.dependencies)
    }

    fn with_own_runtime(&mut self) -> Result<ToolOutput> {
        // Clang's `bounds` has a second check, which needs more of a library.
        let bounds = if self.compiler.target.is_clang {
            "-fsanitize=array-bounds"
        } else {
            "-fsanitize=bounds"
        };
        let mut output = self.compile(&[&OWN_CHECKS[..], &[bounds]].concat())?;
        if output.is_ok() {
            let runtime = self.compiler.object_of(OWN_RUNTIME)?;
            for way in self.compiler.ways_to_link() {
                let link = self.compiler.tool.launch().arg(&self.object).arg(&runtime).arg(way);
                output = self.compiler.finish_linking(link, self.folder, self.dependencies)?;
                if output.is_ok() {
                    break;
                }
            }
        }
        Ok(output)
    }

    fn compile(&mut self, checks: &[&str]) -> Result<ToolOutput> {
        let Self { compiler, folder, ref object, .. } = *self;
        let mut command = compiler.command(self.standard).args(FLAGS).args(checks);
        // GCC uses a precompiled header only if no other comes before it.
        let is_old =
            pattern(r"(?m)^gcc version (?:[4-9]|1[01])\.").is_match(&compiler.tool.identity);
        if compiler.target.is_clang || is_old && checks.contains(&OWN_RUNTIME_MACRO) {
            command = command
                .arg("-include")
                .arg(folder_of(LIBRARY_ASSERTIONS.files)?.join(ASSERTIONS_FILE.0));
        }
        let mut output = compiler.run_with_shortcuts(
            command.clone(),
            false,
            folder,
            object,
            self.dependencies,
        )?;
        if output.is_err() && bits_stdcxx::is_used(&compiler.source.text) {
            output = compiler.run(command.arg("-c"), folder, object)?;
        }
        self.compiler.note_headers(&self.object, self.dependencies);
        Ok(output)
    }

    /// A Mach-O executable only points at the lines in its object file, by a path that is about to
    /// change. They are found again in a `program.dSYM` beside it.
    fn gather_debug_information(&self) -> Result<()> {
        let linker = self.compiler.target.is_apple().then(|| Tool::find("dsymutil")).flatten();
        if let Some(linker) = linker {
            // A report without its line is better than none.
            let _ = tool::run(linker.launch().arg(program_in(self.folder)), self.folder)?;
        }
        Ok(())
    }
}
