//! What `compare` prints when a function panics, ends the process or hangs. Each test starts itself again.

use std::process::Command;
use std::time::Duration;

/// What a process prints in which `fast` does this on any list of three or more.
fn printed(test: &str, deed: fn()) -> String {
    if std::env::var_os("BANRYE_DOOMED").is_some() {
        let fast = |bytes: &Vec<u8>| {
            if bytes.len() >= 3 {
                deed()
            }
        };
        banrye_search::compare(|_| (), fast).patience(Duration::from_millis(200)).assert();
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again
        .args(["--exact", test, "--nocapture"])
        .env("BANRYE_DOOMED", "")
        .env("RUST_BACKTRACE", "0")
        .output()
        .unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_panic_is_shown_once() {
    let text = printed("a_panic_is_shown_once", || panic!("too long"));
    assert_eq!(
        (text.matches("too long").count(), text.contains("input: [0, 0, 0]")),
        (1, true),
        "{text}"
    );
}

#[test]
fn a_hang_shows_its_input() {
    let text = printed("a_hang_shows_its_input", || {
        loop {
            std::thread::park()
        }
    });
    assert!(
        text.contains("fast does not finish within 200ms\ninput (it may not be the smallest): ["),
        "{text}"
    );
}

#[test]
#[cfg(unix)]
fn an_abort_shows_its_input() {
    let text = printed("an_abort_shows_its_input", || std::process::abort());
    assert!(
        text.contains("fast ends the process\ninput (it may not be the smallest): ["),
        "{text}"
    );
}

#[test]
#[cfg(unix)]
fn an_overflow_shows_its_input() {
    fn descend(depth: u64) -> u64 {
        if depth == u64::MAX { 0 } else { std::hint::black_box(descend(depth + 1)) + 1 }
    }
    let text = printed("an_overflow_shows_its_input", || _ = descend(0));
    assert!(
        text.contains("fast ends the process\ninput") && text.contains("overflowed its stack"),
        "{text}"
    );
}

/// The lock on standard error stands for the allocator's.
#[test]
#[cfg(unix)]
fn a_probe_that_dies_on_a_lock_still_ends() {
    if std::env::var_os("BANRYE_DOOMED").is_some() {
        let _held = std::io::stderr().lock();
        _ = std::thread::spawn(|| {
            banrye_runtime::deaths::trace();
            std::process::abort()
        })
        .join();
    }
    for (backtrace, signal) in [("0", "SIGABRT"), ("1", "SIGALRM")] {
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["a_probe_that_dies", "--nocapture"]).env("BANRYE_DOOMED", "");
        let status = again.env("RUST_BACKTRACE", backtrace).output().unwrap().status;
        assert!(status.to_string().contains(signal), "{status}");
    }
}
