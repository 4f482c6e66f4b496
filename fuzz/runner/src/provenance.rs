//! What a report records of the machine and the moment.

use std::time::SystemTime;

use banrye_harness::outcome::report::{Provenance, Revision};
use banrye_harness::puzzles::name::PuzzleName;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

pub fn provenance(command: String, revision: Option<Revision>) -> Provenance {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let mut back_ends: Vec<String> =
        PuzzleName::ALL.into_iter().flat_map(PuzzleName::back_ends).map(String::from).collect();
    back_ends.sort();
    back_ends.dedup();
    Provenance {
        command,
        date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        revision,
        cpu: system.cpus().first().map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim()).into(),
        threads: rayon::current_num_threads(),
        back_ends,
    }
}
