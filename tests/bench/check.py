"""Measures a whole `tilescope check` with no option, on four types and two core counts."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import PATIENCE_S, print_table, processor

MAXIMUM = Path(__file__).resolve().parents[1] / "simulator" / "operators" / "maximum"
LEAST_CASES = 2000


def timed_check(binary: str, cache: Path, operator: Path) -> tuple[float, int]:
    words = [binary, "check", str(operator), "--cache-dir", str(cache), "--json"]
    start = time.perf_counter()
    run = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE_S)
    seconds = time.perf_counter() - start
    if run.returncode != 0 or json.loads(run.stdout)["cases"] < LEAST_CASES:
        raise SystemExit(f"The check did not pass enough cases.\n{run.stdout}{run.stderr}")
    return seconds, json.loads(run.stdout)["cases"]


def edit(operator: Path) -> None:
    """A changed comment is enough to make every build miss the cache."""
    for source in operator.glob("*/*.cpp"):
        with source.open("a") as file:
            file.write("// Edited.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", required=True)
    parser.add_argument("--repeats", type=int, default=3, help="each with an empty cache (3)")
    options = parser.parse_args()
    if not 1 <= options.repeats <= 20:
        parser.error("--repeats must be from 1 to 20")

    print(f"{processor()}; load average {os.getloadavg()[0]:.1f} at the start.")
    print(f"Times are the median of {options.repeats}.")
    steps = {  # Each leaves its builds for the next. The value says whether to edit first.
        "With an empty cache": False,
        "After an edit, which precompiles the headers": True,
        "After another edit, as any new operator": True,
        "Unchanged, so with no builds": False,
    }
    samples: dict[str, list[tuple[float, int]]] = {name: [] for name in steps}
    for _ in range(options.repeats):
        with tempfile.TemporaryDirectory() as folder:
            operator = Path(shutil.copytree(MAXIMUM, Path(folder, "maximum")))
            for name, is_edited in steps.items():
                if is_edited:
                    edit(operator)
                samples[name].append(timed_check(options.binary, Path(folder, "cache"), operator))
    print_table(
        "A default check of a four-type Maximum",
        ["Check", "Seconds", "Cases"],
        [[name, f"{statistics.median(seconds for seconds, _ in runs):.1f}", str(runs[0][1])]
         for name, runs in samples.items()],
    )


if __name__ == "__main__":
    main()
