//! Shows a finding again in the build that it needs.

use banrye_harness::{Failure, Retrial};
use banrye_puzzles::PuzzleName;
use banrye_report::{Context, Error, Event, Kind, Listener, Result};

use super::builds::{Build, under_valgrind};
use super::change::Change;
use super::costs::highest;
use super::probes;
use crate::Checkout;
use crate::source::tree::Tree;
use banrye_steer::launch::Program;
use banrye_steer::memory::LeakMeter;
use banrye_steer::pair::{Expected, Pair};
use banrye_steer::race::{Lost, Race};
use banrye_steer::subject::{Case, Subject};
use banrye_subjects::{Reader, cases_in, solver};

/// One for each back end.
fn pairs<'p>(
    subject: &'p dyn Subject,
    program: &'p Program,
    expected: Expected<&'p Program>,
) -> impl Iterator<Item = Pair<'p>> {
    program
        .back_ends(subject.offer())
        .into_iter()
        .map(move |back_end| Pair::new(subject, program, back_end, expected))
}

/// How the working tree's checked build fails on an input, which need not be a valid one. valgrind
/// has a turn too, if it is installed.
pub fn replay_checked(
    checkout: &Checkout,
    puzzles: &[PuzzleName],
    input: &[u8],
    listener: Listener<'_>,
) -> Result<Option<Failure>> {
    let failure = |program: &Program, plain: &Program| {
        let death = pairs(&Reader::default(), program, Expected::Base(plain))
            .find_map(|pair| pair.failure(&[Case::new(input)]));
        death.or_else(|| {
            puzzles.iter().find_map(|&puzzle| {
                let cases = cases_in(puzzle, input).ok()?;
                pairs(&*solver(puzzle, Vec::new(), Vec::new()), program, Expected::Settled)
                    .find_map(|pair| pair.failure(&cases))
            })
        })
    };
    let candidate = Tree::working(checkout)?;
    let change = Change::of_core(candidate.clone(), candidate, String::new());
    probes::beside(checkout, None, &change, &[Build::Checked, Build::Plain], |builds| {
        let plain = builds.get(Build::Plain, listener)?;
        let by_valgrind = || {
            let valgrind = under_valgrind(plain);
            valgrind.is_none().then(|| {
                listener(Event::Status(
                    "valgrind does not run here, so uninitialized reads are not checked",
                ))
            });
            failure(&valgrind?, plain).filter(|it| it.kind == Kind::UndefinedBehaviour)
        };
        match (
            failure(builds.get(Build::Checked, listener)?, plain).or_else(by_valgrind),
            builds.shortfall.get(),
        ) {
            (None, Some(why)) => Err(Error::Inconclusive(why.clone())),
            (found, _) => Ok(found),
        }
    })
}

/// Compares, times and weighs the working tree against a base. Without a puzzle, the input is for
/// the reader. Gives a line on each back end's worst case, or else the failure.
pub fn replay_against(
    checkout: &Checkout,
    (base, factor): (&str, f64),
    puzzle: Option<PuzzleName>,
    input: &[u8],
    listener: Listener<'_>,
) -> Result<Result<Vec<String>, Failure>> {
    probes::beside(
        checkout,
        None,
        &Change::since(checkout, base)?,
        &[Build::Plain, Build::PlainBase],
        |builds| {
            let programs =
                [builds.get(Build::PlainBase, listener)?, builds.get(Build::Plain, listener)?];
            let Some(puzzle) = puzzle else {
                return against(&Reader::default(), &[Case::new(input)], programs, factor);
            };
            against(
                &*solver(puzzle, Vec::new(), Vec::new()),
                &cases_in(puzzle, input).or_usage("read the input")?,
                programs,
                factor,
            )
        },
    )
}

/// Gives a line on each back end's worst case, or else the failure.
pub fn against(
    subject: &dyn Subject,
    cases: &[Case],
    [base, candidate]: [&Program; 2],
    factor: f64,
) -> Result<Result<Vec<String>, Failure>> {
    let mut lines = Vec::new();
    for pair in pairs(subject, candidate, Expected::Base(base)) {
        let (back_end, meters) = (
            pair.candidate.back_end,
            [pair.candidate, pair.base().expect("just given")]
                .map(|it| LeakMeter::new(subject, it)),
        );
        if let Some(failure) = pair.compare(&[cases])?.failure {
            return Ok(Err(failure));
        }
        let (cases, race) = (&pair.fit_to_measure(cases)?, Race::new(pair, factor));
        let timings = match race.time_with_care(cases) {
            Ok(timings) => timings,
            Err(Lost::Error(error)) => return Err(error),
            Err(Lost::Died(it)) => {
                return Ok(Err(Failure::new(Kind::Crash, it.summary).of_core(back_end, 0)));
            }
        };
        let (case, timing) = highest(timings.iter().enumerate(), |it| race.excess(it.1))
            .ok_or(Error::Inconclusive("the base dies on it".into()))?;
        if race.fails(timing) {
            return Ok(Err(race.failure_of(case, timing)));
        } else if let (Some(failure), None) = (meters[0].growth(cases)?, meters[1].growth(cases)?) {
            return Ok(Err(failure));
        }
        lines.push(format!("Case {}, {back_end}: {timing}.", case + 1));
    }
    Ok(Ok(lines))
}
