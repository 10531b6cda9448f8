//! MCP, on the wire.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::harness::*;
use crate::desk::binary;

const ONE_PACK: &str = "/mcp/packs/com.example/tracker";
const MCP_HEADERS: [(&str, &str); 2] =
    [("content-type", "application/json"), ("accept", "application/json, text/event-stream")];

fn tool(client: &Client, path: &str, name: &str, arguments: Value) -> Value {
    client.rpc(path, "tools/call", json!({ "name": name, "arguments": arguments })).expect(200)["result"].take()
}

fn error_of(result: Value) -> Value {
    assert_eq!(
        (&result["isError"], &result["structuredContent"]),
        (&json!(true), &Value::Null),
        "{result}"
    );
    serde_json::from_str::<Value>(result["content"][0]["text"].as_str().unwrap()).unwrap()["error"]
        .take()
}

#[test]
fn there_are_three_tools_with_all_four_hints() {
    let node = TestNode::start(&[open_pack("1.0.0")]);
    let tools =
        node.client.rpc("/mcp", "tools/list", json!({})).expect(200)["result"]["tools"].take();
    let names = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];
    let hints = |it: &Value| json!([it["name"], names.map(|hint| &it["annotations"][hint])]);
    assert_eq!(
        Value::from_iter(tools.as_array().unwrap().iter().map(hints)),
        json!([
            ["actions_search", [true, false, true, false]],
            ["actions_describe", [true, false, true, false]],
            ["actions_call", [false, true, false, true]]
        ])
    );
    for (name, arguments, path) in [
        (
            "actions_search",
            json!({ "q": "item", "limit": "1" }),
            "/v1/actions/search?q=item&limit=1".to_owned(),
        ),
        ("actions_describe", json!({ "ref": GET }), format!("/v1/actions/describe?ref={GET}")),
    ] {
        let (result, rest) = (tool(&node.client, "/mcp", name, arguments), node.client.get(&path));
        assert_eq!(
            (&result["structuredContent"], &result["content"][0]["text"]),
            (&rest.expect(200), &json!(rest.text))
        );
    }
}

#[test]
fn input_that_is_sent_as_a_string_is_read_as_the_object() {
    let node = TestNode::start(&[
        open_pack("1.0.0").action_with("result", json!({ "n": "${{ inputs.n }}" }))
    ]);
    let input = json!({ "id": "7", "n": 9_007_199_254_740_993_u64 });
    for input in [input.to_string().into(), input] {
        let result =
            tool(&node.client, "/mcp", "actions_call", json!({ "ref": GET, "input": input }));
        assert_eq!(
            result["structuredContent"]["output"],
            json!({ "n": 9_007_199_254_740_993_u64 })
        );
    }
}

#[test]
fn a_failure_is_a_result_that_a_model_can_act_on() {
    let node = TestNode::with(Backend::Sqlite, "", &[pack("1.0.0")], |_| Answer::empty(404));
    for (arguments, code, words) in [
        (json!({ "ref": GET, "input": { "id": "7" } }), "connection_required", "b3pack connect"),
        (json!({ "ref": PUT, "input": { "id": "7" } }), "upstream_error", "404"),
        (json!({ "ref": PUT }), "input_invalid", "required"),
        (json!({ "ref": PUT, "input": "{id: 7}" }), "input_invalid", "not JSON"),
        (json!({ "ref": PUT, "id": "7" }), "input_invalid", "unknown field `id`"),
    ] {
        let error = error_of(tool(&node.client, "/mcp", "actions_call", arguments));
        assert_eq!(error["code"], code);
        assert_says(error, words);
    }
    let reader = node.token("acme", "actions:read");
    assert_eq!(
        error_of(tool(&reader, "/mcp", "actions_call", json!({ "ref": PUT })))["code"],
        "scope_required"
    );
    for path in ["/mcp", ONE_PACK] {
        assert_eq!(
            reader.rpc(path, "tools/call", json!({ "name": "absent" })).expect(200)["error"]["code"],
            -32602
        );
        Client { token: "guess".into(), ..reader.clone() }
            .rpc(path, "tools/list", json!({}))
            .fails(401, "token_invalid");
    }
}

#[test]
fn another_site_or_host_is_refused() {
    let node = TestNode::start(&[]);
    for header in [("origin", "https://evil.example.com"), ("host", "evil.example.com")] {
        assert_eq!(node.client.send("POST", "/mcp", &[header], "{}").status, 403);
    }
}

