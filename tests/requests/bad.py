"""Sends slow, oversized and malformed requests to every route of a registry and a node, on both back ends.

Each must get a quick answer that is no 5xx, in bounded memory. It needs Linux.
"""

import itertools
import re
import select
import socket
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent.parent / "support"))

import servers
from rig import ORIGIN, Server, main, require

KIB, MIB = 1 << 10, 1 << 20
CLIENT_TIMEOUT, MAX_CLIENTS, MAX_UPLOADS_MB = 1, 200, 20
# Room for a debug build on a busy machine, and less than the default `--client-timeout`.
QUICK = 8
# Buffers take several times what `--max-uploads-mb` counts. Each server is offered more than this at once.
MAX_GROWTH_MB = 150

JSON, FORM, MULTIPART = "application/json", "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"
CLOSED, LATE = "no answer", "an open connection"
REFUSED, ANSWERED = range(400, 500), range(200, 500)
# In what is sent: stop for a moment.
PAUSE, PAUSE_SECONDS = b"", 0.2

MALFORMED = {
    "JSON that breaks off": b'{"ref": [',
    "deep arrays": b"[" * 50_000 + b"]" * 50_000,
    "deep objects": b'{"input":' * 10_000 + b"1" + b"}" * 10_000,
    "a body of bad UTF-8": b'{"ref": "\xff\xc0"}',
    "a body of NULs": b"\0" * KIB,
    "a part with no end": b'--b\r\nContent-Disposition: form-data; name="envelope"\r\n\r\n{',
    "a part with a broken head": b"--b\r\n\xff\0\r\n\r\n{}\r\n--b--\r\n",
}


@dataclass
class Route:
    server: Server
    method: str
    pattern: str
    path: str
    # Only a route that reads a body has one.
    media_type: str | None = None
    # What leads up to the body's largest part.
    opening: bytes = b""

    def head(self, *fields):
        lines = [
            f"{self.method} {self.path} HTTP/1.1",
            f"Host: {urlsplit(self.server.url).netloc}",
            f"Authorization: Bearer {self.server.token}",
            f"Content-Type: {self.media_type or JSON}",
            "Accept: application/json, text/event-stream",
            "Connection: close",
        ]
        return "\r\n".join([*lines, *fields, "", ""]).encode("latin-1")

    def declaring(self, size, *fields):
        return self.head(f"Content-Length: {len(self.opening) + size}", *fields) + self.opening

    def whole(self, body):
        return [self.head(f"Content-Length: {len(body)}") + body]

    def connect(self):
        return socket.create_connection(("127.0.0.1", urlsplit(self.server.url).port), QUICK)

    def exchange(self, pieces):
        """Sends until the server closes the connection, and gives all that it said, or None if it is late."""
        pieces, unsent, reply, deadline = iter(pieces), b"", b"", time.monotonic() + QUICK
        with self.connect() as link, suppress(ConnectionResetError):
            link.setblocking(False)
            while time.monotonic() < deadline:
                unsent = unsent or memoryview(next(pieces, PAUSE))
                readable, writable, _ = select.select([link], [link] if unsent else [], [], PAUSE_SECONDS)
                if readable:
                    if not (more := link.recv(MIB)):
                        return reply
                    reply += more
                elif writable:
                    with suppress(ConnectionError):
                        unsent = unsent[link.send(unsent) :]
            return None
        return reply


def status(reply):
    return LATE if reply is None else int(reply[9:12]) if reply else CLOSED


def described(server):
    for pattern, methods in server.answer("/openapi.json")["paths"].items():
        for method, operation in methods.items():
            takes = operation.get("requestBody", {}).get("content", {})
            yield method.upper(), pattern, JSON if JSON in takes else MULTIPART if takes else None


def all_routes(rig, registry, node):
    made, archive = servers.furnish(node), rig.path("archive")
    rig.run("build", servers.PACKS[0], "--out", archive)
    envelope = Path(rig.run("sign", archive, "--key", rig.key, "--origin", ORIGIN)["path"])
    # The registry keeps an archive in memory only after an envelope that it accepts.
    part = b'--b\r\nContent-Disposition: form-data; name="%s"\r\n\r\n'
    opening = part % b"envelope" + envelope.read_bytes() + b"\r\n" + part % b"archive"
    pack = registry.answer("/v1/resolve?ref=io.b3os/data")
    values = {
        "namespace": "io.b3os",
        "name": "data",
        "version": pack["version"],
        "action": "count-text",
        "hex": pack["digest"].removeprefix("sha256:"),
        "path": "entries/000.p/1",
        "token": made["automation"]["triggers"][0]["url"].rpartition("/")[2],
        "secret": made["link"]["url"].rpartition("/")[2],
    }
    pages = ["/", "/diff", "/hosts", "/reviews", "/log", "/namespaces/{namespace}", "/no-such-route"]
    pages += ["/packs/{namespace}/{name}" + rest for rest in ("", "/{version}", "/{version}/{action}")]
    mcp = ["/mcp", "/mcp/automations", "/mcp/packs/{namespace}/{name}"]
    of_registry = [("GET", it, None) for it in pages]
    of_node = [("GET", it, None) for it in [*mcp, "/connect/{secret}", "/oauth/callback", "/no-such-route"]]
    of_node += [("POST", it, JSON) for it in [*mcp, "/hooks/{token}"]] + [("POST", "/connect/{secret}", FORM)]
    for server, others in (registry, of_registry), (node, of_node):
        for method, pattern, media_type in [*described(server), *others]:
            own = {key: it["id"] for kind, it in made.items() if f"/{kind}s/" in pattern for key in ("id", "name")}
            # What the other routes name must stay.
            path = pattern.format_map(values | (dict.fromkeys(own, "absent") if method == "DELETE" else own))
            yield Route(server, method, pattern, path, media_type, opening if media_type == MULTIPART else b"")


