//! The time and memory that a running child and its descendants have used.

use std::time::Duration;

use sysinfo::{
    CpuRefreshKind, Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate,
    RefreshKind, System,
};

use crate::clock;
use crate::system::Group;

/// Looking at every process takes milliseconds, and most children end before the first look.
const INTERVAL: Duration = Duration::from_millis(60);
/// Even a very busy machine gives a waiting process a tick of CPU time in this long.
const SPELL: Duration = Duration::from_millis(240);

#[derive(Default)]
pub struct Gauge {
    child: u32,
    system: System,
    last_look: Duration,
    /// That of the processes that were alive at the last look.
    live_cpu: Duration,
    /// When the current spell began, and the CPU time then.
    spell: (Duration, Duration),
    pub cpu: Duration,
    pub asleep: Duration,
    pub peak_memory: u64,
}

impl Gauge {
    pub fn new(child: u32) -> Self {
        let now = clock::now();
        Self { child, last_look: now, spell: (now, Duration::ZERO), ..Self::default() }
    }

    pub fn update(&mut self, group: &Group) {
        if clock::now() < self.last_look + INTERVAL {
            return;
        }
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        self.last_look = clock::now();
        let processes = self.system.processes();
        let members = group.members();
        let is_ours = |process: &&Process| {
            let line = std::iter::successors(Some(process.pid()), |id| processes.get(id)?.parent());
            match &members {
                Some(members) => members.contains(&process.pid().as_u32()),
                // The list is not made in one instant, so a reused ID can close a circle.
                None => line.take(processes.len()).any(|id| id.as_u32() == self.child),
            }
        };
        let ours: Vec<&Process> = processes.values().filter(is_ours).collect();
        let cpu = Duration::from_millis(ours.iter().map(|it| it.accumulated_cpu_time()).sum());
        self.peak_memory = self.peak_memory.max(ours.iter().map(|it| it.memory()).sum());

        self.cpu += cpu.saturating_sub(std::mem::replace(&mut self.live_cpu, cpu));

        let (length, used) = (self.last_look - self.spell.0, self.cpu - self.spell.1);
        if length > SPELL {
            // The status alone would not do: a JVM's first thread sleeps while the others work.
            let is_dozing =
                used < length / 10 && ours.iter().all(|it| it.status() == ProcessStatus::Sleep);
            // Only Linux tells a process that waits for a CPU from one that sleeps.
            let is_held_up = ours.iter().any(|it| match it.status() {
                ProcessStatus::Stop | ProcessStatus::UninterruptibleDiskSleep => true,
                status => status == ProcessStatus::Run && cfg!(target_os = "linux"),
            });
            if !is_held_up && (used.is_zero() || is_dozing) {
                self.asleep += length - used;
            }
            self.spell = (self.last_look, self.cpu);
        }
    }
}

/// banrye's own memory.
pub fn own_memory() -> u64 {
    let (mut system, me) = (System::new(), Pid::from_u32(std::process::id()));
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[me]), true, wanted);
    system.process(me).map_or(0, Process::memory)
}

/// The processor's name, for a report.
pub fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    system.cpus().first().map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim()).into()
}
