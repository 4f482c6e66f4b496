//! Someone's function as a subject. There is no `spec`, so all that can be said is that the sides differ.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use banrye_harness::{Failure, Retrial};
use banrye_process::interrupt;
use banrye_report::{Error, Finding, Kind, Result};
use banrye_runtime::digest;
use banrye_runtime::protocol::{Answer, Blob, DEFAULT, Reading};
use banrye_search::remote::{self, Draft, Inputs, PANICS, REFUSED, Word};
use banrye_search::{Budget, Dice};
use banrye_steer::launch::{Probe, Program};
use banrye_steer::pair::{Expected, Pair, QUICK_PATIENCE, encode};
use banrye_steer::subject::{Case, Differing, Subject};

use crate::cuts::cut;
use crate::typed::Typed;

/// The limits on a sequence's length. Each is tried on so many inputs, and given up if the base takes this long.
const ROOMS: ([usize; 5], usize, Duration) =
    ([16, 64, 256, 1024, remote::ROOM], 200, Duration::from_secs(1));
/// A function that takes less than this on the largest of those also gets the odd input of this length.
const VAST: (Duration, usize) = (Duration::from_micros(100), 70_000);
/// What the searches' budgets reckon with for a case.
const USUAL_TIME: Duration = Duration::from_micros(300);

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
    Some(
        program
            .probe(offer, DEFAULT)
            .run(&[(vec![Blob(bytes.into())], None)])
            .ok()?
            .0
            .pop()?
            .readings
            .pop()?
            .answer,
    )
}

/// A digest of `Debug` text that does not depend on the order of a set's or a map's items.
fn contents(text: &str) -> u64 {
    text.split([',', '{', '}']).map(|part| digest(part.trim())).fold(0, u64::wrapping_add)
}

impl Example {
    /// Learns the input's type and how large an input the base can take, and makes sure that a
    /// difference would mean something. `words` are the groups of constants to try.
    pub fn open(name: &str, builds: [&Program; 2], words: &[Vec<Word>], seed: u64) -> Result<Self> {
        let (surveyed, builds) = (builds[1].again(), builds.map(Program::again));
        let given = ask(&builds[1], remote::STARTS, Vec::new())
            .map_or(Vec::new(), |it| remote::starts(&it));
        let given = Vec::from_iter(given.into_iter().map(case));
        let mut example = Self {
            name: name.into(),
            inputs: remote::inputs(move |place| {
                ask(&surveyed, remote::SURVEY, place).unwrap_or_default()
            }),
            builds,
            own: given.iter().map(|it| vec![it.clone()]).collect(),
            answered: Vec::new(),
            room: 0,
            scarcity: 1,
            mended: Mutex::default(),
        };
        let own_words = Word::all_in(&example.text(&given));
        example.inputs.words =
            words.iter().chain([&own_words]).filter(|it| !it.is_empty()).cloned().collect();
        example.find_room(&given, &mut Dice::seeded(seed, 4))?;
        if example.answered.is_empty() {
            return Err(Error::Inconclusive(format!(
                "the base of {name} answers no input: it panics, dies or takes over a quarter of a second, or the type refuses all bytes"
            )));
        }
        example.hold_steady(&example.answered, 2)?;
        Ok(example)
    }

    fn find_room(&mut self, given: &[Case], dice: &mut Dice<'_>) -> Result<()> {
        let (rooms, count, limit) = ROOMS;
        for room in rooms {
            let base = Pair::new(self, &self.builds[1], DEFAULT, Expected::Base(&self.builds[0]))
                .base()
                .expect("just given");
            let fresh = (0..count).map(|_| case(self.inputs.fresh_within(dice, room)));
            let cases =
                Vec::from_iter(given.iter().filter(|_| room == rooms[0]).cloned().chain(fresh));
            let (started, mut answered, mut times) = (Instant::now(), Vec::new(), Vec::new());
            for case in cases.into_iter().take_while(|_| started.elapsed() < limit) {
                let reading = base
                    .run(&encode(&[[case.clone()]]))?
                    .0
                    .pop()
                    .and_then(|mut it| it.readings.pop());
                times.extend(reading.as_ref().map(|it| Duration::from_nanos(it.nanoseconds)));
                answered.extend(
                    reading
                        .is_some_and(|it| ![PANICS, REFUSED].contains(&&*it.answer.result))
                        .then_some(case),
                );
            }
            if room != rooms[0] && started.elapsed() >= limit {
                break;
            }
            let mean = times.iter().sum::<Duration>() / times.len().max(1) as u32;
            self.room = if room == remote::ROOM && mean < VAST.0 { VAST.1 } else { room };
            self.scarcity = 1 + mean.div_duration_f64(USUAL_TIME) as usize;
            self.answered.extend(answered);
        }
        Ok(())
    }

