//! What the host and the engine say to each other. The host trusts nothing in a message from the engine.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

/// The limit on each text of a [`Failure::Thrown`].
pub const MAX_MESSAGE_CHARS: usize = 1000;

#[derive(Serialize, Deserialize)]
pub enum ToEngine {
    Start(Job),
    /// Answers [`ToHost::Wait`].
    Settle {
        id: u32,
        outcome: Outcome,
    },
    /// Answers [`ToHost::LoadModule`] and [`ToHost::Redact`].
    Text(Option<String>),
}

#[derive(Serialize, Deserialize)]
pub enum ToHost {
    Fetch {
        id: u32,
        request: FetchRequest,
    },
    SetTimer {
        id: u32,
        milliseconds: u64,
    },
    Log(String),
    /// Asks for the source of the pack's script with this file name.
    LoadModule(String),
    /// Asks for text that the script has transcoded, without its secrets.
    Redact(String),
    /// Asks for the next request or timer that ends.
    Wait,
    /// The output's JSON.
    Finish(Result<Bytes, Failure>),
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub main_file: String,
    pub main_source: Option<String>,
    /// The JSON of `[inputs, connections]`.
    pub arguments: String,
    pub memory_bytes: usize,
    pub max_output_bytes: usize,
    /// In Unix milliseconds.
    pub stopped_clock: Option<f64>,
    /// Whether requests that the script did not await must end before the call does.
    pub finishes_requests: bool,
    pub has_console: bool,
}

#[derive(Serialize, Deserialize)]
pub struct FetchRequest {
    pub method: String,
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub body: Bytes,
    pub slot: Option<String>,
    pub is_redirect_manual: bool,
    pub keeps_compression: bool,
    pub is_preparatory: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Timer,
    Response(Box<FetchResponse>),
    Error(ScriptError),
}

#[derive(Serialize, Deserialize)]
pub struct FetchResponse {
    pub status: u16,
    pub status_text: String,
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub is_json_lines: bool,
    pub body: Bytes,
    /// `Ok(None)` if `body` is the UTF-8 of its text.
    pub text: Result<Option<String>, ScriptError>,
    /// Set if the status or the pack's rules make the response a failure.
    pub error: Option<ScriptError>,
}

/// An error as a script sees it.
#[derive(Serialize, Deserialize)]
pub struct ScriptError {
    pub code: String,
    pub message: String,
}

#[derive(Serialize, Deserialize)]
pub enum Failure {
    OutOfMemory,
    StackOverflow,
    NeverSettles,
    OutputTooLarge { bytes: usize },
    Engine(String),
    Thrown { message: String, name: Option<String>, code: Option<String>, location: Option<String> },
}
