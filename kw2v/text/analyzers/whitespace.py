"""Words between spaces and punctuation: the baseline that shows what morphemes gain."""

from collections.abc import Iterable

import regex

from kw2v.text.analyzers.base import Analyzer
from kw2v.text.morpheme import Morpheme

_WORD_OR_NOT = regex.compile(r"(?:[\p{L}\p{M}\p{N}]|(?<=\d)[.,](?=\d))+|[^\p{L}\p{M}\p{N}]+")


class Whitespace(Analyzer):
    gives_tags = False

    def analyze(self, units: list[str], threads: int) -> Iterable[list[Morpheme]]:
        for eojeol in units:
            forms = [eojeol] if eojeol.isalnum() else _WORD_OR_NOT.findall(eojeol)
            yield [Morpheme(form, "other", place == 0) for place, form in enumerate(forms)]
