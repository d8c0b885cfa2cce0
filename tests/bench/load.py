"""Loads Tilescope and nginx with wrk on loopback, and prints the tables of docs/performance.md."""

import argparse
import contextlib
import http.client
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import fetch, judged, print_table, processor, running

CORES = len(os.sched_getaffinity(0))
CONNECTIONS, MANY_CONNECTIONS = 64, 200
PROBES = 500
KERNEL = {"chip": "910B1", "op": "less_equal", "dtype": "float16"}

NGINX_CONFIG = """
daemon off; worker_processes auto; pid nginx.pid; error_log error.log;
events {{ worker_connections 1024; }}
http {{
    access_log access.log; default_type application/json;
    keepalive_requests 100000000; open_file_cache max=16;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root .; }}
}}
"""

WRK_SCRIPT = """
if #wrk.body > 0 then wrk.method = "POST" else wrk.body = nil end
function done(summary, latency)
  local e = summary.errors
  print(summary.requests, summary.duration, e.connect + e.read + e.write + e.status + e.timeout,
        latency:percentile(99))
end
"""


@dataclass(frozen=True)
class Request:
    name: str
    path: str
    body: bytes | None = None
    target: float = 0  # share of nginx's rate


def post(path: str, name: str = "", target: float = 0, **fields: object) -> Request:
    return Request(f"`POST {path}`{name}", path, json.dumps(KERNEL | fields).encode(), target)


HEALTH = Request("`GET /health`", "/health")
CHIP = Request("`GET /chips/910B1`", "/chips/910B1", target=0.7)
PLAN = post("/plans", ", BLOCK_DIM chosen", 0.3, shape=[4096, 1024])
GIVEN_PLAN = post("/plans", ", BLOCK_DIM given", 0.3, shape=[4096, 1024], block_dim=8)


@dataclass(frozen=True)
class Load:
    requests: int
    rate: float
    errors: int
    p99_ms: float


def wrk(url: str, body: bytes | None, connections: int, seconds: int) -> Load:
    print(f"Loading {url} for {seconds} s", file=sys.stderr)
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(f"wrk.body = [=[{(body or b'').decode()}]=]{WRK_SCRIPT}")
        script.flush()
        command = ["wrk", f"-t{max(1, CORES // 2)}", f"-c{connections}", f"-d{seconds}s"]
        output = subprocess.check_output([*command, "-s", script.name, url], timeout=seconds + 30)
    requests, microseconds, errors, p99 = map(float, output.splitlines()[-1].split())
    return Load(int(requests), requests / microseconds * 1e6, int(errors), p99 / 1e3)


@contextlib.contextmanager
def nginx_serving(content: bytes) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)  # Started by root, its workers are another user.
        Path(folder, "reply").write_bytes(content)
        Path(folder, "nginx.conf").write_text(NGINX_CONFIG.format(port=port))
        with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as child:
            try:
                while not Path(folder, "nginx.pid").exists():
                    if child.poll() is not None:
                        raise SystemExit("nginx did not start.")
                    time.sleep(0.01)
                yield f"http://127.0.0.1:{port}/reply"
            finally:
                child.terminate()


def against_nginx(api: str, request: Request, seconds: int, repeats: int) -> list[str]:
    """The two take turns, so that a busy spell hurts both alike. The median turn counts."""
    reply = fetch(api + request.path, request.body)
    theirs, ours = [], []
    with nginx_serving(reply) as static:
        if fetch(static) != reply:
            raise SystemExit("nginx serves other bytes.")
        for _ in range(repeats):
            theirs.append(wrk(static, None, CONNECTIONS, seconds))
            ours.append(wrk(api + request.path, request.body, CONNECTIONS, seconds))
    if any(load.errors for load in theirs + ours):
        raise SystemExit(f"Requests failed: {theirs} from nginx, and {ours}.")
    turns = [(load.rate, other.rate) for load, other in zip(ours, theirs)]
    own, peer = sorted(turns, key=lambda rates: rates[0] / rates[1])[(repeats - 1) // 2]
    ratio = judged(own / peer, request.target)
    return [request.name, str(len(reply)), f"{peer:.0f}", f"{own:.0f}", ratio, str(request.target)]


def connect(address: str) -> http.client.HTTPConnection:
    return http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)


