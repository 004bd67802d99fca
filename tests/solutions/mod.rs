//! Users' programs, through the real binary. The modules that need a shell or signals are Unix's.

#[cfg(unix)]
mod building;
#[cfg(unix)]
mod cache;
#[cfg(unix)]
mod containment;
#[cfg_attr(windows, allow(dead_code))]
pub mod draft;
#[cfg(unix)]
mod local_files;
#[cfg(unix)]
mod real_world_sources;
#[cfg(unix)]
mod reports;
mod screening;
#[cfg(target_os = "linux")]
mod simulated_systems;
#[cfg(unix)]
mod startup_errors;
mod systems;
mod verdicts;
#[cfg(unix)]
mod warm_runs;
