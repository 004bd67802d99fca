//! Links the problems' targets so that libFuzzer does only the work that guides them. `cargo fuzz`
//! has no setting for this that a project could keep.

use std::error::Error;
use std::{env, fs};

/// What instrumented code calls on every comparison. They teach libFuzzer which bytes to try, and
/// these targets change cases, not bytes.
const TRACERS: &str =
    "cmp1 cmp2 cmp4 cmp8 const_cmp1 const_cmp2 const_cmp4 const_cmp8 switch pc_indir";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=fuzz_targets");
    if env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        return Ok(());
    }
    let mut flags = String::from("-Wl");
    for tracer in TRACERS.split(' ') {
        flags += &format!(",--defsym=__sanitizer_cov_trace_{tracer}=__sanitizer_do_nothing");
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
