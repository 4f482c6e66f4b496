//! The front door: two functions of any input, which must agree.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use arbitrary::Arbitrary;
use banrye_runtime::guard;

use crate::Budget;
use crate::explore::{Trial, explore, feature};
use crate::inputs::{Draft, Inputs, Word, decode, show};
use crate::watch::Watch;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const DEFAULT_PATIENCE: Duration = Duration::from_secs(10);

/// Each side's answer, or the place and the message of its panic.
type Answers<A> = [Result<A, [String; 2]>; 2];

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
    Comparison {
        sides,
        features: None,
        given: Vec::new(),
        seed: 1,
        cases: None,
        time: None,
        patience: DEFAULT_PATIENCE,
    }
}

/// Two functions, and how to search. With neither `cases` nor `time`, it searches for a second.
#[must_use = "nothing is compared until `assert` or `run`"]
pub struct Comparison<'f, I, A> {
    pub(crate) sides: [Function<'f, I, A>; 2],
    features: Option<Features<'f, I, A>>,
    given: Vec<I>,
    seed: u64,
    cases: Option<u64>,
    time: Option<Duration>,
    patience: Duration,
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
    /// Whether it seems to be the simplest: no simpler input was found to fail, and either other
    /// failing inputs shrank to one as simple, or it is small and no other was found.
    pub is_minimal: bool,
    /// Where each side panicked, if it did.
    places: [String; 2],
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

    /// How long the fast function may take on one input, besides 100 times what the plain one took.
    /// After that the input is printed, and the process ends. The default is 10 seconds.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Inputs of your own, which are tried first and then varied. Give some where chance would
    /// seldom make a valid one, such as a well-formed pattern.
    pub fn starting_from(mut self, inputs: impl IntoIterator<Item = I>) -> Self {
        self.given.extend(inputs);
        self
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

    /// Searches, and shrinks the first difference. The panics that it catches are not printed.
    ///
    /// A function that aborts, overflows its stack or hangs cannot be caught. Its input is printed
    /// before the process ends.
    pub fn run(mut self) -> Result<Agreement, Difference<I, A>> {
        let (inputs, starts) = self.inputs();
        let (watch, mut found) = (Watch::begin(self.seed, self.patience, show::<I>), None);
        let cases = explore::<false>(&inputs, &starts, self.plan(), &mut |draft| {
            let Some((input, answers)) = self.attempt(draft, &watch) else { return Trial::Refused };
            let (Ok(answer), false) = (&answers[0], differ(&answers)) else {
                found = Some((draft.clone(), input, answers));
                return Trial::Last;
            };
            let features = self.features_of(&input, answer);
            let cost = if features.is_empty() { 1 } else { draft.size().ilog2() };
            Trial::Seen(features, cost)
        });
        let Some(mut best) = found else {
            // No draft stands for these exactly, so they have not been tried yet.
            for input in std::mem::take(&mut self.given) {
                let answers = self.sides.each_mut().map(|side| guard(|| side(&input)));
                if differ(&answers) {
                    return Err(self.difference(input, answers, cases, false));
                }
            }
            return Ok(Agreement { cases });
        };
        let (mut draft, panics) = (best.0.clone(), best.2.each_ref().map(Result::is_err));
        let is_minimal = inputs.minimize(&mut draft, 1, &|| false, &mut |drafts| {
            let (input, answers) = self.attempt(&drafts[0], &watch)?;
            let fails_alike = differ(&answers) && answers.each_ref().map(Result::is_err) == panics;
            if fails_alike && drafts[0].complexity() < best.0.complexity() {
                best = (drafts[0].clone(), input, answers);
            }
            fails_alike.then_some(0)
        });
        Err(self.difference(best.1, best.2, cases, is_minimal))
    }

    /// With the drafts to start from. Only the given values that have no exact one are left.
    pub(crate) fn inputs(&mut self) -> (Inputs, Vec<Draft>) {
        let (mut inputs, mut starts, mut words) = (Inputs::of::<I>(), Vec::new(), Vec::new());
        self.given.retain(|value| {
            let text = format!("{value:?}");
            let (draft, is_exact) = inputs.imitate(&text, show::<I>);
            words.extend(Word::all_in(&text));
            starts.push(draft);
            !is_exact
        });
        inputs.words.extend((!words.is_empty()).then_some(words));
        (inputs, starts)
    }

    /// The seed and the budget.
    pub(crate) fn plan(&self) -> (u64, Budget<'static>) {
        let time = self.time.unwrap_or(self.cases.map_or(DEFAULT_TIME, |_| Duration::MAX));
        (self.seed, Budget { cases: self.cases.unwrap_or(u64::MAX), ..Budget::lasting(time, None) })
    }

    pub(crate) fn features_of(&mut self, input: &I, answer: &A) -> Vec<usize> {
        self.features.as_mut().map_or(Vec::new(), |features| features(input, answer))
    }

    #[inline(always)]
    fn attempt(&mut self, draft: &Draft, watch: &Watch) -> Option<(I, Answers<A>)> {
        let input = {
            let mut bytes = watch.bytes();
            draft.spell_whole(&mut bytes);
            decode(&bytes)?
        };
        let answers = watch.both(|side| guard(|| self.sides[side](&input)));
        Some((input, answers))
    }

    fn difference(
        &self,
        input: I,
        answers: Answers<A>,
        cases: u64,
        is_minimal: bool,
    ) -> Difference<I, A> {
        let places = answers
            .each_ref()
            .map(|it| it.as_ref().err().map_or(String::new(), |[place, _]| place.clone()));
        let [plain, fast] = answers.map(|it| it.map_err(|[_, message]| message));
        Difference { input, plain, fast, seed: self.seed, cases, is_minimal, places }
    }
}

/// An answer with a NaN in it is not even equal to itself, so two such go by their text.
#[allow(clippy::eq_op, reason = "that is the test for a NaN")]
fn differ<A: PartialEq + Debug>(answers: &Answers<A>) -> bool {
    let [Ok(plain), Ok(fast)] = answers else { return true };
    plain != fast && (plain == plain || format!("{plain:?}") != format!("{fast:?}"))
}

impl<I: Debug, A: Debug> Display for Difference<I, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, seed, cases, .. } = self;
        let doubt = if self.is_minimal { "" } else { " (it may not be the smallest)" };
        write!(f, "case {cases} of seed {seed} fails\ninput{doubt}: {input:?}")?;
        for ((side, answer), place) in
            [("plain", &self.plain), ("fast", &self.fast)].into_iter().zip(&self.places)
        {
            match answer {
                Ok(answer) => write!(f, "\n{side}: {answer:?}")?,
                Err(message) => write!(f, "\n{side} panics: {message} (at {place})")?,
            }
        }
        Ok(())
    }
}

impl<I: Debug, A: Debug> std::error::Error for Difference<I, A> {}
