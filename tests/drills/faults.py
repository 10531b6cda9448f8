"""faults.py [WORD]: breaks the storage of running servers, in the cases whose names have WORD.

Each fault must give a clear error in time, lose nothing that was acknowledged, and end with no restart.
"""

import contextlib
import errno
import functools
import itertools
import math
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent.parent / "support"))

from relay import Relay
from rig import HOST, Failure, answering, ask, main, require, require_kept, together

# The documented ten and twelve seconds, with room for a busy machine. A command waits for fifteen.
ERROR_SECONDS = 15
RECOVERY_SECONDS = 20
# More than a server's connections to its database, so that some wait, and more log entries than fit PostgreSQL's page.
AT_ONCE = 12
IN_NAMESPACE = "B3PACK_DRILL_HAS_MOUNTS"
PAGE = os.sysconf("SC_PAGESIZE")
POSTGRES_SH = Path(__file__).resolve().parents[2] / ".ci/postgres.sh"


def filling():
    """Text that takes a page even when compressed, so that writes cannot hide in the pages that a full disk has."""
    return secrets.token_hex(PAGE)


class Publisher:
    def __init__(self, registry, releases, **variables):
        self.registry, self.server = registry, registry.serve(**variables)
        self.releases, self.acknowledged = releases, {}

    def write(self, number):
        reply = self.releases[number].post(self.server.url)
        if reply.ok:
            self.acknowledged[self.releases[number]] = reply.json["index"]
        return reply

    def requests(self):
        return [functools.partial(self.write, number) for number in range(1, AT_ONCE + 1)]

    def require_reads(self):
        reply = ask(self.server.url, "/log/checkpoint")
        require(reply.ok and reply.seconds < ERROR_SECONDS, f"the checkpoint: {reply}")

    def require_kept(self):
        client = self.registry.client()
        require_kept(self.server.url, client, self.acknowledged)
        # A new process has no archive in memory.
        self.server.kill()
        require_kept(self.registry.serve().url, client, self.acknowledged)


class Agent:
    """Stores connections in a node, and calls an action with the first."""

    def __init__(self, rig, folder, settings, pack, **variables):
        self.pack, self.acknowledged, self.calls = pack, set(), []
        self.server = rig.node(folder, *settings, **variables)
        self._labels = itertools.count()

    def write(self, _number):
        label = f"label-{next(self._labels)}"
        connection = {"pack": self.pack, "label": label, "fields": {"token": filling()}}
        reply = self.server.ask("/v1/vault/connections", connection)
        if reply.ok:
            self.acknowledged.add(label)
        return reply

    def call(self):
        call = {"ref": f"{self.pack}/get-item@1", "input": {}, "connections": {"token": min(self.acknowledged)}}
        self.calls.append(reply := self.server.ask("/v1/actions/call", call))
        return reply

    def requests(self):
        return [functools.partial(self.write, 0), self.call] * (AT_ONCE // 2)

    def require_reads(self):
        require(ask(self.server.url, "/healthz").ok, "/healthz fails")

    def require_kept(self):
        labels = {it["label"] for it in self.server.answer("/v1/vault/connections")["connections"]}
        require(self.acknowledged <= labels, f"connections are lost: {self.acknowledged - labels}")
        counted, ran = self.server.answer("/v1/usage")["actions.call"], sum(it.ok for it in self.calls)
        require(counted == ran, f"{ran} calls ran, and usage has {counted}")


def eventually(request):
    began = time.monotonic()
    while not (reply := request()).ok:
        require(time.monotonic() - began < RECOVERY_SECONDS, f"no recovery in {RECOVERY_SECONDS} s: {reply}")
        time.sleep(0.2)


def suffer(user, fault, cause):
    """`cause` is a word that the server's log must have."""
    ready = functools.partial(ask, user.server.url, "/readyz")
    eventually(ready)
    eventually(lambda: user.write(0))
    with fault:
        replies = together(user.requests())
        user.require_reads()
    began = time.monotonic()
    for request in [ready, *user.requests()]:
        eventually(request)
    recovery = time.monotonic() - began
    user.require_kept()

    refusals, slowest = [it for it in replies if not it.ok], max(replies, key=lambda it: it.seconds)
    require(refusals, "no request failed")
    for reply in refusals:
        require((reply.status, reply.code) == (503, "storage_error"), f"an unclear error: {reply}")
    require(cause in user.server.log(), f"the log does not say `{cause}`; {user.server.last_words()}")
    times = sorted(round(it.seconds) for it in replies)
    require(slowest.seconds < ERROR_SECONDS, f"slow answers, after {times} s; the last: {slowest}")
    return f"{len(refusals)} of {len(replies)} refused within {slowest.seconds:.1f} s; all pass {recovery:.1f} s after"


def small_disk(rig):
    disk = rig.path("disk")
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "none", disk], check=True)
    rig.stack.callback(subprocess.run, ["umount", disk], check=True)
    return disk


