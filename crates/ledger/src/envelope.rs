//! DSSE 1.0 envelopes with Ed25519 signatures.

use std::borrow::Cow;
use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::{
    STANDARD, STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT,
};
use pack_format::{Code, Error, Result, json};
use serde::{Deserialize, Serialize};

use crate::{Payload, PublicKey, SecretKey};

/// With the limit on guesses, this bounds what an envelope from a stranger costs to check.
const MAX_SIGNATURES: usize = 32;
/// How often a signature with a wrong or missing `keyid` is tried against an authorised key.
const MAX_GUESSES: usize = 256;

/// A payload and its signatures. Parsing one checks neither.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a DSSE envelope")]
pub struct Envelope {
    pub payload_type: String,
    #[serde(with = "base64_bytes")]
    pub payload: Vec<u8>,
    signatures: Vec<Signature>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Signature {
    #[serde(default)]
    keyid: String,
    #[serde(with = "base64_bytes")]
    sig: Vec<u8>,
}

/// Whether to check signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signatures {
    Check,
    /// For an envelope that is known to be [signed as labelled](Envelope::is_signed_as_labelled),
    /// as admission leaves those in a registry's own database.
    AlreadyChecked,
}

/// The distinct keys that signed an envelope, each with the position of its signature.
pub(crate) type Signers = BTreeMap<PublicKey, usize>;

impl Envelope {
    /// An envelope with no signatures yet.
    pub fn of<P: Payload>(payload: &P) -> Self {
        Self::raw(crate::statement::payload_type(P::KIND), json::to_bytes(payload))
    }

    pub fn raw(payload_type: String, payload: Vec<u8>) -> Self {
        Self { payload_type, payload, signatures: Vec::new() }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        serde_json::from_slice(bytes).map_err(|cause| {
            Error::new(Code::StatementInvalid, format!("not a DSSE envelope: {cause}"))
        })
    }

    /// Adds the key's signature, in place of any earlier one of its own.
    #[must_use]
    pub fn signed(self, key: &SecretKey) -> Self {
        let sig = key.sign(&self.signed_bytes()).to_vec();
        self.with_signature(&key.public(), sig)
    }

    /// As [`signed`](Self::signed), with a signature of [`signed_bytes`](Self::signed_bytes) that was
    /// made elsewhere.
    #[must_use]
    pub fn with_signature(mut self, key: &PublicKey, sig: Vec<u8>) -> Self {
        let keyid = key.to_string();
        self.signatures.retain(|signature| signature.keyid != keyid);
        self.signatures.push(Signature { keyid, sig });
        self
    }

    /// The pre-authentication encoding, which is what a signature covers.
    pub fn signed_bytes(&self) -> Vec<u8> {
        let Self { payload_type, payload, .. } = self;
        let head = format!("DSSEv1 {} {payload_type} {} ", payload_type.len(), payload.len());
        [head.as_bytes(), payload].concat()
    }

    /// What it states, as in "the revocation of com.example/tracker 1.0.1".
    pub fn in_words(&self) -> String {
        crate::Statement::open(self).map_or("a malformed statement".into(), |it| it.to_string())
    }

    /// Requires a good signature by `key`.
    pub fn require_signed_by(&self, key: &PublicKey) -> Result<()> {
        let signers = self.signers([key], Signatures::Check)?;
        match signers.keys().next() {
            Some(other) if !signers.contains_key(key) => Err(Error::new(
                Code::KeyNotAuthorized,
                format!("it is signed by {other}, not by {key}"),
            )),
            _ => Ok(()),
        }
    }

    /// Whether every signature is good, and is by the key that its `keyid` names.
    pub fn is_signed_as_labelled(&self) -> bool {
        self.signers([], Signatures::Check)
            .is_ok_and(|signers| signers.len() == self.signatures.len())
    }

    /// The keys that the signatures say they are by. Nothing is checked.
    pub fn claimed_signers(&self) -> impl Iterator<Item = PublicKey> {
        self.signatures.iter().filter_map(|signature| signature.keyid.parse().ok())
    }

    /// Who signed. A `keyid` is only a hint, so `expected` keys are tried where it is wrong.
    pub(crate) fn signers<'k>(
        &self,
        expected: impl IntoIterator<Item = &'k PublicKey>,
        signatures: Signatures,
    ) -> Result<Signers> {
        if self.signatures.len() > MAX_SIGNATURES {
            let message = format!("the envelope has more than {MAX_SIGNATURES} signatures");
            return Err(Error::new(Code::LimitExceeded, message));
        }
        let message = (signatures == Signatures::Check).then(|| self.signed_bytes());
        let verifies = |key: &PublicKey, at: usize| {
            message.as_ref().is_none_or(|message| key.verifies(message, &self.signatures[at].sig))
        };
        let (mut signers, mut unknown) = (Signers::new(), Vec::new());
        for (at, signature) in self.signatures.iter().enumerate() {
            match signature.keyid.parse().ok().filter(|key| verifies(key, at)) {
                Some(key) => _ = signers.insert(key, at),
                None if message.is_some() => unknown.push(at),
                None => {}
            }
        }
        let guesses =
            expected.into_iter().flat_map(|key| unknown.iter().map(move |at| (*key, *at)));
        signers.extend(guesses.take(MAX_GUESSES).filter(|(key, at)| verifies(key, *at)));
        match (signers.is_empty(), self.signatures.is_empty()) {
            (false, _) => Ok(signers),
            (true, true) => Err(unsigned("the statement has no signatures")),
            (true, false) => Err(unsigned("no signature on the statement verifies")),
        }
    }

    /// This envelope with only these signers' signatures, under their true key ids.
    pub(crate) fn keeping(&self, signers: &Signers) -> Self {
        let signature = |(key, at): (&PublicKey, &usize)| Signature {
            keyid: key.to_string(),
            sig: self.signatures[*at].sig.clone(),
        };
        let signatures = signers.iter().map(signature).collect();
        Self { signatures, ..Self::raw(self.payload_type.clone(), self.payload.clone()) }
    }
}

fn unsigned(message: &str) -> Error {
    Error::new(Code::SignatureInvalid, message)
        .hint("sign it with `b3pack sign`, and do not edit it after")
}

/// DSSE writers may use either alphabet.
fn decode_base64(text: &str) -> Result<Vec<u8>, base64::DecodeError> {
    STANDARD_PAD_INDIFFERENT.decode(text).or_else(|_| URL_SAFE_PAD_INDIFFERENT.decode(text))
}

mod base64_bytes {
    use super::*;

    #[derive(Deserialize)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    pub fn serialize<S: serde::Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
        decode_base64(&Text::deserialize(from)?.0).map_err(serde::de::Error::custom)
    }
}
