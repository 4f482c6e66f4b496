//! Runs engines on a file of cases and applies every oracle to their results.

use banrye_core::text;

use crate::Puzzle;
use crate::engine::{Engine, Role, Solved, Solver};
use crate::finding::{Failure, Oracle, judge_output};
use crate::guard::guard;
use crate::ledger::{self, Defect};
use crate::tally::{Compared, Tally};
use crate::watchdog::Watch;

/// Which engines and oracles a file goes through. Brute force is thousands of times slower than
/// the core, so leaving some out buys many more cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// Every oracle, without the ports.
    NoPorts,
    /// Every engine, without relations and text. For enumerations, which hold each related case too.
    Enumerated,
    /// The core's plays and relations, which need no brute force.
    SelfChecks,
    /// Single steps, with no search.
    Steps,
}

impl Scope {
    fn includes(self, role: Role) -> bool {
        match self {
            Self::NoPorts => role != Role::Port,
            Self::SelfChecks => role == Role::Core,
            _ => true,
        }
    }
}

/// Engines to compare with `spec`, and the accesses that they are allowed.
#[derive(Clone)]
pub struct Panel<P: Puzzle> {
    spec: Engine<P>,
    pub engines: Vec<Engine<P>>,
    pub ledger: &'static [Defect<P>],
}

/// What `spec` says of one case.
struct Truth<P: Puzzle> {
    answer: Option<i64>,
    probes: Vec<Probe<P>>,
}

struct Probe<P: Puzzle> {
    position: P::Case,
    moves: Vec<P::Move>,
    effects: Vec<P::Effect>,
}

impl<P: Puzzle> Panel<P> {
    /// Every registered engine.
    pub fn standard() -> Self {
        Self::of(P::engines().split_off(1))
    }

    pub fn of(engines: Vec<Engine<P>>) -> Self {
        Self { spec: Engine::spec(), engines, ledger: P::DEFECTS }
    }

    /// This panel with no engine but the named one.
    pub fn only(&self, name: &str) -> Self {
        let mut panel = self.clone();
        panel.engines.retain(|engine| engine.name == name);
        panel
    }

    pub fn failures(&self, cases: &[P::Case], scope: Scope) -> Vec<Failure> {
        self.judge(cases, scope, &mut Tally::default())
    }

    /// Each engine's failures on the first case that it gets wrong.
    pub fn judge(&self, cases: &[P::Case], scope: Scope, tally: &mut Tally) -> Vec<Failure> {
        let watch = Watch::begin::<P>(cases);
        let mut truths = Vec::with_capacity(cases.len());
        let mut spec = self.spec.start();
        for (index, case) in cases.iter().enumerate() {
            watch.at(self.spec.name, index);
            match guard(|| truth(&mut *spec, case, scope, tally)) {
                Ok(truth) => truths.push(truth),
                Err(panic) => return vec![panicked(&self.spec, index, panic)],
            }
        }

        let mut failures = Vec::new();
        for engine in self.engines.iter().filter(|engine| scope.includes(engine.role)) {
            let mut trial = Trial {
                engine,
                ledger: self.ledger,
                scope,
                truths: &truths,
                case: 0,
                solver: engine.start(),
                related: None,
                compared: Compared::default(),
                failures: Vec::new(),
            };
            while trial.case < cases.len() && trial.failures.is_empty() {
                watch.at(engine.name, trial.case);
                if let Err(panic) = guard(|| trial.run(&cases[trial.case], tally)) {
                    trial.failures.push(panicked(engine, trial.case, panic));
                }
                trial.case += 1;
            }
            tally.engines.entry(engine.name.into()).or_default().add(trial.compared);
            failures.extend(trial.failures);
        }
        failures
    }
}

fn truth<P: Puzzle>(
    spec: &mut dyn Solver<P>,
    case: &P::Case,
    scope: Scope,
    tally: &mut Tally,
) -> Truth<P> {
    if scope == Scope::SelfChecks {
        return Truth { answer: None, probes: Vec::new() };
    }
    let solved = (scope != Scope::Steps).then(|| spec.solve(case));
    let play = solved.as_ref().and_then(|solved| solved.play.as_deref()).unwrap_or_default();
    if matches!(scope, Scope::Everything | Scope::NoPorts) {
        P::observe(case, play, &mut tally.coverage);
    }
    let probes = P::probes(case, play).into_iter().map(|(position, moves)| {
        let effects = spec.steps(&position, &moves).expect("spec has single steps");
        Probe { position, moves, effects }
    });
    Truth { probes: probes.collect(), answer: solved.map(|solved| solved.answer) }
}

fn panicked<P: Puzzle>(engine: &Engine<P>, case: usize, panic: crate::guard::Panic) -> Failure {
    Failure {
        engine: engine.name.into(),
        family: engine.family().into(),
        oracle: Oracle::Panic,
        case,
        summary: format!("panics at {}: {}", panic.location, panic.message),
        expected: "no panic\n".into(),
        actual: panic.message + "\n",
        site: panic.location,
    }
}

/// One engine on its way through a file.
struct Trial<'t, P: Puzzle> {
    engine: &'t Engine<P>,
    ledger: &'t [Defect<P>],
    scope: Scope,
    truths: &'t [Truth<P>],
    case: usize,
    solver: Box<dyn Solver<P>>,
    /// Solves the related cases, so that `solver` meets the file's cases and no others.
    related: Option<Box<dyn Solver<P>>>,
    compared: Compared,
    failures: Vec<Failure>,
}

