"""Runs, times and reports. A command that fails, or a reply that is not 2xx, stops the run."""

import json
import os
import re
import socket
import statistics
import subprocess
import time
from pathlib import Path

RUNS = int(os.environ.get("BENCH_RUNS", 9))
LOAD_SECONDS = int(os.environ.get("BENCH_SECONDS", 2))
ROUNDS = int(os.environ.get("BENCH_ROUNDS", 5))


class Bench:
    """A scratch folder, an environment, and the servers that were started in it."""

    def __init__(self, folder, root):
        self.folder, self.root, self.servers, self.warmed = folder, root, [], set()
        release = root / "target" / "release"
        self.env = {
            "PATH": f"{release}:{release}/examples:{os.environ['PATH']}",
            "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),
            "HOME": str(folder),
            "COSIGN_PASSWORD": "",
            "FASTMCP_CHECK_FOR_UPDATES": "off",
            "NODE_ENV": "production",
            "REDOCLY_TELEMETRY": "off",
            "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true",
            "npm_config_update_notifier": "false",
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self.servers:
            self.stop(self.servers[-1])

    def sh(self, script):
        ran = subprocess.run(["sh", "-ec", script], cwd=self.folder, env=self.env, text=True,
                             stdin=subprocess.DEVNULL, capture_output=True)
        if ran.returncode:
            raise SystemExit(f"failed: {script}\n{ran.stdout}{ran.stderr}")
        return ran.stdout

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)

    def time(self, command, prepare=None):
        """The median of a whole process, in milliseconds. Only a compound command gets a shell."""
        self.env.update(COMMAND=command, PREPARE=prepare or "true")
        shell = "sh" if re.search("&&|[|]", command) else "none"
        self.sh(f"""hyperfine --shell {shell} --warmup 2 --runs {RUNS} --export-json times.json \
                    --prepare "sh -ec 'eval \\"\\$PREPARE\\"'" "$COMMAND" """)
        return json.loads((self.folder / "times.json").read_text())["results"][0]["median"] * 1000

    def load(self, url, *headers, body=None, want=None):
        """Requests a second at 32 connections. A new load first warms up for a second. With `body` they are POSTs.
        With `want`, every reply while warming up must hold that text."""
        post = f'wrk.method, wrk.body, wrk.headers["Content-Type"] = "POST", [==[{json.dumps(body)}]==], "application/json"\n'
        check = f'function response(_, _, body) if not body:find("{want}", 1, true) then print(body) os.exit(1) end end'
        script = post * bool(body)
        if (url, script) not in self.warmed:
            self.warmed.add((url, script))
            self.wrk(url, headers, script + check * bool(want), 1)
        return self.wrk(url, headers, script, LOAD_SECONDS)

    def wrk(self, url, headers, script, seconds):
        self.write("load.lua", script)
        report = self.sh(f"wrk -t1 -c32 -d{seconds}s --timeout 5s -s load.lua {' '.join(f'-H {it!r}' for it in headers)} '{url}'")
        if "Non-2xx" in report or "Socket errors" in report:
            raise SystemExit(report)
        return float(re.search(r"Requests/sec:\s*(\S+)", report)[1])

    def start(self, command, port):
        """Gives the server once it listens."""
        with open(self.folder / f"server-{port}.log", "w") as log:
            server = subprocess.Popen(command.split(), cwd=self.folder, env=self.env, stdout=log, stderr=log)
        self.servers.append(server)
        while server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return server
            time.sleep(0.002)
        raise SystemExit((self.folder / f"server-{port}.log").read_text())

    def stop(self, server):
        self.servers.remove(server)
        server.terminate()
        server.wait()

    def registry(self, name, port):
        """Starts a b3pack registry in which `com.example` is claimed, and points commands at it."""
        self.sh(f"""[ -e our.key ] || b3pack key new our.key --no-passphrase
                    b3pack registry init {name} --origin packs.example.com --root-key our.key""")
        server = self.start(f"b3pack registry serve {name} --listen 127.0.0.1:{port}", port)
        self.env.update(B3PACK_REGISTRY=f"http://127.0.0.1:{port}", B3PACK_TRUST=f"{name}/trust.toml",
                        B3PACK_KEY="our.key", B3PACK_CACHE=f"{name}-cache")
        self.sh("b3pack namespace claim com.example --owner our.key.pub")
        return server

    def peak_mb(self, server):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024

    def nginx(self, port, locations="", upstreams=""):
        """One worker, which serves the folder `www`."""
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        self.write(f"nginx-{port}.conf", f"""
            daemon off; master_process off; pid nginx-{port}.pid; user root; events {{}}
            http {{
                access_log off; sendfile on; tcp_nopush on; keepalive_requests 100000000; {upstreams}
                {" ".join(f"{kind}_temp_path .;" for kind in kinds)}
                server {{ listen 127.0.0.1:{port}; root www; {locations} }}
            }}""")
        self.start(f"nginx -e stderr -p {self.folder} -c nginx-{port}.conf", port)
        return f"http://127.0.0.1:{port}"

    def distribution(self, port):
        self.write("distribution.yml", json.dumps({
            "version": 0.1,
            "log": {"level": "error", "accesslog": {"disabled": True}},
            "storage": {"filesystem": {"rootdirectory": str(self.folder / "distribution")},
                        "cache": {"blobdescriptor": "inmemory"}},
            "http": {"addr": f"127.0.0.1:{port}", "secret": "benchmark"},
        }))
        self.start("docker-registry serve distribution.yml", port)
        return f"127.0.0.1:{port}"


def in_turns(*sides):
    """The median of what each side measures. They take turns, so that a slow spell of the machine falls on all."""
    return [statistics.median(side) for side in zip(*([side() for side in sides] for _ in range(ROUNDS)))]


def heading(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)