def send(connection: http.client.HTTPConnection, request: Request) -> None:
    connection.request("POST" if request.body else "GET", "/api/v1" + request.path, request.body)


def probe_ms(address: str, request: Request) -> list[str]:
    times = []
    for _ in range(PROBES):
        time.sleep(0.002)
        with contextlib.closing(connect(address)) as connection:
            start = time.perf_counter()
            send(connection, request)
            reply = connection.getresponse()
            reply.read()
            times.append((time.perf_counter() - start) * 1e3)
        if reply.status != 200:
            raise SystemExit(f"{request.name} answered {reply.status}.")
    return [f"{statistics.median(times):.2f}", f"{statistics.quantiles(times, n=100)[-1]:.2f}"]


@contextlib.contextmanager
def every_worker_busy(address: str) -> Iterator[None]:
    """Fills the compute and proof lanes and starts a run. Hanging up ends the lanes' work."""
    tensor = {"shape": [1 << 26], "seed": 1}
    slow = [post("/compare", x1=tensor, x2=tensor, method="arithmetic")] * 64
    slow += [post("/proofs", method="arithmetic", op=op) for op in ("le", "lt", "ge", "gt")]
    fetch(f"{address}/api/v1/runs", post("/runs", shape=[1 << 22], repeats=500).body)
    with contextlib.ExitStack() as stack:
        for request in slow:
            send(stack.enter_context(contextlib.closing(connect(address))), request)
        yield
        lines = fetch(f"{address}/metrics").decode().splitlines()
        metrics = dict(line.rsplit(" ", 1) for line in lines)
        for lane, workers in (("compute", 4), ("proof", 2)):
            if int(metrics[f'tilescope_lane_requests{{lane="{lane}"}}']) < workers:
                raise SystemExit(f"The {lane} lane ran out of work before the probes ended.")


def print_latencies(binary: str) -> None:
    rows = []
    for request in (HEALTH, CHIP, PLAN):
        with running(binary, CORES) as address:
            idle = probe_ms(address, request)
            with every_worker_busy(address):
                rows.append([request.name, *idle, *probe_ms(address, request)])
    header = ["Request", "Idle, median", "99th", "Busy, median", "99th"]
    print_table("Milliseconds for a quick request, with every worker busy", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench load", description=__doc__)
    parser.add_argument("--binary", required=True, help="the server; ./dev bench supplies it")
    parser.add_argument("--repeats", type=int, default=7, help="of each rate (7)")
    parser.add_argument("--seconds", type=int, default=2, help="of each repeat (2)")
    parser.add_argument("--endurance", type=int, default=60, help="seconds of the long load (60)")
    options = parser.parse_args()
    if not all(1 <= n <= 600 for n in (options.repeats, options.seconds, options.endurance)):
        parser.error("each number must be from 1 to 600")

    version = subprocess.check_output(["nginx", "-v"], stderr=subprocess.STDOUT, text=True)
    print(f"{processor()}; load average {os.getloadavg()[0]:.1f} at the start;", end=" ")
    print(f"{version.split()[2]}.\nThe median of {options.repeats} turns of {options.seconds} s.")
    with running(options.binary, CORES) as address:
        api = f"{address}/api/v1"
        print_table(
            f"Requests a second on {CONNECTIONS} connections",
            ["Request", "Bytes", "nginx", "Tilescope", "Ratio", "Target"],
            [against_nginx(api, request, options.seconds, options.repeats)
             for request in (CHIP, PLAN, GIVEN_PLAN)],
        )
        long = wrk(api + PLAN.path, PLAN.body, MANY_CONNECTIONS, options.endurance)
    print_table(
        f"{MANY_CONNECTIONS} connections for {options.endurance} s",
        ["Request", "Requests", "Errors", "99th percentile, ms"],
        [[PLAN.name, str(long.requests), str(long.errors), f"{long.p99_ms:.1f}"]],
    )
    print_latencies(options.binary)
    if long.errors:
        raise SystemExit("The long load had errors.")


if __name__ == "__main__":
    main()
