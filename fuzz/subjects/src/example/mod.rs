//! Someone's function as a subject. There is no `spec`, so all that can be said is that the sides differ.

mod findings;
mod opening;
mod steadiness;

use std::sync::Mutex;

use banrye_harness::{Failure, Retrial};
use banrye_report::{Finding, Kind, Result};
use banrye_runtime::protocol::{Answer, Blob, DEFAULT, Reading};
use banrye_search::Dice;
use banrye_search::remote::{self, Draft, Inputs, PANICS};
use banrye_steer::launch::Program;
use banrye_steer::pair::Pair;
use banrye_steer::subject::{Case, Differing, Subject, Workload};

/// The function that an example hands to `banrye_search::subject`.
pub struct Example {
    name: String,
    /// The plain base and the plain candidate.
    builds: [Program; 2],
    inputs: Inputs,
    own: Vec<Vec<Case>>,
    /// Inputs that the base answers, the smallest rooms first.
    answered: Vec<Case>,
    /// The longest that a new sequence is.
    pub room: usize,
    scarcity: usize,
    /// One on which only the base panics.
    mended: Mutex<Option<Case>>,
}

fn case(draft: Draft) -> Case {
    let bytes = draft.bytes();
    Case::made_from(draft, &bytes)
}

fn draft(case: &Case) -> &Draft {
    case.source().expect("an example's cases are made from drafts")
}

/// What a build's offer makes of some bytes. `None` if it dies.
fn ask(program: &Program, offer: &str, bytes: Vec<u8>) -> Option<Answer> {
    let (mut replies, _) =
        program.probe(offer, DEFAULT).run(&[(vec![Blob(bytes.into())], None)]).ok()?;
    Some(replies.pop()?.readings.pop()?.answer)
}

impl Example {
    /// How many inputs both sides were shown to decode alike, and to answer steadily.
    pub fn answered(&self) -> usize {
        self.answered.len()
    }
}

impl Subject for Example {
    fn offer(&self) -> &'static str {
        remote::ANSWER
    }

    fn is_foreign(&self) -> bool {
        true
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn scarcity(&self) -> usize {
        self.scarcity
    }

    fn own(&self) -> &[Vec<Case>] {
        &self.own
    }

    fn starts(&self, _: u64) -> Vec<Vec<Case>> {
        self.answered.iter().map(|it| vec![it.clone()]).collect()
    }

    fn typical(&self) -> Vec<Case> {
        self.answered
            .iter()
            .cycle()
            .step_by(self.answered.len().div_ceil(32))
            .take(2 + 30 / self.scarcity)
            .cloned()
            .collect()
    }

    /// The clock is too coarse for one call, so one case goes through all the inputs, many times.
    fn workloads(&self, known: Vec<Case>) -> Vec<Workload> {
        let input = move |laps: usize| {
            let inputs = Vec::from_iter(known.iter().map(Case::bytes));
            (Case::new(&remote::laps(laps, &inputs)), laps * inputs.len())
        };
        vec![Workload { name: self.name.clone(), offer: remote::LAPS, input: Box::new(input) }]
    }

    fn fresh(&self, dice: &mut Dice<'_>) -> Case {
        // The larger rooms still take most of the time.
        let room =
            [16, 40, 256, usize::MAX][dice.weighted([40, 40, 12, 8].into_iter())].min(self.room);
        case(self.inputs.fresh_within(dice, room))
    }

    fn tiny(&self, dice: &mut Dice<'_>) -> Case {
        case(self.inputs.fresh_within(dice, 8))
    }

    fn vary(&self, dice: &mut Dice<'_>, case: &Case, _: &Answer) -> Option<Case> {
        self.twin(dice, case)
    }

    fn aimed(&self, dice: &mut Dice<'_>, parent: &Case, sides: &[[i128; 2]]) -> Option<Case> {
        let sides = dice.one_of(sides).filter(|_| dice.chance(15))?;
        self.inputs.aimed(dice, draft(parent), sides).map(case)
    }

    fn twin(&self, dice: &mut Dice<'_>, case: &Case) -> Option<Case> {
        self.cross(dice, case, case)
    }

    fn cross(&self, dice: &mut Dice<'_>, one: &Case, other: &Case) -> Option<Case> {
        let room =
            (if dice.chance(10) { remote::ROOM } else { 40 }).max(draft(one).size()).min(self.room);
        Some(case(self.inputs.varied_within(dice, &[draft(one), draft(other)], room)))
    }

    fn settle(&self, case: &Case, base: Option<&Answer>, readings: &[Reading]) -> Option<Failure> {
        let (theirs, ours) = (&base?.result, readings.last()?);
        if theirs == PANICS {
            self.mended.lock().ok()?.get_or_insert_with(|| case.clone());
            return None;
        }
        Some(match ours.panic.clone() {
            Some((place, message)) => Failure::of_panic([place, message.clone()])
                .showing(format!("{theirs}\n"), format!("a panic: {message}\n")),
            None => Failure::new(Kind::Difference, "answers otherwise than in the base")
                .showing(format!("{theirs}\n"), format!("{}\n", ours.answer.result)),
        })
    }

    fn text(&self, file: &[Case]) -> String {
        file.iter()
            .map(|it| {
                ask(&self.builds[1], remote::TEXT, it.bytes().into()).unwrap_or_default().result
                    + "\n"
            })
            .collect()
    }

    fn finding(&self, file: Vec<Case>, _: Failure, retrial: &dyn Retrial<Case>) -> Option<Finding> {
        self.shrunk(&file, retrial)
    }

    /// With the sides the other way round, the base's panic is a failure, and can be shrunk like one.
    fn differing(&self) -> Differing {
        let file = Vec::from_iter(self.mended.lock().ok().and_then(|it| it.clone()));
        let reversed = Pair::new(self, &self.builds[0], DEFAULT, Some(&self.builds[1]));
        let shown = match self.shrunk(&file, &reversed) {
            Some(it) => format!("input: {}base: {}candidate: {}", it.input, it.actual, it.expected),
            None => format!(
                "input: {}base: a panic, under overflow checks and debug assertions\n",
                self.text(&file)
            ),
        };
        Differing::Mends([format!("a likely fix, as only the base of {} panics", self.name), shown])
    }

    fn vouch(&self, file: &[Case]) -> Result<()> {
        self.hold_steady(&file[file.len() - 1..], 1 + 24 / self.scarcity)
    }
}
