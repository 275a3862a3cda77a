"""A public file by its name, from its own address or from a copy, and only with the right hash."""

from pathlib import Path

from data_prep.errors import UserError
from data_prep.own_files import file_digest
from data_prep.settings import read_yaml

SOURCES = read_yaml(Path(__file__).with_name("sources.yaml"))
_REMEDY = "--sources names a folder or another address that has it"


def fetch(name: str, sources: str | None, downloads: Path) -> Path:
    """A file that is already in `downloads` is not fetched again."""
    if sources is None:
        return _download(SOURCES[name]["url"], name, downloads)
    if sources.lower().startswith(("http://", "https://")):
        return _download(f"{sources.rstrip('/')}/{name}", name, downloads)
    path = Path(sources).expanduser() / name
    if not path.is_file():
        raise UserError(f"{path}: no such file; save {SOURCES[name]['url']} under that name")
    if file_digest(path) != SOURCES[name]["sha256"]:
        raise UserError(f"{path}: has another SHA-256 than the published file; replace it with {SOURCES[name]['url']}")
    return path


def _download(url: str, name: str, downloads: Path) -> Path:
    import pooch

    try:
        return Path(pooch.retrieve(url, f"sha256:{SOURCES[name]['sha256']}", name, downloads))
    except OSError as error:  # as all of the errors of `requests` are
        if error.errno:  # the disk's
            raise
        raise UserError(f"{url}: cannot be fetched ({error}). Repeat the command to go on; {_REMEDY}") from None
    except ValueError:
        raise UserError(f"{url}: has another SHA-256 than the published {name}; {_REMEDY}") from None
