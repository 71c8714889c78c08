"""Checking a setting's name and value."""

import difflib
import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from kw2v.errors import SettingError


@dataclass(frozen=True)
class Number:
    low: float
    high: float = math.inf
    is_whole: bool = False

    def checked(self, name: str, value: Any) -> Any:
        kind: Any = Integral if self.is_whole else Real
        if isinstance(value, kind) and self.low <= value <= self.high and math.isfinite(value):
            return int(value) if self.is_whole else float(value)
        number = "a whole number" if self.is_whole else "a number"
        span = (
            f"from {self.low} to {self.high:,}"
            if self.high < math.inf
            else f"of {self.low} or more"
        )
        raise SettingError(f"{name} must be {number} {span}, not {value!r}.")


class OneOf:
    def __init__(self, *choices: Any) -> None:
        self._choices = choices

    def checked(self, name: str, value: Any) -> Any:
        spelled = value.lower() if isinstance(value, str) else value
        if spelled not in self._choices:
            raise SettingError(
                f"{name} must be {' or '.join(map(repr, self._choices))}, not {value!r}."
            )
        return self._choices[self._choices.index(spelled)]


Rule = Number | OneOf


def whole(low: int, high: float = math.inf) -> Number:
    return Number(low, high, is_whole=True)


def check_whole(name: str, value: Any, low: int = 1, high: float = math.inf) -> int:
    return int(whole(low, high).checked(name, value))


def checked_settings(given: Mapping[str, Any], rules: Mapping[str, Rule]) -> dict[str, Any]:
    """The settings that are not None, as plain Python values."""
    for name in given.keys() - rules.keys():
        near = difflib.get_close_matches(name, rules)
        fix = f"did you mean {near[0]}?" if near else f"the settings are {', '.join(rules)}."
        raise SettingError(f"There is no setting {name!r}: {fix}")
    return {name: rules[name].checked(name, v) for name, v in given.items() if v is not None}
