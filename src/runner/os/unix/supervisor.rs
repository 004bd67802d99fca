//! The supervisor: a small second copy of this executable that is the parent of every other
//! program.
//!
//! It adopts orphaned descendants and kills them, also when the harness (banrye's main process) is
//! killed. It is also needed to measure memory: a child's peak starts at its parent's size, so the
//! parent has to be small.

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use std::{env, fs, process, thread};

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Resource, WaitOptions, getrlimit, setrlimit, wait};
use serde::{Deserialize, Serialize};

use super::process_tree::{descendants, kill};
use super::{REPLIES, REQUESTS, SHUTDOWN, kernel};
use crate::runner::MIB;
use crate::runner::process::protocol::split_pipes;
use crate::runner::process::{Launch, LaunchMode, STACK};

/// The environment variable that holds the [`SupervisorConfig`], and so makes a process a
/// supervisor.
pub(super) const CONFIG_VARIABLE: &str = "BANRYE_SUPERVISOR";
/// Keeps a runaway program from filling the disk.
const LARGEST_FILE: u64 = 1024 * MIB;

#[derive(Serialize, Deserialize)]
pub(super) struct SupervisorConfig {
    pub launch: Launch,
    /// A temporary folder to remove if the harness dies before it can.
    pub temp_root: OsString,
}

/// Held to start a child, so that none starts while the last ones are killed.
static STARTING: Mutex<()> = Mutex::new(());

/// In resident bytes.
static OWN_SIZE: LazyLock<u64> = LazyLock::new(|| {
    kernel::process(process::id() as i32).map_or(0, |it| it.activity.usage.memory)
});

/// Runs before `main`, so that any executable with this library in it can be a supervisor.
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = supervise_if_configured;

extern "C" fn supervise_if_configured() {
    if let Ok(config) = env::var(CONFIG_VARIABLE) {
        let Err(error) = serde_json::from_str(&config).map_err(io::Error::from).and_then(supervise);
        eprintln!("{CONFIG_VARIABLE} is set, but not by the harness: {error}");
        process::exit(2);
    }
}

fn supervise(SupervisorConfig { launch, temp_root }: SupervisorConfig) -> io::Result<Infallible> {
    // A dead harness must not kill its supervisor, and children must be there to wait for.
    for (signal, action) in [(libc::SIGPIPE, libc::SIG_IGN), (libc::SIGCHLD, libc::SIG_DFL)] {
        // SAFETY: neither action installs any code.
        unsafe { libc::signal(signal, action) };
    }
    kernel::adopt_orphans();
    let shared = launch.mode != LaunchMode::Fresh;
    let (requests, replies) = (inherit(REQUESTS, shared)?, inherit(REPLIES, shared)?);
    let mut shutdown = inherit(SHUTDOWN, false)?;
    // A broken pipe means that the harness is gone, which the shutdown pipe shows too.
    thread::spawn(move || match launch.mode {
        LaunchMode::Fresh => serve(&launch, &requests, &replies),
        LaunchMode::Forking | LaunchMode::Resident => run(&launch, &[], &replies).map(drop),
    });
    let harness_died = shutdown.read_exact(&mut [0]).is_err();
    let _no_more_children = STARTING.lock();
    kill_descendants();
    if harness_died {
        let _ = fs::remove_dir_all(temp_root);
    }
    process::exit(0)
}

fn inherit(descriptor: RawFd, shared_with_children: bool) -> io::Result<File> {
    // SAFETY: the harness opened this descriptor for the supervisor, which takes it only once.
    let file = unsafe { File::from_raw_fd(descriptor) };
    fcntl_setfd(&file, if shared_with_children { FdFlags::empty() } else { FdFlags::CLOEXEC })?;
    Ok(file)
}

/// Answers each request with a fresh process.
fn serve(launch: &Launch, mut requests: &File, mut replies: &File) -> io::Result<()> {
    replies.write_all(b"ready\n")?;
    loop {
        let mut length = [0; 4];
        requests.read_exact(&mut length)?;
        let mut request = vec![0; u32::from_le_bytes(length) as usize];
        requests.read_exact(&mut request)?;
        let mut args: Vec<_> = request.split(|&byte| byte == 0).map(OsStr::from_bytes).collect();
        args.pop();
        replies.write_all(run(launch, &args, replies)?.as_bytes())?;
    }
}

/// Runs a program until nothing is left of it, and returns the line that says how it ended.
fn run(launch: &Launch, args: &[&OsStr], mut replies: &File) -> io::Result<String> {
    let pid = match start(launch, args) {
        Ok(pid) => pid,
        Err(error) => {
            return Ok(format!("error {}\n", error.raw_os_error().unwrap_or(libc::EINVAL)));
        }
    };
    replies.write_all(format!("pid {pid}\n").as_bytes())?;
    let (status, usage) = wait_for(pid)?;
    kill(-pid);
    kill_descendants();
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let time = micros(usage.ru_utime) + micros(usage.ru_stime);
    // A peak within the supervisor's own size may be inherited, so it counts as not known.
    let peak = usage.ru_maxrss as u64 * kernel::PEAK_MEMORY_UNIT;
    Ok(format!("end {status} {time} {} 0\n", if peak > *OWN_SIZE { peak } else { 0 }))
}

fn start(launch: &Launch, args: &[&OsStr]) -> io::Result<i32> {
    let mut command = launch.command();
    let (pipes, args) = split_pipes(args);
    if let Some([input, output]) = pipes {
        command.stdin(File::open(input)?).stdout(File::options().write(true).open(output)?);
    }
    command.args(args).env_remove(CONFIG_VARIABLE).process_group(0);
    if launch.one_stream {
        command.stderr(io::stdout());
    }
    let (is_server, background) = (launch.mode != LaunchMode::Fresh, launch.background);
    let prepare = move || {
        kernel::die_with_parent();
        if is_server {
            // This is how a server sees that a run left children behind.
            kernel::adopt_orphans();
        }
        if background {
            let _ = rustix::process::nice(5);
        }
        // Where this is not enough, a build has its stack linked in and a script gets a thread.
        limit(Resource::Stack, STACK);
        limit(Resource::Fsize, LARGEST_FILE);
        // Unlike zero, one byte also keeps a crash from a desktop's slow crash reporter.
        limit(Resource::Core, 1);
        Ok(())
    };
    // SAFETY: the closure only makes system calls; it neither allocates nor locks.
    unsafe { command.pre_exec(prepare) };
    let _starting = STARTING.lock();
    Ok(command.spawn()?.id() as i32)
}

/// Comes as close to `wanted` as the system lets it.
fn limit(resource: Resource, wanted: u64) {
    let mut limit = getrlimit(resource);
    limit.current = Some(limit.maximum.map_or(wanted, |maximum| maximum.min(wanted)));
    let _ = setrlimit(resource, limit);
}

/// Reaps orphans as they end, until `pid` does.
fn wait_for(pid: i32) -> io::Result<(i32, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is a value.
    let mut usage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live values of the right types.
        let ended = unsafe { libc::wait4(-1, &mut status, 0, &mut usage) };
        let error = io::Error::last_os_error();
        if ended == pid {
            return Ok((status, usage));
        } else if ended < 0 && error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

/// Kills and reaps every descendant. With none, it costs one system call.
fn kill_descendants() {
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            for process in descendants(&kernel::processes(), process::id() as i32) {
                // A whole group dies at once, however fast its members fork.
                kill(-process.pid);
                kill(process.pid);
            }
            thread::sleep(Duration::from_micros(500));
        }
    }
}