#[test]
fn each_action_of_a_pack_is_a_tool_with_a_schema_that_providers_take() {
    let input = json!({
        "type": "object",
        "properties": { "id": { "$ref": "../schemas/id.json" }, "tags": { "type": "array" } },
        "oneOf": [{ "required": ["id"] }, { "required": ["url"], "properties": { "url": { "type": "string" } } }],
    });
    let output = json!({ "type": "object", "properties": { "format": { "type": "string", "format": "date" } } });
    let pack =
        pack("1.0.0").action_with("input_schema", input).action_with("output_schema", output);
    let node = TestNode::start(&[pack.file("schemas/id.json", json!({ "type": "string" }))]);
    let tools =
        node.client.rpc(ONE_PACK, "tools/list", json!({})).expect(200)["result"]["tools"].take();
    assert_eq!(
        [&tools[0]["name"], &tools[1]["name"], &tools[1]["annotations"]["readOnlyHint"]],
        [&json!("get-item"), &json!("put-item"), &json!(false)]
    );
    let properties = json!({ "id": { "$ref": "#/$defs/id" }, "tags": { "type": "array", "items": {} }, "url": { "anyOf": [{ "type": "string" }] } });
    assert_eq!(
        tools[0]["inputSchema"],
        json!({ "type": "object", "properties": properties, "$defs": { "id": { "type": "string" } } })
    );
    assert_eq!(tools[0]["outputSchema"]["properties"], json!({ "format": { "type": "string" } }));

    node.client.connect(json!({}));
    node.client.connect(json!({ "label": "home", "fields": { "token": "second" } }));
    let path = format!("{ONE_PACK}@1?connection=token=home");
    assert_eq!(
        tool(&node.client, &path, "get-item", json!({ "id": "7" }))["structuredContent"],
        json!({ "number": 0 })
    );
    assert_eq!(node.service.last().header("authorization"), "Bearer second");
    assert_eq!(
        error_of(tool(&node.client, ONE_PACK, "get-item", json!({})))["code"],
        "input_invalid"
    );
}

#[test]
fn the_command_serves_standard_io_until_it_is_closed() {
    let node = TestNode::start(&[open_pack("1.0.0")]);
    let input = json!({ "id": "7" });
    for (line, call) in [
        ("mcp", json!({ "name": "actions_call", "arguments": { "ref": GET, "input": input } })),
        ("mcp --pack com.example/tracker", json!({ "name": "get-item", "arguments": input })),
    ] {
        let mut server = node
            .desk
            .command(binary())
            .args(line.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut to, mut from) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
        let mut ask = |method, params| {
            writeln!(
                to,
                "{}",
                json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params })
            )
            .unwrap();
            from.next().unwrap().unwrap()
        };
        assert_says(
            ask(
                "initialize",
                json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } }),
            ),
            "2025-06-18",
        );
        assert_says(ask("tools/list", json!({})), call["name"].as_str().unwrap());
        assert_says(ask("tools/call", call), r#""number":"#);
        drop(to);
        assert!(server.wait().unwrap().success());
    }
}

#[test]
fn a_tool_keeps_the_properties_that_its_root_refers_to() {
    let base =
        json!({ "required": ["id"], "properties": { "id": { "type": "string" }, "extra": true } });
    let input = json!({ "type": "object", "allOf": [{ "$ref": "../schemas/base.json" }] });
    let node = TestNode::start(&[open_pack("1.0.0")
        .action_with("input_schema", input)
        .file("schemas/base.json", base)]);
    let tools = node.client.rpc(ONE_PACK, "tools/list", json!({})).expect(200);
    let schema = &tools["result"]["tools"][0]["inputSchema"];
    assert_eq!(
        [&schema["properties"], &schema["required"], &schema["allOf"]],
        [&json!({ "id": { "type": "string" }, "extra": {} }), &json!(["id"]), &Value::Null]
    );
    node.desk.fails(&format!("mcp --pack {GET}"), 2, "usage");
    let call = json!({ "ref": GET, "input": { "id": "7" }, "timeout_ms": 5000.0 });
    assert_eq!(tool(&node.client, "/mcp", "actions_call", call)["isError"], false);
}

#[test]
fn an_idempotency_key_in_the_header_or_the_arguments_prevents_a_second_write() {
    let node = TestNode::start(&[open_pack("1.0.0")]);
    let call = json!({ "ref": PUT, "input": { "id": "7" } });
    let message = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "actions_call", "arguments": call } });
    for _ in 0..2 {
        node.client
            .send(
                "POST",
                "/mcp",
                &[MCP_HEADERS[0], MCP_HEADERS[1], ("idempotency-key", "k")],
                &message.to_string(),
            )
            .expect(200);
        let result = tool(
            &node.client,
            "/mcp",
            "actions_call",
            merged(call.clone(), json!({ "idempotency_key": "k" })),
        );
        assert_eq!(result["structuredContent"]["output"]["number"], 0);
    }
    assert_eq!(node.service.heard().len(), 1);
}

