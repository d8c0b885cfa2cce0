"""What the benchmarks share: starting the real server, asking it, and printing tables."""

import contextlib
import os
import platform
import re
import subprocess
import tempfile
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path

PATIENCE_S = 300


@contextlib.contextmanager
def running(binary: str, threads: int) -> Iterator[str]:
    """Runs the executable on a free loopback port, with none of the user's settings."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("TILESCOPE_")}
    with tempfile.TemporaryDirectory() as folder:
        command = [binary, "--listen", "127.0.0.1", "--port", "0", "--threads", str(threads)]
        command += ["--db", os.path.join(folder, "bench.db")]
        log = Path(folder, "log")
        with log.open("w") as errors, subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as child:
            try:
                assert child.stdout
                address = re.search(r"http://127\.0\.0\.1:\d+", child.stdout.readline())
                if not address:
                    raise SystemExit(f"{binary} did not start. {log.read_text()}")
                yield address[0]
            finally:
                child.terminate()


def fetch(url: str, body: bytes | None = None, content_type: str = "application/json") -> bytes:
    request = urllib.request.Request(url, body, {"Content-Type": content_type})
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with without_proxy.open(request, timeout=PATIENCE_S) as reply:
            return bytes(reply.read())
    except urllib.error.HTTPError as refusal:
        raise SystemExit(f"The server refused: {refusal.read().decode()}") from None


def print_table(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"\n### {title}\n")
    for cells in [header, ["---"] + ["--:"] * (len(header) - 1), *rows]:
        print(f"| {' | '.join(cells)} |")


def processor() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores"
