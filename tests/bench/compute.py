"""Measures Tilescope against NumPy and PyTorch.

The real server, on loopback, plans for an Ascend910B1 and is sent the peers' own arrays. Its times
leave out the upload. Everyone writes to an output that is allocated and filled beforehand. PyTorch
is left out for uint64, which it cannot order. The rows for two threads need two idle cores.
"""

import argparse
import json
import math
import os
import platform
import sys
from collections import defaultdict
from dataclasses import dataclass
from itertools import product

import numpy as np
import torch

from cases import BROADCAST, EXACT, FLOAT32, RECIPE, Case, make_inputs, make_peers
from harness import fetch, print_table, processor, running
from server import Server, make_form

CHIP = "Ascend910B1"
KERNEL, REFERENCE = "kernel_ms", "reference_ms"


@dataclass(frozen=True)
class Result:
    isa: str
    peer_ms: dict[str, float]
    host_ms: dict[tuple[str, int], float]  # by field and thread count


def measure(case: Case, servers: dict[int, Server], repeats: int) -> Result:
    """Everyone takes a turn in each repeat, so a busy spell hurts all alike. The best counts."""
    print(f"Measuring {case}", file=sys.stderr)
    x1, x2 = make_inputs(case)
    fields = {"chip": CHIP, "op": "less_equal", "dtype": case.dtype, "method": case.method}
    form = make_form(fields, {"x1": x1, "x2": x2})
    peers = make_peers(case, x1, x2)
    expected = x1 <= x2

    def require(right: bool, who: str) -> None:
        if not right:
            raise SystemExit(f"{who} disagrees with NumPy on {case}.")

    require(np.array_equal(servers[1].output(form, golden=True), expected), "The exact answer")
    require(np.array_equal(servers[1].output(form, golden=False), expected), "The kernel")
    peer_ms: dict[str, float] = defaultdict(lambda: math.inf)
    host_ms: dict[tuple[str, int], float] = defaultdict(lambda: math.inf)
    for _ in range(repeats):
        for name, peer in peers.items():
            peer_ms[name] = min(peer_ms[name], peer.time_ms())
            require(np.array_equal(peer.output, expected), name)
        for threads, server in servers.items():
            reply = server.compare(form)
            right = reply["true_count"] == np.count_nonzero(expected)
            require(right and reply["mismatches"]["count"] == 0, f"--threads {threads}")
            for field in (KERNEL, REFERENCE):
                host_ms[field, threads] = min(host_ms[field, threads], reply["host"][field])
    return Result(reply["host"]["isa"], dict(peer_ms), dict(host_ms))


def proof_row(name: str, address: str) -> list[str]:
    """A server remembers its proofs, so each is timed only once."""
    print(f"Proving {RECIPE} on {name.lower()}", file=sys.stderr)
    request = {"chip": CHIP, "op": "less_equal", "dtype": RECIPE.dtype, "method": RECIPE.method}
    proof = json.loads(fetch(f"{address}/api/v1/proofs", json.dumps(request).encode()))
    pairs = sum(ruling.get("pairs", 0) for ruling in proof["classes"].values())
    if proof["cached"] or pairs != 1 << 32:
        raise SystemExit("The proof did not run every pair.")
    seconds = proof["host_ms"] / 1000
    return [name, f"{seconds:.2f}", f"{pairs / seconds / 1e6:.0f}"]


def with_ratio(first_ms: float, second_ms: float) -> list[str]:
    return [f"{first_ms:.2f}", f"{second_ms:.2f}", f"{first_ms / second_ms:.2f}"]


def print_tables(results: dict[Case, Result], proofs: list[list[str]]) -> None:
    def host(case: Case, field: str, threads: int = 1) -> float:
        return results[case].host_ms[field, threads]

    def against_peer(case: Case, field: str) -> list[str]:
        name, ms = min(results[case].peer_ms.items(), key=lambda peer: peer[1])
        return [str(case), name, *with_ratio(ms, host(case, field))]

    print_table(
        "The published recipe, against PyTorch running the same steps",
        ["Case", "Peer", "Its time", f"`{KERNEL}`", "Times faster"],
        [against_peer(RECIPE, KERNEL)],
    )
    print_table(
        "The float32 kernel, against the exact answer",
        ["Case", f"`{KERNEL}`", f"`{REFERENCE}`", "Times as long"],
        [[str(case), *with_ratio(host(case, KERNEL), host(case, REFERENCE))] for case in FLOAT32],
    )
    print_table(
        f"A proof of {RECIPE} on all 2³² pairs",
        ["Server", "Seconds", "Million pairs a second"],
        proofs,
    )
    print_table(
        "The exact answer, against the faster peer",
        ["Case", "Peer", "Its time", f"`{REFERENCE}`", "Times faster"],
        [against_peer(case, REFERENCE) for case in EXACT],
    )
    print_table(
        "Broadcast shapes, against the faster peer",
        ["Case", "Peer", "Its time", f"`{REFERENCE}`", "Times faster", f"`{KERNEL}`"],
        [against_peer(case, REFERENCE) + [f"{host(case, KERNEL):.2f}"] for case in BROADCAST],
    )
    print_table(
        "Two threads against one",
        ["Case", "One", "Two", "Times faster"],
        [
            [f"{case}, `{field}`", *with_ratio(host(case, field), host(case, field, 2))]
            for case, field in [(RECIPE, KERNEL), *product(EXACT[:2], (KERNEL, REFERENCE))]
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench compute", description=__doc__)
    parser.add_argument("--binary", required=True, help="the server; ./dev bench supplies it")
    parser.add_argument("--repeats", type=int, default=7, help="of each case (7)")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")

    torch.set_num_threads(1)
    load = os.getloadavg()[0]
    with running(options.binary, 1) as one, running(options.binary, 2) as two:
        servers = {1: Server(one), 2: Server(two)}
        cases = dict.fromkeys([RECIPE, *FLOAT32, *EXACT, *BROADCAST])
        results = {case: measure(case, servers, options.repeats) for case in cases}
        proofs = [proof_row("One thread", one), proof_row("Two threads", two)]
    isa = results[RECIPE].isa
    print(f"{processor()}; load average {load:.1f} at the start. Tilescope with {isa},")
    print(f"NumPy {np.__version__}, PyTorch {torch.__version__}", end=" ")
    print(f"with {torch.backends.cpu.get_cpu_capability()}, Python {platform.python_version()}.")
    print(f"Times are milliseconds on the host, the best of {options.repeats}.")
    print_tables(results, proofs)


if __name__ == "__main__":
    main()
