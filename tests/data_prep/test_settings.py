from typing import Literal

import pytest

from data_prep.errors import UserError
from data_prep.settings import Settings, parse_assignments, read_yaml


class Inner(Settings):
    steps: int = 1
    rate: float = 0.1


class Outer(Settings):
    mode: Literal["fast", "slow"] = "fast"
    inner: Inner = Inner(steps=5)


def test_a_layer_keeps_the_defaults_that_it_does_not_name():
    settings = Outer.from_layers({"mode": "slow"}, parse_assignments(["inner.rate=1e-3"]))
    assert settings == Outer(mode="slow", inner=Inner(steps=5, rate=0.001))


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("inner.step=2", "inner: unknown key 'step'; the keys are: steps, rate"),
        ("mode=quick", "mode: Input should be 'fast' or 'slow'"),
        ("inner.rate=.nan", "inner.rate: .*finite"),
        ("mode", "KEY=VALUE"),
        ("mode=[", "not valid YAML"),
    ],
)
def test_a_mistake_is_named(assignment, message):
    with pytest.raises(UserError, match=message):
        Outer.from_layers(parse_assignments([assignment]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "a.yaml").write_text("mode: süß\r\n", encoding=encoding)
    assert read_yaml(tmp_path / "a.yaml") == {"mode": "süß"}
