//! The choice of back end.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::kernel::Portable;
use super::position::Position;
use super::visited::Visited;
use super::{Board, Solution, search};

/// Solves boards without allocating.
///
/// ```
/// use banrye_core::bricks::{Board, Solver};
///
/// let board = Board::new(1, 2, 2, vec![0, 1, 2, 1])?;
/// let mut solver = Solver::new();
/// assert_eq!(solver.solve(&board).columns(), [0]);
/// assert_eq!(solver.shoot(&board, 0).unwrap().cells(), [0, 0, 0, 1]);
/// # Ok::<(), banrye_core::BoardError>(())
/// ```
pub struct Solver {
    backend: Backend,
    visited: Visited,
}

#[derive(Clone, Copy)]
enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

/// Evaluates `$work` with `$kernel` bound to the back end, compiled for its instruction set.
macro_rules! dispatch {
    ($backend:expr, $kernel:ident => $work:expr) => {
        match $backend {
            Backend::Portable => {
                let $kernel = Portable;
                $work
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($kernel) => super::kernel::Kernel::enter(
                $kernel,
                #[inline(always)]
                || $work,
            ),
        }
    };
}

impl Solver {
    /// The fastest back end that this CPU supports.
    pub fn new() -> Self {
        Self::avx2().unwrap_or_else(Self::portable)
    }

    /// The back end that runs on any CPU.
    pub fn portable() -> Self {
        Self { backend: Backend::Portable, visited: Visited::new() }
    }

    /// The AVX2 and BMI2 back end, if this CPU supports it.
    pub fn avx2() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return Avx2::detect()
            .map(|avx2| Self { backend: Backend::Avx2(avx2), visited: Visited::new() });
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    /// The fewest bricks that the board's shots can leave, and how.
    pub fn solve(&mut self, board: &Board) -> Solution {
        dispatch!(self.backend, kernel => search::solve(kernel, board, &mut self.visited))
    }

    /// The board after one shot, with its number of shots unchanged. `None` if it has no such column.
    pub fn shoot(&self, board: &Board, column: usize) -> Option<Board> {
        (column < board.width()).then(|| {
            let after =
                dispatch!(self.backend, kernel => Position::new(board).after_shot(kernel, column));
            board.refilled(|level, column| after.powers.at(column, level) as i8)
        })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
