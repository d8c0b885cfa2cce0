"""Measures the time and memory of `tilescope run`.

Each repeat starts with an empty cache, and makes the runs in the order of the table. Processor time
includes the command's children, and so the compiler. Memory is the proportional set size of the
whole process tree, sampled about every 5 ms, so a briefer peak can be missed.

The last table runs one exported kernel on the simulator and on the recipe emulator, in turns and on
one thread. The emulator's time is the sum of its `block_ms`. The simulator's is the processor time
of the command's children, in steps of 10 ms. Neither includes making the inputs. Only the simulator
must map its tensors and get new pages, so the ratio is given without and with system time.
"""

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
KERNELS = (("add", "float16"), ("less_equal", "float16"), ("less_equal", "float32"))
POLL_S = 0.1
CHILDREN_TICKS = slice(13, 15)  # cutime and cstime, counted from the state in /proc/PID/stat


class Case(NamedTuple):
    folder: Path
    dtype: str
    elements: int = SMALL


class Times(NamedTuple):
    elapsed: float
    processor: float


def describe(op: str, dtype: str, elements: int) -> dict[str, object]:
    return {"chip": CHIP, "op": op, "dtype": dtype, "shape": [elements]}


def export(address: str, parent: str, name: str, kernel: dict[str, object]) -> Path:
    reply = fetch(f"{address}/api/v1/exports", json.dumps({**kernel, "name": name}).encode())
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
        ("`Scale`, with an empty cache", Case(SCALE, "float16")),
        ("An export, which precompiles the headers", Case(exports[0], "float16")),
        ("Another export, as any new operator", Case(exports[1], "float16")),
        ("A further variant of `Scale`", Case(SCALE, "float32")),
        ("`Scale`, cached", Case(SCALE, "float16")),
        ("An export, cached", Case(exports[1], "float16")),
    ]
    samples: dict[str, list[Times]] = defaultdict(list)
    for repeat in range(repeats):
        cache = os.path.join(folder, f"cache{repeat}")
        for name, case in steps:
            samples[name].append(timed(command(binary, cache, case)))
    print_table(
        f"Seconds for a run of {SMALL} elements",
        ["Run", "Elapsed", "Processor"],
        [[name, *(f"{statistics.median(column):.3f}" for column in zip(*samples[name]))]
         for name, _ in steps],
    )
    return cache


def print_memory(binary: str, cache: str, folder: Path) -> None:
    rows = []
    for elements in LARGE:
        words = command(binary, cache, Case(folder, "float16", elements))
        timed(words)  # Another size may need another build, whose memory must not count.
        tensors, peak = elements * ADD_BYTES_PER_ELEMENT / MIB, peak_bytes(words) / MIB
        rows.append([str(elements), f"{tensors:.0f}", f"{peak:.0f}", f"{peak / tensors:.2f}"])
    print_table("MiB for an exported float16 Add", ["Elements", "Tensors", "Peak", "Ratio"], rows)


def emulator_ms(address: str, kernel: dict[str, object], block_dim: int) -> float:
    request = json.dumps({**kernel, "block_dim": block_dim}).encode()
    url = f"{address}/api/v1/runs/{json.loads(fetch(f'{address}/api/v1/runs', request))['id']}"
    while (run := json.loads(fetch(url)))["status"] in ("queued", "running"):
        time.sleep(POLL_S)
    if run["status"] != "done" or run["points"][0]["mismatches"]:
        raise SystemExit(f"The emulator did not pass: {run}")
    return float(sum(run["points"][0]["block_ms"]))


def simulator_ms(words: list[str]) -> tuple[float, float]:
    """The user time and the whole processor time of the command's children.

    The command itself only makes the inputs."""
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as run:
        os.waitid(os.P_PID, run.pid, os.WEXITED | os.WNOWAIT)
        fields = Path(f"/proc/{run.pid}/stat").read_text().rpartition(")")[2].split()
    if run.returncode != 0:
        raise SystemExit(f"This did not pass: {' '.join(words)}")
    user, system = (int(n) * 1000 / os.sysconf("SC_CLK_TCK") for n in fields[CHILDREN_TICKS])
    return user, user + system


def print_ratios(binary: str, address: str, folder: str, cache: str, repeats: int) -> None:
    rows = []
    for number, (op, dtype) in enumerate(KERNELS):
        kernel = describe(op, dtype, LARGE[1])
        case = Case(export(address, folder, f"Large{number}", kernel), dtype, LARGE[1])
        words = command(binary, cache, case)
        block_dim = json.loads(subprocess.check_output([*words, "--json"]))["block_dim"]
        turns = [(emulator_ms(address, kernel, block_dim), *simulator_ms(words))
                 for _ in range(repeats)]
        emulated, user, whole = (float(statistics.median(column)) for column in zip(*turns))
        rows.append([f"{dtype} `{op}`", f"{emulated:.0f}", f"{user:.0f}", f"{user / emulated:.1f}",
                     f"{whole:.0f}", f"{whole / emulated:.1f}"])
    print_table(f"Milliseconds for a launch of {LARGE[1]} elements",
                ["Kernel", "Emulator", "User", "Ratio", "With system", "Ratio"], rows)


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
    with tempfile.TemporaryDirectory() as folder, running(options.binary, 1) as address:
        add = describe("add", "float16", LARGE[0])
        exports = [export(address, folder, name, add) for name in ("FirstAdd", "SecondAdd")]
        cache = print_times(options.binary, folder, exports, options.repeats)
        print_memory(options.binary, cache, exports[1])
        print_ratios(options.binary, address, folder, cache, options.repeats)


if __name__ == "__main__":
    main()
