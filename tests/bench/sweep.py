"""Measures `tilescope sweep` and one timed launch, once the operator is built.

The launches follow addresses only, with every checker and the time estimate. "The tiles alone" is
the time that 100,000 further tiles add to a run, divided by 100. "One point" is a sweep divided by
48. Memory is sampled as in operators.py.
"""

import argparse
import os
import statistics
import tempfile
from pathlib import Path

from harness import print_table, processor, running
from operators import CHIP, MIB, Times, describe, export, peak_bytes, timed

ADD = Path(__file__).resolve().parents[1] / "simulator" / "faults" / "add"
ADD_TILE = 512
POINTS = 48
SWEPT_ELEMENTS = 4 << 20
TILES = 1000
FURTHER_LAUNCHES = 100
MSKPP_S = 1.1  # For 1,000 tiles of Add. This benchmark does not run msKPP.


class Bench:
    def __init__(self, binary: str, cache: str, repeats: int) -> None:
        self.binary, self.cache, self.repeats = binary, cache, repeats

    def words(self, verb: str, folder: Path, elements: int) -> list[str]:
        return [self.binary, verb, str(folder), "--chip", CHIP, "--cache-dir", self.cache,
                "--dtype", "float16", "--shape", str(elements),
                *(["--addresses-only"] if verb == "run" else [])]

    def median(self, verb: str, folder: Path, elements: int) -> Times:
        words = self.words(verb, folder, elements)
        timed(words)  # It builds the operator.
        samples = [timed(words) for _ in range(self.repeats)]
        return Times(*(statistics.median(column) for column in zip(*samples)))


def print_sweeps(bench: Bench, exported: Path) -> None:
    operators = {"An exported Add": exported, f"An Add with tiles of {ADD_TILE} elements": ADD}
    print_table(
        f"Seconds for a sweep of {POINTS} points at {SWEPT_ELEMENTS} elements",
        ["Operator", "Elapsed", "Processor"],
        [[name, *(f"{each:.2f}" for each in bench.median("sweep", folder, SWEPT_ELEMENTS))]
         for name, folder in operators.items()],
    )


def print_launch(bench: Bench) -> None:
    whole = bench.median("run", ADD, TILES * ADD_TILE)
    longer = bench.median("run", ADD, (1 + FURTHER_LAUNCHES) * TILES * ADD_TILE)
    sweep = bench.median("sweep", ADD, TILES * ADD_TILE)
    rows = {
        "The tiles alone": Times(*((b - a) / FURTHER_LAUNCHES for a, b in zip(whole, longer))),
        "One point of a sweep": Times(*(each / POINTS for each in sweep)),
        "A whole `tilescope run` command": whole,
    }
    print_table(
        f"Milliseconds to time {TILES} tiles of Add",
        ["What is counted", "Elapsed", "Processor", "msKPP / processor"],
        [[name, *(f"{1000 * each:.1f}" for each in times),
          f"{MSKPP_S / times.processor:.0f}"] for name, times in rows.items()],
    )
    print(f"\nmsKPP's {MSKPP_S} s was measured once on a like machine, and not by this benchmark.")


def print_memory(bench: Bench) -> None:
    print_table(
        "MiB for a timed launch of Add",
        ["Tiles", "Peak"],
        [[str(tiles), f"{peak_bytes(bench.words('run', ADD, tiles * ADD_TILE)) / MIB:.1f}"]
         for tiles in (10 * TILES, 100 * TILES, 1000 * TILES)],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", required=True)
    parser.add_argument("--repeats", type=int, default=3, help="of each command (3)")
    options = parser.parse_args()
    if not 1 <= options.repeats <= 20:
        parser.error("--repeats must be from 1 to 20")

    print(f"{processor()}; load average {os.getloadavg()[0]:.1f} at the start.")
    print(f"Times are the median of {options.repeats}.")
    with tempfile.TemporaryDirectory() as folder:
        with running(options.binary, 1) as address:
            exported = export(address, folder, "MyAdd", describe("add", "float16", SWEPT_ELEMENTS))
        bench = Bench(options.binary, os.path.join(folder, "cache"), options.repeats)
        print_sweeps(bench, exported)
        print_launch(bench)
        print_memory(bench)


if __name__ == "__main__":
    main()
