"""The real server, on a free loopback port, with a database of its own."""

import contextlib
import io
import json
import os
import re
import subprocess
import tempfile
import urllib.error
import urllib.request
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
PATIENCE_S = 300


@dataclass(frozen=True)
class Form:
    """A multipart body, built once since it can hold hundreds of megabytes."""

    content_type: str
    body: bytes


def make_form(fields: dict[str, str], arrays: dict[str, Array]) -> Form:
    boundary = uuid.uuid4().hex
    opening = f"--{boundary}\r\nContent-Disposition: form-data; name="
    body = io.BytesIO()
    for name, text in fields.items():
        body.write(f'{opening}"{name}"\r\n\r\n{text}\r\n'.encode())
    for name, array in arrays.items():
        body.write(f'{opening}"{name}"; filename="{name}.npy"\r\n\r\n'.encode())
        np.save(body, array)
        body.write(b"\r\n")
    body.write(f"--{boundary}--\r\n".encode())
    return Form(f"multipart/form-data; boundary={boundary}", body.getvalue())


@dataclass(frozen=True)
class Server:
    address: str

    def compare(self, form: Form) -> Any:
        return json.loads(self._post("", form))

    def output(self, form: Form, golden: bool) -> Any:
        query = "?format=npy&golden=1" if golden else "?format=npy"
        return np.load(io.BytesIO(self._post(query, form)))

    def _post(self, query: str, form: Form) -> bytes:
        url = f"{self.address}/api/v1/compare{query}"
        request = urllib.request.Request(url, form.body, {"Content-Type": form.content_type})
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with without_proxy.open(request, timeout=PATIENCE_S) as reply:
                return bytes(reply.read())
        except urllib.error.HTTPError as refusal:
            raise SystemExit(f"The server refused: {refusal.read().decode()}") from None


@contextlib.contextmanager
def running(binary: str, threads: int) -> Iterator[Server]:
    """Starts the executable with none of the user's settings, and stops it afterwards."""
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
                yield Server(address[0])
            finally:
                child.terminate()
