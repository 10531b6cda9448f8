"""One organisation's worst loads, beside another's calls; and the work that must not grow with the registry."""

import collections
import contextlib
import http.client
import http.server
import json
import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import heading, row

NODE_PORT, SLOW_PORT, FILES_PORT = 7700, 8082, 8080
SCOPES = "actions:read actions:run automations:admin"
SCRIPT = """export default async ({ inputs, fetch }) => {
  const held = new Uint8Array((inputs.mib ?? 0) << 20).fill(1);
  while (inputs.spin);
  await fetch("https://" + (inputs.slow ? "slow" : "api") + ".example.com/small.json");
  return { length: held.length };
}"""
CHILDREN = {"type": "array", "items": {"$ref": "#/$defs/directory"}}
RECURSIVE_SCHEMA = {
    "type": "object",
    "properties": {"root": {"$ref": "#/$defs/directory"}},
    "$defs": {
        "entry": {"type": "object", "properties": {"name": {"type": "string"}, "children": CHILDREN}},
        "directory": {"allOf": [{"$ref": "#/$defs/entry"}, {"properties": {"children": CHILDREN}}]},
    },
}


class SlowHandler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        time.sleep(3)
        with contextlib.suppress(ConnectionError):
            self.send_response(204)
            self.end_headers()

    def log_message(self, *_):
        pass


class SlowServer(http.server.ThreadingHTTPServer):
    request_queue_size = 1024


def run(bench):
    with SlowServer(("127.0.0.1", SLOW_PORT), SlowHandler) as slow_server:
        threading.Thread(target=slow_server.serve_forever, daemon=True).start()
        measure_loads(bench)
        slow_server.shutdown()
    measure_growth(bench)


def send_request(token, path, body=None):
    """Returns `ok` or the error's code, and the milliseconds that it took."""
    started = time.perf_counter()
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", NODE_PORT, timeout=120)) as connection:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = connection.getresponse()
        code = "ok" if response.status == 200 else json.load(response)["error"]["code"]
        while response.read(1 << 20):
            pass
    return code, (time.perf_counter() - started) * 1000


def time_success(token, path, body=None):
    code, milliseconds = send_request(token, path, body)
    if code != "ok":
        raise SystemExit(f"{path} failed with {code}")
    return milliseconds


def build_call(action, inputs, pack="loads", version="1", timeout_ms=60_000):
    return "/v1/actions/call", {
        "ref": f"com.example/{pack}/{action}@{version}",
        "input": inputs,
        "timeout_ms": timeout_ms,
    }


