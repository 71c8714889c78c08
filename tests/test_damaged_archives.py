"""Whichever byte of a zip-based file is wrong, it is read or refused by name."""

import zipfile

import numpy as np
import pytest

import kw2v
from kw2v.corpus.readers.files import File


def vectors(model, path):
    kw2v.export(model, path, "npz")
    return kw2v.load


def encoder(model, path):
    model.encoder(4).save(path)
    return kw2v.Encoder.load


def texts(model, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("글.txt", "사과를 먹었다")
    return lambda path: [list(member.lines()) for member in File(path, path.name, True).members()]


@pytest.mark.parametrize("write", [vectors, encoder, texts])
def test_each_wrong_byte(tmp_path, write):
    path = tmp_path / "saved.zip"
    read = write(kw2v.Model(["가"], np.ones((1, 2)), kw2v.Tokenizer("pretokenized")), path)
    content, refusals = path.read_bytes(), []
    for at, byte in enumerate(content):
        path.write_bytes(content[:at] + bytes([byte ^ 0x41]) + content[at + 1 :])
        try:
            read(path)
        except kw2v.Kw2vError as error:
            refusals.append(str(error))
    assert refusals and all(path.name in refusal for refusal in refusals)
