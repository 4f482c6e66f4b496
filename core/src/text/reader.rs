//! Reads what surrounds the cases: a title, the count, and answers pasted below.

use super::encoding::{printable, to_ascii_compatible};
use super::error::{Cause, Error, Fault, line_number};
use super::lexer::{Kind, Lexer, Token};
use super::parser::{self, line_fault};
use super::window::Source;
use super::{Case, MAX_BYTES, MAX_CASES};
use crate::bricks::Board;
use crate::pinball::Table;

/// What an input held besides its cases.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// What was skipped or assumed, and which cases the judge would never give.
    pub warnings: Vec<String>,
    /// The expected output pasted below the cases, if any, in the order of the cases.
    pub answers: Vec<i64>,
}

/// Hands over the cases one by one, so that a large input needs no memory beyond its own size.
///
/// An error may come after some cases were handed over: act on them only once this returns `Ok`.
///
/// ```
/// use banrye_core::{bricks::Board, text};
///
/// let mut widths = Vec::new();
/// let notes = text::read_each(b"1\n1 2 2\n0 0\n1 1\n#1 1\n", |board: Board| widths.push(board.width()))?;
/// assert_eq!((widths, notes.answers), (vec![2], vec![1]));
/// # Ok::<(), text::Error>(())
/// ```
pub fn read_each<C: Case>(input: &[u8], mut visit: impl FnMut(C)) -> Result<Notes, Error> {
    C::read_slice(input, &mut visit)
}

pub fn read_slice<C: Case>(input: &[u8], visit: &mut dyn FnMut(C)) -> Result<Notes, Error> {
    if input.len() > MAX_BYTES {
        return Err(too_large());
    }
    read_text(&to_ascii_compatible(input), visit)
}

pub(super) fn too_large() -> Error {
    Fault::new(0..0, Cause::TooLarge).locate(&[], 0)
}

pub(super) fn read_text<C: Case>(input: &[u8], visit: &mut dyn FnMut(C)) -> Result<Notes, Error> {
    read_all(input, visit).map_err(|fault| {
        let other = other_puzzle::<C, Board>(input).or_else(|| other_puzzle::<C, Table>(input));
        Fault { cause: other.unwrap_or(fault.cause), ..fault }.locate(input, 0)
    })
}

/// The error for a long input whose `beginning` has a word where a number must be. No more need be read then.
pub(super) fn early_word<C: Case>(beginning: &[u8]) -> Option<Error> {
    let fault = read_all::<C>(beginning, &mut drop).err()?;
    // Near the cut, the rest of a line may make it a title.
    let is_sure =
        matches!(fault.cause, Cause::NotANumber(_)) && fault.span.start < beginning.len() / 2;
    is_sure.then(|| fault.locate(beginning, 0))
}

fn other_puzzle<C: Case, Other: Case>(input: &[u8]) -> Option<Cause> {
    // Tiny boards on one line each fit almost any numbers, so only official ones count.
    let mut official = true;
    let fits = C::PUZZLE != Other::PUZZLE
        && read_all(input, &mut |case: Other| official &= case.is_official()).is_ok()
        && official;
    fits.then_some(Cause::OtherPuzzle { expected: C::PUZZLE, found: Other::PUZZLE })
}

fn read_all<C: Case>(input: &[u8], visit: &mut dyn FnMut(C)) -> Result<Notes, Fault> {
    let mut start = Lexer { input, offset: 0 };
    start.skip_blank_lines();
    let first_line = start.offset;
    let title = skip_title(&mut start)?;
    let mut notes = match read_cases::<C>(&mut { start }, None, &mut drop) {
        Ok(_) if lacks_count::<C>(start)? => match title {
            // What passed for a title may be the count, or earlier cases, with a typo in each line.
            Some(word) if has_digits(&input[first_line..start.offset]) => return Err(word),
            _ => read_cases(&mut { start }, None, visit)?,
        },
        Ok(_) => read_counted(start, visit)?,
        // Neither reading works: the one that got further is the one that the writer meant.
        Err(uncounted) => read_counted(start, visit).map_err(|counted| {
            let line = |fault: &Fault| line_number(input, fault.span.start);
            let in_first_case = counted.case.is_none_or(|case| case == 1);
            let further =
                in_first_case && !is_cut_off(&counted) && line(&uncounted) > line(&counted);
            if further && starts_like_case::<C>(start) { uncounted } else { counted }
        })?,
    };
    notes.warnings.splice(0..0, title.map(|_| title_warning(start)));
    Ok(notes)
}

pub(super) fn title_warning(below: Lexer<'_>) -> String {
    format!("the text above line {} is taken as a title", line_number(below.input, below.offset))
}

/// In any script: full-width digits are no numbers to the lexer, but are not to be skipped either.
fn has_digits(text: &[u8]) -> bool {
    printable(text).contains(char::is_numeric)
}

fn is_numeral(token: &Token, input: &[u8]) -> bool {
    matches!(token.kind, Kind::Number(_))
        || token.kind == Kind::Word
            && printable(&input[token.span.clone()]).chars().all(char::is_numeric)
}

