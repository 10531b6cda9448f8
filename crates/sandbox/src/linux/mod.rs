//! Measures and controls a worker on Linux.

mod confinement;

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

pub use confinement::confine;
use rustix::process::{Pid, Signal, kill_process, setpriority_pgrp};

const LOW_PRIORITY: i32 = 15;

/// This path names the running program even after an upgrade has replaced its file.
pub fn get_program() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// The standard library's handle would scan each message for line breaks, and write it in two parts.
pub fn open_unbuffered_output() -> io::Result<Box<dyn Write>> {
    struct Output;

    impl Write for Output {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            Ok(rustix::io::write(io::stdout(), bytes)?)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    Ok(Box::new(Output))
}

/// A child that has not been waited for, so its id is still its own.
pub struct Process {
    id: Option<Pid>,
    memory_statistics: Option<File>,
}

impl Process {
    pub fn open(id: u32) -> Self {
        Self {
            id: Pid::from_raw(id as i32),
            memory_statistics: File::open(format!("/proc/{id}/statm")).ok(),
        }
    }

    /// Returns the resident memory that no file backs.
    pub fn read_memory_bytes(&self) -> Option<usize> {
        let mut buffer = [0; 128];
        let length = self.memory_statistics.as_ref()?.read_at(&mut buffer, 0).ok()?;
        let mut page_counts =
            str::from_utf8(&buffer[..length]).ok()?.split(' ').skip(1).map(str::parse::<usize>);
        let (resident, shared) = (page_counts.next()?.ok()?, page_counts.next()?.ok()?);
        Some(resident.saturating_sub(shared) * rustix::param::page_size())
    }

    pub fn set_paused(&self, is_paused: bool) {
        if let Some(id) = self.id {
            _ = kill_process(id, if is_paused { Signal::STOP } else { Signal::CONT });
        }
    }

    /// The worker leads its own process group, so this reaches all of its threads.
    pub fn lower_priority(&self) {
        if self.id.is_some() {
            _ = setpriority_pgrp(self.id, LOW_PRIORITY);
        }
    }
}
