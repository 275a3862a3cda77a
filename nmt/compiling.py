"""Loops compiled by numba. Importing it takes half a second, so only what runs them does."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# A division by zero is not checked for, and a multiplication may be fused with an addition.
ARITHMETIC: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}}


def compiled(function: Function) -> Function:
    """Compiled at its first call, and kept on disk if a folder can be written. It uses nothing outside its package."""
    # numba notices a change only in the function's own file, but the result holds what it uses from others.
    function.__qualname__ += f"_{_version(Path(function.__code__.co_filename).parent):x}"
    jit = partial(numba.njit, function, nogil=True, **ARITHMETIC)
    try:
        return cast(Function, jit(cache=True))
    except RuntimeError:
        return cast(Function, jit())


@cache
def _version(package: Path) -> int:
    return crc32(b"".join(path.read_bytes() for path in [Path(__file__), *sorted(package.glob("*.py"))]))
