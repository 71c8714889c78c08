"""The tokenizer: normalize, analyze, filter, form the key."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from importlib.metadata import version
from itertools import groupby
from typing import Any

from kw2v.errors import InputError, SettingError
from kw2v.storage import StrPath, read_text, value_digest
from kw2v.text.analyzers import Analyzer, analyzer_class
from kw2v.text.lexicon import Lexicon, Unit
from kw2v.text.morpheme import TAGS, Morpheme
from kw2v.text.normalize import JOINER, pieces
from kw2v.text.tokens import Tokens

# Raise this whenever the same settings come to give other tokens: it retires cached corpora.
_RULES_VERSION = 1
TAG_SEPARATOR = "/"


def read_word_list(path: StrPath) -> list[str]:
    """A plain file with an entry on each line."""
    return [entry for line in read_text(path).splitlines() if (entry := line.strip())]


def _listed(value: str | Iterable[str]) -> Iterable[str]:
    return value.split(",") if isinstance(value, str) else value


@dataclass(frozen=True)
class Tokenizer:
    """Turns raw Korean into vocabulary keys: `Tokenizer()("사과를 먹었다")`.

    Args:
        analyzer: "mecab", "okt", "soynlp", "whitespace" or "pretokenized".
        dictionary_forms: give 춥다 for 추운.
        pos: keep only these parts of speech, such as ["noun", "verb"].
        tagged: add the part of speech to each key, as in 배/noun.
        stop_words: words to drop, in the form that they have as keys.
        punctuation: keep punctuation and symbols. Emoji are always kept.
        scores: what soynlp learned from a corpus; see `fit`.
    """

    analyzer: str = "mecab"
    _: KW_ONLY
    dictionary_forms: bool = True
    pos: Sequence[str] = ()
    tagged: bool = False
    stop_words: Sequence[str] = ()
    punctuation: bool = False
    scores: Mapping[str, float] | None = field(default=None, repr=False, hash=False)

    def __post_init__(self) -> None:
        self._set("analyzer", self.analyzer.lower())
        normalize = self.adapter.normalize
        self._set("pos", tuple(sorted({tag.strip().lower() for tag in _listed(self.pos or ())})))
        self._set("stop_words", tuple(sorted(set(map(normalize, _listed(self.stop_words))))))
        if unknown := [tag for tag in self.pos if tag not in TAGS]:
            raise SettingError(
                f"There is no part of speech {unknown[0]!r}: choose from {', '.join(TAGS)}."
            )
        if (self.pos or self.tagged) and not self.adapter.gives_tags:
            raise SettingError(
                f"The {self.analyzer} analyzer knows no parts of speech: "
                "leave out pos and tagged, or use mecab or okt."
            )

    def __call__(self, text: str) -> list[str]:
        with self._lock:
            return self._lexicon.keys(self._units(self._pieces(text), threads=1))

    def tokenize_many(self, texts: Iterable[str], threads: int = 1) -> Tokens:
        """The tokens of many texts at once; iterating the result gives a list for each."""
        all_pieces: list[str] = []
        first_pieces = [0]
        for text in texts:
            all_pieces += self._pieces(text)
            first_pieces.append(len(all_pieces))
        with self._lock:
            tokens = self._lexicon.tokens(self._units(all_pieces, threads), threads)
        return replace(tokens, offsets=tokens.offsets[first_pieces])

    def fit(self, texts: Iterable[str]) -> "Tokenizer":
        """A tokenizer that has learned from the texts. `Corpus.build` does this for you."""
        return replace(self, scores=self.adapter.learn(texts)) if self.adapter.learns else self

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
    def _stop_set(self) -> frozenset[str]:
        return frozenset(self.stop_words)

    def _key(self, form: str, tag: str) -> str | None:
        if tag == "symbol" and not (self.punctuation or self.analyzer == "pretokenized"):
            return None
        if self.pos and tag not in self.pos:
            return None
        key = f"{form}{TAG_SEPARATOR}{tag}" if self.tagged else form
        return None if form in self._stop_set or key in self._stop_set else key

    def _pieces(self, text: str) -> list[str]:
        if not isinstance(text, str):
            raise InputError(f"A tokenizer takes one text, not {type(text).__name__}.")
        return list(pieces(self.adapter.normalize(text)))

    def _units(self, all_pieces: list[str], threads: int) -> Iterator[Sequence[Unit]]:
        plain = self._engine.split((piece for piece in all_pieces if JOINER not in piece), threads)
        for piece in all_pieces:
            yield self._units_around_joined_emoji(piece) if JOINER in piece else next(plain)

    def _units_around_joined_emoji(self, piece: str) -> list[Unit]:
        # Analyzers cut 👨‍👩‍👧 into its members.
        units: list[Unit] = []
        for is_emoji, words in groupby(piece.split(), lambda word: JOINER in word):
            if is_emoji:
                units += [Morpheme(word, "emoji", True) for word in words]
            else:
                units += next(self._engine.split([" ".join(words)], 1))
        return units
