"""An input file as bytes or lines of text, whether it is plain, compressed or standard input."""

import gzip
import io
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, cast

from data_prep.errors import UserError

STANDARD_INPUT = Path("-")
LONGEST_LINE = 16_000_000  # characters of one line, or of one record in a JSON document
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
ENCODING_SAMPLE = 32 << 20  # bytes; a catalogue's first accent can come late
HEAD = 32_000  # characters that show the format
_ZIP = b"PK\x03\x04"


@dataclass(frozen=True)
class Reading:
    """What a user can say about a file where its content leaves a doubt."""

    columns: Mapping[str, str] = field(default_factory=dict)  # the column for `id`, `listing`, `title` or `lang`
    slots: Sequence[str] = ()  # the columns that are slots; `name=Column` renames one
    part: str | None = None  # a workbook's sheet, or a zip's file
    encoding: str | None = None
    delimiter: str | None = None
    expect: Callable[[int], None] | None = None  # is told about how many records will come
    platform: str | None = None  # a built-in one's name, or a YAML file

    @property
    def names(self) -> set[str]:
        """The columns that the user named, in lower case."""
        named = (*self.columns.values(), *(slot.split("=")[-1] for slot in self.slots))
        return {name.strip().lower() for name in named}


class Source:
    """Bytes that can be read more than once."""

    def __init__(self, path: Path, name: str, stream: IO[bytes], reading: Reading) -> None:
        self.path = path
        self.name = name  # as messages call it
        self.reading = reading
        self._stream = stream

    def rewound(self) -> IO[bytes]:
        self._stream.seek(0)
        return self._stream

    def starts_with(self, signature: bytes) -> bool:
        return self.rewound().read(len(signature)) == signature

    @cached_property
    def encoding(self) -> str:
        if self.reading.encoding:
            return self.reading.encoding
        import chardet

        sample = self.rewound().read(ENCODING_SAMPLE)
        found = chardet.detect(sample, max_bytes=ENCODING_SAMPLE, include_encodings=ENCODINGS, compat_names=False)
        if not found["encoding"]:
            raise UserError(f"{self.name}: not text, xlsx or Parquet; if it is text, name its --encoding")
        return found["encoding"]

    @contextmanager
    def text(self, newline: str | None = None) -> Iterator[IO[str]]:
        """A byte that the encoding lacks becomes a lone surrogate, which flags its record and no other."""
        encoding = self.encoding  # finding it moves the stream
        try:
            decoded = io.TextIOWrapper(self.rewound(), encoding, "surrogateescape", newline)
        except LookupError:
            raise UserError(f"--encoding {self.encoding}: unknown; try utf-8, cp1252, utf-16 or mac-roman") from None
        try:
            yield decoded
        except UnicodeError:
            raise UserError(f"{self.name}: not valid {self.encoding}; save it again, or name its --encoding") from None
        finally:
            if not self._stream.closed:
                decoded.detach()

    @cached_property
    def head(self) -> str:
        with self.text() as text:
            return text.read(HEAD).lstrip("\ufeff")

    def lines(self) -> Iterator[str]:
        """Each with its line feed. Titles may hold U+2028 and U+0085, which end no line here."""
        with self.text() as text:
            for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
                if len(line) == LONGEST_LINE:
                    raise UserError(f"{self.name}, line {number}: over {LONGEST_LINE:,} characters; split the record")
                yield line.lstrip("\ufeff")  # files that were joined have a mark at each seam

    def expect(self, records: int) -> None:
        if self.reading.expect:
            self.reading.expect(records)

    def expect_lines(self) -> None:
        """About one record a line. Counting is skipped where it would mean decompressing the file twice."""
        if self.reading.expect and isinstance(self._stream, io.BufferedReader | io.BufferedRandom):
            self.expect(sum(block.count(b"\n") for block in iter(partial(self.rewound().read, 1 << 20), b"")))

    def is_workbook(self) -> bool:
        return self.starts_with(_ZIP) and "[Content_Types].xml" in zipfile.ZipFile(self.rewound()).namelist()


@contextmanager
def open_source(path: Path, reading: Reading) -> Iterator[Source]:
    name = "standard input" if path == STANDARD_INPUT else str(path)
    try:
        with ExitStack() as stack:
            stream: IO[bytes] = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            if path == STANDARD_INPUT or not stream.seekable():
                piped, stream = stream, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(piped, stream)
            source = Source(path, name, stream, reading)
            if source.starts_with(b"\x1f\x8b"):
                source = Source(
                    path, name, cast(IO[bytes], gzip.GzipFile(fileobj=source.rewound(), mode="rb")), reading
                )
            if source.starts_with(_ZIP) and not source.is_workbook():
                archive = zipfile.ZipFile(source.rewound())
                member = _choose_member(archive, source)
                source = Source(path, f"{name}, {member.filename}", stack.enter_context(archive.open(member)), reading)
            yield source
    except (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
        raise UserError(f"{name}: damaged or cut short ({error}); copy or export it again") from None


def _choose_member(archive: zipfile.ZipFile, source: Source) -> zipfile.ZipInfo:
    if "mimetype" in archive.namelist():
        raise UserError(f"{source.name}: an OpenDocument file; save it as xlsx or CSV")
    files = [member for member in archive.infolist() if not member.is_dir()]
    files = [member for member in files if not Path(member.filename).name.startswith(".")]
    part = source.reading.part
    named = [member for member in files if part in (member.filename, Path(member.filename).stem)]
    chosen = files if len(files) == 1 else named
    if len(chosen) != 1:
        names = ", ".join(Path(member.filename).stem for member in files[:20]) or "nothing"
        raise UserError(f"{source.name}: holds {names}; choose one with --part NAME")
    if chosen[0].flag_bits & 1:
        raise UserError(f"{source.name}: needs a password; unpack it first")
    return chosen[0]
