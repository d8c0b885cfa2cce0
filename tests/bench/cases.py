"""What is measured, and the same work as NumPy and PyTorch do it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from server import Array

Shape = tuple[int, ...]
N = 1 << 24


@dataclass(frozen=True)
class Case:
    """LessEqual on two tensors."""

    dtype: str
    shape1: Shape = (N,)
    shape2: Shape = (N,)
    method: str = "auto"

    def __str__(self) -> str:
        if self.shape1 == self.shape2:
            return self.dtype + (f" `{self.method}`" if self.method != "auto" else "")
        return f"{self.dtype} {list(self.shape1)} ≤ {list(self.shape2)}"


RECIPE = Case("float16", method="arithmetic")
FLOAT32 = [Case("float32"), Case("float32", (N,), ()), Case("float32", (), (N,))]
EXACT = [
    Case(dtype)
    for dtype in ("float16", "float32", "int8", "uint8", "int16", "int32", "int64", "uint64")
]
BROADCAST = [
    Case(dtype, shape1, shape2)
    for dtype in ("float16", "float32")
    for shape1, shape2 in [
        ((N,), ()),
        ((4096, 4096), (4096,)),
        ((4096, 4096), (4096, 1)),
        ((4096, 1), (4096,)),
        ((N // 64, 64), (64,)),
        ((N // 3, 3), (3,)),
        ((N // 3, 3), (N // 3, 1)),
        ((N // 4, 2, 2), (N // 4, 1, 2)),
        ((8, 1) * 4, (1, 8) * 4),
    ]
]


def make_inputs(case: Case) -> tuple[Array, Array]:
    """Finite values of a narrow range, so that some pairs are equal and every recipe is exact."""
    random = np.random.default_rng(1)
    low = 0 if case.dtype.startswith("u") else -100
    x1, x2 = (
        np.asarray(random.uniform(low, 100, shape)).astype(case.dtype)
        for shape in (case.shape1, case.shape2)
    )
    return x1, x2


@dataclass(frozen=True)
class Peer:
    work: Callable[[], object]
    output: Array

    def time_ms(self) -> float:
        """The output is written just before, as the server's is, so no page of it is new."""
        self.output.fill(0xCD)
        start = time.perf_counter()
        self.work()
        return (time.perf_counter() - start) * 1000


def published_steps(x1: Any, x2: Any, t: Any, y: Any) -> None:
    """configs/recipes/arithmetic-less_equal.recipe for float16, a call for each instruction."""
    torch.maximum(x1, x2, out=t)
    torch.sub(x2, t, out=t)
    t.abs_()
    t.clamp_(max=2.0**-24)
    t.mul_(2.0**12)
    t.mul_(2.0**12)
    t.add_(-1)
    t.abs_()
    y.copy_(t)


def make_peers(case: Case, x1: Array, x2: Array) -> dict[str, Peer]:
    """PyTorch works on NumPy's arrays, which are in huge pages where the system has them."""
    y = np.empty(np.broadcast_shapes(x1.shape, x2.shape), np.uint8)
    a, b = torch.from_numpy(x1), torch.from_numpy(x2)
    if case == RECIPE:
        t, out = torch.from_numpy(np.zeros_like(x1)), torch.from_numpy(y)
        return {"PyTorch": Peer(lambda: published_steps(a, b, t, out), y)}
    truths = y.view(np.bool_)
    peers = {"NumPy": Peer(lambda: np.less_equal(x1, x2, out=truths), y)}
    if case.dtype != "uint64":  # which PyTorch cannot order
        out = torch.from_numpy(truths)
        peers["PyTorch"] = Peer(lambda: torch.le(a, b, out=out), y)
    return peers
