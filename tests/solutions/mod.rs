//! Users' programs, through the real binary. The modules that need a shell or signals are Unix's.

#[cfg(unix)]
mod building;
#[cfg(unix)]
mod cache;
#[cfg(unix)]
mod containment;
#[cfg_attr(windows, allow(dead_code))]
mod draft;
#[cfg(unix)]
mod habits;
#[cfg(unix)]
mod local_files;
#[cfg(target_os = "linux")]
mod make_believe;
#[cfg(unix)]
mod reports;
#[cfg(unix)]
mod starting;
mod systems;
mod verdicts;
#[cfg(unix)]
mod warm;
