//! Links the problems' targets so that libFuzzer does only the work that guides them. `cargo fuzz`
//! has no setting for this that a project could keep.

use std::error::Error;
use std::{env, fs};

/// What instrumented code calls on every comparison. They teach libFuzzer which bytes to try, and
/// these targets change cases, not bytes.
const TRACERS: &str = "trace_cmp1 trace_cmp2 trace_cmp4 trace_cmp8 trace_switch trace_pc_indir \
    trace_const_cmp1 trace_const_cmp2 trace_const_cmp4 trace_const_cmp8";

/// What tells libFuzzer where the edge counters are. It would clear and read those of the whole
/// program for every run, which takes longer than a small game.
const EDGE_ANNOUNCERS: &str = "8bit_counters_init pcs_init";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=fuzz_targets");
    if env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        return Ok(());
    }
    let announcers = if cfg!(feature = "edges") { "" } else { EDGE_ANNOUNCERS };
    let mut flags = String::from("-Wl");
    for hook in TRACERS.split_whitespace().chain(announcers.split_whitespace()) {
        flags += &format!(",--defsym=__sanitizer_cov_{hook}=__sanitizer_do_nothing");
    }
    for file in fs::read_dir("fuzz_targets")? {
        let path = file?.path();
        if fs::read_to_string(&path)?.contains("banrye_fuzz::target!") {
            let target = path.file_stem().unwrap_or_default().to_string_lossy();
            println!("cargo::rustc-link-arg-bin={target}={flags}");
        }
    }
    Ok(())
}
