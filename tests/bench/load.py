"""Loads Tilescope and nginx with wrk on loopback.

Both write an access log to a file. For the last table, each kind of request is made 500 times,
each time on a new connection.
"""

import argparse
import contextlib
import http.client
import json
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import fetch, print_table, processor, running

CORES = len(os.sched_getaffinity(0))
CONNECTIONS, MANY_CONNECTIONS = 64, 200
COMPUTE_WORKERS, PROOF_WORKERS, OPERATOR_WORKERS = 4, 2, 2
PROBES = 500
MAXIMUM = Path(__file__).resolve().parents[1] / "simulator" / "operators" / "maximum"

# What the requests of a load are drawn from.
DIFFERENT_REQUESTS = 500
CHIPS = ("910B1", "910B3", "910B4", "910_9391", "310P3", "310B1", "910A", "950PR_9599")
OPS = ("add", "sub", "mul", "maximum", "minimum", "less", "less_equal", "equal", "greater")
DTYPES = ("float16", "float32", "int32", "int8")
ROWS = (1, 8, 32, 100, 512, 4096)
BROADCAST_SHARE = 0.25

NGINX_CONFIG = """
daemon off; worker_processes auto; pid nginx.pid; error_log error.log;
worker_rlimit_nofile 4096;
events {{ worker_connections 1024; }}
http {{
    access_log access.log; default_type application/json;
    keepalive_requests 100000000; open_file_cache max=1024;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root .; }}
}}
"""

WRK_SCRIPT = """
local turn = 0
function init()
  for i, each in ipairs(requests) do
    requests[i] = wrk.format(each[2] and "POST" or "GET", wrk.path .. each[1], nil, each[2])
  end
end
function request()
  turn = turn % #requests + 1
  return requests[turn]
end
function done(summary, latency)
  local e = summary.errors
  print(summary.requests, summary.duration, e.connect + e.read + e.write + e.status + e.timeout,
        latency:percentile(99))
end
"""


@dataclass(frozen=True)
class Request:
    path: str
    body: bytes | None = None


def post(path: str, **fields: object) -> Request:
    return Request(path, json.dumps(fields).encode())


def random_kernel(draw: random.Random) -> dict[str, object]:
    rows = draw.choice(ROWS)
    columns = draw.choice((64, 1000, 1024, 4096, draw.randrange(1, 8192)))
    kernel: dict[str, object] = {"chip": draw.choice(CHIPS), "op": draw.choice(OPS),
                                 "dtype": draw.choice(DTYPES), "shape": [rows, columns]}
    if draw.random() < BROADCAST_SHARE:
        kernel["shape2"] = draw.choice(([columns], [rows, 1], []))
    return kernel


def different_plans(gives_block_dim: bool) -> list[Request]:
    """The same list in every run, with no request in it twice."""
    draw = random.Random(1)
    plans: dict[Request, None] = {}
    while len(plans) < DIFFERENT_REQUESTS:
        given = {"block_dim": draw.randint(1, 48)} if gives_block_dim else {}
        plans[post("/plans", **random_kernel(draw), **given)] = None
    return list(plans)


CHOSEN = "`POST /plans`, BLOCK_DIM chosen"
LOADS = {
    "`GET /chips/{name}`": [Request(f"/chips/{chip}") for chip in CHIPS],
    CHOSEN: different_plans(gives_block_dim=False),
    "`POST /plans`, BLOCK_DIM given": different_plans(gives_block_dim=True),
}
PROBED = {"`GET /health`": [Request("/health")], **LOADS}


@dataclass(frozen=True)
class Load:
    requests: int
    rate: float
    errors: int
    p99_ms: float


def lua_table(request: Request) -> str:
    body = f"[=[{request.body.decode()}]=]" if request.body else "nil"
    return f'{{"{request.path}", {body}}}'