def dripping(data):
    return (piece for byte in data for piece in (bytes([byte]), PAUSE))


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data) if data else b""


# Each of these gives a case's name, what to send, and the statuses that may come of it. A route that
# reads no body answers as if there were none.


def slow(route):
    yield "a slow head", dripping(route.head()), [CLOSED, 408]
    body = itertools.chain([route.declaring(KIB)], dripping(b" " * KIB))
    yield "a slow body", body, [408] if route.media_type else ANSWERED


def oversized(route):
    yield "a large head", [route.head("X-Filler: " + "a" * 256 * KIB)], [431]
    yield "many headers", [route.head(*(f"X-{n}: a" for n in range(1000)))], [431]
    yield "a long address", [replace(route, path=f"{route.path}?q={'a' * 256 * KIB}").head()], [414, 431]
    too_large, filler, endless = [413] if route.media_type else ANSWERED, b" " * 64 * KIB, itertools.repeat
    yield "a large body", itertools.chain([route.declaring(1 << 40)], endless(filler)), too_large
    opening = route.head("Transfer-Encoding: chunked") + chunk(route.opening)
    yield "chunks without end", itertools.chain([opening], endless(chunk(filler))), too_large


def malformed(route):
    refused = REFUSED if route.media_type else ANSWERED
    yield "a NUL in the head", [route.head("X-Filler: \0")], [400]
    yield "a negative length", [route.head("Content-Length: -1")], [400]
    yield "a broken chunk", [route.head("Transfer-Encoding: chunked") + b"zz\r\n"], refused
    for text in "%00", "%ff%c0", "%", "\xff":
        names = "q ref pack namespace host since from to automation status cursor limit state code".split()
        addresses = [f"{route.path}?{name}={text}" for name in names if route.method == "GET"]
        for path in {re.sub(r"{\w+}", text, route.pattern), *addresses} - {route.path}:
            yield f"the address {path!a}", replace(route, path=path).whole(b"{}"), ANSWERED
    for name, body in MALFORMED.items():
        yield name, route.whole(body), refused


def check_cases(routes, cases, at_once):
    def check(route, name, pieces, expected):
        got = status(route.exchange(pieces))
        return None if got in expected else f"{route.server.name}: {route.method} {route.pattern}: {name}: got {got}"

    with ThreadPoolExecutor(at_once) as pool:
        return list(pool.map(lambda it: check(*it), ((it, *case) for it in routes for case in cases(it))))


def check_uploads(route, count, size):
    """The end of each comes just fast enough, so that all are in hand together."""
    pieces = [route.declaring(size + 160 * KIB), b" " * size, *[PAUSE, b" " * 16 * KIB] * 10]
    with ThreadPoolExecutor(count) as pool:
        replies = list(pool.map(route.exchange, [pieces] * count))
    busy = [it for it in replies if status(it) == 503 and b'"server_busy"' in it and b"retry-after:" in it]
    if not busy or len(busy) + sum(status(it) in REFUSED for it in replies) < count:
        return f"{route.server.name}: {count} uploads at once got {dict(Counter(map(status, replies)))}"


def check_clients(route):
    """One client too many waits until a silent one has been dropped."""
    with ExitStack() as silent:
        began = time.monotonic()
        for _ in range(MAX_CLIENTS):
            silent.enter_context(route.connect())
        got, waited = status(route.exchange([route.head()])), time.monotonic() - began
    if got != 200 or waited < CLIENT_TIMEOUT:
        return f"{route.server.name}: a client past --max-clients got {got} after {waited:.2f} s"


def peak_mb(server):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) // KIB


def check_back_end(rig, name, storage):
    """Prints what it finds, and says whether all passed."""
    limits = f"--client-timeout {CLIENT_TIMEOUT}s --max-clients {MAX_CLIENTS} --max-uploads-mb {MAX_UPLOADS_MB}"
    registry, node = both = servers.start(rig, storage, *limits.split())
    routes = list(all_routes(rig, registry, node))
    named, before = {it.pattern: it for it in routes}, {it: peak_mb(it) for it in both}
    results = [
        *check_cases(routes, slow, at_once=64),
        *check_cases(routes, oversized, at_once=1),
        *check_cases(routes, malformed, at_once=2),
        check_uploads(named["/v1/releases"], count=24, size=12 * MIB),
        check_uploads(named["/v1/actions/call"], count=190, size=860 * KIB),
        *(check_clients(it) for it in routes if it.pattern == "/healthz"),
    ]
    failures, after = list(filter(None, results)), {it: peak_mb(it) for it in both}
    print(f"{name}: {len(results)} checks on {len(routes)} routes, {len(failures)} failed")
    for server in both:
        print(f"  the {server.name}'s peak memory: {before[server]} MiB before, {after[server]} MiB after")
        if after[server] - before[server] > MAX_GROWTH_MB:
            failures.append(f"{server.name}: the peak memory grew by over {MAX_GROWTH_MB} MiB")
    if failures:
        print(*failures, *(it.last_words() for it in both), sep="\n")
    registry.answer("/v1/resolve?ref=io.b3os/data")
    node.answer("/v1/actions/call", {"ref": servers.ACTION, "input": {"text": "still here"}})
    return not failures


def check_all(rig):
    failed = [name for name, storage in rig.back_ends().items() if not check_back_end(rig, name, storage())]
    require(not failed, ", ".join(failed))


if __name__ == "__main__":
    main(check_all)
