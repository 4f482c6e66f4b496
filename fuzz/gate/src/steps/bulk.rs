//! Base against candidate on many full-size cases. Both run as programs, so the core's API may differ.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use banrye_core::text;
use banrye_harness::{Engines, FailingFile, Failure, File, Puzzle, Retrial, Rules};
use banrye_probe::back_ends::DEFAULT;
use banrye_process::{self as process, Job, interrupt};
use banrye_puzzles::{PuzzleName, with_puzzle};
use banrye_report::{
    Context, Error, Finding, Journal, Kind, Result, Status, counted, files, judge_output, number,
};
use rayon::prelude::*;

use super::cases::Cases;
use super::step::StepResult;
use crate::probe::{Checks, Expected, Probe};

/// The files that the gate has the base make and both binaries solve: the puzzle, the shape, the
/// cases in a file, and how many such files. Each file is under 64 MB.
const BULK: [(PuzzleName, &str, usize, u64); 8] = [
    (PuzzleName::Bricks, "guided", 10_000, 2),
    (PuzzleName::Pinball, "guided", 1_000, 2),
    (PuzzleName::Bricks, "bricks-hard", 20_000, 3),
    (PuzzleName::Bricks, "composed", 20_000, 3),
    (PuzzleName::Bricks, "bricks-typical", 20_000, 3),
    (PuzzleName::Pinball, "composed", 2_000, 3),
    (PuzzleName::Pinball, "pinball-typical", 2_000, 3),
    (PuzzleName::Pinball, "pinball-sparse", 2_000, 3),
];

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pair<'p> {
    pub base: &'p Path,
    pub candidate: &'p Path,
}

/// One file to make and solve.
struct Lot {
    puzzle: PuzzleName,
    shape: &'static str,
    cases: usize,
    seed: u64,
}

/// What came of one file.
#[derive(Default)]
struct LotResult {
    /// Cases on which the base is the one that is wrong.
    corrected: usize,

    /// The file, up to the first case that the candidate gets wrong.
    wrong: Option<Vec<u8>>,
}

pub fn compare(
    pair: &Pair<'_>,
    Cases { puzzles, seed, .. }: &Cases,
    time: Option<Duration>,
    journal: &mut Journal<'_>,
) -> StepResult {
    let (started, mut solved, mut corrected) = (Instant::now(), Vec::new(), 0);
    for lap in 0.. {
        let mut lots: Vec<Lot> = lots(seed.wrapping_add(lap << 8));
        lots.retain(|lot| puzzles.contains(&lot.puzzle));
        let done = AtomicUsize::new(0);
        let compare = |lot: &Lot| {
            let compared = with_puzzle!(lot.puzzle, P => pair.compare::<P>(lot));
            journal.progress(
                (done.fetch_add(1, Relaxed) + 1) as f64 / lots.len() as f64,
                format_args!("{} {}", lot.puzzle.name(), lot.shape),
            );
            compared
        };
        let results: Vec<LotResult> =
            lots.par_iter().with_max_len(1).map(compare).collect::<Result<_>>()?;
        for (lot, compared) in lots.into_iter().zip(results) {
            if let Some(input) = compared.wrong {
                journal.status("The two differ; shrinking");
                journal.found(with_puzzle!(lot.puzzle, P => pair.finding::<P>(&input))?);
                return Ok((
                    Status::Failed,
                    format!(
                        "the candidate is wrong on a {} case of shape {}",
                        lot.puzzle.name(),
                        lot.shape
                    ),
                ));
            }
            corrected += compared.corrected;
            solved.push(lot);
        }
        if time.is_none_or(|time| started.elapsed() > time) {
            break;
        }
    }
    let count = |&puzzle: &PuzzleName| {
        let its_lots = solved.iter().filter(|lot| lot.puzzle == puzzle);
        format!("{} {}", number(its_lots.map(|lot| lot.cases).sum::<usize>()), puzzle.name())
    };
    let counts: Vec<String> = puzzles.iter().map(count).collect();
    let mut detail = format!("{} cases at full size: ", counts.join(" and "));
    detail += &if corrected == 0 {
        "the same answers".into()
    } else {
        format!("it corrects the base on {}", counted(corrected, "case"))
    };

    Ok((Status::Passed, detail))
}

fn lots(seed: u64) -> Vec<Lot> {
    let kinds = BULK
        .into_iter()
        .flat_map(|(puzzle, shape, cases, files)| (0..files).map(move |_| (puzzle, shape, cases)));
    let lot = |((puzzle, shape, cases), number)| Lot {
        puzzle,
        shape,
        cases,
        seed: seed.wrapping_add(number),
    };
    kinds.zip(0..).map(lot).collect()
}

