"""Opening a model folder or any vector file."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from kw2v.checks import check_whole
from kw2v.console import log
from kw2v.errors import InputError, SettingError
from kw2v.exchange import binary, fasttext, npz, pickles, text
from kw2v.exchange.companion import read_companion
from kw2v.exchange.keys import tidy_vocabulary
from kw2v.exchange.source import Contents, Source
from kw2v.model import Model
from kw2v.model.folder import MANIFEST, read_model
from kw2v.model.foreign_keys import default_tokenizer
from kw2v.storage import StrPath, existing_path
from kw2v.text import Tokenizer


def load(
    path: StrPath,
    *,
    limit: int | None = None,
    tokenizer: Tokenizer | str | None = None,
    trust_pickle: bool = False,
) -> Model:
    """Open a model folder, or a vector file in any format, which is told from its content.

    Args:
        limit: read only the first rows, which are usually the most frequent words.
        tokenizer: for a vector file, what reads the words that are not keys. The default is the
            one saved beside the file, or else Mecab.
        trust_pickle: open gensim's own files. They are pickles, so you must trust their maker.
    """
    if limit is not None:
        check_whole("limit", limit)
    if isinstance(tokenizer, str):
        tokenizer = Tokenizer(tokenizer)
    found = existing_path(path)
    if found.is_dir():
        parts = _first_rows(read_model(found), limit)
        if tokenizer and tokenizer.settings() != parts["tokenizer"].settings():
            log.warning("%s is a model folder, and keeps its own tokenizer.", path)
    else:
        parts = _read_file(Source(found, limit), tokenizer, trust_pickle)
    return Model(**parts)


def _first_rows(parts: dict[str, Any], limit: int | None) -> dict[str, Any]:
    if limit is None or limit >= len(parts["words"]):
        return parts
    by_row = (name for name in ("words", "vectors", "counts") if parts[name] is not None)
    return parts | {name: parts[name][:limit] for name in by_row} | {"weights": None}


def _recognize(source: Source) -> tuple[str, Callable[[Source], Contents]]:
    if source.start.startswith(fasttext.MAGIC):
        return "fasttext", fasttext.read
    if source.start.startswith(npz.ZIP_MAGIC):
        return "npz", npz.read
    if pickles.SIGNATURE.match(source.start):
        return "gensim", pickles.read
    if binary.is_binary(source):
        return "binary", binary.read
    if text.has_header(source):
        return "text", text.read
    # A table of texts can end each line with one number, its label.
    if text.row_width(source) > 1:
        return "glove", text.read
    raise InputError(
        f"{source.path} is not a vector file that kw2v knows: {_advice(source.path, source.start)}."
    )


def _advice(path: Path, start: bytes) -> str:
    if (path.parent / MANIFEST).is_file():
        return f"give the model's folder, {path.parent}"
    if not start.strip():
        return "it is empty, so download or export it again"
    if start.lstrip().lower().startswith((b"<!doctype", b"<html", b"version https://git-lfs")):
        return "it is a web page or a Git LFS pointer, so download the file itself"
    return "give a model folder, or word2vec, GloVe, fastText, .npz or gensim vectors"


def _read_file(source: Source, tokenizer: Tokenizer | None, trust_pickle: bool) -> dict[str, Any]:
    if tokenizer and tokenizer.needs_fit:
        raise SettingError(
            f"{tokenizer.analyzer} learns from a corpus, and a vector file has none: "
            "choose another analyzer, or pass a fitted tokenizer."
        )
    format, read = _recognize(source)
    if format == "gensim" and not trust_pickle:
        raise InputError(
            f"{source.path} is a Python pickle, as gensim saves, and a pickle can carry harmful "
            "code: if you trust its maker, add --trust-pickle (trust_pickle=True in Python)."
        )
    with ThreadPoolExecutor(1) as other_core:
        # Checking the tokenizer file takes a pass of its own over the vectors.
        checked = other_core.submit(read_companion, source.path)
        contents = read(source)
    vectors, counts, subwords = contents.vectors, contents.counts, contents.subwords
    if vectors.ndim != 2 or len(vectors) != len(contents.keys) or not vectors.size:
        raise source.damaged("does not hold a row of numbers for each word")
    vocabulary = tidy_vocabulary(contents.keys, vectors)
    if not vocabulary.words:
        raise source.damaged("has no row with both a word and finite numbers")
    if vocabulary.repaired or vocabulary.skipped:
        log.warning(
            "%s: repaired %d keys (white space or a cut character) and skipped %d rows "
            "(no key, a repeated key, NaN or infinity).",
            *(source.path, vocabulary.repaired, vocabulary.skipped),
        )

    companion = checked.result()
    if companion and subwords:
        subwords = replace(subwords, jamo=companion.jamo)
    is_ours = companion and not companion.foreign_keys and tokenizer in (None, companion.tokenizer)
    if tokenizer is None and companion is None:
        log.info(
            "%s comes without a tokenizer: Mecab reads what is not a key (see --analyzer).",
            source.path.name,
        )
    figures = {"repaired_keys": vocabulary.repaired, "skipped_rows": vocabulary.skipped}
    return {
        "words": vocabulary.words,
        "vectors": vectors[vocabulary.rows],
        "tokenizer": tokenizer
        or (companion.tokenizer if companion else default_tokenizer(vocabulary.words)),
        "counts": None if counts is None else counts[vocabulary.rows],
        "record": {"file": {"format": format, "foreign_keys": not is_ours, **figures}},
        "subwords": subwords,
        "name": source.path.name,
    }
