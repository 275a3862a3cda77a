"""Titles for Arrow batches, which is how Ray Data and Spark hand out their rows."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import orjson
import pyarrow as pa

from data_prep.errors import UserError
from data_prep.formats.json_text import as_record_row
from data_prep.formats.parquet import python_values
from titlegen import model_folder
from titlegen.model import Model, load

Batch = TypeVar("Batch", pa.RecordBatch, pa.Table)

_TEXTS = pa.list_(pa.string())
SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("title", pa.string()),
        ("confidence", pa.float64()),
        ("flags", _TEXTS),
        ("old_title", pa.string()),
        ("added", _TEXTS),
        ("removed", _TEXTS),
        ("fixed", _TEXTS),
        ("alternatives", _TEXTS),
        ("suggestions", _TEXTS),
        ("disputed", _TEXTS),
        ("problem", pa.string()),
    ]
)


def title_batches(
    batches: Batch | Iterable[Batch],
    model: str | os.PathLike[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    **options: Any,
) -> Iterator[Batch]:
    """For each batch of records, a batch of results in `SCHEMA`, with a row for each record in its order.

    Ray passes one table, and Spark an iterator of record batches. `model` and `settings` are those of `load`, and a
    process loads them once. `options` are those of `Model.generate`.
    """
    if options.get("each_language"):
        raise UserError("each_language gives a record several results; give each language a record with its `lang`")
    manifest = Path(model or "", model_folder.MANIFEST)
    trained_at = manifest.stat().st_mtime_ns if model and manifest.is_file() else None
    loaded = _loaded(
        Path(model) if isinstance(model, os.PathLike) else model,
        orjson.dumps(dict(settings or {}), default=str),
        trained_at,
    )
    for batch in [batches] if isinstance(batches, pa.RecordBatch | pa.Table) else batches:
        yield type(batch).from_pylist(_results(loaded, batch, options), schema=SCHEMA)


@lru_cache(maxsize=4)
def _loaded(model: str | Path | None, settings: bytes, trained_at: int | None) -> Model:
    """An engine's worker outlives a job, so a folder that was trained again is loaded again."""
    return load(model, orjson.loads(settings))


def _results(model: Model, batch: pa.RecordBatch | pa.Table, options: Mapping[str, Any]) -> list[dict[str, Any]]:
    if not batch.num_rows:
        return []
    table = pa.table(batch)
    columns = {name.strip().lower(): column for name, column in zip(table.column_names, table.columns, strict=True)}
    if "id" not in columns or not columns.keys() & {"listings", "slots"}:
        raise UserError(
            f"a batch needs the columns `id`, and `listings` or `slots`; this one has {', '.join(table.column_names)}"
        )
    used = columns.keys() & {"id", "lang", "listings", "slots"}
    read = {name: python_values(columns[name].combine_chunks()) for name in used}
    records = [as_record_row(dict(zip(read, row, strict=True))) for row in zip(*read.values(), strict=True)]
    # A record's number would mean nothing outside its batch, so a missing id stays missing.
    return [
        {**result, "id": None if record["id"] in (None, "") else str(result["id"])}
        for record, result in zip(records, model.generate(records, **options), strict=True)
    ]
