"""Measures the time and memory of `tilescope run`. docs/performance.md has the method."""

import argparse
import contextlib
import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from harness import PATIENCE_S, fetch, print_table, processor, running

CHIP = "Ascend910B1"
SCALE = Path(__file__).resolve().parents[1] / "simulator" / "operators" / "scale"
SMALL = 4096
LARGE = (1 << 24, 1 << 26)
ADD_BYTES_PER_ELEMENT = 3 * 2  # Two inputs and one output, all float16.
MIB = 1 << 20
SAMPLE_S = 0.005


class Case(NamedTuple):
    folder: Path
    dtype: str
    elements: int = SMALL


class Times(NamedTuple):
    elapsed: float
    processor: float


def export_add(address: str, parent: str, name: str) -> Path:
    request = {"chip": CHIP, "op": "add", "dtype": "float16", "shape": [LARGE[0]], "name": name}
    reply = fetch(f"{address}/api/v1/exports", json.dumps(request).encode())
    for file in json.loads(reply)["files"]:
        path = Path(parent, name, file["path"])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file["text"])
    return Path(parent, name)


def command(binary: str, cache: str, case: Case) -> list[str]:
    return [binary, "run", str(case.folder), "--chip", CHIP, "--cache-dir", cache,
            "--dtype", case.dtype, "--shape", str(case.elements)]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(words: list[str]) -> Times:
    start, used = time.perf_counter(), children_seconds()
    run = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE_S)
    times = Times(time.perf_counter() - start, children_seconds() - used)
    if run.returncode != 0:
        raise SystemExit(f"The operator did not pass.\n{run.stdout}{run.stderr}")
    return times


def tree_bytes(process: int) -> int:
    """The proportional set size counts a page once, however many of the processes share it."""
    total = 0
    with contextlib.suppress(OSError):  # The process may have ended.
        size = re.search(r"^Pss:\s*(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.M)
        total = int(size[1]) * 1024 if size else 0
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            total += sum(tree_bytes(int(child)) for child in children.read_text().split())
    return total


def peak_bytes(words: list[str]) -> int:
    peak = 0
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            peak = max(peak, tree_bytes(run.pid))
            time.sleep(SAMPLE_S)
    if run.returncode != 0:
        raise SystemExit(f"This did not pass: {' '.join(words)}")
    return peak


def print_times(binary: str, folder: str, exports: list[Path], repeats: int) -> str:
    """Gives a cache that holds every build."""
    steps = [  # In this order, since each leaves its builds for the next.
        ("`Scale`, with an empty cache", Case(SCALE, "float16"), "2"),
        ("An export, which precompiles the headers", Case(exports[0], "float16"), "2"),
        ("Another export, as any new operator", Case(exports[1], "float16"), "2"),
        ("A further variant of `Scale`", Case(SCALE, "float32"), "2"),
        ("`Scale`, cached", Case(SCALE, "float16"), "0.1"),
        ("An export, cached", Case(exports[1], "float16"), "0.1"),
    ]
    samples: dict[str, list[Times]] = defaultdict(list)
    for repeat in range(repeats):
        cache = os.path.join(folder, f"cache{repeat}")
        for name, case, _ in steps:
            samples[name].append(timed(command(binary, cache, case)))
    print_table(
        f"Seconds for a run of {SMALL} elements",
        ["Run", "Elapsed", "Processor", "Target"],
        [[name, *(f"{statistics.median(column):.3f}" for column in zip(*samples[name])), target]
         for name, _, target in steps],
    )
    return cache


def print_memory(binary: str, cache: str, export: Path) -> None:
    rows = []
    for elements in LARGE:
        words = command(binary, cache, Case(export, "float16", elements))
        timed(words)  # Another size may need another build, whose memory must not count.
        tensors, peak = elements * ADD_BYTES_PER_ELEMENT / MIB, peak_bytes(words) / MIB
        rows.append([str(elements), f"{tensors:.0f}", f"{peak:.0f}", f"{peak / tensors:.2f}"])
    print_table("MiB for an exported float16 Add", ["Elements", "Tensors", "Peak", "Ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", required=True)
    parser.add_argument("--repeats", type=int, default=3, help="each with an empty cache (3)")
    options = parser.parse_args()
    if not 1 <= options.repeats <= 20:
        parser.error("--repeats must be from 1 to 20")

    version = subprocess.check_output(["g++", "-dumpfullversion"], text=True).strip()
    print(f"{processor()}; load average {os.getloadavg()[0]:.1f} at the start; g++ {version}.")
    print(f"Times are the median of {options.repeats}.")
    with tempfile.TemporaryDirectory() as folder:
        with running(options.binary, 1) as address:
            exports = [export_add(address, folder, name) for name in ("FirstAdd", "SecondAdd")]
        cache = print_times(options.binary, folder, exports, options.repeats)
        print_memory(options.binary, cache, exports[1])


if __name__ == "__main__":
    main()
