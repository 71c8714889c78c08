import pytest

from kw2v.corpus.records import Summary
from kw2v.corpus.shards import passages
from kw2v.corpus.sources import open_source


class Texts(list):
    """The passages of a source, with the reader's account and the records beside them."""


@pytest.fixture(scope="session")
def read_source():
    def read(source, **reading):
        texts = Texts()
        texts.summary = Summary()
        with open_source(source, **reading) as opened:
            texts.records = list(opened.records(texts.summary))
        texts += [text for record in texts.records for text in passages(record)]
        return texts

    return read


@pytest.fixture(scope="session")
def read(read_source, tmp_path_factory):
    """Save text or bytes under a name, and read that file."""
    folder = tmp_path_factory.mktemp("연구 자료")

    def save_and_read(name, content, **reading):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_source(folder / name, **reading)

    return save_and_read
