//! JSON-RPC batches, which revision 2025-03-26 requires and the MCP library does not read. A batch is split
//! into its messages, and their responses are joined.

use std::sync::{Arc, Mutex};

use pack_format::{Code, Error, Result};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::task::JoinHandle;

use crate::lock;

/// The last revision that has batches.
pub const BATCH_PROTOCOL_VERSION: &str = "2025-03-26";
const MAX_BATCH_MESSAGES: usize = 100;
const PIPE_BYTES: usize = 64 << 10;

/// Returns `None` if `body` is not a JSON list.
pub fn split_batch(body: &[u8]) -> Option<Result<Vec<Value>>> {
    let messages: Vec<Value> =
        body.trim_ascii_start().starts_with(b"[").then(|| serde_json::from_slice(body).ok())??;
    let is_valid =
        (1..=MAX_BATCH_MESSAGES).contains(&messages.len()) && messages.iter().all(Value::is_object);
    Some(is_valid.then_some(messages).ok_or_else(|| {
        Error::new(
            Code::RequestInvalid,
            format!("a batch is a list of 1 to {MAX_BATCH_MESSAGES} messages"),
        )
        .hint("send the messages one by one")
    }))
}

/// A batch that lacks some of its responses.
struct PendingBatch {
    request_ids: Vec<Value>,
    responses: Vec<Value>,
}

/// Returns a transport over standard input and output, and the task that writes its last response.
pub fn open_standard_io() -> (DuplexStream, JoinHandle<std::io::Result<()>>) {
    let (transport, relay) = tokio::io::duplex(PIPE_BYTES);
    let (responses, mut requests) = tokio::io::split(relay);
    let batches = Arc::new(Mutex::new(Vec::new()));
    let received_batches = batches.clone();
    tokio::spawn(async move {
        let mut lines = BufReader::new(tokio::io::stdin()).split(b'\n');
        while let Ok(Some(line)) = lines.next_segment().await {
            let messages = match split_batch(&line) {
                Some(Ok(messages)) => {
                    let is_request = |message: &&Value| {
                        message["jsonrpc"] == "2.0" && message["method"].is_string()
                    };
                    let request_ids = Vec::from_iter(
                        messages.iter().filter(is_request).filter_map(|it| it.get("id")).cloned(),
                    );
                    if !request_ids.is_empty() {
                        lock(&received_batches)
                            .push(PendingBatch { request_ids, responses: Vec::new() });
                    }
                    Vec::from_iter(messages.iter().map(Value::to_string)).join("\n").into_bytes()
                }
                _ => line,
            };
            requests.write_all(&[&messages[..], b"\n"].concat()).await?;
        }
        requests.shutdown().await
    });
    let writer = tokio::spawn(async move {
        let (mut lines, mut stdout) = (BufReader::new(responses).lines(), tokio::io::stdout());
        while let Some(line) = lines.next_line().await? {
            let complete = collect_response(&mut lock(&batches), line);
            if let Some(line) = complete {
                stdout.write_all((line + "\n").as_bytes()).await?;
                stdout.flush().await?;
            }
        }
        Ok(())
    });
    (transport, writer)
}

/// Returns the line to write, or `None` if `line` belongs to a batch that is still incomplete.
fn collect_response(batches: &mut Vec<PendingBatch>, line: String) -> Option<String> {
    let response = if batches.is_empty() {
        Value::Null
    } else {
        serde_json::from_str(&line).unwrap_or_default()
    };
    let Some(index) = batches.iter().position(|batch| batch.request_ids.contains(&response["id"]))
    else {
        return Some(line);
    };
    batches[index].request_ids.retain(|id| *id != response["id"]);
    batches[index].responses.push(response);
    batches[index]
        .request_ids
        .is_empty()
        .then(|| json!(batches.remove(index).responses).to_string())
}
