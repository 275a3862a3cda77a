"""Parquet, read and written a batch at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from data_prep.errors import UserError
from data_prep.formats.source import Source

BATCH = 4096
_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), list: pa.list_(pa.string())}


def read_parquet(source: Source) -> Iterator[dict[str, Any]]:
    try:
        file = pq.ParquetFile(source.rewound(), buffer_size=1 << 20, pre_buffer=False)
        source.expect(file.metadata.num_rows)
        for batch in file.iter_batches(BATCH, use_threads=False):
            columns = [python_values(column) for column in batch.columns]
            yield from (dict(zip(batch.schema.names, row, strict=True)) for row in zip(*columns, strict=True))
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise UserError(f"{source.name}: not a readable Parquet file ({error}); export it again") from None


def python_values(array: pa.Array) -> list[Any]:
    """Python's values, with each number as it was meant and not as it is stored, however deeply it is nested."""
    kind = array.type
    if pa.types.is_dictionary(kind):
        return python_values(array.dictionary_decode())
    if pa.types.is_float32(kind):  # through text, 1.1 stays 1.1
        return array.cast(pa.string()).cast(pa.float64()).to_pylist()
    if pa.types.is_decimal(kind) and kind.scale > 0:  # the zeros are the column's, not the value's
        return [None if value is None else f"{value:f}".rstrip("0").rstrip(".") for value in array.to_pylist()]
    if pa.types.is_temporal(kind):
        return list(map(_moment, array))
    return _nested_values(array) if pa.types.is_nested(kind) else array.to_pylist()


def _nested_values(array: pa.Array) -> list[Any]:
    kind = array.type
    values: list[Any]
    if pa.types.is_struct(kind):
        fields = zip(*map(python_values, array.flatten()), strict=True)
        values = [dict(zip(kind.names, row, strict=True)) for row in fields]
    elif pa.types.is_map(kind):
        entries = array.cast(pa.list_(pa.struct([kind.key_field, kind.item_field])))
        values = [_as_dict(pairs or []) for pairs in python_values(entries)]
    else:
        items = iter(python_values(array.flatten()))
        values = [list(islice(items, length or 0)) for length in pc.list_value_length(array).to_pylist()]
    return [value if valid else None for value, valid in zip(values, array.is_valid().to_pylist(), strict=True)]


def _as_dict(pairs: list[dict[str, Any]]) -> dict[str, Any]:
    """A key that comes several times has all its values."""
    found: dict[str, list[Any]] = {}
    for key, value in map(dict.values, pairs):
        found.setdefault(key, []).extend(value if isinstance(value, list) else [value])
    return found


def _moment(scalar: pa.Scalar) -> Any:
    """A date that Python cannot hold stays Arrow's. That is no text, so it flags any record that uses it."""
    try:
        return scalar.as_py()
    except (OverflowError, ValueError):
        return scalar


def write_parquet(columns: Mapping[str, type], rows: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    schema = pa.schema([(name, _TYPES[kind]) for name, kind in columns.items()])
    remaining = iter(rows)
    with pq.ParquetWriter(file, schema) as writer:
        while batch := list(islice(remaining, 8 * BATCH)):
            writer.write_batch(pa.record_batch([list(column) for column in zip(*batch, strict=True)], schema=schema))
