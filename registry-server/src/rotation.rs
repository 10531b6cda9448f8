//! The checks that keep a new root statement from looking like a fork to nodes.

use pack_format::{Code, Error, Result};
use pack_ledger::{Envelope, RootStatement};

use crate::Registry;

impl Registry {
    /// Logs those of `known_roots`, a copy of `log/roots`, that the database has lost. Only a restart may follow that.
    pub async fn recover_lost_roots(
        &self,
        known_roots: &[Envelope],
        is_restart: bool,
    ) -> Result<()> {
        let logged = self.standing().0.envelopes();
        if known_roots.iter().zip(&logged).any(|(known, logged)| known.payload != logged.payload) {
            return Err(Error::new(
                Code::LogForked,
                "its root statements contradict the database's",
            )
            .hint("restore again with `--entries`, to before the first one that differs"));
        }
        for lost in known_roots.iter().skip(logged.len()) {
            if !is_restart {
                return Err(Error::new(
                    Code::Usage,
                    "it has a root statement that the database has lost",
                )
                .hint("pass `--restart`"));
            }
            self.log_again(lost).await?;
        }
        Ok(())
    }

    /// Returns the next root statement, with the keys and the expiry of the current one.
    pub fn draft_next_root(&self, is_restart: bool) -> Result<RootStatement> {
        let (roots, head) = self.standing();
        let next = roots
            .successor()
            .ok_or_else(|| Error::new(Code::Storage, "the stored log has no root statement"))?;
        if is_restart {
            return Ok(RootStatement { restart: Some(head), ..next });
        }
        self.require_whole()?;
        // Only a server that has its key can be sure that it has every entry that the key vouched for.
        if self.log_key(&next.log_key).is_err_and(|error| error.code == Code::KeyNotAuthorized) {
            return Err(Error::new(
                Code::Usage,
                "the folder lacks the present log key, as after a restore",
            )
            .hint(
                "pass `--restart`, or nodes that saw later entries will take the log for a fork",
            ));
        }
        Ok(RootStatement { restart: None, ..next })
    }
}
