"""Measures Tilescope against NumPy and PyTorch, and prints the tables of docs/performance.md."""

import argparse
import math
import os
import platform
import sys
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch

from cases import BROADCAST, EXACT, RECIPE, Case, make_inputs, make_peers
from harness import judged, print_table, processor, running
from server import Server, make_form

CHIP = "Ascend910B1"
PEERS = ("NumPy", "PyTorch")
KERNEL, REFERENCE = "kernel_ms", "reference_ms"
TWO_THREAD_TARGET = 1.6


@dataclass(frozen=True)
class Result:
    case: Case
    method: str
    isa: str
    peer_ms: dict[str, float]
    host_ms: dict[tuple[str, int], float]  # by field and thread count

    def peer_cells(self) -> list[str]:
        return [f"{self.peer_ms[peer]:.2f}" if peer in self.peer_ms else "–" for peer in PEERS]

    def host_cells(self, field: str) -> list[str]:
        ms = self.host_ms[field, 1]
        return [f"{ms:.2f}", judged(min(self.peer_ms.values()) / ms, self.case.target)]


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
    return Result(case, reply["method"], reply["host"]["isa"], dict(peer_ms), dict(host_ms))


def thread_row(result: Result, field: str) -> list[str]:
    one, two = result.host_ms[field, 1], result.host_ms[field, 2]
    ratio = judged(one / two, TWO_THREAD_TARGET)
    return [f"{result.case}, `{field}`", f"{one:.2f}", f"{two:.2f}", ratio, str(TWO_THREAD_TARGET)]


def print_tables(recipe: Result, exact: list[Result], broadcast: list[Result]) -> None:
    def against_peers(result: Result, field: str) -> list[str]:
        return [str(result.case), *result.peer_cells(), *result.host_cells(field)]

    print_table(
        "The published recipe, against PyTorch running the same steps",
        ["Case", *PEERS, f"`{KERNEL}`", "Ratio", "Target"],
        [against_peers(recipe, KERNEL) + [str(recipe.case.target)]],
    )
    print_table(
        "The exact answer, against the faster peer",
        ["Case", *PEERS, f"`{REFERENCE}`", "Ratio", "Target"],
        [against_peers(each, REFERENCE) + [str(each.case.target)] for each in exact],
    )
    print_table(
        "Broadcast shapes, against the faster peer (target 1)",
        ["Case", *PEERS, f"`{REFERENCE}`", "Ratio", f"`{KERNEL}`", "Ratio", "Method"],
        [against_peers(e, REFERENCE) + e.host_cells(KERNEL) + [f"`{e.method}`"] for e in broadcast],
    )
    print_table(
        "Two threads against one",
        ["Case", "One", "Two", "Ratio", "Target"],
        [thread_row(recipe, KERNEL)]
        + [thread_row(each, field) for each in exact[:2] for field in (KERNEL, REFERENCE)],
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
        recipe, exact, broadcast = (
            [measure(case, {1: Server(one), 2: Server(two)}, options.repeats) for case in cases]
            for cases in ([RECIPE], EXACT, BROADCAST)
        )
    print(f"{processor()}; load average {load:.1f} at the start. Tilescope with {recipe[0].isa},")
    print(f"NumPy {np.__version__}, PyTorch {torch.__version__}", end=" ")
    print(f"with {torch.backends.cpu.get_cpu_capability()}, Python {platform.python_version()}.")
    print(f"Times are milliseconds on the host, the best of {options.repeats}.")
    print_tables(recipe[0], exact, broadcast)


if __name__ == "__main__":
    main()
