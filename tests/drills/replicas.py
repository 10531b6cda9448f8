"""Three registries on one PostgreSQL and one bucket: racing publishers, a moving client, gc and an old backup."""

import contextlib
import functools
import itertools
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent.parent / "support"))

from rig import PATIENCE, Failure, answering, ask, main, require, require_kept, statements, together

REPLICAS, PUBLISHERS, VERSIONS = 3, 16, 5
STREAM = 48
# A replica notes its checkpoint in the store a second after it signs.
SHARING_SECONDS = 2.5


@contextlib.contextmanager
def meanwhile(*jobs):
    """Repeats each job until the block ends. Gives a list for each, of its results."""
    stop, results = threading.Event(), [[] for _ in jobs]

    def repeat(job, found):
        while not (stop.is_set() and found):
            found.append(job())

    with ThreadPoolExecutor(len(jobs)) as pool:
        running = [pool.submit(repeat, *pair) for pair in zip(jobs, results)]
        try:
            yield results
        finally:
            stop.set()
        for job in running:
            job.result()


def publish(release, url):
    reply = release.post(url)
    require(reply.status == 201, f"{release}: {reply}")
    return reply.json["index"]


def race(rig, urls):
    """Gives the winners, with their indexes."""
    winners, start = {}, threading.Barrier(PUBLISHERS, timeout=PATIENCE)

    def post(release, url):
        start.wait()
        return release.post(url)

    for patch in range(VERSIONS):
        rivals = [rig.release("contested", f"1.0.{patch}", f"By publisher {n}.") for n in range(PUBLISHERS)]
        replies = together(functools.partial(post, *pair) for pair in zip(rivals, itertools.cycle(urls)))
        outcomes = Counter(reply.code or reply.status for reply in replies)
        require(outcomes == {201: 1, "version_exists": PUBLISHERS - 1}, f"{rivals[0]}: {outcomes}")
        winners |= {release: reply.json["index"] for release, reply in zip(rivals, replies) if reply.ok}
    contested = [it for it in statements(urls[0]) if "digest" in it]
    require(len(contested) == VERSIONS, f"{len(contested)} releases are logged for {VERSIONS} versions")
    print(f"race: {PUBLISHERS} publishers on {REPLICAS} replicas, one winner for each of {VERSIONS} versions")
    return winners


def move_between(urls, client, releases):
    turns, sizes, next_url = itertools.count(), [0], itertools.cycle(urls).__next__

    def forward(path):
        reply = ask(urls[next(turns) % REPLICAS], path)
        return reply.status, reply.body

    def look():
        for url in (next_url(), proxy):
            client(url, "fetch", "com.example/contested@1")
            client(url, "audit")

    def watch():
        sizes.append(int(ask(urls[len(sizes) % REPLICAS], "/log/checkpoint").body.splitlines()[1]))
        require(sizes[-1] >= sizes[-2], f"a checkpoint of {sizes[-1]} entries followed one of {sizes[-2]}")
        time.sleep(0.005)

    logged = {}
    with answering(forward) as proxy, meanwhile(look, watch) as (looks, _):
        for release, url in zip(releases, itertools.cycle(urls)):
            logged[release] = publish(release, url)
            time.sleep(0.1)
    print(
        f"moving client: {4 * len(looks)} commands, {next(turns)} requests through the proxy and {len(sizes) - 1} "
        f"checkpoints during {len(logged)} publications, with no fork, rollback or failure"
    )
    return logged


def collect_beside_publishers(back_end, registry, urls, releases):
    def publish_share(number):
        return {it: publish(it, urls[number % len(urls)]) for it in releases[number::PUBLISHERS]}

    def collect():
        return len(registry.run("gc", "--older-than", "0s")["blobs"])

    # With the earlier orphans gone, a run is short, and all that it removes is a publisher's.
    collect()
    with meanwhile(collect, collect) as runs:
        shares = together(functools.partial(publish_share, number) for number in range(PUBLISHERS))
    logged, removed = dict(item for share in shares for item in share.items()), sum(runs, [])
    # A new process has no archive in memory.
    server = registry.serve()
    require_kept(server.url, registry.client(), logged)
    server.kill()
    print(f"gc on {back_end}: {len(removed)} runs removed {sum(removed)} archives; {len(logged)} releases are whole")


def put_back(rig, registry, backup, client, release):
    old = {"B3PACK_DATABASE": backup}
    fresh = registry.replica(**old)
    for folder, serve in {"its own": lambda: registry.serve(**old), "a fresh": fresh.serve}.items():
        try:
            serve()
        except Failure as refusal:
            require("database_behind" in str(refusal) and "--restart" in str(refusal), str(refusal))
        else:
            raise Failure(f"a replica with {folder} folder serves an old copy of the database")

    fresh.run("rotate", "--restart", "--root-key", rig.key)
    urls = [it.serve().url for it in (fresh, fresh.replica())]
    logged = {release: publish(release, urls[0])}
    require_kept(urls[1], fresh.client(), logged)
    try:
        client(urls[1], "fetch", str(release))
    except Failure as warning:
        require("exited with 0" in str(warning) and "restart" in str(warning), str(warning))
    else:
        raise Failure("a client that saw the lost entries is not told of the restart")
    print("old backup: refused with database_behind, even from a fresh folder; rotate --restart recovers")


def drill(rig):
    releases = [rig.release(f"pack-{number}") for number in range(2 * STREAM)]
    alone = rig.registry({})
    collect_beside_publishers("SQLite and files", alone, [alone.serve().url], releases)

    first = rig.registry(rig.shared_storage())
    backup = rig.database(copy_of=first.variables["B3PACK_DATABASE"])
    servers = [it.serve() for it in [first, *(first.replica() for _ in range(REPLICAS - 1))]]
    urls, client = [it.url for it in servers], first.client()

    logged = race(rig, urls) | move_between(urls, client, releases[:STREAM])
    collect_beside_publishers("PostgreSQL and S3", first, urls, releases[STREAM:])
    for url in urls:
        require_kept(url, client, logged)
    heads = {tuple(ask(url, "/log/checkpoint").body.splitlines()[1:3]) for url in urls}
    require(len(heads) == 1, f"the replicas' checkpoints differ: {heads}")
    print(f"one log: {int(heads.pop()[0])} entries, audited on each replica")

    time.sleep(SHARING_SECONDS)
    for server in servers:
        server.kill()
    put_back(rig, first, backup, client, rig.release("after-restart"))


if __name__ == "__main__":
    main(drill)
