"""Lint, build and diff on packs of growing size, as whole commands."""

import packs
from harness import heading, row

COUNTS = [40, 1000, 10_000]


def run(bench):
    results = [measure(bench, count) for count in COUNTS]
    heading("Work, ms", *(f"{count:,} actions" for count in COUNTS), "Growth for the last 10x")
    for work in results[0]:
        row(work, *(f"{times[work]:.0f}" for times in results), f"{results[2][work] / results[1][work]:.1f}x")


def measure(bench, count):
    folders = {kind: f"{kind}-{count}" for kind in ["json", "yaml", "changed", "wrong"]}
    for kind, folder in folders.items():
        packs.write(bench, folder, count, "json" if kind == "json" else "yaml", name="generated")
    json, yaml, changed, wrong = folders.values()
    bench.sh(f"""find {changed}/actions -type f | xargs sed -i '0,/type: string/s//&\\n      maxLength: 9/'
                 find {wrong}/actions -type f | xargs sed -i '0,/type: string/s//&\\n      example: a/'""")
    return {
        "`lint`, JSON": bench.time(f"b3pack lint {json}"),
        "`lint`, YAML": bench.time(f"b3pack lint {yaml}"),
        "`lint`, a finding in each action": bench.time(f"b3pack lint {wrong}"),
        "`build`, YAML": bench.time(f"b3pack build {yaml} --out {yaml}.b3pack"),
        "`diff`, no change": bench.time(f"b3pack diff {yaml}.b3pack {yaml}"),
        "`diff`, a break in each action": bench.time(f"b3pack diff {yaml}.b3pack {changed}"),
    }
