"""The tokenizer: normalize, analyze, filter, form the key."""

import os
import re
import threading
from bisect import insort
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from importlib.metadata import version
from itertools import compress
from typing import Any

import numpy as np

from kw2v.decoding import read_text
from kw2v.errors import InputError, SettingError
from kw2v.storage import StrPath, value_digest
from kw2v.text.analyzers import Analyzer, analyzer_class
from kw2v.text.filters import Filter
from kw2v.text.intake import each_word
from kw2v.text.lexicon import Lexicon
from kw2v.text.morpheme import GRAMMAR_TAGS, TAGS, Unit
from kw2v.text.names import PARTICLE_JOINT, NameJoiner
from kw2v.text.normalize import JOINER, pieces
from kw2v.text.tokens import Tokens
from kw2v.text.user_words import UserWords

# Raise this whenever the same settings come to give other tokens: it retires cached corpora.
_RULES_VERSION = 2
TAG_SEPARATOR = "/"
_JOINED_EMOJI = re.compile(f"[^ ]*{JOINER}[^ ]*")


def word_list(words: StrPath | Iterable[str] | None) -> list[str]:
    """The words themselves, or those of a file that has them on lines or between commas."""
    if isinstance(words, str | os.PathLike):
        # Other tools' dictionaries have more columns, after a tab or Mecab's run of commas.
        lines = (re.split("\t|,,,", line.strip())[0] for line in read_text(words).splitlines())
        words = [word.strip(' "') for line in lines for word in re.split(r",(?!\d{3})", line)]
    return [] if words is None else list(filter(None, each_word(words)))


