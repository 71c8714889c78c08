"""Text that is already tokens between spaces: case and punctuation stay."""

from kw2v.text.analyzers.base import Analyzer
from kw2v.text.normalize import normalize_tokens


class Pretokenized(Analyzer):
    gives_tags = False

    normalize = staticmethod(normalize_tokens)