impl<P: Puzzle> Trial<'_, P> {
    fn run(&mut self, case: &P::Case, tally: &mut Tally) {
        if self.scope != Scope::Steps {
            let solved = self.solver.solve(case);
            self.check_answer(solved.answer);
            self.check_play(case, &solved);
            self.check_accesses(case, &solved, tally);
            if self.engine.role == Role::Core && self.scope != Scope::Enumerated {
                self.check_relations(case, solved.answer);
                self.check_text(case);
            }
        }
        self.check_steps();
    }

    fn check_answer(&mut self, answer: i64) {
        let Some(expected) = self.truths[self.case].answer else { return };
        self.compared.answers += 1;
        if answer != expected {
            let earlier: Vec<i64> =
                self.truths[..self.case].iter().filter_map(|truth| truth.answer).collect();
            let outputs =
                [expected, answer].map(|last| judge_output(&[&earlier[..], &[last]].concat()));
            self.fail(
                Oracle::Answer,
                "",
                format!("answers {answer}, but spec says {expected}"),
                outputs,
            );
        }
    }

    fn check_play(&mut self, case: &P::Case, solved: &Solved<P>) {
        let Some(play) = &solved.play else { return };
        self.compared.plays += 1;
        let achieved = P::replay(case, play);
        if achieved != Some(solved.answer) {
            let moves: Vec<String> = play.iter().map(|&step| P::describe_move(step)).collect();
            let result = achieved.map_or("is illegal".into(), |answer| format!("gives {answer}"));
            let summary =
                format!("answers {}, but its play ({}) {result}", solved.answer, moves.join("; "));
            self.fail(
                Oracle::Play,
                "",
                summary,
                [
                    format!("a play that gives {}\n", solved.answer),
                    format!("a play that {result}\n"),
                ],
            );
        }
    }

    fn check_accesses(&mut self, case: &P::Case, solved: &Solved<P>, tally: &mut Tally) {
        for stray in &solved.strays {
            match ledger::excuse(self.ledger, self.engine.name, case, stray) {
                Ok(defect) => {
                    tally.defects.entry(defect.name().into()).or_default().accesses += stray.count
                }
                Err(reason) => {
                    let (site, access) =
                        (format!("{}:{}", stray.function, stray.line), ledger::describe(stray));
                    self.fail(
                        Oracle::Access,
                        &site,
                        format!("{access}: {reason}"),
                        ["no such access\n".into(), access + "\n"],
                    );
                }
            }
        }
    }

    fn check_relations(&mut self, case: &P::Case, answer: i64) {
        for relation in P::RELATIONS {
            let Some(changed) = (relation.change)(case) else { continue };
            self.compared.relations += 1;
            let after =
                self.related.get_or_insert_with(|| self.engine.start()).solve(&changed).answer;
            if !(relation.allows)(after.cmp(&answer)) {
                let summary = format!("answers {answer}, but {after} after {}", relation.name);
                let outputs = [
                    format!("an answer in line with {answer}\n"),
                    format!("{after}, on\n{}", text::write(&[changed])),
                ];
                return self.fail(Oracle::Relation, relation.name, summary, outputs);
            }
        }
    }

    /// The text reader is part of the core, and is optimized too.
    fn check_text(&mut self, case: &P::Case) {
        let cases = std::slice::from_ref(case);
        let written = text::write(cases);
        if let Some(actual) = misreading::<P>(&written, cases) {
            self.fail(
                Oracle::Text,
                "",
                "a written case does not read back".into(),
                [written, actual],
            );
        }
    }

    fn check_steps(&mut self) {
        for probe in &self.truths[self.case].probes {
            let Some(effects) = self.solver.steps(&probe.position, &probe.moves) else { return };
            self.compared.steps += probe.moves.len() as u64;
            let differs = |&index: &usize| effects.get(index) != Some(&probe.effects[index]);
            if let Some(index) = (0..probe.moves.len()).find(differs) {
                let step = P::describe_move(probe.moves[index]);
                let outputs = [probe.effects.get(index), effects.get(index)].map(|effect| {
                    format!(
                        "{step} gives\n{}",
                        effect.map_or("nothing\n".into(), P::describe_effect)
                    )
                });
                return self.fail(
                    Oracle::Step,
                    "",
                    format!("differs from spec after {step}"),
                    outputs,
                );
            }
        }
    }

    fn fail(
        &mut self,
        oracle: Oracle,
        site: &str,
        summary: String,
        [expected, actual]: [String; 2],
    ) {
        let (engine, family) = (self.engine.name.into(), self.engine.family().into());
        self.failures.push(Failure {
            engine,
            family,
            oracle,
            site: site.into(),
            case: self.case,
            summary,
            expected,
            actual,
        });
    }
}

/// What `input` reads as, if not as `cases`.
pub fn misreading<P: Puzzle>(input: &str, cases: &[P::Case]) -> Option<String> {
    match text::read::<P::Case>(input.as_bytes()) {
        Ok(read) => (read != cases).then(|| text::write(&read)),
        Err(error) => Some(format!("{error}\n")),
    }
}
