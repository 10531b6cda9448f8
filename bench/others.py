"""The commands and routes that have no peer, on a usual registry and on one with ten times the packs and the actions."""

import json
import statistics
import time
import urllib.request

import packs
from harness import RUNS, heading, row

SIZES = [(25, 40), (250, 400)]
PACK = "com.example/big"
ACTION = f"{PACK}/action-0@1"
AUTOMATION = {"name": "a", "action": "io.b3os/data/parse-csv@1", "input": {"csv": "a\n1"},
              "triggers": [{"ref": "io.b3os/webhook/request-received@1"}]}
GROUPS = ("key", "namespace", "review", "registry", "node", "automation")
SCOPES = "actions:read actions:run vault:read vault:link vault:write vault:run automations:admin"
CONNECT = "connect io.b3os/webhook --secret secret=SECRET"
CALL = {"ref": "io.b3os/data/parse-csv@1", "input": {"csv": "a\n1"}}
MCP = [
    {"id": 1, "method": "initialize",
     "params": {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}},
    {"method": "notifications/initialized"},
    {"id": 2, "method": "tools/call", "params": {"name": "actions_call", "arguments": CALL}},
]
EDIT = "date +%s%N >big/README.md"

# Each has what must be done before every run, or nothing.
COMMANDS = {
    "--version": None,
    "explain host_unused": None,
    "completions bash": None,
    "schemas schemas": None,
    "init new --name com.example/new": "rm -rf new",
    "key new new.key --no-passphrase": "rm -f new.key*",
    "key show our.key": None,
    "test big": None,
    "run all/data parse-csv --input @input.json": None,
    "check big": f"{EDIT}; b3pack bump big",
    "bump big --dry-run": EDIT,
    "publish big --bump": EDIT,
    "verify big": None,
    f"info {PACK}@1": None,
    f"diff {PACK}@1.0.0 {PACK}@1": None,
    f"yank {PACK}@1.0.0 --reason no": f"b3pack unyank {PACK}@1.0.0 --reason fixed || true",
    f"unyank {PACK}@1.0.0 --reason fixed": f"b3pack yank {PACK}@1.0.0 --reason no || true",
    f"deprecate {PACK}@1.0.0 --reason old": f"b3pack deprecate {PACK}@1.0.0 --reason older",
    "submit claim.json": "rm -f claim.json; b3pack namespace claim com.n$(date +%s%N) --owner our.key.pub --out claim.json",
    "namespace update com.example --add-reviewer new.key.pub": "rm new.key*; b3pack key new new.key --no-passphrase",
    "namespace show com.example": None,
    f"review approve {PACK}@1.0.0 --key new.key": f"b3pack review reject {PACK}@1.0.0 --key new.key --comment no",
    "review list": None,
    f"review show {PACK}@1.0.0": None,
    "registry init fresh --origin a.example --root-key our.key": "rm -rf fresh",
    "registry token fresh --name a": None,
    "registry rotate registry --root-key our.key": None,
    "registry gc registry": None,
    "registry restore restored --from mirror": "rm -rf restored",
    "search parse a table": None,
    f"describe {ACTION}": None,
    "call io.b3os/data/parse-csv@1 --input @input.json": None,
    "mcp <mcp.jsonl | grep structuredContent": None,
    f"{CONNECT} --replace": None,
    "connections": None,
    "usage": None,
    "automation update a.json": None,
    "automation list": None,
    "automation run a": None,
    "runs": None,
    "node token node --org bench --scope actions:read": None,
    "node rotate-key node": None,
}
REGISTRY_ROUTES = [
    "/v1/packs?q=benchmark", f"/v1/packs/{PACK}", f"/v1/diff?from={PACK}@1.0.0&to={PACK}@1", "/v1/hosts", "/v1/reviews",
    "/v1/namespaces/com.example", "/v1/actions/search?q=parse", f"/v1/actions/describe?ref={ACTION}", "/log/checkpoint",
    "/log/roots", "/log/tile/entries/000.p/20", f"/v1/packs/{PACK}/1.0.0", "/namespaces/com.example",
    f"/packs/{PACK}", f"/packs/{PACK}/1.0.0/action-0", "/log", "/reviews", "/openapi.json", "/metrics",
]
NODE_ROUTES = [
    "/v1/actions/packs", f"/v1/actions/packs/{PACK}", "/v1/vault/connections", "/v1/triggers", "/v1/automations",
    "/v1/automations/a", "/v1/runs", "/v1/usage", "/readyz", "/metrics", "/openapi.json",
]
# Each has the server, the route, and the body to post or nothing.
REQUESTS = [
    *(("Registry", route, None) for route in REGISTRY_ROUTES),
    *(("Node", route, None) for route in NODE_ROUTES),
    ("Node", "/v1/vault/links", {"pack": "io.b3os/webhook", "label": "linked"}),
    ("Node", "/v1/runs/try", {"automation": "a"}),
]


def run(bench):
    results = [measure(bench, *size) for size in SIZES]
    heading("Work, ms", *(f"{count} packs of {actions} actions" for count, actions in SIZES))
    for work in results[0]:
        row(work, *(f"{times[work]:.1f}" for times in results))


def measure(bench, count, actions):
    bench.sh("rm -rf ./*")
    registry = bench.registry("registry", 7701)
    packs.write(bench, "big", actions)
    bench.write("a.json", json.dumps(AUTOMATION))
    bench.write("mcp.jsonl", "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in MCP))
    bench.write("input.json", json.dumps({"csv": "a,b\n" + "1,2\n" * actions}))
    bench.sh(f"""mkdir all; for n in $(seq 2 {count}); do cp -rl big all/$n && sed -i "s|/big|/pack-$n|" all/$n/pack.*; done
                 b3pack namespace claim io.b3os --owner our.key.pub
                 cp -r {bench.root}/packs/data {bench.root}/packs/webhook all; b3pack publish big all; b3pack mirror mirror""")
    token = bench.sh(f"b3pack node token node --org bench --scope {SCOPES}").strip()
    bench.env.update(B3PACK_NODE="http://127.0.0.1:7700", B3PACK_TOKEN=token, SECRET="0123456789abcdefghij")
    began, node = time.perf_counter(), bench.start("b3pack node serve node --rpm 1000000", 7700)
    bench.sh(f"until b3pack search {PACK} | grep -q {PACK}; do sleep 0.02; done")
    times = {"A new node, until it can search": (time.perf_counter() - began) * 1000}
    bench.sh(f"b3pack automation create a.json; for n in $(seq {count // 2}); do b3pack {CONNECT} --label label-$n; done")

    for line, prepare in COMMANDS.items():
        words = line.split()[:2 if line.startswith(GROUPS) else 1]
        times[f"`{' '.join(words)}`"] = bench.time(f"b3pack {line}", prepare)
    for server, route, body in REQUESTS:
        url, shown = bench.env[f"B3PACK_{server.upper()}"] + route, route.replace(PACK, "PACK").split("?")[0]
        times[f"{server}, `{shown}`"] = statistics.median(ask(url, token, body) for _ in range(RUNS))
    bench.stop(node)
    bench.stop(registry)
    return times


def ask(url, token, body):
    began, headers = time.perf_counter(), {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    urllib.request.urlopen(urllib.request.Request(url, body and json.dumps(body).encode(), headers)).read()
    return (time.perf_counter() - began) * 1000
