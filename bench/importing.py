"""Import and lint of GitHub's description, beside FastMCP and Redocly."""

import os
import statistics
import subprocess
import sys
import time

from harness import ROUNDS, heading, row

FASTMCP = """import json, sys, time, fastmcp, httpx2
began = time.perf_counter()
fastmcp.FastMCP.from_openapi(json.load(open(sys.argv[1])), client=httpx2.AsyncClient(base_url="http://127.0.0.1:1"))
print(time.perf_counter() - began)"""


def run(bench):
    description = os.path.join(os.environ["B3PACK_TEST_TOOLS"], "api.github.com.json")
    bench.write("peer.py", FASTMCP)
    ours, peer = zip(*((measure(bench, f"b3pack import openapi {description} --name com.example/github --out pack-{n}"),
                        measure(bench, f"{sys.executable} peer.py {description}")) for n in range(ROUNDS)))
    heading("GitHub's description", "b3pack", "Peer", "Ratio")
    # FastMCP's time is without that of starting Python and loading its modules.
    compare("`import openapi`", ours, "FastMCP", [(float(said), megabytes, said) for _, megabytes, said in peer])
    # Redocly exits with 1 if it has findings.
    redocly = f"redocly lint --extends recommended --format summary {description}"
    ours, peer = zip(*((measure(bench, "b3pack lint pack-0"), measure(bench, redocly, 1)) for _ in range(ROUNDS)))
    compare("`lint`", ours, "Redocly", peer)


def measure(bench, command, worst_status=0):
    """Its seconds, its peak memory in MB, and what it printed."""
    # A child of this process would inherit its peak, so GNU time stands between.
    watched = f"time --quiet --format %M --output peak {command}"
    began = time.perf_counter()
    ran = subprocess.run(watched.split(), cwd=bench.folder, env=bench.env, text=True, capture_output=True)
    seconds = time.perf_counter() - began
    if not 0 <= ran.returncode <= worst_status:
        raise SystemExit(f"failed: {command}\n{ran.stdout}{ran.stderr}")
    return seconds, int((bench.folder / "peak").read_text()) / 1024, ran.stdout


def compare(work, ours, peer, theirs):
    (a, a_mb), (b, b_mb) = ([statistics.median(run[at] for run in runs) for at in (0, 1)] for runs in (ours, theirs))
    row(work, f"{a * 1000:,.0f} ms, {a_mb:.0f} MB", f"{peer} {b * 1000:,.0f} ms, {b_mb:.0f} MB", f"{b / a:.1f}x")
