//! Reads one case.
//!
//! A board either has a line for each row, or lies wholly on one line. Nothing in between is
//! accepted, because there a missing cell would shift every later one unnoticed.

use super::encoding::printable;
use super::error::{Cause, Fault};
use super::lexer::{Kind, Lexer, Token};
use super::{Case, plain_row};
use crate::BoardError;
use crate::limits::Limit;

/// Reads the case that starts at `lexer`.
pub fn case<C: Case>(lexer: &mut Lexer<'_>) -> Result<C, Fault> {
    let start = *lexer;
    let bad_header = |lexer: Lexer<'_>| match lexer.peek().kind {
        Kind::End => Fault::new(lexer.offset..lexer.offset, Cause::CutOff),
        _ => line_fault(start, Cause::Header(C::HEADER_NAMES)),
    };
    let mut header = [0; 3];
    for (value, limit) in header.iter_mut().zip(C::HEADER) {
        if lexer.at_line_end() {
            lexer.skip_blank_lines();
            return Err(bad_header(*lexer));
        }
        *value = limited(lexer, limit)? as usize;
    }
    let (width, height) = C::dimensions(&header);
    let mut cells = vec![0; width * height];

    let shares_header_line = !lexer.at_line_end();
    lexer.skip_blank_lines();
    let first_row = *lexer;
    let starts_with_row = plain_row::read(lexer.rest(), &C::CELL, &mut cells[..width]).is_some();
    let on_one_line =
        shares_header_line || !starts_with_row && fills_line(first_row, width, cells.len());
    if on_one_line {
        for cell in &mut cells {
            if lexer.at_line_end() {
                lexer.skip_blank_lines();
                return Err(bad_header(*lexer));
            }
            *cell = limited(lexer, &C::CELL)? as i8;
        }
    } else {
        for (index, cells) in cells.chunks_exact_mut(width).enumerate() {
            match plain_row::read(lexer.rest(), &C::CELL, cells) {
                Some(length) => lexer.offset += length,
                None => row(lexer, &C::CELL, cells, index, height)?,
            }
        }
    }

    C::assemble(&header, cells).map_err(|error| {
        let mut place = first_row;
        if let (BoardError::UnpairedWormhole { row, .. }, false) = (&error, on_one_line) {
            for _ in 0..*row {
                place.line().count();
                place.skip_blank_lines();
            }
        }
        line_fault(place, error.into())
    })
}

/// Whether the line at `lexer` holds exactly a whole board, rather than one row.
fn fills_line(mut lexer: Lexer<'_>, width: usize, area: usize) -> bool {
    area > width && lexer.line().take(area + 1).count() == area
}

fn row(
    lexer: &mut Lexer<'_>,
    limit: &Limit,
    cells: &mut [i8],
    index: usize,
    height: usize,
) -> Result<(), Fault> {
    lexer.skip_blank_lines();
    let start = *lexer;
    if start.at_end_of_cases() {
        return Err(line_fault(start, Cause::MissingRows { expected: height, found: index }));
    }
    let mut found = 0;
    while !lexer.at_line_end() {
        match cells.get_mut(found) {
            Some(cell) => *cell = limited(lexer, limit)? as i8,
            None => _ = number(lexer.next(), lexer.input)?,
        }
        found += 1;
    }
    if found != cells.len() {
        return Err(line_fault(
            start,
            Cause::RowLength { row: index + 1, expected: cells.len(), found },
        ));
    }
    // The fast path takes over again only at the very start of a row.
    lexer.skip_blank_lines();
    Ok(())
}

fn limited(lexer: &mut Lexer<'_>, limit: &Limit) -> Result<i64, Fault> {
    let token = lexer.next();
    let value = number(token.clone(), lexer.input)?;
    limit.check(value).map_err(|error| Fault::new(token.span, error))?;
    Ok(value)
}

pub fn number(token: Token, input: &[u8]) -> Result<i64, Fault> {
    const SHOWN: usize = 24;
    if let Kind::Number(value) = token.kind {
        return Ok(value);
    }
    let word = &input[token.span.clone()];
    Err(Fault::new(token.span, Cause::NotANumber(printable(&word[..word.len().min(SHOWN)]))))
}

/// A fault that points at the rest of the line.
pub fn line_fault(mut lexer: Lexer<'_>, cause: Cause) -> Fault {
    let start = lexer.peek().span.start;
    let end = lexer.line().last().map_or(start, |token| token.span.end);
    Fault::new(start..end, cause)
}
