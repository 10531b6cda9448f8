"""The registry's reads under wrk, beside Verdaccio, Distribution and nginx."""

import hashlib
import json
from functools import partial

import packs
from harness import heading, in_turns, row

OCI_MANIFEST = "Accept: application/vnd.oci.image.manifest.v1+json"


def run(bench):
    bench.registry("registry", 7701)
    packs.write(bench, "small", packs.SIZES["small"])
    digest = json.loads(bench.sh("b3pack build small --out small.b3pack --json"))["digest"]
    ours = bench.env["B3PACK_REGISTRY"]
    resolve = f"{ours}/v1/resolve?ref=com.example/small@1"
    bench.sh(f"""b3pack sign small.b3pack; b3pack publish small.b3pack
                 mkdir www; cp small.b3pack www; curl -fsS '{resolve}' >www/resolved.json""")
    npm, files, oci = verdaccio(bench, 4873), bench.nginx(8080), bench.distribution(5000)
    bench.sh(f"oras push --plain-http {oci}/small:v1 small.b3pack")
    layer = hashlib.sha256((bench.folder / "small.b3pack").read_bytes()).hexdigest()

    heading("Requests a second", "b3pack", "Verdaccio", "Distribution", "nginx, a static file")
    for work, *urls in [
        ("`GET /v1/resolve`", resolve, f"{npm}/small/1.0.0",
         f"http://{oci}/v2/small/manifests/v1", f"{files}/resolved.json"),
        ("A small pack's blob", f"{ours}/blobs/{digest.replace(':', '/')}", f"{npm}/small/-/small-1.0.0.tgz",
         f"http://{oci}/v2/small/blobs/sha256:{layer}", f"{files}/small.b3pack"),
    ]:
        rate, *peers = in_turns(*(partial(bench.load, url, *[OCI_MANIFEST] * ("/manifests/" in url)) for url in urls))
        row(work, f"{rate:,.0f}", *(f"{peer:,.0f} ({rate / peer:.2f}x)" for peer in peers))


def verdaccio(bench, port):
    bench.write("verdaccio.json", json.dumps({
        "storage": "verdaccio", "uplinks": {}, "web": {"enable": False},
        "packages": {"**": {"access": "$all", "publish": "$all"}},
        "log": {"type": "stdout", "level": "error"},
    }))
    bench.start(f"verdaccio --config verdaccio.json --listen 127.0.0.1:{port}", port)
    bench.write("small/package.json", json.dumps({"name": "small", "version": "1.0.0"}))
    bench.write(".npmrc", f"//127.0.0.1:{port}/:_authToken=anonymous\n")
    bench.sh(f"npm publish ./small --registry http://127.0.0.1:{port}")
    return f"http://127.0.0.1:{port}"
