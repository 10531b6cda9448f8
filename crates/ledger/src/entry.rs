//! One entry of the log, and the subject under which a node files it.

use pack_format::{Code, Error, Namespace, PackName, Result, json};
use serde::{Deserialize, Serialize};

use crate::statement::payload_type;
use crate::{Envelope, Payload, RootStatement};

/// One line of JSON. The ledger never judges by the time, so a wrong clock does no lasting harm.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// When the registry appended it, in Unix seconds.
    pub time: u64,
    pub envelope: Envelope,
}

impl Entry {
    /// The tile format stores an entry's length in 16 bits.
    pub const MAX_BYTES: usize = 65_535;

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        serde_json::from_slice(bytes).map_err(|cause| {
            Error::new(Code::StatementInvalid, format!("not a log entry: {cause}"))
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let bytes = json::to_bytes(self);
        if bytes.len() > Self::MAX_BYTES {
            let message = format!(
                "the statement takes {} bytes, and a log entry holds {}",
                bytes.len(),
                Self::MAX_BYTES
            );
            return Err(Error::new(Code::LimitExceeded, message)
                .hint("use fewer hosts, connections or keys"));
        }
        Ok(bytes)
    }
}

/// What an entry is about. A pack's state depends only on the entries about the root, about its
/// namespace and about itself, so a node replays no others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Root,
    Namespace(Namespace),
    Pack(PackName),
}

impl Subject {
    /// `None` for an envelope that the ledger would refuse in any state.
    pub fn of(envelope: &Envelope) -> Option<Self> {
        #[derive(Deserialize)]
        struct Names {
            namespace: Option<Namespace>,
            name: Option<PackName>,
        }
        match serde_json::from_slice(&envelope.payload).ok()? {
            Names { name: Some(name), .. } => Some(Subject::Pack(name)),
            Names { namespace: Some(namespace), .. } => Some(Subject::Namespace(namespace)),
            _ => (envelope.payload_type == payload_type(RootStatement::KIND))
                .then_some(Subject::Root),
        }
    }

    /// A text that no other subject has.
    pub fn as_str(&self) -> &str {
        match self {
            Subject::Root => "",
            Subject::Namespace(namespace) => namespace.as_str(),
            Subject::Pack(name) => name.as_str(),
        }
    }
}
