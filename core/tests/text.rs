//! Files as people save them read as the clean file does. Damaged ones are refused.

use std::cell::Cell;
use std::io::{self, Read};

use banrye_core::bricks::Board;
use banrye_core::pinball::Table;
use banrye_core::text::{self, Case, Notes};

const BRICKS: &str = "2\n2 3 2\n0 2 0\n1 1 9\n1 2 3\n0 0\n3 0\n1 1\n";
const PINBALL: &str = "2\n5\n0 0 0 3 0\n10 0 -1 0 0\n0 0 0 0 10\n1 2 3 4 5\n0 0 0 0 -1\n\
                       5\n6 0 0 0 0\n0 0 0 0 0\n0 0 6 0 0\n0 0 0 0 0\n0 0 0 0 4\n";

fn read<C: Case>(input: impl AsRef<[u8]>) -> (String, Notes) {
    let mut cases: Vec<C> = Vec::new();
    let notes = text::read_each(input.as_ref(), |case| cases.push(case))
        .unwrap_or_else(|error| panic!("{error}"));
    (text::write(&cases), notes)
}

fn refusal<C: Case>(input: impl AsRef<[u8]>) -> String {
    text::read::<C>(input.as_ref()).err().expect("it should be refused").to_string()
}

fn forms(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let cp949 = |text: String| encoding_rs::EUC_KR.encode(&text).0.into_owned();
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    vec![
        ("clean", clean.into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("BOM", windows.clone().into()),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
        ("UTF-16LE, no BOM", utf16(clean, u16::to_le_bytes)),
        ("UTF-16BE, no BOM", utf16(clean, u16::to_be_bytes)),
        ("CP949 comments", cp949(clean.replace('\n', " // 테스트 케이스 1\n"))),
        ("CP949 spaces", cp949(clean.replace(' ', "\u{3000}"))),
        ("tabs", clean.replace(' ', "\t").into()),
        ("double spaces", clean.replace(' ', "  ").into()),
        ("no-break spaces", clean.replace(' ', "\u{a0}").into()),
        (
            "Latin-1 no-break spaces",
            clean.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect(),
        ),
        ("full-width spaces", clean.replace(' ', "\u{3000}").into()),
        ("trailing spaces", clean.replace('\n', " \n").into()),
        ("indented", clean.replace('\n', "\n  ").into()),
        ("blank lines", format!("\n{}", clean.replace('\n', "\n\n")).into()),
        ("no final newline", clean.trim_end().into()),
        ("Ctrl-Z", format!("{clean}\x1a").into()),
        ("one line", clean.replace('\n', " ").into()),
        ("Unicode minus", clean.replace('-', "\u{2212}").into()),
        ("comments", clean.replace('\n', "// N = 3\n// 4 5\n").into()),
        ("title", format!("5656. 벽돌 깨기 [입력]\n\n{clean}").into()),
        ("title with a number", format!("Problem 5650\n{clean}").into()),
        ("title after numbers", format!("2020 1 17 풀이\n{clean}").into()),
        ("Markdown fence", format!("```\n{clean}```\n").into()),
        ("answers below", format!("{clean}\n#1 3\n#2 0").into()),
        ("answers under a heading", format!("{clean}출력\n#1 3\n#2 0\n").into()),
    ]
}

#[test]
fn every_form_reads_as_the_clean_file() {
    for (name, input) in forms(BRICKS) {
        assert_eq!(read::<Board>(input).0, BRICKS, "{name}");
    }
    for (name, input) in forms(PINBALL) {
        assert_eq!(read::<Table>(input).0, PINBALL, "{name}");
    }
}

#[test]
fn a_board_may_lie_on_the_line_below_its_header() {
    assert_eq!(read::<Board>("2\n2 3 2\n0 2 0 1 1 9\n1 2 3 0 0 3 0 1 1").0, BRICKS);
}

#[test]
fn notes_tell_what_was_skipped_or_assumed() {
    assert_eq!(read::<Board>(BRICKS).1, Notes::default());
    assert_eq!(read::<Table>(PINBALL).1, Notes::default());
    assert_eq!(read::<Board>(format!("{BRICKS}#1 3\n#2 -1\n")).1.answers, [3, -1]);
    assert_eq!(
        read::<Board>(format!("Input\n\n{BRICKS}")).1.warnings,
        ["the text above line 3 is taken as a title"]
    );
    assert_eq!(
        read::<Board>("3\n1 2 2 0 0 0 0\n1 1 2 0 0\n1 2 1 0 0").1.warnings,
        ["case 2 is outside the judge's limits (at least 2 x 2), as are 1 more"]
    );
    let outside =
        ["case 1 is outside the judge's limits (at least 5 x 5, at most five black holes)"];
    assert_eq!(read::<Table>(format!("1 4 {}", "0 ".repeat(16))).1.warnings, outside);
    assert_eq!(
        read::<Table>(format!("1 5 {}{}", "-1 ".repeat(6), "0 ".repeat(19))).1.warnings,
        outside
    );
    assert!(
        read::<Table>(format!("1 5 {}{}", "-1 ".repeat(5), "0 ".repeat(20))).1.warnings.is_empty()
    );
}

#[test]
fn a_single_case_needs_no_count() {
    for input in [
        "2 3 2\n0 2 0\n1 1 9\n",
        "2 3 2 0 2 0 1 1 9",
        "// case 1\n2 3 2 0 2 0 1 1 9",
        "2 3 2\n0 2 0\n1 1 9\n#1 0",
    ] {
        let (read, notes) = read::<Board>(input);
        assert_eq!(read, "1\n2 3 2\n0 2 0\n1 1 9\n");
        assert_eq!(notes.warnings, ["there is no count line, so this is read as one case"]);
    }
    assert_eq!(read::<Board>("Input\n1 2 1\n1 1").0, "1\n1 2 1\n1 1\n");
    assert_eq!(read::<Table>("2 1 0 1 0").0, "2\n1\n0\n1\n0\n", "a valid count wins on one line");
    assert_eq!(read::<Table>("3\n2 0 3\n0 0 0\n1 0 4\n").0, "1\n3\n2 0 3\n0 0 0\n1 0 4\n");
}

#[test]
fn damaged_bricks_files_name_the_line_case_and_cause() {
    let refusals = [
        ("", "line 1: the input is empty"),
        ("// nothing\n", "line 1: every line is a `//` comment"),
        (
            "1\n1 2 2\n0 0\n1 1\n１ ２ ２\n",
            "line 5, case 1: the count is 1, but more numbers follow the last case",
        ),
        (
            "１ １ １ １\n1\n1 2 2\n0 0\n1 1\n",
            "line 1: expected a whole number of up to 18 digits, found `１`",
        ),
        ("hello\n", "line 1: expected a whole number of up to 18 digits, found `hello`"),
        (
            "3개\n1 2 2\n0 0\n1 1\n",
            "line 1: expected a whole number of up to 18 digits, found `3개`",
        ),
        (
            "2;\n1,2,2\n0,0\n1,1\n1 2 2\n1 1\n1 1\n",
            "line 1: expected a whole number of up to 18 digits, found `2;`",
        ),
        ("2 x\n1 2 2\n0 0\n1 1\n", "line 1: expected a whole number of up to 18 digits, found `x`"),
        ("1\n1 2 2\n0 0 0 0 0\n", "line 3, case 1: row 1 should have 2 cells, but has 5"),
        (
            "x 1 2 3 4\n1\n1 2 2 0 0 0 0",
            "line 1: expected a whole number of up to 18 digits, found `x`",
        ),
        (
            "1\n1 2 2 0 0 0 0\n#1 0\n5",
            "line 4, case 1: expected `#2 ANSWER` in the answers below the cases",
        ),
        ("0\n", "line 1: the count is 0, but must be 1 to 1000000"),
        ("999999999999\n1 2 2", "line 1: the count is 999999999999, but must be 1 to 1000000"),
        ("1\n1 2 2\n0\n0 0 0\n", "line 3, case 1: row 1 should have 2 cells, but has 1"),
        ("1\r\n1 2 2\r\n0 0\r\n0 0 0\r\n", "line 4, case 1: row 2 should have 2 cells, but has 3"),
        ("1\r1 2 2\r0 0\r0\r", "line 4, case 1: row 2 should have 2 cells, but has 1"),
        (
            "1\n1 2 3\n0 0\n0 0\n",
            "line 4, case 1: the input is cut off: the board has 2 of its 3 rows",
        ),
        (
            "1\n1 2 3\n0 0\n#1 0\n",
            "line 4, case 1: the input is cut off: the board has 1 of its 3 rows",
        ),
        ("1 1 2 2 0 0 0", "line 1, case 1: the input is cut off in the middle of this case"),
        ("2\n1 2 2\n0 0\n0 0\n", "line 4, case 2: the count is 2, but the cases end after 1"),
        (
            "1\n1 2 2\n0 0\n0 0\n1 2 2\n",
            "line 5, case 1: the count is 1, but more numbers follow the last case",
        ),
        (
            "1 2 2\n0 0\n0 0\n1 2 2\n",
            "line 4, case 1: more numbers follow this case, but there is no count line above it",
        ),
        ("1 2 2\n0 0\n0\n", "line 3, case 1: row 2 should have 2 cells, but has 1"),
        ("1\n1 2 2\n0 0\n0 10\n", "line 4, case 1: a cell is 10, but must be 0 to 9"),
        ("1\n1 2 2\n0 0\n-1 1\n", "line 4, case 1: a cell is -1, but must be 0 to 9"),
        (
            "1\n1 2 2\n0 0\n0 :\n",
            "line 4, case 1: expected a whole number of up to 18 digits, found `:`",
        ),
        (
            "1\n1 2 2\n0 0\n0,1\n",
            "line 4, case 1: expected a whole number of up to 18 digits, found `0,1`",
        ),
        (
            "1\n1 2 2\n0 0\n0 \x1b[1m\n",
            "line 4, case 1: expected a whole number of up to 18 digits, found `\u{fffd}[1m`",
        ),
        (
            "1\n1 2 2\n0 0\n0 저\n",
            "line 4, case 1: expected a whole number of up to 18 digits, found `저`",
        ),
        ("1\n5 2 2\n", "line 2, case 1: the number of shots N is 5, but must be 1 to 4"),
        ("1\n1 13 2\n", "line 2, case 1: the width W is 13, but must be 1 to 12"),
        ("1\n1 2 4000000000\n", "line 2, case 1: the height H is 4000000000, but must be 1 to 15"),
        (
            "1\n1 2\n0 0\n",
            "line 2, case 1: the header should be `N W H`, alone on its line or followed by the whole board",
        ),
        (
            "1\n1 2 2 0\n0 0\n0\n",
            "line 2, case 1: the header should be `N W H`, alone on its line or followed by the whole board",
        ),
        (
            "1\n1 2 2\n0 0\n0 0\n#2 0\n",
            "line 5, case 1: expected `#1 ANSWER` in the answers below the cases",
        ),
        (PINBALL, "line 2, case 1: this is a pinball input, not a bricks one"),
    ];
    for (input, message) in refusals {
        assert_eq!(refusal::<Board>(input), message, "{input:?}");
    }
}

#[test]
fn damaged_pinball_files_name_the_line_case_and_cause() {
    let refusals = [
        ("3\n0 0 0\n0 0\n0 0 0\n", "line 3, case 1: row 2 should have 3 cells, but has 2"),
        ("1\n101\n", "line 2, case 1: the size N is 101, but must be 1 to 100"),
        ("1\n2\n0 0\n0 11\n", "line 4, case 1: a cell is 11, but must be -1 to 10"),
        ("1\n2\n0 0\n-2 0\n", "line 4, case 1: a cell is -2, but must be -1 to 10"),
        (
            "1\n3\n0 0 0\n\n0 7 0\n0 0 0\n",
            "line 5, case 1: wormhole 7 must appear exactly twice, but its count is 1",
        ),
        (
            "1\n2\n6 6\n0 6\n",
            "line 4, case 1: wormhole 6 must appear exactly twice, but its count is 3",
        ),
        // These two would also read as one tiny table without a count.
        ("1\n5\n", "line 2, case 1: the input is cut off: the board has 0 of its 5 rows"),
        (
            "2\n1 0\n1 0\n",
            "line 1: this reads both with and without a count line; put each header and row on its own line",
        ),
        (BRICKS, "line 2, case 1: this is a bricks input, not a pinball one"),
    ];
    for (input, message) in refusals {
        assert_eq!(refusal::<Table>(input), message, "{input:?}");
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    for separator in ["\n", " "] {
        let (bricks, pinball) = (BRICKS.replace('\n', separator), PINBALL.replace('\n', separator));
        (0..bricks.len() - 1).for_each(|end| _ = refusal::<Board>(&bricks[..end]));
        (0..pinball.len() - 1).for_each(|end| _ = refusal::<Table>(&pinball[..end]));
    }
}

#[test]
fn an_error_shows_its_line_even_in_a_huge_one() {
    let error = text::read::<Board>(b"1\n1 2 2\n0 0\n1\t77 // \xb0\xa1\n").unwrap_err();
    assert_eq!((error.line(), error.excerpt()), (4, ("1 77 // 가", 2..4)));

    let input = format!("1 100 {}77 {}", "0 ".repeat(5000), "0 ".repeat(4999));
    let error = text::read::<Table>(input.as_bytes()).unwrap_err();
    let (excerpt, span) = error.excerpt();
    assert_eq!((excerpt.len(), &excerpt[span]), (402, "77"));

    let input = format!("1\n100\n{}", "0 ".repeat(5000));
    assert_eq!(text::read::<Table>(input.as_bytes()).unwrap_err().excerpt().0.len(), 400);
    assert!(
        refusal::<Table>(b"1\n1\n\xe9 1\n").ends_with("found `\u{fffd}`"),
        "a stray lead byte takes no space with it"
    );
}

#[test]
fn the_limits_are_exact() {
    let cases = |count: usize| format!("{count}\n{}", "1\n0\n".repeat(count));
    let mut count = 0;
    text::read_each(cases(text::MAX_CASES).as_bytes(), |_: Table| count += 1).unwrap();
    assert_eq!(count, 1_000_000);
    assert!(refusal::<Table>(cases(text::MAX_CASES + 1)).contains("must be 1 to 1000000"));
    // The zeroes are never touched, so they take no memory.
    assert_eq!(
        refusal::<Table>(vec![0; text::MAX_BYTES + 1]),
        "line 1: the input is over the limit of 1024 MiB"
    );
}

fn assert_streams_as_it_reads(input: &[u8], name: &str) {
    let (mut whole, mut streamed) = (Vec::<Table>::new(), Vec::<Table>::new());
    let expected = text::read_each(input, |case| whole.push(case));
    // A pipe gives its bytes in pieces.
    let (start, rest) = input.split_at(input.len().min(3));
    assert_eq!(
        text::read_from(start.chain(rest), |case| streamed.push(case)).unwrap(),
        expected,
        "{name}"
    );
    assert!(streamed == whole, "{name}");
}

fn long_pinball(copies: usize) -> String {
    format!("{}\n{}", 2 * copies, PINBALL[2..].repeat(copies))
}

#[test]
fn a_stream_reads_as_the_whole_does_in_every_form() {
    for clean in [PINBALL.into(), long_pinball(3000)] {
        forms(&clean).iter().for_each(|(name, input)| assert_streams_as_it_reads(input, name));
    }
    let (long, gap) = (long_pinball(3000), " ".repeat(300_000));
    assert_streams_as_it_reads(
        format!("{}{gap}{}", &long[..200_000], &long[200_000..]).as_bytes(),
        "a gap",
    );
}

#[test]
fn a_long_stream_may_be_one_case_that_starts_like_many() {
    let comments = "// and so on\n".repeat(20_000);
    for (size, row) in [(2, "1 0".into()), (3, "1 0 1".into()), (100, "2 ".repeat(100))] {
        let input = format!("{size}\n{}{comments}", format!("{row}\n").repeat(size));
        assert_streams_as_it_reads(input.as_bytes(), &row);
    }
}

#[test]
fn a_signal_does_not_end_a_stream() {
    struct Interrupted(bool);
    impl Read for Interrupted {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::take(&mut self.0) { Err(io::ErrorKind::Interrupted.into()) } else { Ok(0) }
        }
    }
    let ((start, rest), mut count) = (PINBALL.as_bytes().split_at(9), 0);
    let input = start.chain(Interrupted(true)).chain(rest);
    text::read_from(input, |_: Table| count += 1).unwrap().unwrap();
    assert_eq!(count, 2);
}

#[test]
fn a_stream_drops_one_bom_as_the_whole_does() {
    let twice = "\u{feff}\u{feff}";
    assert_streams_as_it_reads(twice.as_bytes(), "UTF-8");
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let input: Vec<u8> = twice.encode_utf16().flat_map(bytes).collect();
        (0..=input.len()).for_each(|end| assert_streams_as_it_reads(&input[..end], "UTF-16"));
    }
}

