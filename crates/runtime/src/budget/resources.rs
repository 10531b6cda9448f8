//! What the calls of all tenants share.

use pack_pool::Pool;
use pack_sandbox::Workers;

use crate::Limits;

/// The pools that calls draw on. A tenant holds at most half of each.
pub struct Resources {
    /// In bytes.
    pub memory: Pool,
    /// Blocking threads for templates, validation and large bodies.
    pub threads: Pool,
    pub scripts: Pool,
    /// With none, scripts run in this process, and their memory is not counted.
    pub workers: Option<Workers>,
}

impl Resources {
    /// Each worker's program must call [`serve_scripts`](crate::serve_scripts).
    pub fn new(limits: &Limits, memory_bytes: usize, workers: Option<Workers>) -> Self {
        let share = memory_bytes / 2;
        let core_count = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            // Any one call can grow to the headroom. The rest of a share is for the tenant's other calls.
            memory: Pool::with_limits(memory_bytes, share, share / 8 * 5),
            threads: Pool::new(2 * core_count.max(2)),
            scripts: Pool::new(2 * limits.scripts_at_once),
            workers,
        }
    }
}
