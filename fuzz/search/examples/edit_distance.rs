//! Finds a real bug: with SIMD, `triple_accel` 0.4.0 overstates some edit distances.
//!
//! `cargo run --release -p banrye-search --example edit_distance`

type Input = (Vec<u8>, Vec<u8>);

/// The fewest insertions, deletions, substitutions and swaps of neighbours, with no byte edited twice.
fn plain(a: &[u8], b: &[u8]) -> u32 {
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            table[i][j] = if i == 0 || j == 0 {
                (i + j) as u32
            } else {
                let substituted = table[i - 1][j - 1] + u32::from(a[i - 1] != b[j - 1]);
                substituted.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1)
            };
            if i > 1 && j > 1 && (a[i - 1], a[i - 2]) == (b[j - 2], b[j - 1]) {
                table[i][j] = table[i][j].min(table[i - 2][j - 2] + 1);
            }
        }
    }
    table[a.len()][b.len()]
}

/// `triple_accel` does not support zero bytes.
fn without_zeros(distance: fn(&[u8], &[u8]) -> u32) -> impl Fn(&Input) -> u32 {
    let cleaned = |bytes: &[u8]| bytes.iter().map(|&byte| byte.max(1)).collect::<Vec<u8>>();
    move |(a, b)| distance(&cleaned(a), &cleaned(b))
}

fn main() {
    for seed in 1..=5 {
        let (plain, fast) = (without_zeros(plain), without_zeros(triple_accel::rdamerau));
        match banrye_search::compare(plain, fast).seed(seed).cases(100_000).run() {
            Ok(agreement) => println!("seed {seed}: no difference in {} cases\n", agreement.cases),
            Err(difference) => println!("{difference}\n"),
        }
    }
}