#[test]
fn a_fault_anywhere_near_the_windows_edge_gives_the_same_error() {
    for form in [long_pinball(1400), long_pinball(1400).replace('\n', "\r\n")] {
        // It slides 24 KiB before its end, which a long comment hides.
        let at = form[..100_000].rfind("\n5").unwrap() + 1;
        for shift in (0..240).step_by(7) {
            let padded = format!(
                "{}//{}\n{}",
                &form[..at],
                "x".repeat((128 << 10) - at - shift),
                &form[at..]
            );
            let edge = (128 << 10) - 4;
            assert_streams_as_it_reads(padded.as_bytes(), "sound");
            assert_streams_as_it_reads(&padded.as_bytes()[..edge + 9], "cut off");
            for damage in ["x", " 0 ", "\n", "//"] {
                assert_streams_as_it_reads(
                    format!("{}{damage}{}", &padded[..edge], &padded[edge..]).as_bytes(),
                    damage,
                );
            }
        }
    }
}

#[test]
fn a_long_stream_is_not_held_whole_and_its_failure_is_not_its_end() {
    struct Counted<'c>(&'c [u8], &'c Cell<usize>);
    impl Read for Counted<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1.set(self.1.get().max(buffer.len()));
            self.0
                .read(buffer)
                .and_then(|count| if count > 0 { Ok(count) } else { Err(io::Error::other("lost")) })
        }
    }
    let (input, largest_read, mut count) = (long_pinball(20_000), Cell::new(0), 0);
    let result = text::read_from(Counted(input.as_bytes(), &largest_read), |_: Table| count += 1);
    assert_eq!((result.unwrap_err().to_string(), count), ("lost".into(), 40_000));
    assert!(largest_read.get() <= 128 << 10);
}
