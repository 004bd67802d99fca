//! What the harness and a server say to each other.
//!
//! On Unix they use descriptors 3 and 4, and on Windows the pipes that `BANRYE_REQUESTS` and
//! `BANRYE_REPLIES` name. A request is a little-endian 32-bit length and then that many bytes: the
//! arguments, each ended by a zero byte. If the first is `BANRYE_PIPES`, the next two are no
//! arguments either, but name the pipes to open as the run's standard input and output. Replies are
//! lines:
//!
//! | Line | Meaning |
//! | --- | --- |
//! | `ready` | The server takes requests. |
//! | `pid PID` | The process that does the work from now on. |
//! | `end STATUS MICROSECONDS BYTES TAINTED` | Unix's wait status, CPU time, peak memory, and 1 if the run left something behind that makes the server unfit for reuse. |
//! | `error ERRNO` | The program could not be started. |

use std::ffi::OsStr;
use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use super::usage::Usage;
use crate::runner::os;

pub(super) const PIPES: &str = "BANRYE_PIPES";

pub(in crate::runner) enum Reply {
    Ready,
    Pid(i32),
    End {
        status: ExitStatus,
        usage: Usage,
        tainted: bool,
    },
    Error(io::Error),
    /// The server is dead, or its reply is malformed.
    Lost,
}

pub(in crate::runner) fn request(args: &[&str]) -> Vec<u8> {
    let body: Vec<u8> = args.iter().flat_map(|arg| arg.bytes().chain([0])).collect();
    [&(body.len() as u32).to_le_bytes(), &body[..]].concat()
}

/// The pipes that a request names, and the program's own arguments.
pub(in crate::runner) fn split_pipes<T: AsRef<OsStr> + Copy>(args: &[T]) -> (Option<[T; 2]>, &[T]) {
    match args {
        [first, input, output, rest @ ..] if first.as_ref() == PIPES => {
            (Some([*input, *output]), rest)
        }
        _ => (None, args),
    }
}

impl Reply {
    pub fn of(line: &[u8]) -> Self {
        Self::parse(&String::from_utf8_lossy(line)).unwrap_or(Self::Lost)
    }

    fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        Some(match words[..] {
            ["ready"] => Self::Ready,
            ["pid", pid] => Self::Pid(pid.parse().ok()?),
            ["end", status, micros, memory, tainted] => Self::End {
                status: os::exit_status(status.parse().ok()?),
                usage: Usage {
                    time: Duration::from_micros(micros.parse().ok()?),
                    memory: memory.parse().ok()?,
                },
                tainted: tainted == "1",
            },
            ["error", code] => Self::Error(io::Error::from_raw_os_error(code.parse().ok()?)),
            _ => return None,
        })
    }
}
