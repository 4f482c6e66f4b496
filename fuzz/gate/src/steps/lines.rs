//! The gate's step that says what the steered search did with each changed line.

use std::path::Path;

use banrye_report::{ChangedFile, Line, Status, counted, never_ran};
use banrye_runtime::protocol::Seen;

use super::change::is_code;
use banrye_steer::sites::{Site, SiteKind, Standing};

/// What becomes of a line that never ran.
#[derive(Clone, Copy, PartialEq)]
pub enum Unrun {
    /// There is no verdict.
    Refused,
    Accepted,
    /// An example is not expected to reach every line.
    Listed,
}

/// Fills in the lines, and gives the step's row. `sites` are those that were built, each with what was seen at it.
pub fn judge(
    changes: &mut [ChangedFile],
    sites: &[(&Site, &Seen)],
    unrun: Unrun,
) -> (Status, String) {
    for file in changes.iter_mut() {
        let sites = Vec::from_iter(
            sites.iter().copied().filter(|(site, _)| site.path == Path::new(&file.path)),
        );
        let has_words =
            |line: &str| is_code(line) && line.replace("else", "").contains(char::is_alphanumeric);
        file.lines
            .iter_mut()
            .filter(|line| has_words(&line.text))
            .for_each(|line| fill(line, &sites));
    }
    let lines = || changes.iter().flat_map(|file| &file.lines);
    let code = format!(
        "{} of code",
        counted(lines().filter(|line| line.runs.is_some()).count(), "changed line")
    );
    let one_way = lines().map(|line| line.remarks.len()).sum::<usize>();
    match (never_ran(changes), unrun) {
        _ if !lines().any(|line| is_code(&line.text)) => {
            (Status::Passed, "no line of code was added or altered".into())
        }
        _ if lines().all(|line| line.runs.is_none()) => (
            Status::Review,
            "no changed line can be counted: they are declarations or tests".into(),
        ),
        (0, _) if one_way == 0 => (Status::Passed, format!("{code} ran")),
        (0, _) => (
            Status::Passed,
            format!("{code} ran, with {} on where to look", counted(one_way, "remark")),
        ),
        (unrun, Unrun::Listed) => (Status::Review, format!("{unrun} of {code} never ran")),
        (unrun, Unrun::Accepted) => {
            (Status::Review, format!("{unrun} of {code} never ran, which was accepted"))
        }
        (unrun, Unrun::Refused) => (
            Status::CouldNotRun,
            format!(
                "{unrun} of {code} never ran; give a case that reaches it with --input, or pass --accept-unreached"
            ),
        ),
    }
}

fn fill(line: &mut Line, sites: &[(&Site, &Seen)]) {
    let number = line.number;
    let starting = sites.iter().filter(|(site, _)| *site.lines.start() == number);
    let is_statement =
        |it: &&(&Site, &Seen)| it.0.kind == SiteKind::Statement && it.0.lines.contains(&number);
    // Sites are listed from the outside in.
    let Some((site, seen)) =
        starting.clone().find(is_statement).or(sites.iter().rfind(is_statement))
    else {
        return;
    };
    (line.runs, line.is_exempt) = (Some(seen.times[1]), site.standing != Standing::Counted);
    let remark =
        |(Site { kind, text, .. }, Seen { times, nearest: [left, right], widest, .. }): &(
            &Site,
            &Seen,
        )| match (kind, times) {
            (SiteKind::Statement, [_, 0]) => Some(format!("`{text:.60}` never ran")),
            (SiteKind::Condition, [no, yes]) if (*no == 0) != (*yes == 0) => {
                let nearest = if *widest > 0 {
                    format!("; the nearest was {left} against {right}")
                } else {
                    String::new()
                };
                Some(format!("`{text}` was never {}{nearest}", times[1] == 0))
            }
            _ => None,
        };
    line.remarks = starting
        .filter(|(site, _)| site.standing == Standing::Counted && seen.times[1] > 0)
        .filter_map(remark)
        .collect();
}
