//! The probe around the core alone.

use banrye_probe::{reader, solvers};
use banrye_runtime::{CountingAllocator, serve};

#[global_allocator]
static HEAP: CountingAllocator = CountingAllocator;

#[cfg(feature = "traced")]
banrye_runtime::edge_callbacks!();

fn main() -> std::io::Result<()> {
    serve(&Vec::from_iter(solvers::offers().chain([reader::offer()])))
}
