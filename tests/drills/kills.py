"""kills.py [COUNT [SEED]]: kills a registry COUNT times on each back end, while publishers write to it."""

import functools
import http.client
import random
import sys
import threading
import time
from collections import Counter, deque
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent.parent / "support"))

from rig import PATIENCE, ask, main, require, require_kept, statements, together

PUBLISHERS = 4
# More than they can send before the kill.
RELEASES_AT_HAND = 16
LATEST_KILL_SECONDS = 0.02
# Each audit reads the whole log, so a long run takes a new one now and then.
KILLS_PER_LOG = 50


def publish_and_kill(server, waiting, acknowledged, chance):
    """Gives the releases that were cut off, and a checkpoint that was served just before."""
    cut_off, answers, killed = [], threading.Semaphore(0), threading.Event()

    def publish():
        while len(waiting) >= PUBLISHERS and not killed.is_set():
            release = waiting.popleft()
            try:
                reply = release.post(server.url)
            except (OSError, http.client.HTTPException) as error:
                require(killed.is_set(), f"{release} got no answer from a live registry: {error}")
                (waiting if isinstance(error, ConnectionRefusedError) else cut_off).append(release)
                return
            require(reply.ok, f"{release}: {reply}")
            acknowledged[release] = reply.json["index"]
            answers.release()

    def kill():
        try:
            for _ in range(chance.randint(1, 3)):
                answers.acquire(timeout=PATIENCE)
            checkpoint = ask(server.url, "/log/checkpoint").body
            time.sleep(chance.uniform(0, LATEST_KILL_SECONDS))
            return checkpoint
        finally:
            killed.set()
            server.kill()

    return cut_off, together([publish] * PUBLISHERS + [kill])[-1]


def kill_repeatedly(registry, kills, releases, chance):
    server, client, seen = registry.serve(), registry.client(), registry.rig.path("checkpoint")
    waiting, acknowledged, counts = deque(), {}, Counter()
    for _ in range(kills):
        waiting.extend(next(releases) for _ in range(RELEASES_AT_HAND - len(waiting)))
        cut_off, checkpoint = publish_and_kill(server, waiting, acknowledged, chance)
        seen.write_bytes(checkpoint)
        server = registry.serve()
        require_kept(server.url, client, acknowledged, "--checkpoint", seen)
        logged = {it.get("digest") for it in statements(server.url)}
        counts.update(cutting=bool(cut_off), cut=len(cut_off), logged=sum(it.digest in logged for it in cut_off))
        # Some publishers try again. The others may leave an archive that no entry names.
        waiting.extendleft(it for it in cut_off if chance.random() < 0.75)

    counts["orphans"] = len(registry.run("gc", "--older-than", "0s")["blobs"])
    require(not registry.run("gc", "--older-than", "0s", "--dry-run")["blobs"], "gc left an orphan")
    # A new process has no archive in memory.
    server.kill()
    server = registry.serve()
    require_kept(server.url, client, acknowledged)
    server.kill()
    return counts + Counter(acknowledged=len(acknowledged))


def drill(rig, kills=5, seed=1):
    release = functools.cache(lambda number: rig.release(f"pack-{number}"))
    for back_end, storage in rig.back_ends().items():
        chance, counts = random.Random(seed), Counter()
        for done in range(0, kills, KILLS_PER_LOG):
            releases = map(release, range(sys.maxsize))
            counts += kill_repeatedly(rig.registry(storage()), min(KILLS_PER_LOG, kills - done), releases, chance)
        require(counts["cutting"], f"{back_end}: no kill cut off a request")
        print(
            f"{back_end}: {kills} kills, of which {counts['cutting']} cut off {counts['cut']} requests "
            f"({counts['logged']} already logged); {counts['acknowledged']} releases acknowledged, none lost; "
            f"gc removed {counts['orphans']} archives; every audit passed",
            flush=True,
        )


if __name__ == "__main__":
    main(lambda rig: drill(rig, *map(int, sys.argv[1:])))
