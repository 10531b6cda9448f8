"""Whole commands, beside OPA, cosign and ORAS on the same bytes."""

from functools import partial

import packs
from harness import heading, in_turns, row

COSIGN_SIGN = "--key cosign.key --use-signing-config=false --tlog-upload=false --yes"
COSIGN_VERIFY = "--key cosign.pub --insecure-ignore-tlog"
ORAS = "--plain-http --format 'go-template={{.reference}}'"


def compare(work, ours, peer, theirs):
    row(work, f"{ours:.1f} ms", f"{peer} {theirs:.0f} ms", f"{theirs / ours:.1f}x")


def race(bench, *commands, prepare=None):
    return in_turns(*(partial(bench.time, command, prepare) for command in commands))


def run(bench):
    bench.registry("registry", 7701)
    oci = bench.distribution(5000)
    bench.sh("cosign generate-key-pair; openssl ecparam -name prime256v1 -genkey -noout -out opa.key")
    heading("Work", "b3pack", "Peer", "Ratio")
    for size, count in packs.SIZES.items():
        build(bench, size, count)
        verify(bench, size)
        publish_and_fetch(bench, size, f"{oci}/{size}")


def build(bench, size, count):
    packs.write_for_opa(bench, f"{size}-opa", count)
    folders = {"json": size, "yaml": f"{size}-yaml"}
    for extension, folder in folders.items():
        packs.write(bench, folder, count, extension, name=size)
    opa, *times = race(bench, f"opa build -b {size}-opa --signing-alg ES256 --signing-key opa.key -o opa.tgz",
                       *(f"b3pack build {it} --out {size}.b3pack && b3pack sign {size}.b3pack" for it in folders.values()))
    for extension, ours in zip(folders, times):
        compare(f"`build` and `sign`, {size}, from {extension.upper()}", ours, "`opa build`", opa)


def verify(bench, size):
    bench.sh(f"""cosign sign-blob {COSIGN_SIGN} --bundle cosign.sig {size}.b3pack
                 cp {size}.b3pack changed; cp {size}.b3pack.sig changed.sig; echo >>changed""")
    commands = ["b3pack verify {} --public-key our.key.pub",
                f"cosign verify-blob {COSIGN_VERIFY} --bundle cosign.sig {{}}"]
    for command in commands:
        bench.sh(f"if {command.format('changed')}; then exit 1; fi")
    ours, theirs = race(bench, *(command.format(f"{size}.b3pack") for command in commands))
    compare(f"`verify --public-key`, {size}", ours, "cosign", theirs)


def publish_and_fetch(bench, size, repository):
    fresh, peer = packs.next_release(size), "ORAS and cosign"
    push = f"pushed=$(oras push {ORAS} {repository}:v1 {size}.b3pack) && cosign sign {COSIGN_SIGN} --allow-http-registry $pushed"
    ours, theirs = race(bench, f"b3pack publish {size}.b3pack", push, prepare=fresh)
    compare(f"`publish` an archive, {size}", ours, peer, theirs)

    pull = f"""pulled=$(oras pull {ORAS} -o out {repository}:v1) &&
               cosign verify {COSIGN_VERIFY} --allow-http-registry {repository}@${{pulled##*@}}"""
    fetch = f"b3pack fetch com.example/{size}@1 --cache empty"
    ours, unpacked, theirs = race(bench, fetch, f"{fetch} --out out", pull, prepare="rm -rf empty out")
    compare(f"`fetch` with an empty cache, {size}", ours, peer, theirs)
    compare("the same, unpacked with `--out`", unpacked, peer, theirs)
