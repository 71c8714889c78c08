"""What the page shows for one model, as JSON values. All language logic is on this side."""

from contextlib import suppress
from typing import Any

from kw2v.corpus import Corpus
from kw2v.errors import InputError
from kw2v.model import Model
from kw2v.model.neighbourhood import neighbourhood
from kw2v.research.examples import examples, training_corpus


class NoCorpusError(InputError):
    """There is no text to take examples from."""


class Panel:
    def __init__(self, model: Model, name: str, corpus: Corpus | None) -> None:
        self.model = model
        self.name = name
        self._corpus = corpus
        # Whatever is built on first use is built now, so that the first query is as quick as any.
        self.answer(model.words[0], 1, "pca")
        model.key("")
        with suppress(InputError):
            self.examples(model.words[-1:])

    def summary(self) -> dict[str, Any]:
        model = self.model
        size = {"words": len(model), "dimensions": model.vector_size}
        return {"name": self.name, **size, "analyzer": model.tokenizer.analyzer}

    def answer(self, query: str, topn: int, method: str) -> dict[str, Any]:
        found = neighbourhood(self.model, query, topn, method)
        terms = [
            {
                "word": term.word,
                "sign": sign,
                "route": term.route,
                "keys": [{"word": key, "count": self._count(key)} for key in term.keys],
                "tokens": self._tokens(term.word),
            }
            for sign, term in found.terms
        ]
        neighbours = [
            {"word": word, "cosine": cosine, "count": self._count(word)}
            for word, cosine in found.neighbours
        ]
        return {"terms": terms, "neighbours": neighbours, "points": found.points.tolist()}

    def examples(self, words: list[str]) -> dict[str, Any]:
        if self._corpus is None:
            try:
                self._corpus = training_corpus(self.model)
            except InputError as error:
                raise NoCorpusError(error) from None
        found = examples(self.model, words, corpus=self._corpus)
        passages = [self._marked(passage, found.keys) for passage in found]
        return {"keys": found.keys, "total": found.total, "passages": passages}

    def _marked(self, passage: str, keys: tuple[str, ...]) -> list[tuple[str, bool]]:
        """Each word between spaces, and whether it holds one of the keys."""
        tokenizer, words = self.model.tokenizer, passage.split()
        # Out of context a word may be analyzed differently, so its spelling counts too.
        forms = [form for key in keys if len(form := tokenizer.form(key)) > 1]
        return [
            (word, any(key in tokens for key in keys) or any(form in word for form in forms))
            for word, tokens in zip(words, tokenizer.tokenize_many(words), strict=True)
        ]

    def _tokens(self, word: str) -> list[str]:
        tokenizer = self.model.tokenizer
        return tokenizer(tokenizer.form(word) if word in self.model.index else word)

    def _count(self, key: str) -> int | None:
        counts = self.model.counts
        return None if counts is None else int(counts[self.model.index[key]])
