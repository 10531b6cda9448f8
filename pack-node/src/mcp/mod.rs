//! The MCP server. It is the same in the node and in `b3pack mcp`, which asks a node over REST.

mod actions;
mod automations;
mod batch;
mod hints;
mod pack;
mod schemas;
mod splices;

use std::sync::Arc;

pub(crate) use automations::AutomationTools;
pub(crate) use batch::{BATCH_PROTOCOL_VERSION, split_batch};
pub use pack::OnePack;
use pack_format::{Code, Error, Reference, Result};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ErrorCode,
    Implementation, ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Map, Value, json};

pub(crate) use splices::Splices;

use crate::calls::CallRequest;

/// Many clients read only the first page.
pub const TOOLS_A_PAGE: usize = 200;

/// What a node's REST routes of the same names take.
pub enum Question {
    Search { q: String, limit: Option<u64> },
    Describe(Reference),
    Call { request: CallRequest, idempotency_key: Option<String> },
    Pack { reference: Reference, cursor: Option<String> },
}

/// A node, as one token's holder sees it.
pub trait Actions: Clone + Send + Sync + 'static {
    fn ask(&self, question: Question) -> impl Future<Output = Result<Value>> + Send;

    /// See [`Reference::correct_suggestion`].
    fn correct_suggestion(&self, error: Error) -> Error {
        error
    }
}

/// What an endpoint offers.
pub trait Tools: Clone + Send + Sync + 'static {
    fn instructions(&self) -> Option<&'static str>;

    /// Whether it offers the tool `name`, to which a hint may then refer.
    fn has_tool(&self, name: &str) -> bool;

    /// One page, with the next one's cursor.
    fn list(
        &self,
        cursor: Option<String>,
    ) -> impl Future<Output = Result<(Value, Option<String>)>> + Send;

    /// `None` if there is no such tool.
    fn call(
        &self,
        tool: &str,
        arguments: Map<String, Value>,
    ) -> impl Future<Output = Option<Result<Value>>> + Send;
}

/// Three tools for every action or, with a pack, each of its actions as a tool.
#[derive(Clone)]
pub struct ActionTools<A> {
    actions: A,
    pack: Option<Arc<OnePack>>,
}

impl<A: Actions> Tools for ActionTools<A> {
    fn instructions(&self) -> Option<&'static str> {
        self.pack.is_none().then_some(actions::INSTRUCTIONS)
    }

    fn has_tool(&self, name: &str) -> bool {
        self.pack.is_none() && name.starts_with("actions_")
    }

    async fn list(&self, cursor: Option<String>) -> Result<(Value, Option<String>)> {
        match &self.pack {
            Some(pack) => pack.tools(&self.actions, cursor).await,
            None if cursor.is_some() => Err(describe_invalid_cursor()),
            None => Ok((actions::tools(), None)),
        }
    }

    async fn call(&self, tool: &str, arguments: Map<String, Value>) -> Option<Result<Value>> {
        match &self.pack {
            Some(pack) => pack.call(&self.actions, tool, arguments).await,
            None => actions::call(&self.actions, tool, arguments).await,
        }
    }
}

#[derive(Clone)]
pub struct Server<T>(pub T);

impl<A: Actions> Server<ActionTools<A>> {
    pub fn new(actions: A, pack: Option<OnePack>) -> Self {
        Self(ActionTools { actions, pack: pack.map(Arc::new) })
    }

    /// Serves standard input and output until the client closes them.
    pub async fn serve_standard_io(self) -> Result<()> {
        let (transport, relay) = batch::open_standard_io();
        match self.serve(transport).await {
            Ok(running) => _ = running.waiting().await,
            Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => {}
            Err(cause) => {
                return Err(Error::new(
                    Code::RequestInvalid,
                    format!("the client does not speak MCP: {cause}"),
                )
                .hint("have an MCP client start this command"));
            }
        }
        _ = relay.await;
        Ok(())
    }
}

impl<T: Tools> ServerHandler for Server<T> {
    fn get_info(&self) -> ServerConfig {
        let info = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("b3pack", env!("CARGO_PKG_VERSION")));
        self.0.instructions().into_iter().fold(info, ServerConfig::with_instructions)
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let (tools, next_cursor) =
            self.0.list(request.and_then(|it| it.cursor)).await.map_err(refusal)?;
        let tools = serde_json::from_value(tools)
            .map_err(|cause| ErrorData::internal_error(cause.to_string(), None))?;
        Ok(ListToolsResult { next_cursor, ..ListToolsResult::with_all_items(tools) })
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (name, arguments) = (&*request.name, request.arguments.unwrap_or_default());
        // Boxed, because the library moves this future several times.
        let calling = Box::pin(self.0.call(name, arguments));
        let outcome = context
            .ct
            .run_until_cancelled(calling)
            .await
            .ok_or_else(|| ErrorData::internal_error("it was cancelled", None))?;
        let unknown = || {
            ErrorData::invalid_params(
                format!("there is no tool {}", pack_format::text::quoted(name)),
                None,
            )
        };
        let result = match outcome.ok_or_else(unknown)? {
            Ok(answer) => {
                let mut result =
                    CallToolResult::success(vec![ContentBlock::text(answer.to_string())]);
                result.structured_content = Some(answer);
                result
            }
            // Clients hold structured content to the tool's output schema, even in an error.
            Err(error) => CallToolResult::error(vec![ContentBlock::text(
                json!({ "error": hints::refer_to_tools(error, &self.0) }).to_string(),
            )]),
        };
        Ok(result.into())
    }
}

fn describe_invalid_cursor() -> Error {
    Error::new(
        Code::RequestInvalid,
        "the cursor is not one that this list gave, or the list has changed",
    )
    .hint("list the tools again, with no cursor")
}

pub(crate) fn refusal(error: Error) -> ErrorData {
    let is_ours = matches!(error.code, Code::Unreachable | Code::TimedOut | Code::Storage);
    let kind = if is_ours { ErrorCode::INTERNAL_ERROR } else { ErrorCode::INVALID_PARAMS };
    ErrorData::new(kind, error.to_string(), Some(json!({ "error": error })))
}
