"""One adapter per analyzer. Each is imported only when it is chosen."""

from importlib import import_module

from kw2v.errors import SettingError
from kw2v.text.analyzers.base import Analyzer

ANALYZERS = ("mecab", "okt", "soynlp", "kiwi", "whitespace", "pretokenized")


def analyzer_class(name: str) -> type[Analyzer]:
    if name not in ANALYZERS:
        raise SettingError(f"There is no analyzer {name!r}: choose one of {', '.join(ANALYZERS)}.")
    adapter: type[Analyzer] = getattr(import_module(f"{__name__}.{name}"), name.title())
    return adapter
