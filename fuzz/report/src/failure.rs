//! One failed check of one engine, and the way to try it again.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Finding, Kind, judge_output};

/// How an engine failed on a file of cases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// The engine's name.
    pub engine: String,
    /// The code to blame: `core` for any back end, and otherwise the engine.
    pub family: String,
    /// The way in which it failed.
    pub kind: Kind,
    /// The source line, relation or cause at fault, where there is one.
    pub site: String,
    /// Whether it took time or memory without end. Cut short, the two look alike.
    pub is_runaway: bool,
    /// Counted from 0.
    pub case: usize,
    /// What the engine did, in words that can follow its name.
    pub summary: String,
    /// What it should have given.
    pub expected: String,
    /// What it gave.
    pub actual: String,
}

impl Failure {
    /// A failure that is not yet held against any engine.
    pub fn new(kind: Kind, summary: impl Into<String>) -> Self {
        let [engine, family, site, expected, actual] = Default::default();
        let (summary, is_runaway) = (summary.into(), kind == Kind::Hang);
        Self { engine, family, kind, site, is_runaway, case: 0, summary, expected, actual }
    }

    /// The failure of a panic at a place in the source.
    pub fn of_panic([place, message]: [String; 2]) -> Self {
        let failure = Self::new(Kind::Panic, format!("panics at {place}: {message}"));
        failure.at(place).showing("no panic\n", format!("{message}\n"))
    }

    /// The failure of an answer, if it is one.
    /// `expected` has the right answers so far, this case's last.
    pub fn of_answer(expected: &[i64], answer: i64) -> Option<Self> {
        let (right, earlier) = expected.split_last().filter(|(right, _)| **right != answer)?;
        let failure =
            Self::new(Kind::WrongAnswer, format!("answers {answer}, but spec says {right}"));
        Some(failure.showing(judge_output(expected), judge_output(&[earlier, &[answer]].concat())))
    }

    /// With its two outputs.
    pub fn showing(self, expected: impl Into<String>, actual: impl Into<String>) -> Self {
        Self { expected: expected.into(), actual: actual.into(), ..self }
    }

    /// With its site.
    pub fn at(self, site: impl Into<String>) -> Self {
        Self { site: site.into(), ..self }
    }

    /// Held against a back end of the core, on one case.
    pub fn of_core(self, back_end: &str, case: usize) -> Self {
        Self { engine: back_end.into(), family: "core".into(), case, ..self }
    }

    /// Held against something that shares its code with nothing else.
    pub fn of(self, name: &str, case: usize) -> Self {
        Self { engine: name.into(), family: name.into(), case, ..self }
    }

    /// Whether a shrunk case still fails in this way.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.engine, self.kind, &self.site) == (&other.engine, other.kind, &other.site)
    }

    /// Whether it gave something wrong, and did not die or take too much.
    pub fn is_wrong_result(&self) -> bool {
        [Kind::WrongAnswer, Kind::WrongStep, Kind::WrongPlay, Kind::BrokenRelation]
            .contains(&self.kind)
    }

    /// Names the bug, as stored reports do. One wrong line upsets several oracles, so all wrong
    /// results count as one.
    pub fn bug(&self) -> String {
        let Self { family, site, .. } = self;
        match self.kind {
            _ if self.is_wrong_result() => format!("{family} wrong result"),
            Kind::Hang | Kind::Slowdown => format!("{family} crash {}", self.kind),
            Kind::MemoryGrowth => format!("{family} crash growth"),
            Kind::UndefinedBehaviour => format!("{family} crash {site}"),
            kind => format!("{family} {kind} {site}"),
        }
    }

    /// The finding for any text, which makes it the reader's.
    pub fn on_text(self, input: String) -> Finding {
        let (kind, bug, summary) =
            (self.kind.to_string(), self.bug(), format!("{}: {}", self.engine, self.summary));
        Finding {
            kind,
            bug,
            summary,
            input,
            expected: self.expected,
            actual: self.actual,
            ..Finding::default()
        }
    }
}

/// A way to try files again: in this process, or in another that has the faulty code.
pub trait Retrial<C: Sync>: Sync {
    /// How many candidates `first_failing` takes at once.
    fn group(&self) -> usize {
        8
    }

    /// How the file fails, if it does. This has the last word.
    fn failure(&self, file: &[C]) -> Option<Failure>;

    /// Which candidate still fails in this way. It may be hasty.
    fn first_failing(&self, files: &[Vec<C>], like: &Failure) -> Option<usize> {
        let fails = |file: &Vec<C>| self.failure(file).is_some_and(|it| it.bug() == like.bug());
        files.par_iter().position_first(fails)
    }
}

impl<C: Sync, F: Fn(&[C]) -> Option<Failure> + Sync> Retrial<C> for F {
    fn failure(&self, file: &[C]) -> Option<Failure> {
        self(file)
    }
}
