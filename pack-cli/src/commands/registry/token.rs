use pack_format::Result;
use pack_node::Label;
use registry_server::{ReadToken, Registry};
use serde::Serialize;

use crate::context::Context;
use crate::failure::Outcome;
use crate::output::{self, Report, messages};
use crate::registry_dir::RegistryDir;

/// Make a token, which makes the registry private, and print it once; or list or revoke tokens
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Args {
    #[command(flatten)]
    dir: RegistryDir,
    /// Whom it is for
    #[arg(long, group = "what")]
    name: Option<String>,
    #[arg(long, group = "what")]
    list: bool,
    /// Every replica stops taking the token within two seconds
    #[arg(long, group = "what", value_name = "ID")]
    revoke: Option<String>,
    /// Delete every token, and let anyone read
    #[arg(long, group = "what")]
    make_public: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Done {
    Made { id: String, token: String },
    Listed { tokens: Vec<ReadToken> },
}

impl Args {
    pub async fn run(self, context: &Context) -> Outcome {
        let registry = self.dir.load().await?;
        let done = self.change(&registry).await;
        registry.close().await;
        context.report(&done?)
    }

    async fn change(&self, registry: &Registry) -> Result<Done> {
        registry.require_whole()?;
        if let Some(name) = &self.name {
            let (id, token) = registry.create_token(name.parse::<Label>()?.as_ref()).await?;
            messages::note(format!(
                "made the token {id}; it is shown only this once, and the registry is private"
            ));
            return Ok(Done::Made { id, token });
        } else if let Some(id) = &self.revoke {
            registry.revoke_token(id).await?;
        } else if self.make_public {
            registry.make_public().await?;
        }
        registry.tokens().await.map(|tokens| Done::Listed { tokens })
    }
}

impl Report for Done {
    fn lines(&self) -> Vec<String> {
        match self {
            Self::Made { token, .. } => vec![token.clone()],
            Self::Listed { tokens } if tokens.is_empty() => vec![
                "the registry has no tokens, so it is public unless served with `--private`".into(),
            ],
            Self::Listed { tokens } => {
                output::listing(&serde_json::json!(tokens), ["id", "name", "created", "revoked"])
            }
        }
    }
}
