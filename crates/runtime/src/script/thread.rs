//! An engine on a thread of this process, for an embedder that supplies no workers.

use pack_format::Result;
use pack_pool::Permit;
use tokio::sync::mpsc;

use super::EngineHandle;
use super::engine::{Host, Link};
use super::failure::describe_failure;
use super::message::{ToEngine, ToHost};

/// Dropping it closes the channel, which interrupts the script.
pub struct EngineThread {
    sender: mpsc::Sender<ToEngine>,
    receiver: mpsc::Receiver<ToHost>,
}

struct ThreadLink {
    sender: mpsc::Sender<ToHost>,
    receiver: mpsc::Receiver<ToEngine>,
}

impl EngineThread {
    /// `slot` is held until the engine has stopped.
    pub fn start(slot: Permit) -> Self {
        let ((to_engine, from_host), (to_host, from_engine)) = (mpsc::channel(1), mpsc::channel(2));
        tokio::task::spawn_blocking(move || {
            Host::new(ThreadLink { sender: to_host, receiver: from_host }).serve_job();
            drop(slot);
        });
        Self { sender: to_engine, receiver: from_engine }
    }
}

impl EngineHandle for EngineThread {
    async fn send(&mut self, message: ToEngine) -> Result<()> {
        self.sender.send(message).await.map_err(|_| describe_failure("its engine stopped"))
    }

    async fn receive(&mut self) -> Result<ToHost> {
        self.receiver.recv().await.ok_or_else(|| describe_failure("its engine stopped"))
    }

    async fn check_memory(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Link for ThreadLink {
    fn send(&mut self, message: ToHost) {
        _ = self.sender.blocking_send(message);
    }

    fn receive(&mut self) -> Option<ToEngine> {
        self.receiver.blocking_recv()
    }

    fn is_closed(&self) -> bool {
        self.sender.is_closed()
    }
}
