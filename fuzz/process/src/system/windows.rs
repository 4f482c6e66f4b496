//! Windows: job objects, console events and exit statuses.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::Ordering;

use win32job::{ExtendedLimitInfo, Job};

use crate::{Limits, interrupt};

/// The keys that end what is typed into a terminal.
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
/// C code that redirects the files that a solution opens.
pub const FILE_SHIM: &str = include_str!("files_windows.c");
/// Only a C++ library that is linked in opens its files through the shim.
pub const LINK_FLAGS: &[&str] = &["-static"];
/// MinGW has none.
pub const HAS_SANITIZERS: bool = false;

/// The flag that sets a program's stack when it is linked.
pub fn stack_flag(bytes: u64) -> Option<String> {
    Some(format!("-Wl,--stack,{bytes}"))
}

/// A child and all that it starts. Dropping it kills them.
pub struct Group(Job);

impl Group {
    /// Windows has none of the limits. The job that supervises the child watches memory and output.
    pub fn spawn(command: &mut Command, _: Limits) -> io::Result<(Self, Child)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = command.spawn()?;
        // A child that has ended already cannot join.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(error.into());
        }
        Ok((Self(job), child))
    }

    /// A parent's ID would not do: Windows reuses it while its children still name it.
    pub fn members(&self) -> Option<Vec<u32>> {
        let ids = self.0.query_process_id_list().unwrap_or_default();
        Some(ids.into_iter().map(|id| id as u32).collect())
    }

    /// There is no signal to send. A child shares the console, and so has had Ctrl-C itself.
    pub fn ask_to_stop(&self) {}
}

/// Sets the flag on Ctrl-C.
pub fn handle_stop_requests() {
    // It fails only if the handler is set already.
    _ = ctrlc::set_handler(|| interrupt::FLAG.store(true, Ordering::Relaxed));
}

/// How a process ended, in words.
pub fn describe(status: ExitStatus) -> String {
    match status.code().unwrap_or_default().cast_unsigned() {
        0xc000_0005 => "an access violation".into(),
        0xc000_001d => "an illegal instruction".into(),
        0xc000_0094 => "an arithmetic fault".into(),
        0xc000_00fd => "a stack overflow".into(),
        0xc000_0409 => "an abort".into(),
        code @ 0xc000_0000.. => format!("status {code:#x}"),
        code => format!("exit code {code}"),
    }
}

/// Nothing tells a process that was ended from outside from one that ended itself.
pub fn is_kill(_: ExitStatus) -> bool {
    false
}

/// Git prints UTF-8 here.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// A word that PowerShell takes as it is. One that needs no quotes also suits `cmd`.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/:._-=".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // It takes the typographic single quotes for the plain one.
    let doubled = |c: char| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c)));
    format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
}
