"""Typed settings that reject unknown keys, built from layers: defaults, a preset, a YAML file, `--set`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from data_prep.errors import UserError


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and (unknown := [key for key in given if key not in cls.model_fields]):
            raise ValueError(f"unknown key {unknown[0]!r}; the keys are: {', '.join(cls.model_fields) or '(none)'}")
        return given

    @classmethod
    def from_layers(cls, *layers: Mapping[str, Any]) -> Self:
        """Later layers win, key by key, so a nested group keeps the defaults that no layer names."""
        nested = {name: field.default for name, field in cls.model_fields.items()}
        defaults = {name: value.model_dump() for name, value in nested.items() if isinstance(value, Settings)}
        try:
            return cls.model_validate(merge(defaults, *layers))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "settings"
            raise UserError(f"{place}: {first['msg'].removeprefix('Value error, ')}") from None


def merge(*layers: Mapping[str, Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            both_nested = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
            merged[key] = merge(merged[key], value) if both_nested else value
    return merged


def flatten(layer: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """`{"a": {"b": 1}}` as `{"a.b": 1}`."""
    flat: dict[str, Any] = {}
    for key, value in layer.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {prefix + key: value}
    return flat


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """`training.epochs=3` as `{"training": {"epochs": 3}}`. Values are YAML."""
    layers = []
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise UserError(f"--set {assignment}: write KEY=VALUE, such as training.epochs=3")
        value = _parse_yaml(text, f"--set {assignment}")
        for part in reversed(key.strip().split(".")):
            value = {part: value}
        layers.append(value)
    return merge(*layers)


def read_yaml(path: Path) -> dict[str, Any]:
    content = _parse_yaml(path.read_bytes(), str(path))
    if not isinstance(content, dict | None):
        raise UserError(f"{path}: expected lines of the form `key: value`")
    return content or {}


def _parse_yaml(text: str | bytes, place: str) -> Any:
    try:
        return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise UserError(f"{place}: not valid YAML: {' '.join(str(error).split())}") from None
