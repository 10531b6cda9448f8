//! Prints, as a Markdown table, the time that the runtime adds to a call of each kind of action.
//!
//! The transport answers from memory, so all the time is the runtime's: validation, templates or the
//! script, the egress proxy's checks, and the search of the reply for the secret.

use std::sync::Arc;
use std::time::{Duration, Instant};

use http::header::CONTENT_TYPE;
use pack_runtime::{
    BoxFuture, Call, Fault, InMemory, Limits, Reply, Request, Resources, Runnable, Runtime, Stored,
    Transport,
};
use pack_sandbox::{Channel, Workers};
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const TIME_PER_CELL: Duration = Duration::from_secs(1);
const SECRET: &str = "ghp_0123456789abcdefghijklmnopqrstuvwxyz";

struct Canned(Reply);

impl Transport for Canned {
    fn send(&self, _: Request, _: usize) -> BoxFuture<'_, Result<Reply, Fault>> {
        Box::pin(async { Ok(self.0.clone()) })
    }
}

/// What the action is, whether the payload is its input, and its keys.
fn kinds() -> Vec<(&'static str, bool, Value, &'static str)> {
    let picked =
        json!({ "items": "${{ response.body.items.map(it, {'id': it.id, 'title': it.title}) }}" });
    let get = json!({ "path": "/items" });
    vec![
        (
            "`result` alone, passing its input on",
            true,
            json!({ "result": { "items": "${{ inputs.items }}" } }),
            "",
        ),
        (
            "`http`, sending JSON",
            true,
            json!({ "http": { "path": "/items", "json": "${{ inputs }}" } }),
            "",
        ),
        ("`http`, returning the body", false, json!({ "http": get }), ""),
        (
            "`http`, with a `result` that maps each item",
            false,
            json!({ "http": get, "result": picked }),
            "",
        ),
        ("`js`, passing its input on", true, json!({ "js": "act.js" }), "return inputs"),
        (
            "`js`, fetching and mapping each item",
            false,
            json!({ "js": "act.js" }),
            "const { items } = await (await fetch('https://api.example.com/items')).json();
             return { items: items.map(({ id, title }) => ({ id, title })) }",
        ),
    ]
}

fn runnable(mut action: Value, script: &str) -> Runnable {
    let item = json!({ "type": "object", "required": ["id"], "properties": { "id": { "type": "integer" }, "title": { "type": "string" } } });
    let schema =
        json!({ "type": "object", "properties": { "items": { "type": "array", "items": item } } });
    let rest = json!({ "title": "Act", "description": "Act.", "effect": "write", "connections": ["token"], "input_schema": schema, "output_schema": schema });
    action.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    let pack = pack_testkit::pack("1.0.0").token_for(&["api.example.com"]).action("act", action);
    let source = format!("export default async ({{ inputs, fetch }}) => {{ {script} }}");
    Runnable::new(
        if script.is_empty() { pack } else { pack.file("actions/act.js", source) }.compiled(),
    )
}

/// Items of about 250 bytes and nine values each.
fn payload(bytes: usize) -> Value {
    let item = |id| json!({ "id": id, "title": format!("Item {id} is not working"), "open": true, "labels": ["bug", "web"], "user": { "login": "someone" }, "body": "Some words. ".repeat(11) });
    json!({ "items": Vec::from_iter((0..bytes / item(1000).to_string().len()).map(item)) })
}

async fn measure_median(
    pack: &Runnable,
    input: Value,
    reply: Value,
    workers: Option<Workers>,
) -> Duration {
    let headers = [(CONTENT_TYPE, "application/json".parse().unwrap())].into_iter().collect();
    let (transport, limits) = (
        Canned(Reply { headers, body: reply.to_string().into(), ..Reply::default() }),
        Limits::default(),
    );
    let runtime = Runtime::with_resources(
        Arc::new(transport),
        limits,
        Resources::new(&limits, 1 << 30, workers).into(),
    );
    let credential = Arc::new(InMemory::new(Stored::default().secret("token", SECRET)));
    let connections = [pack.connect(&"token".parse().unwrap(), credential).unwrap()];
    let (began, mut times) = (Instant::now(), Vec::new());
    while began.elapsed() < TIME_PER_CELL {
        let call =
            Call { connections: &connections, ..Call::new("act".parse().unwrap(), input.clone()) };
        let started = Instant::now();
        runtime.call(pack, call).await.unwrap();
        times.push(started.elapsed());
    }
    times.sort();
    times[times.len() / 2]
}

async fn print_table() {
    println!("| Action | 1 KiB | 1 MiB |\n|---|---|---|");
    for (name, is_input, keys, script) in kinds() {
        let pack = runnable(keys, script);
        for has_workers in
            [false, true].into_iter().filter(|has_workers| !has_workers || !script.is_empty())
        {
            print!("| {} |", if has_workers { "the same, in a worker" } else { name });
            for bytes in [1 << 10, 1 << 20] {
                let (input, reply) = if is_input {
                    (payload(bytes), json!({}))
                } else {
                    (json!({}), payload(bytes))
                };
                let workers = has_workers.then(|| Workers::new(&["--worker"]));
                print!(" {:.1?} |", measure_median(&pack, input, reply, workers).await);
            }
            println!();
        }
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "--worker") {
        return pack_runtime::serve_scripts(Channel::open().unwrap());
    }
    let runtime = tokio::runtime::Runtime::new().unwrap();
    // On one of the runtime's threads, as in a server.
    runtime.block_on(runtime.spawn(print_table())).unwrap();
}
