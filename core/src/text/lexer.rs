//! Splits the input into numbers, words and line ends.
//!
//! It works on bytes. That is sound for UTF-8 and CP949 alike, because neither uses a digit, a
//! slash, an ASCII space or a line end inside a longer character.

use std::ops::Range;

/// Spaces beyond ASCII. In UTF-8: no-break, full-width, thin, narrow no-break, zero-width, and a
/// stray BOM. Then full-width in CP949 and no-break in Latin-1.
const WIDE_SPACES: [&[u8]; 8] = [
    "\u{a0}".as_bytes(),
    "\u{3000}".as_bytes(),
    "\u{2009}".as_bytes(),
    "\u{202f}".as_bytes(),
    "\u{200b}".as_bytes(),
    "\u{feff}".as_bytes(),
    b"\xa1\xa1",
    b"\xa0",
];

/// The hyphen, then the minus sign, en dash and full-width hyphen that editors put for it.
const MINUS_SIGNS: [&[u8]; 4] =
    [b"-", "\u{2212}".as_bytes(), "\u{2013}".as_bytes(), "\u{ff0d}".as_bytes()];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number(i64),
    /// `#3`, which starts a line of the judge's output.
    Label(i64),
    Word,
    LineEnd,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// A place in the input. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    pub input: &'a [u8],
    pub offset: usize,
}

impl Lexer<'_> {
    pub fn next(&mut self) -> Token {
        while let Some(length) = space(self.rest()) {
            self.offset += length;
        }
        if self.rest().starts_with(b"//") {
            self.offset += self.rest().iter().take_while(|&&byte| !is_line_end(byte)).count();
        }
        let start = self.offset;
        let kind = match self.rest() {
            [] => Kind::End,
            [b'\n' | b'\r', ..] => {
                self.offset += 1;
                Kind::LineEnd
            }
            _ => {
                while !ends_word(self.rest()) {
                    self.offset += character_length(self.rest());
                }
                classify(&self.input[start..self.offset])
            }
        };
        Token { kind, span: start..self.offset }
    }

    pub fn peek(mut self) -> Token {
        self.next()
    }

    pub fn at_line_end(self) -> bool {
        !self.at_digit() && matches!(self.peek().kind, Kind::LineEnd | Kind::End)
    }

    /// Whether the cases have run out here, once blank lines are skipped.
    pub fn at_end_of_cases(self) -> bool {
        !self.at_digit() && matches!(self.peek().kind, Kind::End | Kind::Label(_))
    }

    /// The usual case, which settles a look ahead without reading the token.
    fn at_digit(self) -> bool {
        matches!(self.rest(), [b'0'..=b'9', ..] | [b' ', b'0'..=b'9', ..])
    }

    pub fn skip_blank_lines(&mut self) {
        while !self.rest().first().is_some_and(u8::is_ascii_digit) {
            let token = self.next();
            if token.kind != Kind::LineEnd {
                self.offset = token.span.start;
                return;
            }
        }
    }

    /// Takes the tokens up to the end of the line.
    pub fn line(&mut self) -> impl Iterator<Item = Token> {
        std::iter::from_fn(|| (!self.at_line_end()).then(|| self.next()))
    }

    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.input[self.offset..]
    }
}

pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The length of the space at the start of `bytes`. Old Windows tools end a file with Ctrl-Z.
fn space(bytes: &[u8]) -> Option<usize> {
    match bytes.first()? {
        b' ' | b'\t' | 0x0b | 0x0c | 0x1a => Some(1),
        0x80.. => {
            WIDE_SPACES.iter().find(|space| bytes.starts_with(space)).map(|space| space.len())
        }
        _ => None,
    }
}

fn ends_word(rest: &[u8]) -> bool {
    matches!(rest, [] | [b'\n' | b'\r', ..] | [b'/', b'/', ..]) || space(rest).is_some()
}

/// Stepping by whole UTF-8 characters keeps their inner bytes from passing for a Latin-1 space.
fn character_length(bytes: &[u8]) -> usize {
    let is_continuation = |byte: &&u8| bytes[0] >= 0xc0 && (0x80..0xc0).contains(*byte);
    1 + bytes[1..]
        .iter()
        .take(bytes[0].leading_ones().saturating_sub(1) as usize)
        .take_while(is_continuation)
        .count()
}

fn classify(word: &[u8]) -> Kind {
    let negative = || MINUS_SIGNS.iter().find_map(|sign| natural(word.strip_prefix(*sign)?));
    let number = natural(word).or_else(|| negative().map(|value| -value)).map(Kind::Number);
    number.or_else(|| natural(word.strip_prefix(b"#")?).map(Kind::Label)).unwrap_or(Kind::Word)
}

fn natural(digits: &[u8]) -> Option<i64> {
    let push = |value: i64, &digit: &u8| {
        let digit = char::from(digit).to_digit(10)?;
        value.checked_mul(10)?.checked_add(digit.into())
    };
    digits.iter().try_fold(0, push).filter(|_| !digits.is_empty())
}
