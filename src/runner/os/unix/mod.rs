//! Linux and macOS. A [`supervisor`] process is the parent of every program, and `kernel` is what
//! only one of the two has.

pub(super) mod connection;
pub(super) mod crash;
mod descriptors;
pub(super) mod files;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;
mod process_tree;
pub(super) mod relay;
mod streams;
mod stubs;
mod supervisor;
pub(super) mod tools;

const REQUESTS: i32 = 3;
const REPLIES: i32 = 4;
/// The supervisor ends everything when the harness writes to this descriptor, or dies.
const SHUTDOWN: i32 = 5;
