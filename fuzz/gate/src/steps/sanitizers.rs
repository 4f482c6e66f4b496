//! One subject's step "checked build": its cases under ASan, and under valgrind.

use banrye_report::{Error, Journal, counted, number};
use banrye_search::Dice;
use banrye_steer::launch::Program;
use banrye_steer::pair::Stop;
use rayon::prelude::*;

use super::examination::{Examined, FLOOD, Outcome, Setting};

/// Each tool's name, how much of what is [known](Examined::known) it meets, and how many files the base
/// may die on. Each of those costs a new process, which under valgrind takes a second.
type Tool = (&'static str, usize, usize);
const ASAN: Tool = ("ASan", 30_000_000, 500);
const VALGRIND: Tool = ("valgrind", 4_000_000, 20);

impl Examined {
    pub fn sanitize(
        &mut self,
        setting: &Setting<'_>,
        journal: &Journal<'_>,
    ) -> Result<Outcome, Stop> {
        let is_foreign = self.steering.subject.is_foreign();
        let checked = setting.builds.checked(is_foreign, journal.listener)?;
        let mut extent = self.meet(checked, ASAN, setting.seed, journal)?;
        // A stray access may leave no trace at any site, so unsafe code meets new cases here too.
        if setting.touches_unsafe {
            let before = self.steering.cases;
            self.steering.flood(checked, (FLOOD / 2, setting.time.map(|it| it / 4)), journal)?;
            extent += &format!(" and {} new ones", number(self.steering.cases - before));
            if let Some(valgrind) = setting.builds.under_valgrind(is_foreign, journal.listener) {
                let met = self.meet(valgrind.each_ref(), VALGRIND, setting.seed, journal)?;
                extent += &format!(", and {met} under valgrind");
            }
        }
        Ok(Outcome::Passed(extent))
    }

    /// Each file meets a new solver, whose buffers have never been larger, and then one that is used.
    fn meet(
        &self,
        builds: [&Program; 2],
        (tool, volume, most_left_out): Tool,
        seed: u64,
        journal: &Journal<'_>,
    ) -> Result<String, Stop> {
        let (subject, pairs, mut files) =
            (&*self.steering.subject, self.pairs(builds), self.known(volume));
        let alone = files.iter().filter(|it| it.len() == 1 && subject.has_state()).step_by(2);
        let (mut alone, dice) =
            (Vec::from_iter(alone.flatten().cloned()), &mut Dice::seeded(seed, 2));
        alone.sort_by_cached_key(|_| dice.below(1 << 30));
        files.extend(alone.chunks(16).map(<[_]>::to_vec));
        let runs = files.chunks(64).flat_map(|files| pairs.iter().map(move |pair| (pair, files)));
        let (runs, name) = (Vec::from_iter(runs), subject.name());
        let (mut met, mut left_out, round_size) = (0, 0, if subject.is_foreign() { 4 } else { 24 });
        for (round, done) in runs.chunks(round_size).zip((0..).step_by(round_size)) {
            journal
                .progress(f64::from(done) / runs.len() as f64, format_args!("{name} under {tool}"));
            let held = round.par_iter().with_max_len(1).map(|(pair, files)| pair.hold(files));
            for compared in Vec::from_par_iter(held) {
                for (_, reply) in compared?.replies {
                    met += reply.readings.len();
                    left_out += usize::from(reply.readings.is_empty());
                }
            }
            if left_out > most_left_out {
                break;
            }
        }
        if met == 0 {
            Err(Error::Inconclusive(format!("the base of {name} survives no input under {tool}")))?;
        }
        let rest =
            (left_out > 0).then(|| format!(" (the base fails on {} more)", number(left_out)));
        Ok(counted(met / pairs.len(), &format!("{name} case")) + &rest.unwrap_or_default())
    }
}
