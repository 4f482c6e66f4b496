//! The front door for the gate: one function, which `banrye gate --example` compares between two commits.

use std::fmt::Debug;
use std::hint::black_box;
use std::sync::{LazyLock, Mutex, PoisonError};

use arbitrary::Arbitrary;
use banrye_runtime::protocol::{Answer, Blob, DEFAULT};
use banrye_runtime::{Meter, Offer};
use nanoserde::DeBin;

use crate::inputs::{Draft, Form, GIVEN, Inputs, Kind, Row, Surveyor, decode, show};
use crate::remote::{self, packed};

/// Makes this program the subject of `banrye gate --example NAME`. Call it from the `main` of
/// `examples/NAME.rs`, with the function whose answers must not change.
///
/// ```no_run
/// # mod my_crate { pub fn count(_: &[u8], _: u8) -> usize { 0 } }
/// banrye_search::subject(|(bytes, needle): &(Vec<u8>, u8)| my_crate::count(bytes, *needle));
/// ```
///
/// Answers are compared by their `Debug` text. Return `None` for an input that is not valid.
pub fn subject<I: for<'a> Arbitrary<'a> + Debug, A: Debug>(function: impl FnMut(&I) -> A + Send) {
    serve(&|_| None, function);
}

/// The same, with inputs of your own, which are tried first and then varied.
pub fn subject_from<I: for<'a> Arbitrary<'a> + Debug + Sync, A: Debug>(
    starts: impl IntoIterator<Item = I>,
    function: impl FnMut(&I) -> A + Send,
) {
    let starts = Vec::from_iter(starts);
    serve(&|index| starts.get(index), function);
}

fn serve<'g, I: for<'a> Arbitrary<'a> + Debug + 'g, A: Debug>(
    given: &(dyn Fn(usize) -> Option<&'g I> + Sync),
    function: impl FnMut(&I) -> A + Send,
) {
    let function = Mutex::new(function);
    let function = || function.lock().unwrap_or_else(PoisonError::into_inner);
    let with_input = |bytes: &[u8], work: &mut dyn FnMut(&I) -> String| {
        let index =
            bytes.strip_prefix(GIVEN).and_then(|it| it.try_into().ok()).map(u32::from_le_bytes);
        let result = match index {
            Some(index) => given(index as usize).map(work),
            None => decode(bytes).as_ref().map(work),
        };
        Answer { result: result.unwrap_or(remote::REFUSED.into()), detail: Vec::new() }
    };
    let answer = |bytes: &[u8], meter: &mut Meter| {
        with_input(bytes, &mut |input| {
            let mut function = function();
            let text = meter.catch(|meter| format!("{:?}", meter.measure(|| function(input))));
            text.unwrap_or(remote::PANICS.into())
        })
    };
    let text = |bytes: &[u8], _: &mut Meter| with_input(bytes, &mut |input| format!("{input:?}"));
    let laps = |bytes: &[u8], meter: &mut Meter| {
        let (laps, cases) = <(usize, Vec<Blob>)>::deserialize_bin(bytes).unwrap_or_default();
        let (inputs, mut function) =
            (Vec::from_iter(cases.iter().filter_map(|it| decode(&it.0))), function());
        let mut lap = || inputs.iter().for_each(|input| _ = black_box(function(black_box(input))));
        lap();
        meter.measure(|| (0..laps).for_each(|_| lap()));
        Answer::default()
    };
    let surveyor = LazyLock::new(Surveyor::of::<I> as fn() -> Surveyor);
    let survey = |bytes: &[u8], _: &mut Meter| {
        packed(&surveyor.sight(&DeBin::deserialize_bin(bytes).unwrap_or_default()))
    };
    let starts = |_: &[u8], _: &mut Meter| {
        starts(
            &Inputs::of::<I>(),
            (0..).map_while(given).map(|it| format!("{it:?}")).collect(),
            show::<I>,
        )
    };
    offer([
        (remote::ANSWER, &answer),
        (remote::TEXT, &text),
        (remote::LAPS, &laps),
        (remote::SURVEY, &survey),
        (remote::STARTS, &starts),
    ]);
}

/// The draft of each text. Where that is not exact, the value is also tried as it is.
fn starts(inputs: &Inputs, texts: Vec<String>, show: fn(&[u8]) -> Option<String>) -> Answer {
    let mut drafts = Vec::new();
    for (text, index) in texts.iter().zip(0..) {
        let (draft, is_exact) = inputs.imitate(text, show);
        drafts.push(draft);
        drafts.extend((!is_exact).then(|| {
            Draft::Row(Row::Given, vec![Draft::Number(index, Kind::of(Form::Unsigned, 4))])
        }));
    }
    packed(&drafts)
}

type Reply<'r> = &'r (dyn Fn(&[u8], &mut Meter) -> Answer + Sync);

fn offer(replies: [(&'static str, Reply<'_>); 5]) {
    if std::env::args().nth(1).as_deref() != Some(remote::SERVE) {
        eprintln!("This example is for `banrye gate --example NAME`, which builds and runs it.");
        std::process::exit(2);
    }
    let offers = replies.map(|(subject, reply)| Offer {
        subject,
        back_end: DEFAULT,
        start: Box::new(move || Box::new(reply)),
    });
    std::process::exit(banrye_runtime::serve(&offers).is_err().into());
}
