"""Dropping tokens by part of speech and by stop word.

This comes after names are joined, so that the stop word 좀 leaves 좀비 alone.
"""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from kw2v.text.morpheme import TAGS
from kw2v.text.tokens import ATTACHED, Numbering, Tokens


class Filter:
    def __init__(
        self,
        pos: Collection[str],
        stop_words: Collection[str],
        form_of: Callable[[str], str],
        keys_of: Callable[[str], Sequence[str]],
    ) -> None:
        self._form_of, self._stop_words = form_of, frozenset(stop_words)
        self._wanted_marks = np.isin(np.arange(256) % ATTACHED, list(map(TAGS.index, pos or TAGS)))
        readings = {word: list(map(form_of, keys_of(word))) for word in stop_words}
        # Stop words that the analyzer cuts apart: 코로나 + 19, 걱정 + 하다.
        self._runs = [run for word, run in readings.items() if run[1:] and "".join(run) == word]
        self._run_starts = {run[0] for run in self._runs}

    def keeps(self, key: str, mark: int) -> bool:
        return bool(self._wanted_marks[mark]) and not self._is_stop_word(key)

    def could_hold_a_run(self, keys: list[str]) -> bool:
        """Unless so, `keeps` decides on each token by itself."""
        return not self._run_starts.isdisjoint(map(self._form_of, keys))

    def apply(self, tokens: Tokens) -> Tokens:
        is_stop_word = np.array(list(map(self._is_stop_word, tokens.keys)), bool)
        kept = self._wanted_marks[tokens.marks] & ~is_stop_word[tokens.ids]
        if self._runs:
            kept[self._places_in_runs(tokens)] = False
        return tokens.select(kept)

    def _is_stop_word(self, key: str) -> bool:
        return key in self._stop_words or self._form_of(key) in self._stop_words

    def _places_in_runs(self, tokens: Tokens) -> np.ndarray:
        numbers = Numbering()
        forms = numbers.numbers(map(self._form_of, tokens.keys))[tokens.ids]
        attached = np.append(np.where(tokens.marks >= ATTACHED, forms, -1), -1)
        places = [np.zeros(0, int)]
        for run in self._runs:
            if all(form in numbers for form in run):
                starts = np.flatnonzero(forms == numbers[run[0]])
                for step, form in enumerate(run[1:], 1):
                    starts = starts[attached[starts + step] == numbers[form]]
                places += [starts + step for step in range(len(run))]
        return np.concatenate(places)
