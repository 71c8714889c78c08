"""A synthetic Korean corpus, filled in from model-written templates and word tables.

It is built to make a few analogies learnable in seconds. Scores on it show that the pipeline
works; they are no evidence of the quality of any vectors.
"""

import random
import tomllib
from dataclasses import dataclass, field
from importlib.resources import files

from kw2v.evaluation import AnalogySet, crossed
from kw2v.hangul import ends_in_consonant

_SENTENCES_PER_ROW = 300


@dataclass(frozen=True)
class _Word:
    """Formats `{word:은/는}` as the word and whichever particle fits it."""

    text: str

    def __format__(self, particles: str) -> str:
        after_consonant, _, after_vowel = particles.partition("/")
        return self.text + (after_consonant if ends_in_consonant(self.text) else after_vowel)


@dataclass(frozen=True)
class _Topic:
    templates: list[str]
    columns: list[str]
    rows: list[list[str]]
    analogies: dict[str, list[str]] = field(default_factory=dict)

    def sentence(self, row: list[str], rng: random.Random) -> str:
        words = [_Word(rng.choice(cell.split("|"))) for cell in row]
        return rng.choice(self.templates).format_map(dict(zip(self.columns, words, strict=True)))

    def pairs(self, left: str, right: str) -> list[tuple[str, str]]:
        return [
            (row[self.columns.index(left)], row[self.columns.index(right)]) for row in self.rows
        ]


def teaching_sentences(seed: int = 1) -> list[str]:
    """The synthetic corpus, shuffled; the same seed gives the same sentences."""
    rng = random.Random(seed)
    sentences = [
        topic.sentence(row, rng)
        for topic in _topics()
        for row in topic.rows
        for _ in range(_SENTENCES_PER_ROW)
    ]
    rng.shuffle(sentences)
    return sentences


def teaching_questions() -> AnalogySet:
    """Analogies over the very pairs that the corpus was written to teach."""
    sections = {
        section: crossed(topic.pairs(*columns))
        for topic in _topics()
        for section, columns in topic.analogies.items()
    }
    return AnalogySet("teaching set (synthetic, model-written)", sections)


def _topics() -> list[_Topic]:
    text = files("kw2v.demo").joinpath("teaching.toml").read_text(encoding="utf-8")
    return [_Topic(**topic) for topic in tomllib.loads(text).values()]
