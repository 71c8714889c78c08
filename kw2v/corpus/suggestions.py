"""New words for the user dictionary, found in the corpus."""

from typing import Any

from kw2v.corpus.corpus import Corpus
from kw2v.text.morpheme import GRAMMAR_TAGS


def suggest_words(source: Any, topn: int = 100, **building: Any) -> list[tuple[str, int]]:
    """Nouns that soynlp finds and the corpus's tokenizer cuts apart, most frequent first.

    The counts are from a sample, where the corpus is large. `building` goes to `Corpus.build`.
    """
    from kw2v.text.analyzers.soynlp import extract_nouns

    corpus = source if isinstance(source, Corpus) else Corpus.build(source, **building)
    nouns = extract_nouns(corpus.texts())
    analyses = corpus.tokenizer.tokenize_many(nouns).tagged()
    suggestions = [
        (noun, count)
        for (noun, count), parts in zip(nouns.items(), analyses, strict=True)
        # soynlp also takes 내가 and 영화다 for nouns; there the analyzer knows better.
        if len(parts) > 1 and parts[-1][1] not in GRAMMAR_TAGS
    ]
    return sorted(suggestions, key=lambda suggestion: -suggestion[1])[:topn]
