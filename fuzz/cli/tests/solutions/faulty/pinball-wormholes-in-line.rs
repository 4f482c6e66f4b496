// Fault: a wormhole's twin is missed when the two share a row or column.
use std::io::{self, Read};

type Cell = (usize, usize);

// Directions: up, down, left, right. TURN[block - 1][direction] is the new direction.
const TURN: [[usize; 4]; 5] =
    [[1, 3, 0, 2], [3, 0, 1, 2], [2, 0, 3, 1], [1, 2, 3, 0], [1, 0, 3, 2]];

fn twin(ends: &[Cell], at: Cell) -> Cell {
    let other = ends.iter().find(|end| end.0 != at.0 && end.1 != at.1);
    *other.unwrap_or(&at)
}

fn play(board: &[Vec<i32>], holes: &[Vec<Cell>], start: Cell, mut d: usize) -> u32 {
    let (mut r, mut c) = start;
    let mut score = 0;
    loop {
        match d {
            0 => r -= 1,
            1 => r += 1,
            2 => c -= 1,
            _ => c += 1,
        }
        let cell = board[r][c];
        if cell == -1 || (r, c) == start {
            return score;
        }
        if cell >= 6 {
            (r, c) = twin(&holes[cell as usize], (r, c));
        } else if cell >= 1 {
            d = TURN[cell as usize - 1][d];
            score += 1;
        }
    }
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<i32>().unwrap();
    for t in 1..=next() {
        let n = next() as usize;
        // The wall is a ring of square blocks.
        let mut board = vec![vec![5; n + 2]; n + 2];
        let mut holes = vec![Vec::new(); 11];
        let mut starts = Vec::new();
        for r in 1..=n {
            for c in 1..=n {
                board[r][c] = next();
                match board[r][c] {
                    0 => starts.push((r, c)),
                    hole @ 6..=10 => holes[hole as usize].push((r, c)),
                    _ => {}
                }
            }
        }
        let mut best = 0;
        for start in starts {
            for d in 0..4 {
                best = best.max(play(&board, &holes, start, d));
            }
        }
        println!("#{} {}", t, best);
    }
}
