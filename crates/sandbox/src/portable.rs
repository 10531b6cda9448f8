//! Where there is no Landlock or seccomp, a worker is only a separate process.

use std::io::{self, Write};
use std::path::PathBuf;

pub fn get_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn open_unbuffered_output() -> io::Result<Box<dyn Write>> {
    Ok(Box::new(io::stdout()))
}

pub fn confine() -> Vec<String> {
    vec!["Landlock and seccomp need Linux".into()]
}

pub struct Process;

impl Process {
    pub fn open(_: u32) -> Self {
        Self
    }

    pub fn read_memory_bytes(&self) -> Option<usize> {
        None
    }

    pub fn set_paused(&self, _: bool) {}

    pub fn lower_priority(&self) {}
}
