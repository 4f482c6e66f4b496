//! What happens when a thread meets a deadly signal. Only Unix has a say in that.
#![allow(unsafe_code)]

#[cfg(unix)]
pub use unix::{before_dying, let_libfuzzer_see_overflows, outlive, trace};

#[cfg(not(unix))]
pub use elsewhere::*;

#[cfg(not(unix))]
#[allow(missing_docs, reason = "each stands in for that of `unix`")]
mod elsewhere {
    pub fn trace() {}
    pub fn before_dying(_: fn()) {}
    pub fn let_libfuzzer_see_overflows(_: usize) {}
    pub fn outlive(_: fn() -> bool, _: u64) {}
}

#[cfg(unix)]
mod unix {
    use std::backtrace::Backtrace;
    use std::io::Write;
    use std::sync::OnceLock;

    const DEADLY: [i32; 6] =
        [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGABRT];

    const LAST_WORDS_SECONDS: u32 = 5;

    /// The handlers from before ours: std's own tells a stack overflow from another fault.
    static EARLIER: OnceLock<[libc::sigaction; 6]> = OnceLock::new();
    static HOOK: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

    /// Has this thread print where it dies, if `RUST_BACKTRACE` asks for that, and leave no core file.
    pub fn trace() {
        set_limit(libc::RLIMIT_CORE as _, |_| 0);
        set_aside_a_stack();
        if std::env::var_os("RUST_BACKTRACE").is_some_and(|it| it != "0") {
            before_dying(|| {
                // Naming the frames allocates, which never returns if the thread died inside the allocator.
                // SAFETY: it only sets a timer, whose signal ends the process.
                unsafe { libc::alarm(LAST_WORDS_SECONDS) };
                _ = writeln!(std::io::stderr(), "{}", Backtrace::force_capture());
            });
        }
    }

    /// Gives the first thread a stack of this size, and lets libFuzzer save the input that
    /// overflows it. Its handler needs a stack of its own for that, and uses one only if it finds
    /// one set up, as ASan would.
    pub fn let_libfuzzer_see_overflows(stack: usize) {
        set_limit(libc::RLIMIT_STACK as _, |_| stack as u64);
        // SAFETY: an all-zero `sigaction` is valid, and no handler is installed.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(libc::SIGSEGV, std::ptr::null(), &mut action);
            if action.sa_flags & libc::SA_ONSTACK == 0 {
                set_aside_a_stack();
                action.sa_flags |= libc::SA_ONSTACK;
                libc::sigaction(libc::SIGSEGV, &action, std::ptr::null_mut());
            }
        }
    }

    fn set_aside_a_stack() {
        /// Naming the frames takes far more stack than std leaves a handler.
        const SIZE: usize = 1 << 20;
        static ROOM: OnceLock<usize> = OnceLock::new();
        let room = *ROOM.get_or_init(|| vec![0_u8; SIZE].leak().as_mut_ptr().expose_provenance());
        let stack = libc::stack_t {
            ss_sp: std::ptr::with_exposed_provenance_mut(room),
            ss_flags: 0,
            ss_size: SIZE,
        };
        // SAFETY: the stack is never freed, and each thread that is given it ends before the next is.
        unsafe { libc::sigaltstack(&stack, std::ptr::null_mut()) };
    }

    /// A dying thread for which `is_noted` says true goes to sleep instead, so that the others can
    /// report it. Taking over `memory` bytes is deadly from now on, where the system enforces that.
    pub fn outlive(is_noted: fn() -> bool, memory: u64) {
        set_limit(libc::RLIMIT_DATA as _, |_| memory);
        before_dying(move || {
            if is_noted() {
                set_limit(libc::RLIMIT_DATA as _, |limit| limit.saturating_add(1 << 30));
                // It may hold a lock that the others need, so the process does die in the end.
                std::thread::sleep(std::time::Duration::from_secs(600));
            }
        });
    }

    fn set_limit(resource: i32, new: impl Fn(u64) -> u64) {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls only use the struct, which lives through them.
        unsafe {
            libc::getrlimit(resource as _, &mut limit);
            limit.rlim_cur = new(limit.rlim_cur as _).min(limit.rlim_max as _) as _;
            libc::setrlimit(resource as _, &limit);
        }
    }

    /// Has a thread that meets a deadly signal call this first. Only the first hook counts.
    pub fn before_dying(hook: impl Fn() + Send + Sync + 'static) {
        extern "C" fn handle(_: i32) {
            HOOK.get().inspect(|hook| hook());
            // On return the fault happens again, and meets these.
            for (&signal, earlier) in DEADLY.iter().zip(EARLIER.get().into_iter().flatten()) {
                // SAFETY: the system itself filled in the action.
                unsafe { libc::sigaction(signal, earlier, std::ptr::null_mut()) };
            }
        }
        // SAFETY: all-zero `sigaction`s are valid. The handler may allocate, which can deadlock
        // where the heap is damaged; but its thread is lost already, and is waited
        // for only so long.
        let replace = |signal: i32| unsafe {
            let [mut ours, mut earlier]: [libc::sigaction; 2] = std::mem::zeroed();
            (ours.sa_sigaction, ours.sa_flags) = (handle as *const () as _, libc::SA_ONSTACK);
            libc::sigaction(signal, &ours, &mut earlier);
            earlier
        };
        HOOK.get_or_init(|| Box::new(hook));
        EARLIER.get_or_init(|| DEADLY.map(replace));
    }
}