    /// An error unless both sides decode the same inputs, and each answers alike in so many new processes.
    fn hold_steady(&self, cases: &[Case], runs: usize) -> Result<()> {
        let results = |side: usize, offer: &str, cases: &[Case]| -> Result<Vec<String>> {
            let probe = Probe {
                is_fresh: true,
                patience: QUICK_PATIENCE,
                ..self.builds[side].probe(offer, DEFAULT)
            };
            let (replies, _) = probe.run(&encode(&Vec::from_iter(cases.chunks(1))))?;
            Ok(replies.into_iter().flat_map(|it| it.readings).map(|it| it.answer.result).collect())
        };
        let refuse = |cause: &str, pairs: &mut dyn Iterator<Item = (&Case, (&String, &String))>| {
            let Some((case, (one, other))) = pairs.min_by_key(|(case, _)| case.bytes().len())
            else {
                return Ok(());
            };
            let input = self.text(std::slice::from_ref(case));
            Err(Error::Inconclusive(format!(
                "{} {cause}\ninput: {input:.600}\none: {one:.600}\nother: {other:.600}",
                self.name
            )))
        };
        let texts = [results(0, remote::TEXT, cases)?, results(1, remote::TEXT, cases)?];
        let mut unlike = cases
            .iter()
            .zip(texts[0].iter().zip(&texts[1]))
            .filter(|(_, it)| contents(it.0) != contents(it.1));
        refuse(
            "does not make the same input of the same bytes on both sides; define the input's type in the example",
            &mut unlike,
        )?;
        for (side, name) in ["base", "candidate"].into_iter().enumerate() {
            let first = results(side, remote::ANSWER, cases)?;
            for _ in (1..runs).take_while(|_| first.len() == cases.len()) {
                // The base is what both are held to, so its answers must not depend on their order either.
                let order = Vec::from_iter(if side == 0 {
                    cases.iter().rev().cloned().collect()
                } else {
                    cases.to_vec()
                });
                let again = results(side, remote::ANSWER, &order)?;
                let firsts = if side == 0 {
                    Vec::from_iter(first.iter().rev())
                } else {
                    first.iter().collect()
                };
                let cause = format!(
                    "differs from itself from run to run, in the {name}; return an answer with no HashMap's order, address or time in it"
                );
                refuse(
                    &cause,
                    &mut order
                        .iter()
                        .zip(firsts.into_iter().zip(&again))
                        .filter(|(_, it)| it.0 != it.1),
                )?;
            }
        }
        Ok(())
    }

    /// The inputs of a stored finding. They must still be what its text says.
    pub fn stored(&self, bytes: &str, text: &str) -> Result<Vec<Case>> {
        let file: Result<Vec<_>, _> = bytes
            .lines()
            .map(|line| hex::decode(line.trim()).map(|it| case(Draft::of_bytes(&it))))
            .collect();
        let stale = || {
            Error::Usage(format!(
                "the finding's bytes do not make its input any more; has the input type of {} changed?",
                self.name
            ))
        };
        file.ok()
            .filter(|file| !file.is_empty() && contents(&self.text(file)) == contents(text))
            .ok_or_else(stale)
    }

    /// Those that it is sure of.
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
        let (mut file, retrial) = (
            Vec::from_iter(file.iter().map(draft).cloned()),
            Typed(retrial, |it: &Draft| case(it.clone())),
        );
        let (like, patience) = (
            retrial.failure(&file)?,
            Budget::lasting(Duration::from_secs(30), Some(&interrupt::FLAG)),
        );
        file.truncate(like.case + 1);
        // What a function keeps in a static is gone only in a new process.
        let fails = |file: &[Draft]| {
            !file.is_empty() && retrial.failure(file).is_some_and(|it| it.bug() == like.bug())
        };
        if file.len() > 1 && fails(&file[like.case..]) {
            file.drain(..like.case);
        }
        let mut smaller = file.clone();
        let mut minimal = smaller.len() == 1
            || cut(&mut smaller, 1, || patience.is_over(), |files| fails(&files[0]).then_some(0));
        for index in (0..smaller.len()).rev().take_while(|_| !patience.is_over()) {
            let others = smaller.clone();
            let with = |draft: &Draft| {
                [&others[..index], std::slice::from_ref(draft), &others[index + 1..]].concat()
            };
            minimal &= self.inputs.minimize(
                &mut smaller[index],
                if others.len() == 1 { 16 } else { 1 },
                &|| patience.is_over(),
                &mut |drafts| match others.len() {
                    1 => retrial.first_failing(&Vec::from_iter(drafts.iter().map(with)), &like),
                    _ => fails(&with(&drafts[0])).then_some(0),
                },
            );
        }
        let (file, failure, minimal) = retrial
            .failure(&smaller)
            .map_or((file, like, false), |it| (smaller, it, minimal && !patience.is_over()));
        let notes = Vec::from_iter(
            (file.len() > 1).then(|| "It takes all of these inputs, one after another.".into()),
        );
        let file = Vec::from_iter(file.into_iter().map(case));
        let bytes = Some(file.iter().map(|it| hex::encode(it.bytes()) + "\n").collect());
        Some(Finding {
            puzzle: remote::ANSWER.into(),
            minimal,
            notes,
            bytes,
            ..failure.of(&self.name, 0).on_text(self.text(&file))
        })
    }

    /// With the sides the other way round, the base's panic is a failure, and can be shrunk like one.
    fn differing(&self) -> Differing {
        let file = Vec::from_iter(self.mended.lock().ok().and_then(|it| it.clone()));
        let reversed = Pair::new(self, &self.builds[0], DEFAULT, Expected::Base(&self.builds[1]));
        let shown = match self.finding(file.clone(), Failure::new(Kind::Panic, ""), &reversed) {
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