def wrk(url: str, requests: list[Request], connections: int, seconds: int) -> Load:
    """Sends the requests in turn, again and again. Their paths are added to the URL."""
    print(f"Loading {url} for {seconds} s", file=sys.stderr)
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(f"local requests = {{{', '.join(map(lua_table, requests))}}}{WRK_SCRIPT}")
        script.flush()
        command = ["wrk", f"-t{max(1, CORES // 2)}", f"-c{connections}", f"-d{seconds}s"]
        output = subprocess.check_output([*command, "-s", script.name, url], timeout=seconds + 30)
    count, microseconds, errors, p99 = map(float, output.splitlines()[-1].split())
    return Load(int(count), count / microseconds * 1e6, int(errors), p99 / 1e3)


@contextlib.contextmanager
def nginx_serving(replies: list[bytes]) -> Iterator[str]:
    """Serves each reply as a file, under its index."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)  # Started by root, its workers are another user.
        for index, reply in enumerate(replies):
            Path(folder, f"reply{index}").write_bytes(reply)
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


def against_nginx(api: str, requests: list[Request], seconds: int, repeats: int) -> list[str]:
    """The two take turns, so that a busy spell hurts both alike. The median turn counts."""
    replies = [fetch(api + request.path, request.body) for request in requests]
    files = [Request(str(index)) for index in range(len(replies))]
    theirs, ours = [], []
    with nginx_serving(replies) as static:
        if [fetch(static + file.path) for file in files] != replies:
            raise SystemExit("nginx serves other bytes.")
        for _ in range(repeats):
            theirs.append(wrk(static, files, CONNECTIONS, seconds))
            ours.append(wrk(api, requests, CONNECTIONS, seconds))
    if any(load.errors for load in theirs + ours):
        raise SystemExit(f"Requests failed: {theirs} from nginx, and {ours}.")
    turns = [(load.rate, other.rate) for load, other in zip(ours, theirs)]
    own, peer = sorted(turns, key=lambda rates: rates[0] / rates[1])[(repeats - 1) // 2]
    size = statistics.mean(map(len, replies))
    return [f"{size:.0f}", f"{peer:.0f}", f"{own:.0f}", f"{own / peer:.2f}"]


def connect(address: str) -> http.client.HTTPConnection:
    return http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)


def send(connection: http.client.HTTPConnection, request: Request) -> None:
    connection.request("POST" if request.body else "GET", "/api/v1" + request.path, request.body,
                       {"Content-Type": "application/json"})


def answer_ms(address: str, request: Request) -> float:
    with contextlib.closing(connect(address)) as connection:
        start = time.perf_counter()
        send(connection, request)
        reply = connection.getresponse()
        reply.read()
        elapsed = time.perf_counter() - start
    if reply.status != 200:
        raise SystemExit(f"{request.path} answered {reply.status}.")
    return elapsed * 1e3


def probe(address: str) -> dict[str, list[str]]:
    """The median and the 99th percentile for each kind of request. The kinds take turns."""
    times: dict[str, list[float]] = {name: [] for name in PROBED}
    for turn in range(PROBES):
        for name, requests in PROBED.items():
            time.sleep(0.001)
            times[name].append(answer_ms(address, requests[turn % len(requests)]))
    return {name: [f"{statistics.median(ms):.2f}", f"{statistics.quantiles(ms, n=100)[-1]:.2f}"]
            for name, ms in times.items()}


@dataclass(frozen=True)
class Backlog:
    """Requests that keep workers busy, and the least that each metric shows while they do."""

    requests: list[Request]
    metrics: dict[str, int]


def lane(name: str) -> str:
    return f'tilescope_lane_requests{{lane="{name}"}}'


def ask(address: str, request: Request) -> bytes:
    return fetch(f"{address}/api/v1{request.path}", request.body)


def start_computing(address: str) -> Backlog:
    """Starts a run, and gives work for the compute and proof lanes."""
    kernel = {"chip": "910B1", "dtype": "float16", "method": "arithmetic"}
    tensor = {"shape": [1 << 26], "seed": 1}
    ask(address, post("/runs", **kernel, op="le", shape=[1 << 22], repeats=500))
    comparisons = [post("/compare", **kernel, op="le", x1=tensor, x2=tensor)] * 64
    proofs = [post("/proofs", **kernel, op=op) for op in ("le", "lt", "ge", "gt", "eq", "ne")]
    return Backlog(comparisons + proofs,
                   {lane("compute"): COMPUTE_WORKERS, lane("proof"): PROOF_WORKERS})


def edited_operator(edit: int) -> Request:
    """A changed comment is enough to make every build miss the cache."""
    return post("/operators", files=[
        {"path": str(file.relative_to(MAXIMUM)), "text": f"{file.read_text()}// Edit {edit}.\n"}
        for file in MAXIMUM.glob("*/*")
    ])


def start_checking(address: str) -> Backlog:
    """Queues checks, the first of which builds its kernels, and gives uploads to build."""
    operator = json.loads(ask(address, edited_operator(0)))["id"]
    for seed in range(16):
        ask(address, post(f"/operators/{operator}/checks", seed=seed))
    return Backlog([edited_operator(edit) for edit in range(1, 49)],
                   {lane("operator"): OPERATOR_WORKERS, "tilescope_runs_pending": 1})


def probe_during(binary: str, start: Callable[[str], Backlog]) -> dict[str, list[str]]:
    """Hanging up ends the lanes' work, and stopping the server ends its runs."""
    with running(binary, CORES) as address, contextlib.ExitStack() as connections:
        backlog = start(address)
        for request in backlog.requests:
            send(connections.enter_context(contextlib.closing(connect(address))), request)
        times = probe(address)
        lines = fetch(f"{address}/metrics").decode().splitlines()
        metrics = dict(line.rsplit(" ", 1) for line in lines)
        for metric, least in backlog.metrics.items():
            if int(metrics[metric]) < least:
                raise SystemExit(f"The work ran out before the probes ended: see {metric}.")
    return times