@dataclass(frozen=True)
class Tokenizer:
    """Turns raw Korean into vocabulary keys: `Tokenizer()("사과를 먹었다")`.

    Args:
        analyzer: "mecab", "okt", "soynlp", "kiwi", "whitespace" or "pretokenized".
        user_words: nouns to keep whole: a list, or a file with one on each line.
        dictionary_forms: give 춥다 for 추운.
        pos: keep only these parts of speech, such as ["noun", "verb"].
        tagged: add the part of speech to each key, as in 배/noun.
        stop_words: words to drop, spelled as keys (하다, not 했다): a list or a file.
        punctuation: keep punctuation and symbols. Emoji are always kept.
        scores: what soynlp learned from a corpus; see `fit`.
        names: split names to join, learned from a corpus; see `Corpus.build`.
    """

    analyzer: str = "mecab"
    _: KW_ONLY
    user_words: Sequence[str] = ()
    dictionary_forms: bool = True
    pos: Sequence[str] = ()
    tagged: bool = False
    stop_words: Sequence[str] = ()
    punctuation: bool = False
    scores: Mapping[str, float] | None = field(default=None, repr=False, hash=False)
    names: Sequence[str] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        self._set("analyzer", str(self.analyzer).lower())
        normalize = self.adapter.normalize
        entries = set(map(normalize, word_list(self.user_words)))
        self._set("user_words", tuple(sorted(entries - {""})))
        stop_words = normalize(" ".join(word_list(self.stop_words))).split()
        self._set("stop_words", tuple(sorted(set(stop_words))))
        self._set("names", tuple(self.names))
        tags = self.pos.split(",") if isinstance(self.pos, str) else self.pos or ()
        self._set("pos", tuple(sorted({tag.strip().lower() for tag in tags})))
        if unknown := [tag for tag in self.pos if tag not in TAGS]:
            raise SettingError(
                f"There is no part of speech {unknown[0]!r}: choose from {', '.join(TAGS)}."
            )
        if (self.pos or self.tagged) and not self.adapter.gives_tags:
            raise SettingError(
                f"The {self.analyzer} analyzer knows no parts of speech: "
                "leave out pos and tagged, or use mecab, okt or kiwi."
            )

    def __call__(self, text: str) -> list[str]:
        with self._lock:
            keys, marks = self._lexicon.keys(self._units(self._pieces(text), threads=1))
        wanted = self._filter
        if (self.names and self._joiner.could_hold_a_name(keys)) or (
            wanted and wanted.could_hold_a_run(keys)
        ):
            return next(iter(self.tokenize_many([text])))
        return list(compress(keys, map(wanted.keeps, keys, marks))) if wanted else keys

    def tokenize_many(self, texts: Iterable[str], threads: int = 1) -> Tokens:
        """The tokens of many texts at once; iterating the result gives a list for each."""
        all_pieces: list[str] = []
        first_pieces = [0]
        for text in texts:
            all_pieces += self._pieces(text)
            first_pieces.append(len(all_pieces))
        with self._lock:
            tokens = self._lexicon.tokens(self._units(all_pieces, threads), threads)
        tokens = replace(tokens, offsets=tokens.offsets[first_pieces])
        return next(self.finished(tokens, len(tokens.ids) + 1))

    def content_keys(self, word: str) -> tuple[str, ...]:
        """A word's keys without its particles and endings, unless those are all that it has."""
        [parts] = self.tokenize_many([word]).tagged()
        content = tuple(key for key, tag in parts if tag not in GRAMMAR_TAGS)
        return content or tuple(key for key, _ in parts)

    def fit_names(self, tokens: Tokens, counts: np.ndarray) -> "Tokenizer":
        """A tokenizer that joins the names which its unfiltered tokens show to be split."""
        return replace(self, names=self._joiner.learn(tokens, counts))

    def finished(self, tokens: Tokens, block_size: int) -> Iterator[Tokens]:
        """The analyzer's tokens with names joined and then filtered, a block at a time."""
        blocks = self._joiner.join(tokens, block_size) if self.names else tokens.blocks(block_size)
        return map(self._filter.apply, blocks) if self._filter else blocks

    def fit(self, texts: Iterable[str]) -> "Tokenizer":
        """A tokenizer that has learned from the texts. `Corpus.build` does this for you."""
        return replace(self, scores=self.adapter.learn(texts)) if self.adapter.learns else self

    def unmatched_user_words(self, keys: Container[str]) -> list[str]:
        """The user words whose key is not among `keys`."""
        wanted = ((word, self._noun_key(word.replace(" ", ""))) for word in self.user_words)
        return [
            word
            for word, key in wanted
            if key not in keys and (not self._filter or self._filter.keeps(key, TAGS.index("noun")))
        ]

    @cached_property
    def unfiltered(self) -> "Tokenizer":
        return replace(self, pos=(), stop_words=()) if self.pos or self.stop_words else self

    @cached_property
    def for_token_lists(self) -> "Tokenizer":
        """What stands in for this tokenizer where the text is tokens already."""
        return Tokenizer("pretokenized", stop_words=self.stop_words)

    @property
    def needs_fit(self) -> bool:
        return self.adapter.learns and self.scores is None

    @cached_property
    def adapter(self) -> type[Analyzer]:
        return analyzer_class(self.analyzer)

    @cached_property
    def version(self) -> str:
        return ", ".join(f"{package} {version(package)}" for package in self.adapter.packages)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two tokenizers only if they give the same tokens."""
        return value_digest([_RULES_VERSION, self.version, self.state()])

    def state(self) -> dict[str, Any]:
        """Everything that defines the tokenizer, as JSON values: `Tokenizer(**state)`."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def settings(self) -> dict[str, Any]:
        """The state without what was learned from a corpus."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.repr}

    def __getstate__(self) -> dict[str, Any]:
        return self.state()

    def _set(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, value)

    @cached_property
    def _lock(self) -> threading.Lock:
        return threading.Lock()

    @cached_property
    def _engine(self) -> Analyzer:
        if self.needs_fit:
            raise SettingError(
                f"{self.analyzer} learns its words from a corpus: "
                "use tokenizer.fit(texts), or the tokenizer of a corpus or model."
            )
        return self.adapter(self.dictionary_forms, self.scores or {})

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._engine, self._key)

    @cached_property
    def _user_words(self) -> UserWords:
        return UserWords(self.user_words, self._engine)

    @cached_property
    def _joiner(self) -> NameJoiner:
        keys = {name: self._noun_key(name.replace(PARTICLE_JOINT, "")) for name in self.names}
        return NameJoiner(self.form, {word.replace(" ", "") for word in self.user_words}, keys)

    @cached_property
    def _filter(self) -> Filter | None:
        if self.unfiltered is self:
            return None
        return Filter(self.pos, self.stop_words, self.form, self.unfiltered.content_keys)

    def form(self, key: str) -> str:
        """A key without its tag."""
        return key.rpartition(TAG_SEPARATOR)[0] if self.tagged else key

    def _key(self, form: str, tag: str) -> str | None:
        if tag == "symbol" and not (self.punctuation or self.analyzer == "pretokenized"):
            return None
        return f"{form}{TAG_SEPARATOR}{tag}" if self.tagged else form

    def _noun_key(self, form: str) -> str:
        return self._key(form, "noun") or form

    def _pieces(self, text: str) -> list[str]:
        if not isinstance(text, str):
            raise InputError(f"A tokenizer takes one text, not {type(text).__name__}.")
        return list(pieces(self.adapter.normalize(text)))

    def _units(self, all_pieces: list[str], threads: int) -> Iterator[Iterable[Unit]]:
        protected = list(map(self._protected, all_pieces))
        pairs = list(zip(all_pieces, protected, strict=True))
        plain = self._engine.split([piece for piece, spans in pairs if not spans], threads)
        for piece, spans in pairs:
            yield self._user_words.units(piece, spans) if spans else next(plain)

    def _protected(self, piece: str) -> list[tuple[int, int, str]]:
        """The stretches that no analyzer may cut, each with its tag."""
        spans = []
        if self.user_words:
            spans = [(start, end, "noun") for start, end in self._user_words.matches(piece)]
        if JOINER in piece:
            # Analyzers would cut 👨‍👩‍👧 into its members.
            for start, end in (emoji.span() for emoji in _JOINED_EMOJI.finditer(piece)):
                spans = [span for span in spans if span[1] <= start or span[0] >= end]
                insort(spans, (start, end, "emoji"))
        return spans
