use std::fmt;
use std::str::FromStr;

use pack_format::text::quoted;
use pack_format::{Code, Error, Result, serde_as_text};

const MAX_ORIGIN_BYTES: usize = 200;

/// A registry's name, such as `packs.example.com`. Every statement and checkpoint holds it, so
/// none can be replayed in another registry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(Box<str>);

impl Origin {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Refuses a `what` that names another registry.
    pub fn require(&self, found: &str, what: &str) -> Result<()> {
        if found == self.as_str() {
            return Ok(());
        }
        let message = format!("the {what} is for the registry {}, not `{self}`", quoted(found));
        Err(Error::new(Code::OriginMismatch, message)
            .hint("check that the trust file is this registry's"))
    }
}

impl FromStr for Origin {
    type Err = Error;

    /// The origin is also a key name in a signed note, which rules out spaces and `+`.
    fn from_str(text: &str) -> Result<Self> {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-/:".contains(&byte);
        if (1..=MAX_ORIGIN_BYTES).contains(&text.len())
            && text.bytes().all(allowed)
            && !text.contains("://")
        {
            return Ok(Self(text.into()));
        }
        Err(Error::new(Code::NameInvalid, format!("{} is not a registry's origin", quoted(text)))
            .hint("write a name with no scheme or spaces, such as `packs.example.com`"))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

serde_as_text!(Origin, "a registry's name, such as packs.example.com", "^[A-Za-z0-9._/:-]+$");
