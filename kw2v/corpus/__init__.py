"""From files and iterables to cached token ids."""

from kw2v.corpus.corpus import Corpus
from kw2v.corpus.sources import read_labelled

__all__ = ["Corpus", "read_labelled"]
