"""The report's sentences, in English or Korean."""

import tomllib
from pathlib import Path
from typing import Any

from kw2v.errors import SettingError
from kw2v.evaluation.catalog import BUILTIN_LABEL

LANGUAGES = ("en", "ko")


class Wording:
    def __init__(self, language: str) -> None:
        if language not in LANGUAGES:
            raise SettingError(f"There is no report in {language!r}: choose en or ko.")
        self.language = language
        file = Path(__file__).with_name("templates") / f"{language}.toml"
        self.texts = tomllib.loads(file.read_text(encoding="utf-8"))

    def __call__(self, key: str, **values: Any) -> str:
        return self.texts[key].format(**values)

    def set_name(self, name: str) -> str:
        return self("builtin") if name == BUILTIN_LABEL else name

    def section(self, set_name: str, name: str) -> str:
        """A user's own names are never translated."""
        if name == "total":
            return self("total")
        return self.texts["sections"].get(name, name) if set_name == BUILTIN_LABEL else name
