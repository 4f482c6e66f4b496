// Fault: bricks fall only after the last shot.
use std::io::{self, Read};

type Board = Vec<Vec<usize>>;

fn blast(board: &mut Board, r: usize, c: usize) {
    let power = std::mem::take(&mut board[r][c]);
    for k in 1..power {
        if r >= k {
            blast(board, r - k, c);
        }
        if r + k < board.len() {
            blast(board, r + k, c);
        }
        if c >= k {
            blast(board, r, c - k);
        }
        if c + k < board[r].len() {
            blast(board, r, c + k);
        }
    }
}

fn fall(board: &mut Board) {
    for c in 0..board[0].len() {
        let mut to = board.len();
        for r in (0..board.len()).rev() {
            let power = std::mem::take(&mut board[r][c]);
            if power != 0 {
                to -= 1;
                board[to][c] = power;
            }
        }
    }
}

fn search(board: &Board, shots: usize) -> usize {
    let mut best = board.iter().flatten().filter(|&&power| power != 0).count();
    if shots == 0 || best == 0 {
        return best;
    }
    for c in 0..board[0].len() {
        let mut next = board.clone();
        if let Some(r) = board.iter().position(|row| row[c] != 0) {
            blast(&mut next, r, c);
        }
        if shots == 1 {
            fall(&mut next);
        }
        best = best.min(search(&next, shots - 1));
    }
    best
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    for t in 1..=next() {
        let (n, w, h) = (next(), next(), next());
        let board: Board = (0..h).map(|_| (0..w).map(|_| next()).collect()).collect();
        println!("#{} {}", t, search(&board, n));
    }
}
