"""E-commerce titles in English, German and French, from sellers' listings or a page's attributes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from data_prep.errors import UserError

if TYPE_CHECKING:
    from titlegen.grouping.rows import group
    from titlegen.model import Model, load
    from titlegen.training import train

__all__ = ["Model", "UserError", "group", "load", "train"]

# Imported on first use, so that `titlegen --help` waits for no library.
_MODULES = {"Model": "model", "group": "grouping.rows", "load": "model", "train": "training"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'titlegen' has no attribute {name!r}")
    return getattr(import_module(f"titlegen.{_MODULES[name]}"), name)