def database_on(rig, disk):
    """Gives its URL, in a new cluster. Only the tables are on `disk`: PostgreSQL stops when its WAL has no room."""
    # PostgreSQL refuses to run as root, which this namespace's only user is.
    command = ["unshare", "--map-user=nobody", "bash", "-ec"]
    command += ['. "$0"; start_postgres; echo "$B3PACK_TEST_POSTGRES"; cat', POSTGRES_SH]
    shell = rig.stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
    require(cluster := shell.stdout.readline().strip(), "PostgreSQL did not start")
    (tables := disk / "tables").mkdir()
    url = f"{cluster}/postgres"
    for sql in f"CREATE TABLESPACE small LOCATION '{tables}'", "ALTER DATABASE postgres SET default_tablespace = small":
        subprocess.run(["psql", "--no-psqlrc", "--quiet", "--command", sql, url], check=True)
    return url


@contextlib.contextmanager
def full(disk, spare=0):
    filler = disk / "filler"
    try:
        filler.write_bytes(bytes(16 << 20))
    except OSError as error:
        require(error.errno == errno.ENOSPC, error)
    os.truncate(filler, filler.stat().st_size - spare)
    try:
        yield
    finally:
        filler.unlink()


@contextlib.contextmanager
def lasting(fault):
    """Requests come when the node has forgotten their token, so all wait for one reading of it."""
    with fault:
        time.sleep(1.5)
        yield


def cases(rig):
    """For each name, a function that gives the arguments of `suffer`."""
    store_disk = small_disk(rig)
    small_store = rig.store(store_disk)
    releases = [rig.release(f"pack-{number}", readme=filling()) for number in range(AT_ONCE + 1)]
    followed = Publisher(rig.registry({}), releases)
    followed.write(0)
    service = rig.stack.enter_context(answering(lambda _: (200, b'{"id": "1"}')))
    settings = ["--registry", followed.server.url, "--trust", followed.registry.trust, "--route", f"{HOST}={service}"]

    def registry_disk(spare, cause):
        disk = small_disk(rig)
        return Publisher(rig.registry({}, disk / "registry"), releases), full(disk, spare), cause

    def registry_database_disk():
        disk = small_disk(rig)
        registry = rig.registry(rig.shared_storage() | {"B3PACK_DATABASE": database_on(rig, disk)})
        return Publisher(registry, releases), full(disk), "No space left"

    def registry_store_disk():
        return Publisher(rig.registry(rig.shared_storage(small_store)), releases), full(store_disk), "blob store"

    def registry_behind(variable, fault, cause):
        registry = rig.registry(rig.shared_storage())
        relay = Relay(registry.variables[variable])
        return Publisher(registry, releases, **{variable: relay.url}), relay.fault(fault), cause

    def node_disk():
        disk = small_disk(rig)
        return Agent(rig, disk / "node", settings, releases[0].name), full(disk), "full"

    def node_database_disk():
        disk = small_disk(rig)
        agent = Agent(rig, rig.path("node"), settings, releases[0].name, B3PACK_NODE_DATABASE=database_on(rig, disk))
        return agent, full(disk), "No space left"

    def node_behind(fault, wrap=lambda it: it):
        relay = Relay(rig.database())
        agent = Agent(rig, rig.path("node"), settings, releases[0].name, B3PACK_NODE_DATABASE=relay.url)
        return agent, wrap(relay.fault(fault)), "database"

    case = functools.partial
    yield "registry, disk full", case(registry_disk, 0, "No space left")
    # Room for each archive, so that the database is the one to run out.
    room = sum(math.ceil(len(it.archive) / PAGE) for it in releases) * PAGE
    yield "registry, disk nearly full", case(registry_disk, room, "disk is full")
    yield "node, disk full", node_disk
    yield "node, database's disk full", node_database_disk
    yield "registry, database's disk full", registry_database_disk
    yield "registry, store's disk full", registry_store_disk
    for fault in ("lost", "stalled", "severed", "mid-query"):
        yield f"registry, database {fault}", case(registry_behind, "B3PACK_DATABASE", fault, "database")
        yield f"node, database {fault}", case(node_behind, fault)
    yield "node, database long stalled", case(node_behind, "stalled", lasting)
    for fault in ("failing", "stalled"):
        yield f"registry, store {fault}", case(registry_behind, "AWS_ENDPOINT", fault, "blob store")


def drill(rig, word=""):
    def passes(name, arguments):
        try:
            return True, f"{name}: {suffer(*arguments)}"
        except (Failure, OSError) as failure:
            return False, f"{name}: FAILED: {failure}"

    # The cases spend their time waiting, so they run side by side.
    prepared = [(name, prepare()) for name, prepare in cases(rig) if word in name]
    require(prepared, f"no case has `{word}` in its name")
    verdicts, lines = zip(*together(functools.partial(passes, *it) for it in prepared))
    print(*lines, sep="\n")
    require(all(verdicts), f"{verdicts.count(False)} of {len(verdicts)} cases")


if __name__ == "__main__":
    if IN_NAMESPACE not in os.environ:
        command = ["unshare", "--map-root-user", "--mount", sys.executable, *sys.argv]
        os.execvpe("unshare", command, os.environ | {IN_NAMESPACE: "1"})
    main(lambda rig: drill(rig, *sys.argv[1:]))
