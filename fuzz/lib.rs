//! Joins `banrye::fuzz`, which holds the targets' logic, to libFuzzer.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

pub use banrye::fuzz::Fuzzer;

/// Where a shrunk disagreement is saved: the project's corpus, unless the mistake was planted.
/// libFuzzer's own working corpus is `fuzz/corpus/`, which holds raw bytes and is not kept.
pub static CORPUS: LazyLock<PathBuf> = LazyLock::new(|| {
    let setting = |variable| env::var_os(variable).filter(|value| !value.is_empty());
    let usual = if setting("BANRYE_MISTAKE").is_some() { "artifacts/planted" } else { "../corpus" };
    setting("BANRYE_CORPUS")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join(usual), PathBuf::from)
});

/// Ends the process if a setting is wrong.
pub fn start(problem: Option<&str>) -> Mutex<Fuzzer> {
    let fuzzer = Fuzzer::new(problem, CORPUS.clone()).unwrap_or_else(|error| {
        // A wrong setting is no crash, so it must leave no artifact.
        eprintln!("error: {error:#}");
        std::process::exit(2)
    });
    Mutex::new(fuzzer)
}

/// Defines the target and the mutator for `Some` problem, or with `None` for them all.
#[macro_export]
macro_rules! target {
    ($problem:expr) => {
        static FUZZER: std::sync::LazyLock<std::sync::Mutex<$crate::Fuzzer>> =
            std::sync::LazyLock::new(|| $crate::start($problem));

        libfuzzer_sys::fuzz_target!(init: std::sync::LazyLock::force(&FUZZER), |data: &[u8]| {
            let outcome = FUZZER.lock().unwrap().run(data);
            outcome.unwrap_or_else(|error| panic!("{error:#}"));
        });

        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], len: usize, limit: usize, seed: u32| {
            FUZZER.lock().unwrap().mutate(data, len, limit, seed)
        });
    };
}
