//! The front door: two functions of any input, which must agree.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use arbitrary::Arbitrary;

use crate::inputs::{Draft, Inputs, Notes, feature};
use crate::{Budget, Dice, Domain, Pool, shrink};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Only a fault that needs a huge input comes near this.
pub(crate) const SHRINK_TIME: Duration = Duration::from_secs(20);
/// A type that refuses this many drafts in a row is given up.
const MOST_REFUSALS: u32 = 10_000;

type Function<'f, I, A> = Box<dyn FnMut(&I) -> A + 'f>;
type Features<'f, I, A> = Box<dyn FnMut(&I, &A) -> Vec<usize> + 'f>;

/// Holds `fast` to `plain`, on inputs made to trip up optimized code. End it with
/// [`assert`](Comparison::assert) or [`run`](Comparison::run).
///
/// ```
/// let plain = |text: &String| text.chars().count();
/// let fast = |text: &String| text.bytes().filter(|&byte| byte as i8 >= -0x40).count();
/// banrye_search::compare(plain, fast).assert();
/// ```
pub fn compare<'f, I, A>(
    plain: impl FnMut(&I) -> A + 'f,
    fast: impl FnMut(&I) -> A + 'f,
) -> Comparison<'f, I, A> {
    let sides: [Function<'f, I, A>; 2] = [Box::new(plain), Box::new(fast)];
    Comparison { sides, features: None, seed: 1, cases: None, time: None }
}

/// Two functions, and how to search. With neither `cases` nor `time`, it searches for a second.
#[must_use = "nothing is compared until `assert` or `run`"]
pub struct Comparison<'f, I, A> {
    pub(crate) sides: [Function<'f, I, A>; 2],
    features: Option<Features<'f, I, A>>,
    pub(crate) seed: u64,
    cases: Option<u64>,
    time: Option<Duration>,
}

/// A search that found no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agreement {
    /// How many inputs were compared.
    pub cases: u64,
}

/// An input on which the two differ, or on which either panics.
#[derive(Debug)]
#[non_exhaustive]
pub struct Difference<I, A> {
    /// The input, shrunk.
    pub input: I,
    /// The plain function's answer, or the message of its panic.
    pub plain: Result<A, String>,
    /// The same for the fast one.
    pub fast: Result<A, String>,
    /// The seed that finds it again.
    pub seed: u64,
    /// How many inputs it took to find the first difference.
    pub cases: u64,
    /// False if shrinking ran out of time.
    pub is_minimal: bool,
}

impl<'f, I: for<'a> Arbitrary<'a> + Debug, A: PartialEq + Debug> Comparison<'f, I, A> {
    /// The same seed gives the same inputs in the same order. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops after so many inputs.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Stops after this long, apart from shrinking.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Guides the search. List a few quantities of an input and its plain answer, such as
    /// `[input.len() / 8, *answer]`. Inputs that give one of them a rare value are kept and varied.
    pub fn features<F: IntoIterator<Item: Hash>>(
        self,
        mut features: impl FnMut(&I, &A) -> F + 'f,
    ) -> Self {
        let numbered = move |input: &I, answer: &A| {
            features(input, answer).into_iter().enumerate().map(feature).collect()
        };
        Self { features: Some(Box::new(numbered)), ..self }
    }

    /// Panics with the [`Difference`] if there is one, and also if nothing was compared.
    #[track_caller]
    pub fn assert(self) {
        match self.run() {
            Ok(Agreement { cases }) => assert!(cases > 0, "no input was compared"),
            Err(difference) => panic!("{difference}"),
        }
    }

    /// Searches, and shrinks the first difference. Each panic that it catches has been through the
    /// program's panic hook, which by default prints it.
    pub fn run(mut self) -> Result<Agreement, Difference<I, A>> {
        let (mut pool, mut found) = (Pool::new(Inputs::<false>::of::<I>()), None);
        let cases = self.search(&mut pool, |this, draft, input| {
            let answers = this.answers(&input);
            let (Ok(answer), false) = (&answers[0], differ(&answers)) else {
                found = Some((draft.clone(), input, answers));
                return None;
            };
            Some(Notes { features: this.features_of(&input, answer), cost: draft.size().ilog2() })
        });
        let Some((mut draft, mut input, mut answers)) = found else {
            return Ok(Agreement { cases });
        };
        let (patience, panics) = (Budget::lasting(SHRINK_TIME, None), panicked(&answers));
        let still_fails = |drafts: &[Draft]| {
            let smaller = drafts[0].decode()?;
            let new = Some(self.answers(&smaller))
                .filter(|new| differ(new) && panicked(new) == panics)?;
            (input, answers) = (smaller, new);
            Some(0)
        };
        let is_minimal = shrink(pool.domain(), &mut draft, 1, || patience.is_over(), still_fails);
        let [plain, fast] = answers;
        Err(Difference { input, plain, fast, seed: self.seed, cases, is_minimal })
    }

    /// Tries inputs until the budget is spent or `trial` gives no notes, and returns how many.
    pub(crate) fn search(
        &mut self,
        pool: &mut Pool<impl Domain<Case = Draft, Notes = Notes>>,
        mut trial: impl FnMut(&mut Self, &Draft, I) -> Option<Notes>,
    ) -> u64 {
        let time = self.time.unwrap_or(self.cases.map_or(DEFAULT_TIME, |_| Duration::MAX));
        let budget =
            Budget { cases: self.cases.unwrap_or(u64::MAX), ..Budget::lasting(time, None) };
        let (dice, mut done, mut refusals, mut goes_on) =
            (&mut Dice::seeded(self.seed, 0), 0, 0, true);
        while goes_on && done < budget.cases && !budget.is_over() && refusals < MOST_REFUSALS {
            refusals += 1;
            pool.step(dice, |draft| {
                let notes = trial(self, draft, draft.decode()?);
                (done, refusals, goes_on) = (done + 1, 0, notes.is_some());
                notes.filter(|notes| !notes.features.is_empty())
            });
        }
        done
    }

    pub(crate) fn features_of(&mut self, input: &I, answer: &A) -> Vec<usize> {
        self.features.as_mut().map_or(Vec::new(), |features| features(input, answer))
    }

    fn answers(&mut self, input: &I) -> [Result<A, String>; 2] {
        self.sides.each_mut().map(|side| {
            catch_unwind(AssertUnwindSafe(|| side(input))).map_err(|panic| {
                let literal = panic.downcast_ref::<&str>().map(|message| message.to_string());
                literal.or_else(|| panic.downcast_ref().cloned()).unwrap_or("no message".into())
            })
        })
    }
}

fn differ<A: PartialEq>(answers: &[Result<A, String>; 2]) -> bool {
    !matches!(answers, [Ok(plain), Ok(fast)] if plain == fast)
}

fn panicked<A>(answers: &[Result<A, String>; 2]) -> [bool; 2] {
    answers.each_ref().map(Result::is_err)
}

impl<I: Debug, A: Debug> Display for Difference<I, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, seed, cases, .. } = self;
        let doubt = if self.is_minimal { "" } else { " (it may not be the smallest)" };
        write!(f, "case {cases} of seed {seed} fails\ninput{doubt}: {input:?}")?;
        for (side, answer) in [("plain", &self.plain), ("fast", &self.fast)] {
            match answer {
                Ok(answer) => write!(f, "\n{side}: {answer:?}")?,
                Err(message) => write!(f, "\n{side} panics: {message}")?,
            }
        }
        Ok(())
    }
}

impl<I: Debug, A: Debug> std::error::Error for Difference<I, A> {}
