"""From files and iterables to cached token ids."""

from kw2v.corpus.corpus import Corpus

__all__ = ["Corpus"]
