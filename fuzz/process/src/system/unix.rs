//! Linux and macOS: process groups, signals and resource limits.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::Ordering;

use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use crate::{Limits, interrupt};

const IS_LINUX: bool = cfg!(target_os = "linux");

/// The keys that end what is typed into a terminal.
pub const END_OF_INPUT: &str = "Ctrl-D";
/// C code that redirects the files that a solution opens.
pub const FILE_SHIM: &str = include_str!("files_unix.c");
/// What a C or C++ solution must be linked with on this system.
pub const LINK_FLAGS: &[&str] = &[];
/// Whether this system's usual C++ compiler has ASan and UBSan.
pub const HAS_SANITIZERS: bool = true;

/// The flag that sets a program's stack when it is linked. `None` where [`Limits`] sets it.
pub fn stack_flag(bytes: u64) -> Option<String> {
    (!IS_LINUX).then(|| format!("-Wl,-stack_size,{bytes:#x}"))
}

/// A child and all that it starts. Dropping it kills them.
pub struct Group(Pid);

impl Group {
    /// Starts the child in a new process group, under those limits that the system enforces.
    pub fn spawn(command: &mut Command, limits: Limits) -> io::Result<(Self, Child)> {
        let is_bare = limits.is_bare;
        // macOS refuses the first two.
        let limits = [
            (Resource::Stack, limits.stack.filter(|_| IS_LINUX)),
            (Resource::As, limits.address_space.filter(|_| IS_LINUX)),
            (Resource::Fsize, limits.file_size),
            (Resource::Core, Some(0)),
        ];
        let set_up = move || -> io::Result<()> {
            for (resource, limit) in limits {
                if let Some(limit) = limit {
                    let maximum = process::getrlimit(resource).maximum;
                    let current = Some(limit.min(maximum.unwrap_or(u64::MAX)));
                    process::setrlimit(resource, Rlimit { current, maximum })?;
                }
            }
            #[cfg(target_os = "linux")]
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            Ok(())
        };
        if !is_bare {
            // SAFETY: between fork and exec, `set_up` only makes system calls.
            // It takes no lock and does not allocate.
            unsafe { command.pre_exec(set_up) };
        }
        let child = command.process_group(0).spawn()?;
        Ok((Self(Pid::from_child(&child)), child))
    }

    /// `None`, since here the IDs of their parents lead to them.
    pub fn members(&self) -> Option<Vec<u32>> {
        None
    }

    /// Not by Ctrl-C's signal, which a background job ignores.
    pub fn ask_to_stop(&self) {
        // An error means that the group is already gone.
        _ = process::kill_process_group(self.0, Signal::TERM);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        _ = process::kill_process_group(self.0, Signal::KILL);
    }
}

/// Sets the flag on Ctrl-C, a termination or a hang-up. A signal that is ignored, as under
/// `nohup`, stays ignored.
pub fn handle_stop_requests() {
    extern "C" fn raise(_: i32) {
        interrupt::FLAG.store(true, Ordering::Relaxed);
    }
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: an all-zero `sigaction` is valid, and the handler only stores to an atomic.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            if action.sa_sigaction != libc::SIG_IGN {
                (action.sa_sigaction, action.sa_flags) =
                    (raise as *const () as libc::sighandler_t, libc::SA_RESTART);
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
}

/// How a process ended, in words.
pub fn describe(status: ExitStatus) -> String {
    let known = [
        (Signal::SEGV, "a segmentation fault"),
        (Signal::ABORT, "an abort"),
        (Signal::FPE, "an arithmetic fault"),
        (Signal::ILL, "an illegal instruction"),
        (Signal::BUS, "a bus error"),
    ];
    match (status.code(), known.iter().find(|(signal, _)| status.signal() == Some(signal.as_raw())))
    {
        (Some(code), _) => format!("exit code {code}"),
        (_, Some((_, name))) => (*name).into(),
        _ => status.to_string(),
    }
}

/// Whether it ended by a signal that comes from outside.
pub fn is_kill(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP | libc::SIGINT))
}

/// A path as git prints it.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

/// A word that the shell takes as it is.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(&word.replace('\0', "")).expect("no NUL is left").into_owned()
}
