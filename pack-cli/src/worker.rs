//! This program as a worker process of a node or a registry.

use std::process::ExitCode;

use pack_sandbox::{Channel, Workers};

const SCRIPTS: &str = "--internal-script-worker";
const CHECKS: &str = "--internal-check-worker";

pub fn create_script_workers() -> Workers {
    Workers::new(&[SCRIPTS])
}

pub fn create_check_workers() -> Workers {
    Workers::new(&[CHECKS])
}

/// Returns `None` unless this process was started as a worker. No other thread may have been started.
pub fn serve_if_worker() -> Option<ExitCode> {
    let serve = match std::env::args_os().nth(1)?.to_str()? {
        SCRIPTS => pack_runtime::serve_scripts,
        CHECKS => registry_server::serve_checks,
        _ => return None,
    };
    Some(Channel::open().map(serve).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}
