//! The text of a key: ours, OpenSSL's or OpenSSH's.

use pack_format::{Code, Error, Result};
use pack_ledger::{PublicKey, SecretKey};
use pkcs8::der::zeroize::Zeroizing;
use pkcs8::{EncryptedPrivateKeyInfoRef, LineEnding, PrivateKeyInfoRef, SecretDocument};

use super::passphrase::{self, Passphrase};

const ENCRYPTED_LABEL: &str = "ENCRYPTED PRIVATE KEY";

pub fn write_secret(key: &SecretKey, passphrase: Option<Passphrase>) -> Zeroizing<String> {
    let encrypt = |passphrase: Passphrase| -> pkcs8::Result<_> {
        let (_, plain) = SecretDocument::from_pem(&key.to_pem())?;
        let encrypted = PrivateKeyInfoRef::try_from(plain.as_bytes())?.encrypt(&*passphrase)?;
        Ok(encrypted.to_pem(ENCRYPTED_LABEL, LineEnding::LF)?)
    };
    passphrase.map_or_else(|| key.to_pem(), |it| encrypt(it).expect("our own key encrypts"))
}

pub fn parse_secret(text: &str, ask: impl Fn() -> Result<Passphrase>) -> Result<SecretKey> {
    match tidied(text).as_str() {
        pem if pem.contains(ENCRYPTED_LABEL) => decrypt(pem, &ask()?),
        pem if pem.contains("OPENSSH PRIVATE KEY") => parse_openssh(pem, ask),
        text if parse_public(text).is_ok() => {
            Err(Error::new(Code::KeyInvalid, "this is a public key, which cannot sign")
                .hint("name the private key: the file without `.pub`"))
        }
        pem => SecretKey::from_pem(pem),
    }
}

pub fn parse_public(text: &str) -> Result<PublicKey> {
    let text = tidied(text);
    match ssh_key::PublicKey::from_openssh(&text) {
        _ if text.matches("ssh-ed25519 ").chain(text.matches("ed25519:")).count() > 1 => {
            Err(Error::new(Code::KeyInvalid, "this holds several public keys")
                .hint("give each in a file of its own"))
        }
        Ok(key) => of_openssh(&key),
        Err(_) if text.contains("BEGIN PUBLIC KEY") => PublicKey::from_pem(&text),
        Err(_) if text.contains(" AAAA") => Err(not_ed25519("damaged, or of another kind")),
        Err(_) => text.parse(),
    }
}

/// An editor or a CI setting may have indented the lines, added empty ones, or replaced the line breaks.
fn tidied(text: &str) -> Zeroizing<String> {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    match lines[..] {
        [line] => restore_pem_lines(line).unwrap_or_else(|| line.to_owned().into()),
        _ => lines.join("\n").into(),
    }
}

/// Returns `None` unless `line` is a whole PEM whose line breaks became spaces, `\n` or nothing.
fn restore_pem_lines(line: &str) -> Option<Zeroizing<String>> {
    let (label, rest) = line.strip_prefix("-----BEGIN ")?.split_once("-----")?;
    let (body, _) = rest.split_once("-----END ")?;
    let base64 = Zeroizing::new(String::from_iter(
        body.split("\\n").flat_map(|part| part.trim_end_matches("\\r").split_whitespace()),
    ));
    let line_width = if label.starts_with("OPENSSH") { 70 } else { 64 };
    let mut pem = Zeroizing::new(format!("-----BEGIN {label}-----\n"));
    for chunk in base64.as_bytes().chunks(line_width) {
        pem.extend([str::from_utf8(chunk).ok()?, "\n"]);
    }
    pem.push_str(&format!("-----END {label}-----"));
    Some(pem)
}

fn decrypt(pem: &str, passphrase: &str) -> Result<SecretKey> {
    let decrypted = || -> pkcs8::Result<_> {
        let (_, encrypted) = SecretDocument::from_pem(pem)?;
        let plain =
            EncryptedPrivateKeyInfoRef::try_from(encrypted.as_bytes())?.decrypt(passphrase)?;
        Ok(plain.to_pem("PRIVATE KEY", LineEnding::LF)?)
    };
    SecretKey::from_pem(&decrypted().map_err(|_| passphrase::wrong())?)
}

fn parse_openssh(pem: &str, ask: impl Fn() -> Result<Passphrase>) -> Result<SecretKey> {
    let mut key = ssh_key::PrivateKey::from_openssh(pem)
        .map_err(|_| not_ed25519("damaged, or of another kind"))?;
    of_openssh(key.public_key())?;
    if key.is_encrypted() {
        key = key.decrypt(&*ask()?).map_err(|_| passphrase::wrong())?;
    }
    let pair = key.key_data().ed25519().ok_or_else(|| not_ed25519("damaged"))?;
    Ok(SecretKey::from_seed(pair.private.as_ref()))
}

fn of_openssh(key: &ssh_key::PublicKey) -> Result<PublicKey> {
    let bytes = key.key_data().ed25519().map(|key| key.0);
    bytes
        .map(PublicKey::from)
        .ok_or_else(|| not_ed25519(&format!("of the kind {}", key.algorithm())))
}

fn not_ed25519(problem: &str) -> Error {
    Error::new(
        Code::KeyInvalid,
        format!("this OpenSSH key is {problem}, and only ssh-ed25519 keys can sign"),
    )
    .hint("`ssh-keygen -t ed25519` or `b3pack key new FILE` makes one")
}
