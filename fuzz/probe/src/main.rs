//! The probe around the core alone.

use banrye_probe::{reader, solvers};
use banrye_runtime::serve;

// In a traced build its edges would count, also when the thread that keeps watch allocates.
#[cfg(not(feature = "traced"))]
#[global_allocator]
static HEAP: banrye_runtime::CountingAllocator = banrye_runtime::CountingAllocator;

#[cfg(feature = "traced")]
banrye_runtime::edge_callbacks!();

fn main() -> std::io::Result<()> {
    serve(&Vec::from_iter(solvers::offers().chain([reader::offer()])))
}
