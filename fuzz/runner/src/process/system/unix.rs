//! Everything that is particular to Unix: process groups, signals and resource limits.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::{fs, io};

use rustix::process::{self, Pid, Resource, Rlimit, Signal};

/// Limits that the system enforces on a child, in bytes.
#[derive(Clone, Copy, Default)]
pub struct Rlimits {
    pub stack: Option<u64>,
    pub address_space: Option<u64>,
    pub file_size: Option<u64>,
}

/// Gives the child limits and a process group of its own, so that all it starts can be ended.
pub fn confine(command: &mut Command, limits: Rlimits) {
    let limits = [
        (Resource::Stack, limits.stack),
        (Resource::As, limits.address_space),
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
    // SAFETY: between fork and exec, `set_up` only makes system calls. It takes no lock and does not allocate.
    unsafe { command.process_group(0).pre_exec(set_up) };
}

/// Calls `handler` on Ctrl-C, a termination or a hang-up. A signal that is ignored, as under
/// `nohup`, stays ignored.
pub fn handle_stop_signals(handler: extern "C" fn(i32)) {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: an all-zero `sigaction` is valid, and the one handler passed only stores to an atomic.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            if action.sa_sigaction != libc::SIG_IGN {
                (action.sa_sigaction, action.sa_flags) =
                    (handler as libc::sighandler_t, libc::SA_RESTART);
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
}

/// Asks the group led by `child` to stop. Not by Ctrl-C's signal, which a background job ignores.
pub fn interrupt_group(child: u32) {
    signal_group(child, Signal::TERM);
}

pub fn kill_group(child: u32) {
    signal_group(child, Signal::KILL);
}

fn signal_group(child: u32, signal: Signal) {
    // An error means that the group is already gone.
    _ = Pid::from_raw(child as i32).map(|leader| process::kill_process_group(leader, signal));
}

/// While it lives, descendants that leave their process group are adopted. Dropping it ends them.
pub struct StrayReaper;

impl StrayReaper {
    pub fn start() -> Self {
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self
    }
}

impl Drop for StrayReaper {
    fn drop(&mut self) {
        // Ending one stray may hand over its children, so this repeats until none is left.
        while let Some(child) = any_child() {
            _ = process::kill_process(child, Signal::KILL);
            if process::waitpid(Some(child), process::WaitOptions::empty()).is_err() {
                break;
            }
        }
    }
}

fn any_child() -> Option<Pid> {
    let me = std::process::id().to_string();
    fs::read_dir("/proc").ok()?.flatten().find_map(|entry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        (stat.rsplit_once(") ")?.1.split(' ').nth(1)? == me).then_some(pid)
    })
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

/// Temporary files are private by default, but those that become results should not be.
pub fn public_permissions() -> fs::Permissions {
    fs::Permissions::from_mode(0o666)
}

/// A path as git prints it.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}
