"""Kiwi: the most accurate analyzer here, and several times slower than Mecab."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from kw2v.errors import import_extra
from kw2v.text.analyzers.base import Analyzer
from kw2v.text.analyzers.sejong import sejong_morpheme
from kw2v.text.morpheme import Morpheme, Unit

_kiwipiepy = import_extra("kiwipiepy", "kiwi")


class _Loaded:
    """The model takes seconds and 600 MB, so a process keeps one, on as many threads as asked."""

    kiwi: Any = None
    threads = 0

    @classmethod
    def on(cls, threads: int) -> Any:
        if threads > cls.threads:
            cls.kiwi, cls.threads = _kiwipiepy.Kiwi(num_workers=threads), threads
        return cls.kiwi


_morpheme = lru_cache(1 << 17)(sejong_morpheme)


class Kiwi(Analyzer):
    packages = ("kiwipiepy", "kiwipiepy_model")
    starts_slowly = True
    uses_threads = True

    def split(self, pieces: list[str], threads: int) -> Iterator[list[Unit]]:
        kiwi = _Loaded.on(threads)
        analyses = kiwi.tokenize(pieces) if threads > 1 else map(kiwi.tokenize, pieces)
        for text, tokens in zip(pieces, analyses, strict=True):
            yield list(self._morphemes(text, tokens))

    def _morphemes(self, text: str, tokens: list[Any]) -> Iterator[Morpheme]:
        done = 0
        for place, token in enumerate(tokens):
            form, tag, start = token.form, token.tag, token.start
            if not self.dictionary_forms:
                # 추운 is 춥 + ㄴ on the same two syllables; the first morpheme takes them.
                start = max(start, done)
                form = text[start : token.end]
            elif _is_root_of_predicate(tokens, place):
                continue
            elif place and _is_root_of_predicate(tokens, place - 1):
                root = tokens[place - 1]
                form, tag, start = root.form + form, "VA", root.start
            starts_word = start >= done and text[start - 1 : start] in ("", " ")
            done = max(done, token.end)
            if form.strip():
                yield _morpheme(form, tag, starts_word, self.dictionary_forms)


def _is_root_of_predicate(tokens: list[Any], place: int) -> bool:
    return (
        tokens[place].tag == "XR"
        and place + 1 < len(tokens)
        and tokens[place + 1].tag.startswith(("XSA", "XSV"))
    )