impl Pair<'_> {
    fn compare<P: Engines>(&self, lot: &Lot) -> Result<LotResult> {
        let options = [
            format!("--shape={}", lot.shape),
            format!("--cases={}", lot.cases),
            format!("--seed={}", lot.seed),
        ];
        let mut compared = LotResult::default();
        let made = process::run(Command::new(self.base).args(["gen", P::NAME]).args(options))?;
        let input = made.or_fail("make cases with the base")?.stdout;
        let [base, candidate] = self.solve::<P>(&input, lot.cases)?;
        let base = base
            .ok_or("it does not answer each of its own cases")
            .or_inconclusive("compare with the base")?;
        let Some(candidate) = candidate else {
            return Ok(LotResult { wrong: Some(input), ..compared });
        };
        if base != candidate {
            let (cases, started) = (
                text::read::<P::Case>(&input).or_inconclusive("read the base's cases")?,
                Instant::now(),
            );
            for index in (0..cases.len()).filter(|&index| base[index] != candidate[index]) {
                if P::spec().answers(&cases[index..=index]) != [candidate[index]] {
                    return Ok(LotResult {
                        wrong: Some(text::write(&cases[..=index]).into()),
                        ..compared
                    });
                } else if started.elapsed() > PATIENCE || interrupt::requested() {
                    return Err(Error::Inconclusive("the two differ too often for spec to settle each case; so far the candidate is right".into()));
                }
                compared.corrected += 1;
            }
        }
        Ok(compared)
    }

    /// The base's answers and the candidate's. `None` for one that dies, hangs or leaves some out.
    fn solve<P: Rules>(&self, input: &[u8], cases: usize) -> Result<[Option<Vec<i64>>; 2]> {
        let folder = files::scratch()?;
        let file = folder.path().join("input.txt");
        files::write(&file, input)?;
        let solve = |binary: &Path| -> Result<Option<Vec<i64>>> {
            let job = Job {
                timeout: Some(Duration::from_secs(2) + Duration::from_millis(3) * cases as u32),
                ..Job::default()
            };
            let run = job.run(Command::new(binary).args(["solve", P::NAME]).arg(&file))?;
            let answers: Vec<i64> = run
                .stdout_text()
                .lines()
                .filter_map(|line| line.split_once(' ')?.1.parse().ok())
                .collect();
            Ok((run.succeeded() && answers.len() == cases).then_some(answers))
        };
        Ok([solve(self.base)?, solve(self.candidate)?])
    }

    /// The first case on which the two differ, or the last if the candidate fails outright.
    fn first_difference<P: Rules>(&self, cases: &[P::Case]) -> Option<usize> {
        let [base, candidate] = self.solve::<P>(text::write(cases).as_bytes(), cases.len()).ok()?;
        let (base, Some(candidate)) = (base?, candidate) else { return Some(cases.len() - 1) };
        (0..cases.len()).find(|&index| base[index] != candidate[index])
    }

    fn finding<P: Puzzle>(&self, input: &[u8]) -> Result<Finding> {
        let cases: File<P> = text::read(input).or_inconclusive("read the base's cases")?;
        let failure = Retrial::<P>::failure(self, &cases).ok_or(Error::Inconclusive(
            "the candidate was wrong once, and right on the same input the next time".into(),
        ))?;
        let probe = Probe { is_banrye: true, ..Probe::new(self.candidate, DEFAULT) };
        let checks = Checks { probe: &probe, expected: Expected::Nothing };
        // The probe can say which case it was, and how it died.
        if failure.kind == Kind::Crash
            && let Ok(Some((_, death))) = checks.first::<P>(&[&cases])
            && let Some(finding) = checks.finding::<P>(cases.clone(), death)
        {
            return Ok(finding);
        }
        let mut failing = FailingFile::<P>::new(cases, failure, &interrupt::FLAG);
        failing.adopt(self, failing.file.last().cloned().map(|last| vec![last]));
        Ok(failing.shrunk(self))
    }
}

/// The base stands in for `spec` while shrinking, and `spec` has the last word.
impl<P: Engines> Retrial<P> for Pair<'_> {
    const GROUP: usize = 64;

    fn failure(&self, cases: &[P::Case]) -> Option<Failure> {
        let [base, candidate] = self.solve::<P>(text::write(cases).as_bytes(), cases.len()).ok()?;
        let (mut expected, last) = (base?, cases.len() - 1);
        let Some(answers) = candidate else {
            let failure = Failure::new(
                Kind::Crash,
                "`banrye solve` dies or hangs, though the base's answers",
            );
            return Some(failure.showing(judge_output(&expected), "").of_core(DEFAULT, last));
        };
        let case = (0..=last).rfind(|&index| expected[index] != answers[index])?;
        expected[case] = P::spec().answers(&cases[case..=case])[0];
        let failure = Failure::of_answer(&expected[..=case], answers[case])?;
        Some(
            failure.showing(judge_output(&expected), judge_output(&answers)).of_core(DEFAULT, case),
        )
    }

    fn first_failing(&self, files: &[File<P>], _: &Failure) -> Option<usize> {
        let differs = |file: &File<P>| self.first_difference::<P>(file).is_some();
        // Starting a process costs more than a case does, so single cases share one first.
        let are_single = files.iter().all(|file| file.len() == 1);
        let first = if are_single { self.first_difference::<P>(&files.concat())? } else { 0 };
        if differs(&files[first]) { Some(first) } else { files.par_iter().position_first(differs) }
    }
}
