import pytest

import titlegen
from data_prep.files import Reading, read_records


@pytest.fixture
def read(tmp_path):
    def records(content, name="input", lang=None, **reading):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(tmp_path / name, lang, Reading(**reading)))

    return records


@pytest.fixture
def titles(read):
    def written(content, lang="en", model=None, **reading):
        return [result["title"] for result in (model or titlegen.load()).generate(read(content, lang=lang, **reading))]

    return written
