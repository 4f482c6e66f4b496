//! Runs engines on a file of cases and applies every oracle to their results.

use banrye_report::{Compared, Tally};

use super::watchdog::Watch;
use super::{play, relation, step, text};
use crate::{
    Defect, Engine, Failure, Oracles, Role, Rules, RunningEngine, Scope, StepCheck, guard, ledger,
};

/// Engines to compare with `spec`, and the accesses that they are allowed.
#[derive(Clone)]
pub struct Panel<P: Rules> {
    spec: Engine<P>,
    /// Those on trial, which `spec` is not among.
    pub engines: Vec<Engine<P>>,
    /// The known defects. Any other access out of bounds is a failure.
    pub ledger: &'static [Defect<P>],
}

/// What `spec` says of a file.
struct Truth<P: Rules> {
    /// Empty in a scope that has no brute force.
    answers: Vec<i64>,
    step_checks: Vec<Vec<StepCheck<P>>>,
}

impl<P: Oracles> Panel<P> {
    /// Every registered engine.
    pub fn standard() -> Self {
        Self::of(P::engines().split_off(1))
    }

    /// These engines, with the puzzle's known defects allowed.
    pub fn of(engines: Vec<Engine<P>>) -> Self {
        Self { spec: P::spec(), engines, ledger: P::DEFECTS }
    }

    /// This panel with no engine but the named one.
    pub fn only(&self, name: &str) -> Self {
        let mut panel = self.clone();
        panel.engines.retain(|engine| engine.name == name);
        panel
    }

    /// [`check`](Self::check), for a caller that keeps no tally.
    pub fn failures(&self, cases: &[P::Case], scope: Scope) -> Vec<Failure> {
        self.check(cases, scope, &mut Tally::default())
    }

    /// The first panic when each engine does nothing but solve the file.
    pub(crate) fn panic(&self, file: &[P::Case]) -> Option<Failure> {
        let panic = |engine: &Engine<P>| Some(Failure::of_panic(answers(engine, file).err()?));
        self.engines.iter().find_map(|engine| Some(engine.blame(panic(engine)?, file.len() - 1)))
    }

    /// Whether an engine's answer to the file's last case differs from `spec`'s.
    pub(crate) fn wrong_answer(&self, file: &[P::Case]) -> Option<Failure> {
        let last = file.len() - 1;
        let right = self.spec.answers(&file[last..])[0];
        self.engines.iter().find_map(|engine| {
            let mut expected = answers(engine, file).ok()?;
            let answer = std::mem::replace(&mut expected[last], right);
            Some(engine.blame(Failure::of_answer(&expected, answer)?, last))
        })
    }

    /// Each engine's failures on the first case that it gets wrong.
    pub fn check(&self, cases: &[P::Case], scope: Scope, tally: &mut Tally) -> Vec<Failure> {
        let watch = Watch::begin::<P>(cases);
        let (mut spec, mut truth) =
            (self.spec.start(), Truth { answers: Vec::new(), step_checks: Vec::new() });
        for (index, case) in cases.iter().enumerate() {
            watch.at(&self.spec, index);
            if let Err(panic) = guard(|| truth.add(&mut *spec, case, scope, tally)) {
                return vec![self.spec.blame(Failure::of_panic(panic), index)];
            }
        }

        let mut failures = Vec::new();
        for engine in self.engines.iter().filter(|engine| scope.includes(engine.role)) {
            let mut trial = Trial {
                engine,
                ledger: self.ledger,
                scope,
                truth: &truth,
                solver: engine.start(),
                related: None,
                compared: Compared::default(),
                failures: Vec::new(),
            };
            for (index, case) in cases.iter().enumerate() {
                watch.at(engine, index);
                let panic = guard(|| trial.run(index, case, tally)).err();
                trial.failures.extend(panic.map(Failure::of_panic));
                if !trial.failures.is_empty() {
                    failures.extend(
                        trial.failures.drain(..).map(|failure| engine.blame(failure, index)),
                    );
                    break;
                }
            }
            tally.engines.entry(engine.name.into()).or_default().add(trial.compared);
        }
        failures
    }
}

fn answers<P: Rules>(engine: &Engine<P>, file: &[P::Case]) -> Result<Vec<i64>, [String; 2]> {
    let watch = Watch::begin::<P>(file);
    watch.at(engine, file.len() - 1);
    guard(|| engine.answers(file))
}

impl<P: Oracles> Truth<P> {
    fn add(
        &mut self,
        spec: &mut dyn RunningEngine<P>,
        case: &P::Case,
        scope: Scope,
        tally: &mut Tally,
    ) {
        if scope == Scope::SelfChecks {
            return self.step_checks.push(Vec::new());
        }
        let solved = (scope != Scope::Steps).then(|| spec.solve(case));
        let play = solved.as_ref().and_then(|solved| solved.play.as_deref()).unwrap_or_default();
        if matches!(scope, Scope::Everything | Scope::NoPorts) {
            P::observe(case, play, &mut tally.coverage);
        }
        self.step_checks.push(step::step_checks(spec, case, play));
        self.answers.extend(solved.map(|solved| solved.answer));
    }
}

/// One engine on its way through a file.
struct Trial<'t, P: Rules> {
    engine: &'t Engine<P>,
    ledger: &'t [Defect<P>],
    scope: Scope,
    truth: &'t Truth<P>,
    solver: Box<dyn RunningEngine<P>>,
    /// Solves the related cases, so that `solver` meets the file's cases and no others.
    related: Option<Box<dyn RunningEngine<P>>>,
    compared: Compared,
    failures: Vec<Failure>,
}

impl<P: Oracles> Trial<'_, P> {
    /// The checks run from the most direct to the least, so the first failure explains a bug best.
    fn run(&mut self, index: usize, case: &P::Case, tally: &mut Tally) {
        let Self { engine, compared, failures, .. } = self;
        if self.scope != Scope::Steps {
            let solved = self.solver.solve(case);
            if let Some(expected) = self.truth.answers.get(..=index) {
                compared.answers += 1;
                failures.extend(Failure::of_answer(expected, solved.answer));
            }
            if let Some(play) = &solved.play {
                compared.plays += 1;
                failures.extend(play::check::<P>(case, solved.answer, play));
            }
            for stray in &solved.strays {
                failures.extend(ledger::check(self.ledger, engine.name, case, stray, tally));
            }
            if engine.role == Role::Core && self.scope != Scope::Enumerated {
                let related = &mut **self.related.get_or_insert_with(|| engine.start());
                failures.extend(relation::check(
                    related,
                    case,
                    solved.answer,
                    &mut compared.relations,
                ));
                failures.extend(text::check::<P>(case));
            }
        }
        failures.extend(step::check(
            &mut *self.solver,
            &self.truth.step_checks[index],
            &mut compared.steps,
        ));
    }
}
