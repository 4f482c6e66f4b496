//! The messages between the gate and a build, on the build's standard input and output.
//!
//! The build prints [`GREETING`] and sends its offers, each as a subject and a back end. Then it
//! answers each [`Request`] with a [`Reply`] for every file, until its input ends.

use std::io::{self, BufRead, Write};
use std::sync::Arc;

use nanoserde::{DeBin, DeBinErr, SerBin};

/// A line of its own. Its number goes up when any message or offer changes, or any in `banrye-search`'s `remote`.
pub const GREETING: &str = "banrye runtime 3";
/// Stands for a subject's last back end, which is the one that users get.
pub const DEFAULT: &str = "core";
/// The exit code for a case that took longer than the request allows.
pub const STUCK: i32 = 124;
/// The exit code for a case that took more memory than any should.
pub const BLOATED: i32 = 125;

/// Some files to run. Each gets a new solver.
#[derive(SerBin, DeBin)]
pub struct Request {
    /// What is tested, such as `bricks`.
    pub subject: String,
    /// Which of its implementations.
    pub back_end: String,
    /// In bytes.
    pub stack: usize,
    /// How long one case may take.
    pub patience_ms: u64,
    /// Whether the heap is counted.
    pub is_weighed: bool,
    /// Each file's cases, and how the code is tilted while it runs.
    pub files: Vec<(Vec<Blob>, Option<Tilt>)>,
}

/// The bytes of one case. It is copied whole, where a plain `Vec` would be sent a byte at a time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Blob(pub Arc<[u8]>);

impl SerBin for Blob {
    fn ser_bin(&self, output: &mut Vec<u8>) {
        self.0.len().ser_bin(output);
        output.extend_from_slice(&self.0);
    }
}

impl DeBin for Blob {
    fn de_bin(offset: &mut usize, input: &[u8]) -> Result<Self, DeBinErr> {
        let length = usize::de_bin(offset, input)?;
        let bytes =
            input[*offset..].get(..length).ok_or(DeBinErr::new(*offset, length, input.len()))?;
        *offset += length;
        Ok(Self(bytes.into()))
    }
}

/// A condition made to hold, or to fail, a little more often than it does. The less tilt it takes
/// to change a case's result, the nearer that case is to one on which the condition is wrong.
#[derive(Clone, Copy, SerBin, DeBin)]
pub struct Tilt {
    /// The condition's.
    pub site: usize,
    /// What it is made to give.
    pub outcome: bool,
    /// It gives that whenever its two sides are at most this far apart.
    pub reach: u64,
}

/// What came of one file.
#[derive(Default, SerBin, DeBin)]
pub struct Reply {
    /// One for each case.
    pub readings: Vec<Reading>,
    /// What the code did on all cases but the last.
    pub earlier: Trace,
    /// What it did on the last.
    pub last: Trace,
    /// What the tilt did.
    pub flips: Flips,
}

/// The outcomes that a tilt has changed.
#[derive(Default, SerBin, DeBin)]
pub struct Flips {
    /// How many.
    pub count: u64,
    /// The widest gap among them.
    pub gap: u64,
    /// At that one, the last few sites that had a value, each with the bits that its value took.
    pub context: [(usize, u32); 4],
}

/// What one case gave and cost.
#[derive(Default, SerBin, DeBin)]
pub struct Reading {
    /// What it gave.
    pub answer: Answer,
    /// The place and the message of a panic, if the solver caught one.
    pub panic: Option<(String, String)>,
    /// By the clock.
    pub nanoseconds: u64,
    /// The most bytes that the solver had on the heap.
    pub peak: i64,
    /// Those that it still had after the case.
    pub kept: i64,
}

/// What a solver makes of a case.
#[derive(Clone, Default, PartialEq, SerBin, DeBin)]
pub struct Answer {
    /// The part that all right solvers agree on.
    pub result: String,
    /// The part that they need not agree on, such as which best play they chose.
    pub detail: Vec<i64>,
}

/// What the code under test did. It is empty unless the build is traced.
#[derive(Default, SerBin, DeBin)]
pub struct Trace {
    /// Each edge of the machine code that was taken, and how often.
    pub edges: Vec<(u32, u32)>,
    /// Each site that ran.
    pub sites: Vec<(usize, Seen)>,
}

impl Trace {
    /// A measure of time that is the same on every run.
    pub fn work(&self) -> u64 {
        self.edges.iter().map(|&(_, count)| u64::from(count)).sum()
    }
}

/// What was seen at a site. Its *gap* is the distance between the sides of a comparison. A
/// statement counts as a condition that is always true, and a value as its comparison with 0.
#[derive(Clone, Copy, PartialEq, SerBin, DeBin)]
pub struct Seen {
    /// How often it was false, and true.
    pub times: [u64; 2],
    /// The least gap with each of those outcomes.
    pub least: [u64; 2],
    /// The two sides when they were nearest.
    pub nearest: [i128; 2],
    /// The widest gap.
    pub widest: u64,
}

impl Seen {
    /// A site that has not run.
    pub const NOTHING: Self =
        Self { times: [0; 2], least: [u64::MAX; 2], nearest: [0; 2], widest: 0 };

    /// Takes in what was seen at other times.
    #[inline]
    pub fn add(&mut self, other: &Self) {
        if other.least[0].min(other.least[1]) < self.least[0].min(self.least[1]) {
            self.nearest = other.nearest;
        }
        self.times = [0, 1].map(|outcome| self.times[outcome] + other.times[outcome]);
        self.least = [0, 1].map(|outcome| self.least[outcome].min(other.least[outcome]));
        self.widest = self.widest.max(other.widest);
    }
}

/// No text has this byte, so it tells a message from whatever the code under test prints.
const MARK: u8 = 0xff;

/// Writes a message, with the mark and its length before it.
pub fn send(stream: &mut impl Write, message: &impl SerBin) -> io::Result<()> {
    let mut bytes = vec![MARK; 5];
    message.ser_bin(&mut bytes);
    let length = u32::try_from(bytes.len() - 5).map_err(io::Error::other)?;
    bytes[1..5].copy_from_slice(&length.to_le_bytes());
    stream.write_all(&bytes).and_then(|()| stream.flush())
}

/// Reads what [`send`] wrote.
pub fn receive<M: DeBin>(stream: &mut impl BufRead) -> io::Result<M> {
    stream.skip_until(MARK)?;
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    stream.read_exact(&mut bytes)?;
    M::deserialize_bin(&bytes).map_err(io::Error::other)
}
