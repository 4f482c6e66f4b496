//! Stops reading what is plainly no input. The reader would hold one endless word or gap whole.

use std::io::{self, Read};

/// The most bytes that may pass with no number in them.
const LONGEST: usize = 16 << 20;

/// A source that fails once it has gone that many bytes without both a digit and blank space.
pub struct Bounded<R> {
    source: R,
    /// The bytes since the last piece with a digit, and since the last with blank space.
    stretches: [usize; 2],
}

impl<R> Bounded<R> {
    pub fn new(source: R) -> Self {
        Self { source, stretches: [0; 2] }
    }
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = buffer.len().min(1 << 20);
        let count = self.source.read(&mut buffer[..piece])?;
        for (stretch, ends_it) in
            self.stretches.iter_mut().zip([u8::is_ascii_digit, u8::is_ascii_whitespace])
        {
            *stretch = if buffer[..count].iter().any(ends_it) { 0 } else { *stretch + count };
            if *stretch > LONGEST {
                return Err(io::Error::other(format!(
                    "it has {} MiB with no number in them",
                    LONGEST >> 20
                )));
            }
        }
        Ok(count)
    }
}
