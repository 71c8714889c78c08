"""A shard: a batch of records, tokenized by one task into one file."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from kw2v.corpus.records import Record, Summary
from kw2v.storage import replacing_file
from kw2v.text import Tokenizer
from kw2v.text.tokens import Tokens

SHARD_CHARACTERS = 400_000
_RECORD_OVERHEAD = 8
_BROKEN_CHARACTER = re.compile("[\0\ud800-\udfff\ufffd]")


@dataclass(frozen=True)
class Shard:
    tokens: Tokens
    text: bytes
    """The passages as UTF-8, each ended by a line break."""
    summary: Summary

    def save(self, path: Path) -> None:
        notes = json.dumps([self.tokens.keys, asdict(self.summary)], ensure_ascii=False)
        blobs = [np.frombuffer(blob, np.uint8) for blob in (notes.encode(), self.text)]
        with replacing_file(path) as draft:
            np.savez(draft, *blobs, self.tokens.ids, self.tokens.marks, self.tokens.offsets)

    @classmethod
    def load(cls, path: Path) -> "Shard":
        with np.load(path) as arrays:
            notes, text, ids, marks, offsets = arrays.values()
        keys, summary = json.loads(notes.tobytes())
        return cls(Tokens(keys, ids, marks, offsets), text.tobytes(), Summary(**summary))


def batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += len(record.text) + _RECORD_OVERHEAD
        if size >= SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def passages(record: Record) -> list[str]:
    """The record's texts that are not blank, each on one line."""
    texts = record.extract(record.text) if record.extract else [record.text]
    return [passage for text in texts if (passage := text.replace("\n", " ").strip())]


def tokenize_shard(
    records: list[Record], tokenizer: Tokenizer, threads: int, skipped: list[str]
) -> Shard:
    summary = Summary(read=len(records) + len(skipped), skipped=skipped)
    texts: list[str] = []
    for record in records:
        found = passages(record)
        summary.empty += not found
        summary.repaired += bool(_BROKEN_CHARACTER.search(record.text))
        texts += found
    text = "\n".join([*texts, ""]).encode(errors="ignore")
    return Shard(tokenizer.tokenize_many(texts, threads), text, summary)
