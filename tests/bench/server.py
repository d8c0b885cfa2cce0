"""Sends NumPy arrays to POST /compare."""

import io
import json
import uuid
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness import fetch

Array = NDArray[Any]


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
        return fetch(f"{self.address}/api/v1/compare{query}", form.body, form.content_type)
