//! Linux and macOS. A [`keeper`] process is the parent of every program, and `kernel` is what only
//! one of the two has.

pub(super) mod death;
mod descriptors;
mod family;
pub(super) mod files;
mod keeper;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;
pub(super) mod link;
mod streams;
mod stubs;
pub(super) mod tools;

const REQUESTS: i32 = 3;
const REPLIES: i32 = 4;
/// The keeper ends everything when the harness writes to this descriptor, or dies.
const LIFELINE: i32 = 5;
