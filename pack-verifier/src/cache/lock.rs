//! The writers' lock. Its holder touches the file as a heartbeat. A waiter that sees no heartbeat replaces the file,
//! so a suspended process cannot stop the others from syncing.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, SystemTime};

use pack_format::{Code, Error, Result};
use same_file::Handle;

use super::Cache;

const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Two seconds. Polls are counted, and not time, in case the waiter is suspended with the holder.
const MAX_POLLS_WITHOUT_HEARTBEAT: u32 = 400;

/// The file that this process locked last.
pub type LockedFile = Mutex<Option<Handle>>;

impl Cache {
    /// Runs `write` while no other thread or process writes. It runs again if it failed and the lock was taken over.
    pub fn run_locked<T>(&self, write: impl Fn() -> Result<T>) -> Result<T> {
        let path = self.get_lock_path();
        loop {
            let (file, handle) = std::fs::create_dir_all(self.log.join("index")).and_then(|()| acquire(&path)).map_err(|cause| {
                Error::io("lock", &path)(cause).hint("the cache must be writable; name another directory with `--cache DIR` or B3PACK_CACHE")
            })?;
            *self.locked_file.lock().unwrap_or_else(PoisonError::into_inner) = Some(handle);
            let outcome = run_with_heartbeat(&file, &write);
            if outcome.is_ok() || self.require_lock().is_ok() {
                return outcome;
            }
        }
    }

    /// Fences off a writer that was suspended for so long that another took the lock.
    pub(super) fn require_lock(&self) -> Result<()> {
        match &*self.locked_file.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(handle) if is_at_path(handle, &self.get_lock_path()) => Ok(()),
            _ => Err(Error::new(Code::Io, "another process took over the cache's lock")),
        }
    }

    fn get_lock_path(&self) -> PathBuf {
        self.log.join("lock")
    }
}

/// Returns the locked file, and a handle that identifies it without sharing its lock.
fn acquire(path: &Path) -> io::Result<(File, Handle)> {
    loop {
        let file = File::options().create(true).append(true).open(path)?;
        let is_locked = poll_lock(&file)?;
        let identity = Handle::from_file(file.try_clone()?)?;
        match Handle::from_path(path).ok().filter(|current| *current == identity) {
            Some(current) if is_locked => return Ok((file, current)),
            Some(_) => std::fs::remove_file(path)
                .or_else(|cause| if path.exists() { Err(cause) } else { Ok(()) })?,
            None => {}
        }
    }
}

/// Returns `false` if the holder's heartbeat has stopped.
fn poll_lock(file: &File) -> io::Result<bool> {
    let (mut last_heartbeat, mut poll_count) = (None, 0);
    while poll_count < MAX_POLLS_WITHOUT_HEARTBEAT {
        match file.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::WouldBlock) => std::thread::sleep(POLL_INTERVAL),
            Err(TryLockError::Error(cause)) => return Err(cause),
        }
        let heartbeat = Some(file.metadata()?.modified()?);
        poll_count = if heartbeat == last_heartbeat { poll_count + 1 } else { 0 };
        last_heartbeat = heartbeat;
    }
    Ok(false)
}

fn run_with_heartbeat<T>(file: &File, write: impl Fn() -> T) -> T {
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(HEARTBEAT_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout)
            {
                _ = file.set_modified(SystemTime::now());
            }
        });
        write()
    })
}

fn is_at_path(handle: &Handle, path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|current| current == *handle)
}
