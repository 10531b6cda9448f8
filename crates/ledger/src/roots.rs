//! The chain of root statements.

use pack_format::{Code, Digest, Error, Result};

use crate::envelope::Signers;
use crate::statement::{invalid, require_sequence};
use crate::{Envelope, Origin, Payload, Role, RootStatement, Signatures};

const ROOT_KEYS: &str = "the registry's root keys";

/// Root statements in order, each signed by its own keys and by those of the one before.
#[derive(Clone, Debug, Default)]
pub struct Roots(Vec<(Envelope, RootStatement)>);

impl Roots {
    /// In the last 30 days of the newest statement. The words change once a day.
    pub fn expiry_warning(&self, now: u64) -> Option<String> {
        const DAY: u64 = 24 * 60 * 60;
        let days = self.current()?.expires.checked_sub(now)?.div_ceil(DAY).max(1);
        (days <= 30).then(|| {
            let time = pack_format::text::counted(days as usize, "day");
            format!("the registry's root statement expires within {time}; its operator renews it with `b3pack registry rotate`")
        })
    }

    /// Checks a whole chain, and that one of its links gives the root's power to `pinned` keys alone.
    /// Their signature on a link is not enough: it may also name a key that has since been stolen.
    pub fn follow(envelopes: &[Envelope], origin: &Origin, pinned: &Role) -> Result<Self> {
        let mut roots = Self::default();
        let mut anchored = false;
        for envelope in envelopes {
            let statement = RootStatement::open(envelope)?;
            origin.require(statement.origin.as_str(), "root statement")?;
            roots.check(envelope, &statement, Signatures::Check)?;
            anchored |= statement.root.keys.is_subset(&pinned.keys)
                && statement.root.threshold >= pinned.threshold;
            roots.push(envelope.clone(), statement);
        }
        match anchored {
            true => Ok(roots),
            false => Err(Error::new(
                Code::RootUntrusted,
                "none of the registry's root statements has just the trust file's keys and threshold",
            )
            .hint("check that the trust file and the registry belong together")),
        }
    }

    pub(crate) fn check(
        &self,
        envelope: &Envelope,
        next: &RootStatement,
        signatures: Signatures,
    ) -> Result<Signers> {
        let old = self.current().map_or(&next.root, |current| &current.root);
        let signers = envelope.signers(old.keys.union(&next.root.keys), signatures)?;
        let mut authorized = old.authorize(&signers, ROOT_KEYS)?;
        next.root.validate(ROOT_KEYS, 1)?;
        authorized.extend(next.root.authorize(&signers, "the new root keys")?);
        require_sequence(next.sequence, self.0.len() as u64)?;
        if next.previous != self.0.last().map(|(envelope, _)| Digest::of(&envelope.payload)) {
            return Err(invalid("the root statement does not name the one before it"));
        }
        // An old checkpoint would otherwise still show the dropped entries, under a good signature.
        if next.restart.is_some() && self.statements().any(|root| root.log_key == next.log_key) {
            return Err(invalid("a restart needs a log key that has not been used before"));
        }
        Ok(authorized)
    }

    pub(crate) fn push(&mut self, envelope: Envelope, statement: RootStatement) {
        self.0.push((envelope, statement));
    }

    /// Those who signed `envelope` with the present root keys, if they are enough.
    pub(crate) fn authorize(&self, envelope: &Envelope, signatures: Signatures) -> Result<Signers> {
        let role =
            &self.current().ok_or_else(|| invalid("a log begins with a root statement"))?.root;
        role.authorize(&envelope.signers(&role.keys, signatures)?, ROOT_KEYS)
    }

    pub fn first(&self) -> Option<&RootStatement> {
        self.0.first().map(|(_, statement)| statement)
    }

    pub fn current(&self) -> Option<&RootStatement> {
        self.0.last().map(|(_, statement)| statement)
    }

    /// From the first to the current one.
    pub fn statements(
        &self,
    ) -> impl DoubleEndedIterator<Item = &RootStatement> + ExactSizeIterator {
        self.0.iter().map(|(_, statement)| statement)
    }

    /// The last statement that restarted the log.
    pub fn last_restart(&self) -> Option<&RootStatement> {
        self.statements().rfind(|root| root.restart.is_some())
    }

    /// The statement that would follow the current one and change nothing.
    pub fn successor(&self) -> Option<RootStatement> {
        self.0.last().map(|(envelope, current)| RootStatement {
            sequence: current.sequence + 1,
            previous: Some(Digest::of(&envelope.payload)),
            restart: None,
            ..current.clone()
        })
    }

    pub fn envelopes(&self) -> Vec<Envelope> {
        self.0.iter().map(|(envelope, _)| envelope.clone()).collect()
    }

    /// Whether this chain is `earlier`, or goes on from it.
    pub fn extends(&self, earlier: &Self) -> bool {
        self.0.len() >= earlier.0.len()
            && self.0.iter().zip(&earlier.0).all(|(a, b)| a.0.payload == b.0.payload)
    }
}
