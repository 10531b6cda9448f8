//! Each organisation's view of the runtime: its share of the pools, its workers and its sockets.

use std::collections::HashMap;
use std::sync::Arc;

use pack_format::HostPattern;
use pack_runtime::{Budget, NetworkBuilder, Resources, Runtime};
use pack_sandbox::Workers;

use crate::access::Label;
use crate::config::Limits;

pub struct Runtimes {
    pub resources: Arc<Resources>,
    shared: Runtime,
    /// Each has its own sockets, so that no other organisation gets one to a private host.
    private: HashMap<Label, Runtime>,
}

impl Runtimes {
    pub fn new(
        limits: &Limits,
        network: NetworkBuilder,
        private_hosts: &[(Label, HostPattern)],
        workers: Option<Workers>,
    ) -> Self {
        let script_bytes = limits.runtime.script_bytes.min(limits.memory_bytes / 2);
        let runtime_limits = pack_runtime::Limits { script_bytes, ..limits.runtime };
        let resources = Arc::new(Resources::new(
            &runtime_limits,
            limits.memory_bytes - limits.get_request_bytes(),
            workers,
        ));
        let shared = Runtime::with_resources(
            Arc::new(network.clone().build()),
            runtime_limits,
            resources.clone(),
        );
        let create_private = |(org, _): &(Label, _)| {
            let hosts = private_hosts
                .iter()
                .filter(|(owner, _)| owner == org)
                .map(|(_, host)| host.clone());
            (
                org.clone(),
                shared.beside(hosts.fold(network.clone(), NetworkBuilder::private_host).build()),
            )
        };
        Self { private: private_hosts.iter().map(create_private).collect(), resources, shared }
    }

    pub fn get(&self, org: &Label) -> Runtime {
        self.private.get(org).unwrap_or(&self.shared).for_tenant(org.clone().into())
    }

    /// Logs each mechanism that this system cannot confine workers with, once a worker has reported it.
    pub async fn warn_if_unconfined(&self) {
        let Some(workers) = &self.resources.workers else { return };
        for reason in workers.wait_for_missing_confinement().await {
            tracing::warn!("scripts run in worker processes that are not fully confined: {reason}");
        }
    }

    /// Returns a budget for the organisation's work that is not a call.
    pub fn create_budget(&self, org: &Label) -> Budget {
        self.get(org).create_budget()
    }
}
