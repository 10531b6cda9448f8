//! The OAuth consent step of a link.
//!
//! Each token endpoint has a redirect address of its own, and a code is accepted only there. So a malicious
//! service cannot pass the person on to an honest one and receive its code (RFC 9700, 4.4.2). The first token
//! host that a node uses has `/oauth/callback`, and every other has `/oauth/callback/HOST`.

use std::sync::Arc;

use pack_format::text::quoted;
use pack_format::{Code, Error, HostPattern, Result, Way};
use pack_runtime::{Connection, Consent, Stored, Token};
use pack_service::joined;
use url::Url;

use super::store::LinkKey;
use super::{LinkState, OpenLink, describe_expired};
use crate::database::args;
use crate::vault::VaultService;
use crate::vault::record::StoredConnection;

/// Where the person agrees, and the address that their OAuth client must allow.
pub struct ConsentStep {
    pub url: Url,
    pub redirect_uri: String,
}

/// The request with which a service sends the person back.
#[derive(Clone)]
pub struct Callback {
    /// The last segment of `/oauth/callback/HOST`.
    pub host: Option<String>,
    pub state: String,
    pub iss: Option<String>,
    pub code: Option<String>,
    pub error: Option<String>,
    pub error_description: Option<String>,
}

/// A link's consent step, with the connection that it will make.
struct PendingConsent<'a> {
    record: StoredConnection,
    connection: Connection,
    redirect_uri: String,
    verifier: &'a str,
    scopes: Vec<String>,
}

impl PendingConsent<'_> {
    fn as_consent(&self) -> Consent<'_> {
        Consent { redirect_uri: &self.redirect_uri, verifier: self.verifier, scopes: &self.scopes }
    }
}

impl Callback {
    fn require_code(&self) -> Result<&str> {
        self.code.as_deref().ok_or_else(|| {
            let reasons =
                [self.error.as_deref().or(Some("no code")), self.error_description.as_deref()];
            let reasons = Vec::from_iter(reasons.into_iter().flatten().map(quoted)).join(", ");
            Error::new(
                Code::ConnectionInvalid,
                format!("the service did not grant access: {reasons}"),
            )
        })
    }
}

impl VaultService {
    fn format_redirect_uri(&self, host: Option<&str>) -> String {
        self.context.format_address(
            &host.map_or("oauth/callback".into(), |host| format!("oauth/callback/{host}")),
        )
    }

    async fn get_redirect_uri(&self, token_host: &HostPattern) -> Result<String> {
        let sql = "SELECT value FROM node_facts WHERE name = 'oauth_callback_host'";
        let first_host = match self.context.database.fetch_value::<String>(sql, &[]).await? {
            Some(host) => Some(host),
            None => self.connections.find_oldest_token_host().await?,
        };
        let is_first = first_host.is_none_or(|host| host == token_host.as_str());
        Ok(self.format_redirect_uri((!is_first).then_some(token_host.as_str())))
    }

    /// Returns the redirect address for `way`, or `None` if it depends on what the person will enter.
    pub async fn predict_redirect_uri(
        &self,
        link: &OpenLink,
        way: &Way<'_>,
    ) -> Result<Option<String>> {
        let entered = self
            .check_fields(&link.draft.key.org, || Stored::entered(way, &link.draft.fields))
            .await?;
        match way.auth.fill_token_host(&entered.fields) {
            Some(token_host) => self.get_redirect_uri(&token_host).await.map(Some),
            None => Ok(None),
        }
    }

    /// Gives `/oauth/callback` to the record's token host, unless another host has it.
    pub(super) async fn reserve_callback(
        &self,
        link: &OpenLink,
        record: &StoredConnection,
    ) -> Result<()> {
        let token_host = record
            .connect_in_memory(&link.release.runnable, &link.draft.key.slot)?
            .get_token_host()?;
        if self.get_redirect_uri(&token_host).await? == self.format_redirect_uri(None) {
            let sql = "INSERT INTO node_facts (name, value) VALUES ('oauth_callback_host', $1) ON CONFLICT DO NOTHING";
            self.context.database.execute(sql, args![token_host.as_str()]).await?;
        }
        Ok(())
    }

    /// Returns `None` if the person has not submitted an OAuth client.
    async fn get_pending_consent<'a>(
        &self,
        link: &'a OpenLink,
    ) -> Result<Option<PendingConsent<'a>>> {
        let Some(verifier) = &link.draft.verifier else { return Ok(None) };
        let (way, record) = self.build_link_record(link, &link.draft.entry).await?;
        let connection = record.connect_in_memory(&link.release.runnable, &link.draft.key.slot)?;
        let slot_scopes = way.auth.scopes();
        let extra_scopes = link.draft.scopes.iter().filter(|scope| !slot_scopes.contains(scope));
        let scopes = slot_scopes.iter().chain(extra_scopes).cloned().collect();
        let redirect_uri = self.get_redirect_uri(&connection.get_token_host()?).await?;
        Ok(Some(PendingConsent { record, connection, redirect_uri, verifier, scopes }))
    }

    pub async fn get_consent_step(&self, link: &OpenLink) -> Result<Option<ConsentStep>> {
        let Some(pending) = self.get_pending_consent(link).await? else { return Ok(None) };
        let url = pending.connection.consent_url(&pending.as_consent(), &link.key.state)?;
        Ok(Some(ConsentStep { url, redirect_uri: pending.redirect_uri }))
    }

    pub async fn open_callback(&self, state: &str) -> Result<LinkState> {
        self.open_link(&LinkKey::from_state(state)).await
    }

    /// Trades the callback's code for a token, and makes the connection. After an error the link still works.
    /// It runs to its end, so that a browser that is closed does not leave a code spent and its token unsaved.
    pub async fn redeem_callback(self: &Arc<Self>, callback: &Callback) -> Result<LinkState> {
        let (service, callback) = (self.clone(), callback.clone());
        joined(self.context.tasks.spawn(async move { service.redeem_code(&callback).await })).await
    }

    async fn redeem_code(&self, callback: &Callback) -> Result<LinkState> {
        loop {
            let link = match self.open_callback(&callback.state).await? {
                LinkState::Open(link) => link,
                connected => return Ok(connected),
            };
            let pending = self.get_pending_consent(&link).await?.ok_or_else(describe_expired)?;
            if self.links.acquire_lease(&link.row).await? {
                let made = self.exchange_code(&link, pending, callback).await;
                return self.finish_link(&link, made).await;
            }
        }
    }

    async fn exchange_code(
        &self,
        link: &OpenLink,
        pending: PendingConsent<'_>,
        callback: &Callback,
    ) -> Result<(StoredConnection, Option<Token>)> {
        if self.format_redirect_uri(callback.host.as_deref()) != pending.redirect_uri {
            let message = format!(
                "the callback did not come to this service's redirect address, {}",
                pending.redirect_uri
            );
            return Err(Error::new(Code::ConnectionInvalid, message)
                .hint("its code was not used, because another service may have issued it"));
        }
        if let Some(iss) = &callback.iss {
            pending.connection.require_issuer(iss)?;
        }
        let runtime = self.runtimes.get(&link.draft.key.org);
        let token = runtime
            .redeem(&pending.connection, &pending.as_consent(), callback.require_code()?)
            .await;
        // There is no connection to renew yet, so the runtime's hint does not apply.
        let token = token.map_err(|error| match error.code {
            Code::ConnectionExpired => {
                error.hint("check the OAuth client's id, secret and redirect address")
            }
            _ => error,
        })?;
        Ok((StoredConnection { scopes: Some(token.scopes.clone()), ..pending.record }, Some(token)))
    }
}
