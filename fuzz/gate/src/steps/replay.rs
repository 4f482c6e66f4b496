//! Shows a finding again in the builds that it needs.

use banrye_puzzles::PuzzleName;
use banrye_report::{Error, Event, Failure, Kind, Listener, Result, Retrial};
use banrye_steer::launch::{Probe, Program};
use banrye_steer::memory::LeakMeter;
use banrye_steer::pair::{Pair, Stop};
use banrye_steer::race::Race;
use banrye_steer::subject::{Case, Subject};
use banrye_subjects::{Reader, cases_in, solver};

use super::builds::{Build, Builds};
use super::change::Change;
use super::costs::highest;
use super::probes;
use crate::Checkout;

/// What `banrye replay` asks of other builds.
#[derive(Clone, Copy)]
pub struct ReplayPlan<'p> {
    /// Whether a build with ASan and overflow checks has a turn, and valgrind if it is installed.
    pub is_checked: bool,
    /// The revision to compare, time and weigh the working tree against.
    pub base: Option<&'p str>,
    /// How many times slower than the base a case must be to fail.
    pub factor: f64,
}

/// A line on each back end's worst case, or else the failure.
pub type Replayed = Result<Vec<String>, Failure>;

/// Without a puzzle, the input is for the reader, and need not be a valid one.
pub fn replay_elsewhere(
    checkout: &Checkout,
    plan: ReplayPlan<'_>,
    puzzle: Option<PuzzleName>,
    input: &[u8],
    listener: Listener<'_>,
) -> Result<Replayed> {
    let change =
        plan.base.map_or_else(|| Change::none(checkout), |base| Change::since(checkout, base))?;
    let wanted =
        &[Build::Plain, Build::PlainBase, Build::Checked][..2 + usize::from(plan.is_checked)];
    probes::beside(checkout, None, &change, wanted, |builds| {
        // Only what the input is for is held to the base.
        let plan_if =
            |is_for_it: bool| ReplayPlan { base: plan.base.filter(|_| is_for_it), ..plan };
        let mut replayed = plan_if(puzzle.is_none()).run(
            builds,
            &Reader::default(),
            &[Case::new(input)],
            listener,
        )?;
        for each in puzzle.map_or(PuzzleName::ALL.into(), |it| vec![it]) {
            if let (Ok(_), Ok(cases)) = (&replayed, cases_in(each, input)) {
                let subject = solver(each, Vec::new(), Vec::new());
                replayed = plan_if(puzzle.is_some()).run(builds, &*subject, &cases, listener)?;
            }
        }
        Ok(replayed)
    })
}

impl ReplayPlan<'_> {
    pub(crate) fn run(
        self,
        builds: &Builds,
        subject: &dyn Subject,
        file: &[Case],
        listener: Listener<'_>,
    ) -> Result<Replayed> {
        let failure = |sides: [&Program; 2]| pairs(subject, sides).find_map(|it| it.failure(file));
        if self.is_checked {
            let by_valgrind = || {
                let Some(valgrind) = builds.under_valgrind(subject.is_foreign(), listener) else {
                    listener(Event::Status(
                        "valgrind does not run here, so uninitialized reads are not checked",
                    ));
                    return None;
                };
                failure(valgrind.each_ref()).filter(|it| it.kind == Kind::UndefinedBehaviour)
            };
            if let Some(failure) =
                failure(builds.checked(subject.is_foreign(), listener)?).or_else(by_valgrind)
            {
                return Ok(Err(failure));
            } else if let Some(why) = builds.shortfall.get() {
                return Err(Error::Inconclusive(why.clone()));
            }
        }
        let mut lines = Vec::new();
        for pair in pairs(subject, builds.plain(listener)?).filter(|_| self.base.is_some()) {
            match against_base(pair, file, self.factor) {
                Ok(line) => lines.push(line),
                Err(Stop::Failed(_, failure)) => return Ok(Err(*failure)),
                Err(Stop::Error(error)) => return Err(error),
            }
        }
        Ok(Ok(lines))
    }
}

/// One for each back end.
fn pairs<'p>(
    subject: &'p dyn Subject,
    [base, candidate]: [&'p Program; 2],
) -> impl Iterator<Item = Pair<'p>> {
    let back_ends = candidate.back_ends(subject.offer()).into_iter();
    back_ends.map(move |back_end| Pair::new(subject, candidate, back_end, Some(base)))
}

/// A line on the worst case, if nothing fails.
fn against_base(pair: Pair<'_>, file: &[Case], factor: f64) -> Result<String, Stop> {
    let [ours, theirs] =
        [pair.candidate, pair.base.expect("just given")].map(|it| LeakMeter::new(pair.subject, it));
    // In a new process, which says where it dies.
    pair.map(|it| Probe { is_fresh: true, ..it }).hold(&[file])?;
    let (back_end, cases) = (pair.candidate.back_end, &pair.fit_to_measure(file)?);
    let race = Race::new(pair, factor);
    let timings = race.time_with_care(cases)?;
    let (case, timing) = highest(timings.iter().enumerate(), |it| race.excess(it.1))
        .ok_or(Error::Inconclusive("the base dies on it".into()))?;
    let failure = match race.fails(timing) {
        true => Some(race.failure_of(case, timing)),
        false => ours.growth(cases)?.filter(|_| matches!(theirs.growth(cases), Ok(None))),
    };
    let line = format!("Case {}, {back_end}: {timing}.", case + 1);
    failure.map_or(Ok(line), |it| Err(Stop::Failed(Vec::new(), it.into())))
}
