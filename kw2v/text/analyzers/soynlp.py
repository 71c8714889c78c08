"""soynlp: word boundaries learned from the corpus, with no dictionary."""

import gc
import math
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import regex

from kw2v.text.analyzers.base import Analyzer
from kw2v.text.morpheme import Morpheme

# Learning takes about 150 bytes per character.
_SAMPLE_CHARACTERS = 6_000_000
_MIN_FREQUENCY = 5
_HANGUL_RUN = re.compile("[가-힣]+")
_SCRIPT_RUN = regex.compile(r"(?V1)[가-힣]+|\d+|[[\p{L}\p{M}]--[가-힣]]+|[^\p{L}\p{M}\d]+")


def _soynlp() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import soynlp
    return soynlp


@contextmanager
def _collector_paused() -> Iterator[None]:
    """soynlp makes millions of small objects, which the collector would scan again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _hangul_sample(texts: Iterable[str]) -> list[str]:
    """Evenly spaced texts from a stream of unknown length, with only their Hangul."""
    sample: list[str] = []
    stride, size = 1, 0
    for number, text in enumerate(texts):
        if number % stride == 0:
            sample.append(" ".join(_HANGUL_RUN.findall(Analyzer.normalize(text))))
            size += len(sample[-1])
        if size > _SAMPLE_CHARACTERS:
            sample, stride = sample[::2], stride * 2
            size = sum(map(len, sample))
    return sample


@_collector_paused()
def extract_nouns(texts: Iterable[str]) -> dict[str, int]:
    """Words of two syllables or more that take particles as nouns do, with their counts."""
    extractor = _soynlp().noun.LRNounExtractor_v2(verbose=False, extract_compound=False)
    if not any(sample := _hangul_sample(texts)):
        return {}
    # This step only works out a figure for soynlp's own messages, in a third of the time.
    extractor._check_covered_eojeols = lambda nouns: None
    nouns = extractor.train_extract(sample, min_noun_frequency=_MIN_FREQUENCY, reset_lrgraph=False)
    return {noun: int(score.frequency) for noun, score in sorted(nouns.items()) if len(noun) > 1}


class Soynlp(Analyzer):
    packages = ("soynlp",)
    gives_tags = False
    learns = True
    starts_slowly = True

    @classmethod
    @_collector_paused()
    def learn(cls, texts: Iterable[str]) -> dict[str, float]:
        """A word holds together (cohesion) and is followed by many things (branching entropy)."""
        extractor = _soynlp().word.WordExtractor(min_frequency=_MIN_FREQUENCY, verbose_points=0)
        extractor.train(_hangul_sample(texts))
        return {
            word: round(float(score.cohesion_forward) * math.exp(score.right_branching_entropy), 6)
            for word, score in sorted(extractor.extract().items())
            if score.cohesion_forward > 0
        }

    @cached_property
    def _tokenizer(self) -> Any:
        return _soynlp().tokenizer.LTokenizer(dict(self.scores))

    def analyze(self, units: list[str], threads: int) -> Iterable[list[Morpheme]]:
        for eojeol in units:
            forms: list[str] = []
            for run in _SCRIPT_RUN.findall(eojeol):
                forms += self._tokenizer.tokenize(run) if _HANGUL_RUN.match(run) else [run]
            yield [Morpheme(form, "other", place == 0) for place, form in enumerate(forms)]
