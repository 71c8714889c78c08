"""Answering raw Korean with keys that another tool's tokenizer made."""

import re
from dataclasses import replace
from functools import cached_property

from kw2v.model import Encoder, Lookup, Model
from kw2v.model.encoder import Texts
from kw2v.text import Tokenizer
from kw2v.text.tokenizer import TAG_SEPARATOR

_TAGGED = re.compile(r"(.+)/([A-Z][A-Za-z+-]+|[a-z]{4,12})")
_SEJONG_PREDICATE = re.compile(r"V[VAXC].?(-[A-Z])?|XS[VA](-[A-Z])?")
_COMMONEST_STEMS = ("하", "있", "되")
_WORDS_SAMPLED = 5000


def default_tokenizer(words: list[str]) -> Tokenizer:
    """Mecab, giving 먹 where the keys are bare stems and 먹다 otherwise."""
    common = set(words[:_WORDS_SAMPLED])
    stems = sum(stem in common for stem in _COMMONEST_STEMS)
    dictionary_forms = sum(f"{stem}다" in common for stem in _COMMONEST_STEMS)
    return Tokenizer("mecab", dictionary_forms=dictionary_forms >= stems)


class ImportedModel(Model):
    """A model whose index also knows each key as our tokenizer would spell it.

    So kbs finds KBS, 사과 finds 사과/Noun and 먹다 finds 먹/VV, unless they are keys themselves.
    """

    @cached_property
    def index(self) -> dict[str, int]:
        index = {word: row for row, word in enumerate(self.words)}
        common = self.words[:_WORDS_SAMPLED]
        has_tags = 2 * sum(bool(_TAGGED.fullmatch(word)) for word in common) > len(common)
        for row, word in enumerate(self.words):
            index.setdefault(word.lower(), row)
            if has_tags and (tagged := _TAGGED.fullmatch(word)):
                form, tag = tagged.groups()
                index.setdefault(form.lower() + "다" * bool(_SEJONG_PREDICATE.fullmatch(tag)), row)
        return index

    def key(self, word: str) -> str | None:
        spelling = super().key(word)
        return spelling and self.words[self.index[spelling]]

    def lookup(self, word: str) -> Lookup:
        found = super().lookup(word)
        return replace(found, keys=tuple(self.words[self.index[key]] for key in found.keys))

    def encoder(
        self, max_length: int | None = None, *, top: int | None = None, texts: Texts | None = None
    ) -> Encoder:
        """An encoder has one spelling for each id, so it gets the one that the tokenizer gives."""
        words = list(self.words)
        if self.tokenizer.analyzer != "pretokenized":
            for spelling, row in self.index.items():
                if TAG_SEPARATOR in spelling or not self.tokenizer.tagged:
                    words[row] = spelling
        plain = Model(words, self.vectors, self.tokenizer, subwords=self.subwords, name=self.name)
        return plain.encoder(max_length, top=top, texts=texts)
