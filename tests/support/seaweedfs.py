"""SeaweedFS, as an S3 server on free loopback ports."""

import contextlib
import hashlib
import hmac
import http.client
import os
import random
import socket
import subprocess
import tempfile
import time
from pathlib import Path

KEY_ID, SECRET, REGION = "test-key", "test-secret", "us-east-1"
START_SECONDS = 60
PARTS = ("master", "volume", "filer", "s3")
# Below those that the kernel hands out, one of which another process could get before SeaweedFS binds it.
PORTS = range(10_000, 20_000)


@contextlib.contextmanager
def serve(data=None):
    """Gives its URL. It starts with no bucket, and keeps all but its log in `data` if that names a folder."""
    listeners = [f"{part}.port{kind}" for part in PARTS for kind in ("", ".grpc")]
    ports = dict(zip(listeners, _free_ports()))
    with tempfile.TemporaryDirectory() as folder:
        command = [Path(os.environ["B3PACK_TEST_TOOLS"], "conda/bin/weed"), "server", f"-dir={data or folder}", "-s3"]
        command += ["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.port.iceberg=0", "-master.telemetry=false"]
        command += ["-master.peers=none", "-master.volumeSizeLimitMB=64", "-volume.max=32"]
        # It looks at the free space once a minute, and would refuse writes from a low reading until the next.
        command += ["-volume.minFreeSpace=0"]
        command += [f"-{part}.localSocket={folder}/{part}.sock" for part in ("filer", "s3")]
        command += [f"-{name}={port}" for name, port in ports.items()]
        environment = {"AWS_ACCESS_KEY_ID": KEY_ID, "AWS_SECRET_ACCESS_KEY": SECRET}
        log = Path(folder, "log")
        with log.open("w") as out:
            weed = subprocess.Popen(command, cwd=folder, env=environment, stdout=out, stderr=out)
        try:
            _wait(weed, ports["s3.port"], log)
            yield f"http://127.0.0.1:{ports['s3.port']}"
        finally:
            # It takes half a minute to obey SIGTERM. When killed, it leaves sockets at fixed paths.
            weed.kill()
            weed.wait()
            for part in PARTS:
                Path(f"/tmp/seaweedfs-{part}-grpc-{ports[f'{part}.port.grpc']}.sock").unlink(missing_ok=True)


def _free_ports():
    for port in random.sample(PORTS, len(PORTS)):
        with contextlib.suppress(OSError):
            socket.create_server(("127.0.0.1", port)).close()
            yield port


def _wait(process, port, log):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError(f"SeaweedFS did not start:\n{log.read_text(errors='replace')[-2000:]}")


def make_bucket(url, name):
    """Returns once writes are prompt: a new server takes one, then holds the rest for about fifteen seconds."""
    for path in (name, f"{name}/first", f"{name}/second"):
        _put(url, f"/{path}", b"" if path == name else b"probe")


def _put(url, path, body):
    host, now = url.removeprefix("http://"), time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
    digest, scope = hashlib.sha256(body).hexdigest(), f"{now[:8]}/{REGION}/s3/aws4_request"
    headers = {"host": host, "x-amz-content-sha256": digest, "x-amz-date": now}
    names = ";".join(headers)
    request = "\n".join(["PUT", path, "", *map(":".join, headers.items()), "", names, digest])
    text = "\n".join(["AWS4-HMAC-SHA256", now, scope, hashlib.sha256(request.encode()).hexdigest()])
    mac = f"AWS4{SECRET}".encode()
    for part in [*scope.split("/"), text]:
        mac = hmac.digest(mac, part.encode(), "sha256")
    signature = f"AWS4-HMAC-SHA256 Credential={KEY_ID}/{scope}, SignedHeaders={names}, Signature={mac.hex()}"
    with contextlib.closing(http.client.HTTPConnection(host, timeout=START_SECONDS)) as connection:
        connection.request("PUT", path, body, {**headers, "authorization": signature})
        reply = connection.getresponse()
        if reply.status != 200:
            raise RuntimeError(f"SeaweedFS refused PUT {path}: {reply.read()}")
