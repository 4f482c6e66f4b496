//! A clock that stands still while banrye does, as after Ctrl-Z.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(50);
/// Of a longer gap between two readings, the rest was a pause.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// The time that banrye has been running since the first reading.
pub fn now() -> Duration {
    static LAST_READING: LazyLock<Mutex<(Instant, Duration)>> = LazyLock::new(|| {
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(TICK);
                now();
            }
        });
        Mutex::new((Instant::now(), Duration::ZERO))
    });
    let (read_at, time) = &mut *LAST_READING.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = std::mem::replace(read_at, Instant::now());
    *time += (*read_at - earlier).min(LONGEST_GAP);
    *time
}