def read_memory_mb(server):
    """Returns the resident memory that no file backs, of the server and its workers."""
    total_kb = 0
    process_ids = [str(server.pid)]
    for path in Path(f"/proc/{server.pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            process_ids += path.read_text().split()
    for process_id in process_ids:
        with contextlib.suppress(OSError, IndexError):
            total_kb += int(Path(f"/proc/{process_id}/status").read_text().split("RssAnon:")[1].split()[0])
    return total_kb / 1024


def publish_pack(bench):
    manifest = {"format": 1, "name": "com.example/loads", "version": "1.0.0", "title": "Loads", "description": "Loads."}
    bench.write("loads/pack.json", json.dumps(manifest | {"hosts": ["api.example.com", "slow.example.com"]}))
    item = {
        "type": "object",
        "required": ["id"],
        "properties": {"id": {"type": "integer"}, "title": {"type": "string"}},
    }
    items = {"type": "object", "properties": {"items": {"type": "array", "items": item}}}
    small = {"http": {"url": "https://api.example.com/small.json"}}
    large = {"http": {"url": "https://api.example.com/large.json"}, "output_schema": items}
    pattern = {"type": "object", "properties": {"text": {"type": "string", "pattern": "[ab]*a[ab]{3000}c"}}}
    for name, keys in {
        "small": small,
        "large": large,
        "large-mapped": large | {"result": {"items": "${{ response.body.items }}"}},
        "recursive": small | {"input_schema": RECURSIVE_SCHEMA},
        "pattern": small | {"input_schema": pattern},
        "script": {"js": "script.js", "memory_mb": 128},
    }.items():
        schemas = {"input_schema": {"type": "object"}, "output_schema": {"type": "object"}}
        action = {"title": name, "description": "A load.", "effect": "read"} | schemas | keys
        bench.write(f"loads/actions/{name}.json", json.dumps(action))
    bench.write("loads/actions/script.js", SCRIPT)
    bench.registry("registry", 7701)
    bench.sh("b3pack publish loads")


def create_tokens(bench, directory):
    return [bench.sh(f"b3pack node token {directory} --org {org} --scope {SCOPES}").strip() for org in ["a", "b"]]


def start_node(bench, directory, options=""):
    routes = (
        f"--route api.example.com=http://127.0.0.1:{FILES_PORT} --route slow.example.com=http://127.0.0.1:{SLOW_PORT}"
    )
    return bench.start(f"b3pack node serve {directory} --rpm 1000000 {routes} {options}", NODE_PORT)


def list_loads():
    tree = {"name": 1}
    for _ in range(30):
        tree = {"children": [tree]}
    text = "".join(random.Random(0).choices("ab", k=120_000))
    expression = "${{ size(event.list.filter(a, event.list.all(b, event.list.all(c, c >= 0)))) }}"
    automation = {"name": "slow", "action": "com.example/loads/small@1", "input": {"size": expression}}
    trial = {"automation": automation, "event": {"list": list(range(70))}, "dry_run": True}
    return {
        "32 inputs nested 30 deep, under a doubly recursive schema": [build_call("recursive", {"root": tree})] * 32,
        "32 texts of 120 KB, under a slow pattern": [build_call("pattern", {"text": text}, timeout_ms=5000)] * 32,
        "32 scripts that hold 110 MiB": [build_call("script", {"mib": 110})] * 32,
        "128 scripts that wait 3 s for a service": [build_call("script", {"slow": True})] * 128,
        "64 scripts that never end": [build_call("script", {"spin": True}, timeout_ms=5000)] * 64,
        "48 responses of 15 MiB": [build_call("large", {})] * 48,
        "48 such responses, through a `result`": [build_call("large-mapped", {})] * 48,
        "100 dry runs of a slow expression": [("/v1/runs/try", trial)] * 100,
    }


def print_load_heading():
    heading("One organisation sends", "Its results", "Another's slowest call, ms", "Peak MB", "MB 10 s later")


def measure_load(name, node, tokens, requests, other_calls, concurrency=None):
    with ThreadPoolExecutor(concurrency or len(requests)) as pool, ThreadPoolExecutor(1) as sampler:
        results = [pool.submit(send_request, tokens[0], *request) for request in requests]

        def sample_peak():
            peak_mb = 0
            while not all(result.done() for result in reversed(results)):
                peak_mb = max(peak_mb, read_memory_mb(node))
                time.sleep(0.01)
            return peak_mb

        peak, slowest_ms = sampler.submit(sample_peak), 0
        while True:
            slowest_ms = max(slowest_ms, *(time_success(tokens[1], *call) for call in [("/healthz",), *other_calls]))
            if peak.done():
                break
            time.sleep(0.02)
    counts = collections.Counter(result.result()[0] for result in results)
    time.sleep(10)
    summary = ", ".join(f"{count} `{code}`" for code, count in counts.most_common())
    row(name, summary, f"{slowest_ms:.0f}", f"{peak.result():.0f}", f"{read_memory_mb(node):.0f}")


def measure_loads(bench):
    item = {"title": "Item is not working", "open": True, "labels": ["bug", "web"], "body": "Some words. " * 12}
    item_count = (15 << 20) // len(json.dumps(item | {"id": 10_000}) + ", ")
    bench.write("www/large.json", json.dumps({"items": [item | {"id": index} for index in range(item_count)]}))
    bench.write("www/small.json", "{}")
    bench.nginx(FILES_PORT, "default_type application/json;")
    publish_pack(bench)
    tokens = create_tokens(bench, "node")

    heading("One JSON response of 15 MiB", "ms", "Growth of the node's peak memory")
    arguments = build_call("large", {})[1]
    message = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "actions_call", "arguments": arguments},
    }
    bench.write("message.json", json.dumps(message))

    def call_over_mcp():
        headers = f"-H 'Authorization: Bearer {tokens[0]}' -H 'Accept: application/json, text/event-stream'"
        report = "-o /dev/null -w '%{size_download} %{time_total}'"
        size, seconds = bench.sh(f"curl -fsS {headers} {report} --json @message.json 127.0.0.1:{NODE_PORT}/mcp").split()
        if int(size) < 14 << 20:
            raise SystemExit(f"the MCP reply has only {size} bytes")
        return float(seconds) * 1000

    for name, call in {
        "Validated and returned, REST": lambda: time_success(tokens[0], *build_call("large", {})),
        "The same, MCP": call_over_mcp,
        "Through a `result` template, REST": lambda: time_success(tokens[0], *build_call("large-mapped", {})),
    }.items():
        node = start_node(bench, "node")
        time_success(tokens[0], *build_call("small", {}))
        before_mb, milliseconds = bench.peak_mb(node), call()
        row(name, f"{milliseconds:.0f}", f"{(bench.peak_mb(node) - before_mb) / 15:.1f}x its size")
        bench.stop(node)

    node = start_node(bench, "node")
    print_load_heading()
    for name, requests in list_loads().items():
        measure_load(name, node, tokens, requests, [build_call("small", {}), build_call("script", {})])
    bench.stop(node)


