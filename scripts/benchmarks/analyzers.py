"""The five analyzers on KLUE-DP dev: agreement with its gold morphemes, and speed on one core"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import kw2v
from benchmarks import common

Bag = Counter[str]

_NOMINALS = ("NNG", "NNP", "NNB", "NP", "NR")
_STEMS = ("VV", "VA", "VX")


def run(data: Path, scratch: Path) -> None:
    texts, nominals, stems = zip(*_gold(data / "gold" / "klue-dp-v1.1_dev.tsv"), strict=True)
    common.header("Analyzer", "Nouns found, %", "Noun F1", "Predicates found, %", "Characters/s")
    lines = list(common.wikipedia_lines(data, every=10))
    for analyzer in ("kiwi", "mecab", "okt", "soynlp", "whitespace"):
        tokenizer = kw2v.Tokenizer(analyzer).fit([*texts, *lines])
        tokenizer.tokenize_many(lines[:1000])
        seconds, tokens = common.timed(tokenizer.tokenize_many, texts)
        keys = list(map(Counter, tokens))
        nouns = [Counter(key for key, tag in text if tag == "noun") for text in tokens.tagged()]
        f1 = 2 * _shared(nouns, nominals) / (_size(nouns) + _size(nominals))
        common.row(
            analyzer,
            f"{100 * _shared(keys, nominals) / _size(nominals):.1f}",
            f"{100 * f1:.1f}" if f1 else "no tags",
            f"{100 * _shared(keys, stems) / _size(stems):.1f}",
            f"{round(sum(map(len, texts)) / seconds, -3):,.0f}",
        )


def _gold(path: Path) -> Iterator[tuple[str, Bag, Bag]]:
    """Each sentence with its nominals and its predicates in dictionary form."""
    for sentence in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in sentence.splitlines() if line[:1].isdigit()]
        forms = [form for row in rows for form in row[2].split()]
        tags = [tag for row in rows for tag in row[3].split("+")]
        if rows and len(forms) == len(tags):
            morphemes = list(zip(forms, tags, strict=True))
            yield (
                " ".join(row[1] for row in rows),
                Counter(form for form, tag in morphemes if tag in _NOMINALS),
                Counter(form + "다" for form, tag in morphemes if tag in _STEMS),
            )


def _shared(found: list[Bag], gold: tuple[Bag, ...]) -> int:
    return sum((ours & theirs).total() for ours, theirs in zip(found, gold, strict=True))


def _size(bags: list[Bag] | tuple[Bag, ...]) -> int:
    return sum(bag.total() for bag in bags)