def print_latencies(binary: str) -> None:
    states: dict[str, Callable[[str], Backlog]] = {
        "Idle": lambda _: Backlog([], {}),
        "Computing": start_computing,
        "Building and checking": start_checking,
    }
    columns = [probe_during(binary, start) for start in states.values()]
    print_table(
        "Milliseconds for a quick request, with every worker busy",
        ["Request", *(title for state in states for title in (f"{state}, median", "99th"))],
        [[name, *(cell for column in columns for cell in column[name])] for name in PROBED],
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench load", description=__doc__)
    parser.add_argument("--binary", required=True, help="the server; ./dev bench supplies it")
    parser.add_argument("--repeats", type=int, default=7, help="of each rate (7)")
    parser.add_argument("--seconds", type=int, default=2, help="of each repeat (2)")
    parser.add_argument("--endurance", type=int, default=60, help="seconds of the long load (60)")
    parser.add_argument("--short", action="store_true",
                        help="about a minute in all: --repeats 5 --seconds 1 --endurance 5")
    if parser.parse_args().short:
        parser.set_defaults(repeats=5, seconds=1, endurance=5)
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
            ["Request", "Mean bytes", "nginx", "Tilescope", "Ratio"],
            [[name, *against_nginx(api, requests, options.seconds, options.repeats)]
             for name, requests in LOADS.items()],
        )
        long = wrk(api, LOADS[CHOSEN], MANY_CONNECTIONS, options.endurance)
    print_table(
        f"{MANY_CONNECTIONS} connections for {options.endurance} s",
        ["Request", "Requests", "Errors", "99th percentile, ms"],
        [[CHOSEN, str(long.requests), str(long.errors), f"{long.p99_ms:.1f}"]],
    )
    print_latencies(options.binary)
    if long.errors:
        raise SystemExit("The long load had errors.")


if __name__ == "__main__":
    main()
