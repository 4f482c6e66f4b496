//! The registry of pinball engines, and their adapters.

use banrye_core::pinball::{self, Table};
use banrye_harness::{Engine, Engines, Role, Rules, RunningEngine, Solved};
use banrye_probe::back_ends;
use banrye_probe::solvers::DIRECTIONS;
use banrye_reference::blog::pinball::Process;
use banrye_reference::spec::pinball::{self as spec, HEADINGS, Heading};

use super::Launch;
use crate::Pinball;

impl Engines for Pinball {
    fn engines() -> Vec<Engine<Pinball>> {
        let mut engines = vec![
            Engine::new("spec", Role::Spec, || Spec),
            Engine::new("blog-loop", Role::Port, || Port),
        ];
        engines.extend(
            back_ends::available(back_ends::PINBALL)
                .map(|(name, start)| Engine::new(name, Role::Core, move || Core(start()))),
        );
        engines
    }
}

fn index_of(heading: Heading) -> usize {
    HEADINGS.iter().position(|&other| other == heading).expect("one of the four headings")
}

struct Spec;

impl RunningEngine<Pinball> for Spec {
    fn solve(&mut self, table: &Table) -> Solved<Pinball> {
        let (answer, launch) = spec::solve(&Pinball::grid(table));
        Solved::played(answer as i64, launch)
    }

    fn steps(&mut self, table: &Table, launches: &[Launch]) -> Option<Vec<usize>> {
        let grid = Pinball::grid(table);
        Some(
            launches
                .iter()
                .map(|&(start, heading)| spec::launch(&grid, start, heading, |_| {}))
                .collect(),
        )
    }
}

struct Port;

impl RunningEngine<Pinball> for Port {
    fn solve(&mut self, table: &Table) -> Solved<Pinball> {
        let mut strays = Vec::new();
        let answer = Process::start(&Pinball::grid(table), &mut strays).solve();
        Solved { strays, ..Solved::answer(answer as i64) }
    }

    fn steps(&mut self, table: &Table, launches: &[Launch]) -> Option<Vec<usize>> {
        let unrecorded = &mut ();
        let mut process = Process::start(&Pinball::grid(table), unrecorded);
        Some(
            launches
                .iter()
                .map(|&(start, heading)| process.launch(start, index_of(heading)))
                .collect(),
        )
    }
}

struct Core(pinball::Solver);

impl RunningEngine<Pinball> for Core {
    fn solve(&mut self, table: &Table) -> Solved<Pinball> {
        let solution = self.0.solve(table);
        let launch = solution.launch().map(|launch| {
            let index = DIRECTIONS.iter().position(|&other| other == launch.direction);
            (
                (launch.row as i32, launch.column as i32),
                HEADINGS[index.expect("one of the four directions")],
            )
        });
        Solved::played(solution.score().into(), launch)
    }

    fn steps(&mut self, table: &Table, launches: &[Launch]) -> Option<Vec<usize>> {
        let score = |&((row, column), heading): &Launch| {
            let direction = DIRECTIONS[index_of(heading)];
            table.score(pinball::Launch { row: row as usize, column: column as usize, direction })
        };
        Some(launches.iter().map_while(score).map(|score| score as usize).collect())
    }
}