def write_mirror(bench, pack_count, version_count, pattern_count=0):
    """Returns the node's directory, its options and its tokens."""
    name = f"mirror-{pack_count}-{version_count}"
    bench.sh(f"mirror {name} {pack_count} {version_count} {pattern_count}")
    options = f"--registry {name}/mirror --trust {name}/trust.toml --cache {name}/cache"
    return f"{name}/node", options, create_tokens(bench, f"{name}/node")


def build_describe(patch):
    return (f"/v1/actions/describe?ref=com.example/pack-0/get-item@1.0.{patch}",)


def measure_growth(bench):
    bench.write("www/items/7", "{}")
    newest_call = [build_call("get-item", {"id": "7"}, "pack-0")]
    first_load_ms = []
    for version_count in [50, 5000]:
        directory, options, tokens = write_mirror(bench, 1, version_count)
        node = start_node(bench, directory, options)
        first_load_ms.append(statistics.median(time_success(tokens[0], *build_describe(patch)) for patch in range(40)))
        if version_count == 5000:
            requests = [build_describe(patch) for patch in range(1000, 1300)]
            measure_load("300 describes of old versions, of 5,000", node, tokens, requests, newest_call)
        bench.stop(node)

    directory, options, tokens = write_mirror(bench, 1, 1218, 300)
    node = start_node(bench, directory, options)
    inputs = [{"id": "7"} | {f"p{index}": f"{patch}-{index}a" for index in range(300)} for patch in range(1218)]
    requests = [build_call("get-item", value, "pack-0", f"1.0.{patch}") for patch, value in enumerate(inputs)]
    measure_load("Calls to 1,218 versions with 300 patterns each", node, tokens, requests, newest_call, 16)
    bench.stop(node)

    ready_ms, searchable_ms = [], []
    for pack_count in [500, 5000]:
        directory, options, tokens = write_mirror(bench, pack_count, 1)
        node = start_node(bench, directory, options)
        while not bench.sh(f"curl -fsS 127.0.0.1:{NODE_PORT}/metrics").count(f"\nb3pack_packs {pack_count}\n"):
            time.sleep(0.1)
        bench.stop(node)
        samples = []
        for _ in range(7):
            started = time.perf_counter()
            node = start_node(bench, directory, options)
            time_success("", "/readyz")
            ready = time.perf_counter()
            time_success(tokens[0], "/v1/actions/search?q=item")
            samples.append(((ready - started) * 1000, (time.perf_counter() - started) * 1000))
            bench.stop(node)
        ready_ms.append(statistics.median(ready for ready, _ in samples))
        searchable_ms.append(statistics.median(searchable for _, searchable in samples))

    heading("Work, ms", "Small", "Large", "Ratio")
    for name, (small, large) in {
        "The first describe of a version, among 50 and 5,000": first_load_ms,
        "A start with a warm cache, of 500 and 5,000 packs, until `/readyz`": ready_ms,
        "The same, until the first search is answered": searchable_ms,
    }.items():
        row(name, f"{small:.1f}", f"{large:.1f}", f"{large / small:.1f}")
