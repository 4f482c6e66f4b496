//! Learns an example's input type, and how large an input its base can take.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use banrye_report::{Error, Result};
use banrye_runtime::protocol::DEFAULT;
use banrye_search::Dice;
use banrye_search::remote::{self, PANICS, REFUSED, Word};
use banrye_steer::launch::Program;
use banrye_steer::pair::{Pair, encode};
use banrye_steer::subject::{Case, Subject};

use super::{Example, ask, case};

/// The limits on a sequence's length. Each is tried on so many inputs, and given up if the base takes this long.
const ROOMS: ([usize; 5], usize, Duration) =
    ([16, 64, 256, 1024, remote::ROOM], 200, Duration::from_secs(1));
/// A function that takes less than this on the largest of those also gets the odd input of this length.
const VAST: (Duration, usize) = (Duration::from_micros(100), 70_000);
/// What the searches' budgets reckon with for a case.
const USUAL_TIME: Duration = Duration::from_micros(300);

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
            let base = Pair::new(self, &self.builds[1], DEFAULT, Some(&self.builds[0]))
                .base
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
}
