"""Text that is already tokens between spaces: case and punctuation stay."""

from collections.abc import Iterable

from kw2v.text.analyzers.base import Analyzer
from kw2v.text.morpheme import Morpheme
from kw2v.text.normalize import normalize_tokens


class Pretokenized(Analyzer):
    gives_tags = False

    normalize = staticmethod(normalize_tokens)

    def analyze(self, units: list[str], threads: int) -> Iterable[list[Morpheme]]:
        return ([Morpheme(token, "other", True)] for token in units)
