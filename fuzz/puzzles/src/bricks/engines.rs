//! The registry of bricks engines, and their adapters.

use banrye_core::bricks::{self, Board};
use banrye_harness::{Engine, Engines, Role, Rules, RunningEngine, Solved};
use banrye_probe::back_ends;
use banrye_reference::Grid;
use banrye_reference::blog::BricksProgram;
use banrye_reference::spec::bricks as spec;

use crate::Bricks;

impl Engines for Bricks {
    fn engines() -> Vec<Engine<Bricks>> {
        let mut engines = vec![
            Engine::new("spec", Role::Spec, || Spec),
            Engine::new("blog-recursive", Role::Port, || Port(BricksProgram::Recursive)),
            Engine::new("blog-dfs", Role::Port, || Port(BricksProgram::Dfs)),
            Engine::new("blog-bfs", Role::Port, || Port(BricksProgram::Bfs)),
        ];
        engines.extend(
            back_ends::available(back_ends::BRICKS)
                .map(|(name, start)| Engine::new(name, Role::Core, move || Core(start()))),
        );
        engines
    }
}

struct Spec;

impl RunningEngine<Bricks> for Spec {
    fn solve(&mut self, board: &Board) -> Solved<Bricks> {
        let (answer, play) = spec::solve(&Bricks::grid(board), board.shots());
        Solved::played(answer as i64, play)
    }

    fn steps(&mut self, board: &Board, columns: &[i32]) -> Option<Vec<Grid>> {
        let grid = Bricks::grid(board);
        Some(columns.iter().map(|&column| spec::shoot(&grid, column)).collect())
    }
}

struct Port(BricksProgram);

impl RunningEngine<Bricks> for Port {
    fn solve(&mut self, board: &Board) -> Solved<Bricks> {
        let mut strays = Vec::new();
        let answer = self.0.solve(&Bricks::grid(board), board.shots(), &mut strays);
        Solved { strays, ..Solved::answer(answer as i64) }
    }

    fn steps(&mut self, board: &Board, columns: &[i32]) -> Option<Vec<Grid>> {
        let grid = Bricks::grid(board);
        Some(columns.iter().map(|&column| self.0.shoot(&grid, column, &mut ())).collect())
    }
}

struct Core(bricks::Solver);

impl RunningEngine<Bricks> for Core {
    fn solve(&mut self, board: &Board) -> Solved<Bricks> {
        let solution = self.0.solve(board);
        Solved::played(
            solution.remaining().into(),
            solution.columns().iter().map(|&column| column as i32),
        )
    }

    fn steps(&mut self, board: &Board, columns: &[i32]) -> Option<Vec<Grid>> {
        let boards = columns.iter().map_while(|&column| self.0.shoot(board, column as usize));
        Some(boards.map(|board| Bricks::grid(&board)).collect())
    }
}
