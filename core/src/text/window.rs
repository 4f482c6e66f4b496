//! A window that slides over a long input, so that it need not be held whole.

use std::io::{self, ErrorKind, Read};

use super::error::{CONTEXT, Error, Fault, line_number};
use super::lexer::{Lexer, is_line_end};

/// Small enough to stay in a CPU's cache.
const SIZE: usize = 128 << 10;
/// With less than this left, the next case may be cut off. A full-size table takes 20 KB.
const LOW: usize = 24 << 10;

/// Text that is read a piece at a time: a [`Lexer`] that has all of it, or a [`Window`].
pub trait Source {
    fn parse<T>(&mut self, read: impl Fn(&mut Lexer<'_>) -> Result<T, Fault>) -> Result<T, Fault>;
}

impl Source for Lexer<'_> {
    fn parse<T>(&mut self, read: impl Fn(&mut Lexer<'_>) -> Result<T, Fault>) -> Result<T, Fault> {
        read(self)
    }
}

pub struct Window<R> {
    input: R,
    buffer: Vec<u8>,
    filled: usize,
    /// Where the text ends. Until the input does, that is after a space, so that no token is split.
    end: usize,
    pub offset: usize,
    /// Those that have slid out.
    earlier_lines: usize,
    has_ended: bool,
    /// What ended the input, if it ended early.
    pub failure: Option<io::Error>,
}

impl<R: Read> Window<R> {
    pub fn new(input: R) -> Self {
        let mut window = Self {
            input,
            buffer: vec![0; SIZE],
            filled: 0,
            end: 0,
            offset: 0,
            earlier_lines: 0,
            has_ended: false,
            failure: None,
        };
        window.fill();
        window
    }

    pub fn lexer(&self) -> Lexer<'_> {
        Lexer { input: &self.buffer[..self.end], offset: self.offset }
    }

    /// The whole input, for a window that has not slid yet.
    pub fn whole(&mut self) -> &[u8] {
        if !self.has_ended {
            self.failure = self.input.read_to_end(&mut self.buffer).err();
            self.end = if self.failure.is_some() { 0 } else { self.buffer.len() };
        }
        &self.buffer[..self.end]
    }

    /// What it holds, if more is to come.
    pub fn unfinished(&self) -> Option<&[u8]> {
        (!self.has_ended).then_some(&self.buffer)
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn locate(&self, fault: Fault) -> Error {
        fault.locate(self.lexer().input, self.earlier_lines)
    }

    /// Drops what was read, but for what an error may quote. If that frees too little, it grows.
    fn slide(&mut self) {
        let dropped = self.offset.saturating_sub(CONTEXT);
        self.earlier_lines += line_number(&self.buffer, dropped) - 1;
        self.buffer.copy_within(dropped..self.filled, 0);
        (self.offset, self.filled) = (self.offset - dropped, self.filled - dropped);
        if self.filled > self.buffer.len() / 2 {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        self.fill();
    }

    fn fill(&mut self) {
        while self.filled < self.buffer.len() && !self.has_ended {
            match self.input.read(&mut self.buffer[self.filled..]) {
                Ok(count) => (self.filled, self.has_ended) = (self.filled + count, count == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.has_ended) = (Some(error), true),
            }
        }
        let last_space = || self.buffer.iter().rposition(u8::is_ascii_whitespace);
        self.end = if self.has_ended { self.filled } else { last_space().map_or(0, |at| at + 1) };
    }
}

impl<R: Read> Source for Window<R> {
    /// A result stands only if there is text beyond all that it rests on. Otherwise it may be due
    /// to the window's end, and the reading is done again with more.
    fn parse<T>(&mut self, read: impl Fn(&mut Lexer<'_>) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.end < self.offset + LOW && !self.has_ended {
            self.slide();
        }
        loop {
            let mut lexer = self.lexer();
            let result = read(&mut lexer);
            let mut beyond = lexer;
            if let Err(fault) = &result {
                // Its message may count the whole line.
                beyond.offset = beyond.offset.max(fault.span.end);
                beyond.offset +=
                    beyond.rest().iter().take_while(|&&byte| !is_line_end(byte)).count();
            }
            beyond.skip_blank_lines();
            if self.has_ended || !beyond.at_line_end() {
                self.offset = lexer.offset;
                return result;
            }
            self.slide();
        }
    }
}
