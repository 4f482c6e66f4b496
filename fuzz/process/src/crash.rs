//! Reads why a Rust program, or one with a sanitizer, died.

/// The cause that a log gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash<'l> {
    /// Rust code panicked.
    Panic {
        /// The file and the line, such as `src/a.rs:7`.
        place: &'l str,
        /// Only its first line.
        message: &'l str,
    },
    /// ASan's name for the error, such as `double-free`.
    Sanitizer(&'l str),
    /// valgrind saw a value used that was never written.
    Uninitialized,
    /// As Rust's runtime or ASan reports it.
    StackOverflow,
    /// An allocation failed, or it went past libFuzzer's limit.
    OutOfMemory,
    /// libFuzzer gave up waiting for one input.
    Timeout,
}

impl<'l> Crash<'l> {
    /// `None` if the log names no cause.
    pub fn in_log(log: &'l str) -> Option<Self> {
        let after = |marker: &str| Some(log.split_once(marker)?.1);
        if let Some(mut lines) = after("panicked at ").map(str::lines) {
            // The column is left out.
            let place = lines.next()?.rsplitn(3, ':').last()?;
            return Some(Self::Panic { place, message: lines.next().unwrap_or_default() });
        }
        // The first line of a report may be a sentence, as in "attempting double-free on ...".
        let report = after("SUMMARY: AddressSanitizer: ").or(after("ERROR: AddressSanitizer: "));
        match report.and_then(|report| report.split([' ', ':', '\r', '\n']).next()) {
            Some("stack-overflow") => Some(Self::StackOverflow),
            Some(error) => Some(Self::Sanitizer(error)),
            None => [
                ("has overflowed its stack", Self::StackOverflow),
                ("memory allocation of", Self::OutOfMemory),
                ("libFuzzer: out-of-memory", Self::OutOfMemory),
                ("libFuzzer: timeout", Self::Timeout),
                ("uninitialised", Self::Uninitialized),
            ]
            .into_iter()
            .find_map(|(marker, crash)| log.contains(marker).then_some(crash)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Crash;

    #[test]
    fn each_cause_has_its_own_name() {
        let asan = |error: &str, summary: &str| {
            format!(
                "==1==ERROR: AddressSanitizer: {error}\nSUMMARY: AddressSanitizer: {summary}\r\n"
            )
        };
        let logs = [
            (
                asan("attempting double-free on 0x5", "double-free (a+0x1)"),
                Crash::Sanitizer("double-free"),
            ),
            (asan("attempting free on address", "bad-free"), Crash::Sanitizer("bad-free")),
            (asan("stack-overflow on address", "stack-overflow a.c:3"), Crash::StackOverflow),
            (
                "ERROR: AddressSanitizer: heap-use-after-free on".into(),
                Crash::Sanitizer("heap-use-after-free"),
            ),
            (
                "thread 'a' panicked at C:\\b.rs:7:2:\r\nwhy\r\n".into(),
                Crash::Panic { place: "C:\\b.rs:7", message: "why" },
            ),
            ("SUMMARY: libFuzzer: timeout".into(), Crash::Timeout),
        ];
        for (log, crash) in logs {
            assert_eq!(Crash::in_log(&log), Some(crash));
        }
        assert_eq!(Crash::in_log("error: cannot serve the request"), None);
    }
}
