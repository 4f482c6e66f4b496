//! Named solvers behind one interface.

use std::sync::Arc;

use banrye_reference::c_array::Stray;

use crate::{Failure, Rules};

/// A puzzle's solvers.
pub trait Engines: Rules {
    /// `spec` comes first. The core's back ends come last, and end with the default.
    fn engines() -> Vec<Engine<Self>>;

    /// The plain rules, which have the last word.
    fn spec() -> Engine<Self> {
        Self::engines().swap_remove(0)
    }

    /// The back end that users get on this CPU.
    fn core() -> Engine<Self> {
        Self::engines().pop().expect("each puzzle has a back end")
    }
}

/// What an engine is for, which decides the oracles that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The plain rules, which the others are compared with.
    Spec,
    /// A port of one of the blog's programs.
    Port,
    /// A variant of the optimized core.
    Core,
    /// A deliberate mistake, described in words.
    Planted(&'static str),
}

/// An engine's result on one case.
pub struct Solved<P: Rules> {
    /// The number that the judge asks for.
    pub answer: i64,
    /// The moves that achieve the answer, from engines that know them.
    pub play: Option<Vec<P::Move>>,
    /// The accesses out of bounds that it made. Only the ports record any.
    pub strays: Vec<Stray>,
}

impl<P: Rules> Solved<P> {
    /// From an engine that does not know the moves.
    pub fn answer(answer: i64) -> Self {
        Self { answer, play: None, strays: Vec::new() }
    }

    /// An answer with the moves that achieve it.
    pub fn played(answer: i64, play: impl IntoIterator<Item = P::Move>) -> Self {
        Self { play: Some(play.into_iter().collect()), ..Self::answer(answer) }
    }
}

/// A running engine. One serves a whole file of cases, so state that leaks between them shows.
pub trait RunningEngine<P: Rules> {
    /// Solves the file's next case. It may panic, which the caller reports.
    fn solve(&mut self, case: &P::Case) -> Solved<P>;

    /// The effect of each move, made alone on `case`. `None` if the engine has no single steps.
    fn steps(&mut self, _case: &P::Case, _moves: &[P::Move]) -> Option<Vec<P::Effect>> {
        None
    }
}

/// A function from a case to its answer is the least that makes a solver.
impl<P: Rules, F: FnMut(&P::Case) -> i64> RunningEngine<P> for F {
    fn solve(&mut self, case: &P::Case) -> Solved<P> {
        Solved::answer(self(case))
    }
}

/// A named way to start a solver.
#[derive(Clone)]
pub struct Engine<P: Rules> {
    /// As it is typed after `--engine`, and shown in reports.
    pub name: &'static str,
    /// Decides which oracles it faces.
    pub role: Role,
    start: Arc<dyn Fn() -> Box<dyn RunningEngine<P>> + Send + Sync>,
}

impl<P: Rules> Engine<P> {
    /// `start` makes a solver with no state from earlier cases.
    pub fn new<S: RunningEngine<P> + 'static>(
        name: &'static str,
        role: Role,
        start: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self { name, role, start: Arc::new(move || Box::new(start())) }
    }

    /// A fresh solver, for one file of cases.
    pub fn start(&self) -> Box<dyn RunningEngine<P>> {
        (self.start)()
    }

    /// The answers of one fresh solver to a file of cases.
    pub fn answers(&self, cases: &[P::Case]) -> Vec<i64> {
        let mut solver = self.start();
        cases.iter().map(|case| solver.solve(case).answer).collect()
    }

    /// The code to blame. The core's variants share most of theirs, and so their bugs.
    pub fn family(&self) -> &'static str {
        if self.role == Role::Core { "core" } else { self.name }
    }

    /// The failure as this engine's, on one case.
    pub(crate) fn blame(&self, failure: Failure, case: usize) -> Failure {
        Failure { family: self.family().into(), ..failure.of(self.name, case) }
    }
}
