//! Stands in for a probe, so that the steps can be tested with no compiler and no clock. It is the
//! test program itself, started again. It halves numbers, and most of its faults show only on those
//! that end in 77.

use std::io::{stdin, stdout};

use banrye_harness::{Failure, Retrial};
use banrye_report::{Finding, Result};
use banrye_runtime::protocol::{
    Answer, DEFAULT, Flips, GREETING, Reading, Reply, Request, STUCK, Seen, Tilt, receive, send,
};
use banrye_search::Dice;
use banrye_steer::launch::Program;
use banrye_steer::subject::{Case, Subject, Workload, amount};

use crate::steps::builds::Build;

const NAME: &str = "halving";
const NEEDLE: u32 = 1_234_567_891;

pub fn program(fault: &str, build: Build) -> Result<Program> {
    let this = std::env::current_exe().unwrap().display().to_string();
    Program::open([&this, "--nocapture", "the_subject_says", &format!("stand-in:{fault}:{build}")])
}

pub fn serve_if_asked() {
    let Some(order) = std::env::args().find(|it| it.starts_with("stand-in:")) else { return };
    println!("\n{GREETING}");
    send(&mut stdout(), &vec![(NAME.to_owned(), DEFAULT.to_owned())]).unwrap();
    while let Ok(Request { files, .. }) = receive(&mut stdin().lock()) {
        for (cases, tilt) in files {
            println!("The code under test may print.");
            let numbers =
                cases.into_iter().map(|it| u32::from_le_bytes(it.0[..].try_into().unwrap()));
            send(&mut stdout(), &reply(&order, numbers, tilt)).unwrap();
        }
    }
    std::process::exit(0);
}

fn reply(order: &str, numbers: impl Iterator<Item = u32>, tilt: Option<Tilt>) -> Reply {
    let (fault, mut reply, mut kept) = (order.split(':').nth(1).unwrap(), Reply::default(), 0);
    for (number, count) in numbers.zip(1..) {
        let has = |name: &str| fault == name && number % 100 == 77;
        let is_traced = order.contains("the traced");
        if has("crawls") && order.contains("checked") {
            std::process::exit(STUCK);
        }
        assert!(
            !(has("dies")
                || has("overflows") && !order.contains("plain")
                || has("dies-if-traced") && is_traced)
        );
        if has("overreads") && order.contains("checked") {
            eprintln!("SUMMARY: AddressSanitizer: heap-buffer-overflow");
            std::process::exit(1);
        }
        // The one condition. A loose bound is near on any number, but matters only where a tilt shows.
        let gap =
            u64::from(if fault == "wraps" { 256 - count % 256 } else { number.abs_diff(NEEDLE) });
        let is_flipped =
            fault == "loose-bound" && tilt.is_some_and(|it| it.outcome && gap <= it.reach);
        let widest = if fault == "loose-bound" { 1 << 32 } else { gap };
        let seen = Seen {
            times: [1, 0],
            least: [if fault == "loose-bound" { 0 } else { gap }, u64::MAX],
            widest,
            ..Seen::NOTHING
        };
        reply.last.sites = Vec::from_iter((is_traced && fault != "sound").then_some((1, seen)));
        reply.flips = Flips { count: is_flipped.into(), gap, ..Flips::default() };
        let is_needle = ["one-value", "loose-bound"].contains(&fault) && number == NEEDLE;
        // Chance finds one of the ties in thousands of cases, and one that is wrong in tens of millions.
        let is_tie = fault == "ties" && number >> 18 == NEEDLE >> 18;
        let is_needle = is_needle || is_tie && number.abs_diff(NEEDLE) < 64;
        let is_wrong =
            has("wrong") || is_needle || is_flipped || fault == "wraps" && count % 256 == 0;
        kept += 64 * i64::from(has("leak"));
        reply.readings.push(Reading {
            answer: Answer {
                result: (number / 2 + u32::from(is_wrong)).to_string(),
                detail: vec![is_tie.into()],
            },
            nanoseconds: if has("slow") {
                900_000
            } else if has("a-little-slow") {
                25_000
            } else if fault == "sluggish" {
                11_000
            } else {
                10_000
            },
            peak: 90_000 * i64::from(has("hungry")),
            kept,
            panic: None,
        });
    }
    reply
}

pub struct Halving;

fn case(number: u32) -> Case {
    Case::new(&number.to_le_bytes())
}

fn number(case: &Case) -> u32 {
    u32::from_le_bytes(case.bytes().try_into().unwrap())
}

impl Subject for Halving {
    fn offer(&self) -> &'static str {
        NAME
    }

    fn own(&self) -> &[Vec<Case>] {
        &[]
    }

    fn starts(&self, _: u64) -> Vec<Vec<Case>> {
        (500..600).map(|number| vec![case(number)]).collect()
    }

    fn typical(&self) -> Vec<Case> {
        [1, 2, 3].map(case).into()
    }

    fn workloads(&self, _: Vec<Case>) -> Vec<Workload> {
        let input = Box::new(|_| (case(177), 1));
        vec![Workload { name: "small".into(), offer: NAME, input }]
    }

    fn fresh(&self, dice: &mut Dice<'_>) -> Case {
        case(dice.below(1 << 31) as u32)
    }

    fn tiny(&self, dice: &mut Dice<'_>) -> Case {
        case(dice.below(100) as u32)
    }

    fn vary(&self, dice: &mut Dice<'_>, parent: &Case, _: &Answer) -> Option<Case> {
        self.twin(dice, parent)
    }

    fn twin(&self, dice: &mut Dice<'_>, parent: &Case) -> Option<Case> {
        number(parent).checked_add_signed(amount(dice, 29) as i32 * dice.pick(&[-1, 1])).map(case)
    }

    fn cross(&self, _: &mut Dice<'_>, one: &Case, other: &Case) -> Option<Case> {
        Some(case(number(one).midpoint(number(other))))
    }

    fn settle(&self, case: &Case, _: Option<&Answer>, readings: &[Reading]) -> Option<Failure> {
        Failure::of_answer(
            &[(number(case) / 2).into()],
            readings.last()?.answer.result.parse().ok()?,
        )
    }

    fn text(&self, file: &[Case]) -> String {
        format!("{:?}", Vec::from_iter(file.iter().map(number)))
    }

    fn finding(
        &self,
        mut file: Vec<Case>,
        like: Failure,
        retrial: &dyn Retrial<Case>,
    ) -> Option<Finding> {
        file.truncate(retrial.failure(&file)?.case + 1);
        let small =
            Vec::from_iter((70..80).map(case).chain(file.last().cloned()).map(|it| vec![it]));
        let file = retrial.first_failing(&small, &like).map_or(file, |index| small[index].clone());
        Some(Finding { puzzle: NAME.into(), ..retrial.failure(&file)?.on_text(self.text(&file)) })
    }
}
