"""Parquet, read and written a batch at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import IO, Any

import pyarrow as pa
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
            # Through text, a single-precision 1.1 stays 1.1.
            columns = [_widened(column) if column.type == pa.float32() else column for column in batch.columns]
            yield from pa.RecordBatch.from_arrays(columns, batch.schema.names).to_pylist(maps_as_pydicts="lossy")
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise UserError(f"{source.name}: not a readable Parquet file ({error}); export it again") from None


def _widened(column: pa.Array) -> pa.Array:
    return column.cast(pa.string()).cast(pa.float64())


def write_parquet(columns: Mapping[str, type], rows: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    schema = pa.schema([(name, _TYPES[kind]) for name, kind in columns.items()])
    remaining = iter(rows)
    with pq.ParquetWriter(file, schema) as writer:
        while batch := list(islice(remaining, 8 * BATCH)):
            writer.write_batch(pa.record_batch([list(column) for column in zip(*batch, strict=True)], schema=schema))