/// Whether the first line is a whole header, and the second no header.
fn starts_like_case<C: Case>(mut lexer: Lexer<'_>) -> bool {
    let first = lexer.line().count();
    lexer.skip_blank_lines();
    first == C::HEADER.len() && (first > 1 || lexer.line().count() > 1)
}

/// Decides for an input that reads as one case without a count.
fn lacks_count<C: Case>(start: Lexer<'_>) -> Result<bool, Fault> {
    match read_counted::<C>(start, &mut drop) {
        Ok(_) if starts_like_case::<C>(start) => Err(line_fault(start, Cause::Ambiguous)),
        Ok(_) => Ok(false),
        // It may as well be the beginning of a longer input.
        Err(fault) if is_cut_off(&fault) && !starts_like_case::<C>(start) => Err(fault),
        Err(_) => Ok(true),
    }
}

fn is_cut_off(fault: &Fault) -> bool {
    matches!(fault.cause, Cause::CutOff | Cause::MissingRows { .. } | Cause::MissingCases { .. })
}

/// Skips the lines above the first that is all numbers. Returns the first word in them, as a fault.
pub(super) fn skip_title(lexer: &mut Lexer<'_>) -> Result<Option<Fault>, Fault> {
    /// A line with more numbers is a damaged row or case, not a title.
    const MOST_NUMBERS: usize = 3;
    let mut first_word = None;
    loop {
        lexer.skip_blank_lines();
        let mut ahead = *lexer;
        let mut line = ahead.line().take(MOST_NUMBERS + 1);
        let word = line.find_map(|token| parser::number(token, lexer.input).err());
        let is_title = |mut line: Lexer<'_>| {
            line.line().filter(|token| is_numeral(token, lexer.input)).nth(MOST_NUMBERS).is_none()
        };
        match word {
            Some(word) if is_title(*lexer) => _ = first_word.get_or_insert(word),
            _ if lexer.peek().kind == Kind::End => {
                let cause =
                    if lexer.input.contains(&b'/') { Cause::OnlyComments } else { Cause::Empty };
                return Err(first_word.unwrap_or(Fault::new(0..0, cause)));
            }
            _ => break,
        }
        lexer.line().count();
    }
    Ok(first_word)
}

fn read_counted<C: Case>(mut lexer: Lexer<'_>, visit: &mut dyn FnMut(C)) -> Result<Notes, Fault> {
    let count = read_count(&mut lexer)?;
    read_cases(&mut lexer, Some(count), visit)
}

pub(super) fn read_count(lexer: &mut Lexer<'_>) -> Result<usize, Fault> {
    let token = lexer.next();
    let count = parser::number(token.clone(), lexer.input)?;
    if !(1..=MAX_CASES as i64).contains(&count) {
        return Err(Fault::new(token.span, Cause::Count(count)));
    }
    Ok(count as usize)
}

pub(super) fn read_cases<C: Case>(
    source: &mut impl Source,
    count: Option<usize>,
    visit: &mut dyn FnMut(C),
) -> Result<Notes, Fault> {
    let cases = count.unwrap_or(1);
    let (mut first_unofficial, mut unofficial) = (None, 0);
    for number in 1..=cases {
        let case = source.parse(|lexer| {
            lexer.skip_blank_lines();
            if lexer.at_end_of_cases() {
                return Err(line_fault(
                    *lexer,
                    Cause::MissingCases { count: cases, found: number - 1 },
                ));
            }
            parser::case(lexer)
        });
        let case: C = case.map_err(|fault| fault.in_case(number))?;
        if !case.is_official() {
            first_unofficial.get_or_insert(number);
            unofficial += 1;
        }
        visit(case);
    }

    let extra = count.map_or(Cause::MissingCount, Cause::ExtraCases);
    let answers = source.parse(|lexer| read_answers(lexer, &extra));
    let mut notes =
        Notes { answers: answers.map_err(|fault| fault.in_case(cases))?, ..Notes::default() };
    if count.is_none() {
        notes.warnings.push("there is no count line, so this is read as one case".into());
    }
    if let Some(first) = first_unofficial {
        let others = if unofficial > 1 {
            format!(", as are {} more", unofficial - 1)
        } else {
            String::new()
        };
        notes
            .warnings
            .push(format!("case {first} is outside the judge's limits ({}){others}", C::OFFICIAL));
    }
    Ok(notes)
}

/// Reads `#1 12` and so on to the end of the input. Lines without digits, such as a heading, are skipped.
fn read_answers(lexer: &mut Lexer<'_>, extra: &Cause) -> Result<Vec<i64>, Fault> {
    let mut answers = Vec::new();
    loop {
        lexer.skip_blank_lines();
        let mut below = *lexer;
        if !lexer.at_line_end() && below.line().all(|token| !has_digits(&lexer.input[token.span])) {
            *lexer = below;
            continue;
        }
        let (start, number) = (*lexer, answers.len() + 1);
        match (lexer.next().kind, lexer.next().kind) {
            (Kind::End, _) => return Ok(answers),
            (Kind::Label(label), Kind::Number(answer)) if label == number as i64 => {
                answers.push(answer)
            }
            _ if number == 1 && is_numeral(&start.peek(), start.input) => {
                return Err(line_fault(start, extra.clone()));
            }
            _ => return Err(line_fault(start, Cause::Answer(number))),
        }
    }
}
