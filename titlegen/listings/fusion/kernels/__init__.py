"""The loops over a set's characters, forms and pairs of forms, compiled by numba. They use nothing outside."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_VERSION = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def compiled(function: Function) -> Function:
    """Compiled at its first call, and kept on disk wherever a folder can be written."""
    # numba notices a change only in the function's own file, but a kernel holds what it uses from the others.
    function.__qualname__ += f"_{_VERSION:x}"
    try:
        return cast(Function, numba.njit(function, error_model="numpy", cache=True))
    except RuntimeError:
        return cast(Function, numba.njit(function, error_model="numpy"))


@intrinsic
def _borrowed(_: Any, array: Any) -> tuple[Any, Callable[..., Any]]:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        view = context.make_array(array)(context, builder, arguments[0])
        view.meminfo = view.meminfo.type(None)
        return view._getvalue()

    return array(array), generate


# An array that Python holds throughout the call, without its reference count. Counting would take half of the time.
borrowed = cast(Callable[[Any], Any], _borrowed)