#[test]
fn an_oversized_request_a_missing_scope_and_a_made_up_cursor_are_json_rpc_errors() {
    let node = TestNode::with(Backend::Sqlite, "--max-body-kb 4", &[open_pack("1.0.0")], counting);
    let arguments = json!({ "text": "}\"\\".repeat(100_000), "id": "a decoy" });
    let message = json!({ "method": "tools/call", "params": { "name": "actions_call", "arguments": arguments }, "jsonrpc": "2.0", "id": 42 });
    let oversized =
        node.client.send("POST", "/mcp", &MCP_HEADERS, &message.to_string()).expect(200);
    assert_eq!(
        (&oversized["id"], &oversized["error"]["data"]["error"]["code"]),
        (&json!(42), &json!("limit_exceeded"))
    );

    let reader = node.token("acme", "actions:read");
    assert_says(
        &reader.rpc("/mcp/automations", "tools/list", json!({})).expect(200)["error"]["message"],
        "automations:admin",
    );
    let denied = error_of(tool(&reader, "/mcp/automations", "automations_list", json!({})));
    assert_eq!(denied["code"], "scope_required");
    assert_says(
        error_of(tool(&reader, "/mcp", "actions_call", json!({ "ref": PUT }))),
        "--scope actions:read actions:run vault:run`",
    );

    for path in ["/mcp", ONE_PACK, "/mcp/automations"] {
        for cursor in ["get-item", "get-item.0123456789abcdef"] {
            assert_eq!(
                node.client.rpc(path, "tools/list", json!({ "cursor": cursor })).expect(200)["error"]
                    ["code"],
                -32602
            );
        }
    }
}

#[test]
fn a_long_tool_list_is_paged() {
    let large = (0..250)
        .fold(open_pack("1.0.0"), |pack, index| pack.action(&format!("action-{index}"), action()));
    let node = TestNode::start(&[large]);
    let first = node.client.rpc(ONE_PACK, "tools/list", json!({})).expect(200)["result"].take();
    let rest = node
        .client
        .rpc(ONE_PACK, "tools/list", json!({ "cursor": first["nextCursor"] }))
        .expect(200)["result"]
        .take();
    assert_eq!([&first, &rest].map(|page| page["tools"].as_array().unwrap().len()), [200, 52]);
}

#[test]
fn a_batch_is_answered_over_http_and_standard_io() {
    let node = TestNode::start(&[open_pack("1.0.0")]);
    let notification = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    let batch = json!([notification, { "jsonrpc": "2.0", "id": 1, "method": "ping" }, { "jsonrpc": "2.0", "id": "two", "method": "tools/list" }]);
    let assert_answered = |responses: Value| {
        let responses = responses.as_array().unwrap();
        assert!(
            responses.len() == 2 && responses.iter().all(|it| it["result"].is_object()),
            "{responses:?}"
        );
    };
    assert_answered(node.client.send("POST", "/mcp", &MCP_HEADERS, &batch.to_string()).expect(200));
    node.client.send("POST", "/mcp", &MCP_HEADERS, &json!([notification]).to_string()).expect(202);

    let params = json!({ "protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
    node.desk.write(
        "input",
        format!(
            "{}\n{batch}\n",
            json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params })
        ),
    );
    let output = node.desk.shell(&format!("{} mcp < input", binary().display()));
    assert_answered(serde_json::from_str(output.lines().nth(1).unwrap()).unwrap());
}

#[test]
fn a_hint_names_a_tool_and_no_command() {
    let node = TestNode::start(&[pack("1.0.0")]);
    for (name, arguments, expected) in [
        ("runs_get", json!({ "id": "00" }), "runs_list"),
        ("automations_get", json!({ "name": "absent" }), "automations_list"),
        ("actions_describe", json!({ "ref": "com.example/tracker/zzz" }), "actions_search"),
        (
            "actions_describe",
            json!({ "ref": "tracker/get-item" }),
            "did you mean `com.example/tracker/get-item`?",
        ),
        (
            "automations_create",
            json!({ "name": "a", "action": GET, "input": { "id": "7" } }),
            "request_secret",
        ),
        ("automations_create", json!({ "name": "a", "action": 7 }), "input schema"),
    ] {
        let hint =
            error_of(tool(&node.client, "/mcp/automations", name, arguments))["hint"].to_string();
        assert!(
            hint.contains(expected) && !hint.contains("b3pack ") && !hint.contains("openapi.json"),
            "{hint}"
        );
    }
}
