"""Runs Schemathesis on the /openapi.json of a registry and of a node, on both back ends, and fails at any 5xx.

usage: generated.py [SEED [EXAMPLES]]
"""

import functools
import json
import re
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent.parent / "support"))

import servers
from rig import main, require, together

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")


def configuration(made):
    """Random text names nothing, so most requests get real names, and some get a NUL."""
    ids, packs = [it["id"] for it in made.values()], ["io.b3os/webhook", "io.b3os/data@1.0.0"]
    known = {
        "path.id": ids,
        "path.namespace": ["io.b3os"],
        "path.name": ["data", "sample"],
        "path.version": ["1.0.0"],
        "query.ref": [servers.ACTION, *packs],
        "query.pack": packs,
        "query.automation": ["sample"],
        "body.ref": [servers.ACTION, "io.b3os/data/get-current-time@1"],
        "body.action": [servers.ACTION],
        "body.triggers[*].ref": [servers.TRIGGER],
        "body.pack": packs[:1],
        "body.slot": ["webhook"],
        "body.version": ["1.0.0"],
    }
    lines = ["dictionaries.nul.values = " + json.dumps(["\0", "a\0b"])]
    lines += ['generation.dictionaries.string = { dictionary = "nul", probability = 0.1 }']
    for number, (parameter, values) in enumerate(known.items()):
        lines += [f"dictionaries.d{number}.values = {json.dumps(values)}"]
        lines += [f'parameters."{parameter}" = {{ dictionary = "d{number}", probability = 0.8 }}']
    return "\n".join(lines)


def check_back_end(rig, name, storage, seed="1", examples="25"):
    """Prints a line for each server, and says whether both passed."""
    (registry, node), folder = servers.start(rig, storage()), rig.path("schemathesis")
    folder.mkdir()
    (folder / "schemathesis.toml").write_text(configuration(servers.furnish(node)))
    options = f"""--seed {seed} --max-examples {examples} --checks not_a_server_error --phases coverage,fuzzing
        --no-shrink --no-color --max-redirects 0 --request-timeout 20 --suppress-health-check all --warnings off"""
    passed = True
    for server in registry, node:
        token = ["--header", f"Authorization: Bearer {server.token}"] if server.token else []
        command = [SCHEMATHESIS, "run", f"{server.url}/openapi.json", *options.split(), *token]
        done = subprocess.run(command, cwd=folder, env=rig.environment, capture_output=True, text=True)
        if done.returncode == 0 and (count := re.search(r"[1-9]\d* generated.*", done.stdout)):
            print(f"{server.name} on {name}: {count[0]}")
        else:
            print(f"{server.name} on {name} failed:", done.stdout, done.stderr, server.last_words(), sep="\n")
            passed = False
    return passed


def check_all(rig):
    verdicts = together(functools.partial(check_back_end, rig, *it, *sys.argv[1:]) for it in rig.back_ends().items())
    require(all(verdicts), f"{verdicts.count(False)} of {len(verdicts)} back ends")


if __name__ == "__main__":
    main(check_all)
