//! One organisation's worst inputs, and what the node and another organisation see meanwhile.
//!
//! The bounds on time here only tell a stalled node from a working one. `bench/isolation.py` measures latency.

#[cfg(target_os = "linux")]
mod memory;
mod processor;
mod stores;
mod sync;
#[cfg(target_os = "linux")]
mod workers;

use std::sync::{Arc, RwLock};

use super::harness::*;

const SCRIPT: &str = "com.example/tracker/run-script@1";

/// Adds the action `run-script`, which fetches `inputs.id`, after it has filled `inputs.mib` of memory.
fn add_script(pack: TestPack) -> TestPack {
    let mut script =
        merged(action(), json!({ "js": "run-script.js", "memory_mb": 128, "timeout_ms": 30_000 }));
    script.as_object_mut().unwrap().remove("http");
    script["input_schema"]["properties"]["mib"] =
        json!({ "type": "integer", "description": "The memory to fill." });
    let source = "export default async function ({ inputs, fetch }) {
        const held = new Uint8Array((inputs.mib ?? 0) << 20).fill(1);
        while (inputs.id === 'spin');
        await fetch('https://api.example.com/items/' + inputs.id);
        return { length: held.length };
    }";
    pack.action("run-script", script).file("actions/run-script.js", source)
}

/// Returns a service that answers a path with `slow` in it only while nobody holds the write lock.
fn create_gated_service() -> (Arc<RwLock<()>>, impl Fn(&Heard) -> Answer) {
    let gate = Arc::new(RwLock::new(()));
    (gate.clone(), move |heard| {
        heard.target.contains("slow").then(|| drop(gate.read()));
        Answer::json(json!({ "items": [] }))
    })
}

/// Runs `send` on `count` threads, and `meanwhile` on this one.
fn send_concurrently(
    count: usize,
    send: impl Fn(usize) -> Reply + Sync,
    meanwhile: impl FnOnce(),
) -> Vec<Reply> {
    std::thread::scope(|scope| {
        let send = &send;
        let threads = Vec::from_iter((0..count).map(|index| scope.spawn(move || send(index))));
        meanwhile();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn read_metric(client: &Client, name: &str) -> u64 {
    let (text, prefix) = (client.get("/metrics").text, format!("b3pack_{name} "));
    text.lines()
        .find_map(|line| line.strip_prefix(&prefix))
        .unwrap_or_else(|| panic!("no {name} in {text}"))
        .parse()
        .unwrap()
}

#[track_caller]
fn assert_serves(bystander: &Client, reference: &str) {
    bystander.get("/healthz").expect(200);
    bystander.call_with(reference, json!({ "timeout_ms": 5000 })).expect(200);
}

fn get_code(reply: &Reply) -> String {
    reply.expect(reply.status)["error"]["code"].as_str().unwrap_or("ok").into()
}
