//! What a report records of the machine and the moment.

use std::time::SystemTime;

use banrye_process::cpu_name;
use banrye_puzzles::PuzzleName;
use banrye_report::{Provenance, Revision};

pub fn provenance(command: String, revision: Option<Revision>) -> Provenance {
    let mut back_ends: Vec<String> =
        PuzzleName::ALL.into_iter().flat_map(PuzzleName::back_ends).map(String::from).collect();
    back_ends.sort();
    back_ends.dedup();
    Provenance {
        command,
        date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        revision,
        cpu: cpu_name(),
        threads: rayon::current_num_threads(),
        back_ends,
    }
}
