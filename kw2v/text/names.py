"""Names that an analyzer cuts apart, joined again on the evidence of a corpus.

Two kinds are found. A run of nouns and affixes that fills a word (세종 + 대왕) is a name if it
holds a good share of one part's occurrences, and is written without a space more often than with
one. A noun and a particle (카이 + 로) are a name if the analyzer reads the same letters as one noun
in other places, and the short noun hardly takes any other particle.
"""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress, pairwise

import numpy as np

from kw2v.text.morpheme import TAGS
from kw2v.text.tokens import ATTACHED, Numbering, Tokens

MIN_COUNT = 5
# Of the rarest part's occurrences, the share that must be inside the name.
MIN_SHARE = 0.1
MIN_PARTICLE_SHARE = 0.5
PARTICLE_JOINT = "+"
BLOCK = 2_000_000

_MOST_PARTS = 4
_PART_TAGS = ("noun", "affix", "other", "determiner", "interjection", "adverb")
_IS_PART_MARK = np.array([mark % ATTACHED in map(TAGS.index, _PART_TAGS) for mark in range(256)])
_NOUN = TAGS.index("noun")
_ATTACHED_PARTICLE = TAGS.index("particle") + ATTACHED
_INFLECTIONS = frozenset({"들", "님", "씨", "끼리", "쯤", "뿐", "등", "것", "거", "때", "중"})
_HANGUL = re.compile("[가-힣]+")
_MIXERS = np.random.default_rng(0).integers(2**62, size=_MOST_PARTS + 1) * 2 + 1


@dataclass(frozen=True)
class _Runs:
    """The places in some tokens where a name could stand."""

    starts: np.ndarray
    sizes: np.ndarray
    parts: np.ndarray
    """A row of key ids for each run, padded with -1; its last column says "ends in a particle"."""


class NameJoiner:
    def __init__(
        self,
        form_of: Callable[[str], str],
        protected: Container[str],
        keys_by_entry: dict[str, str],
    ) -> None:
        self._form_of, self._protected, self._keys_by_entry = form_of, protected, keys_by_entry
        self._names = [entry.replace(PARTICLE_JOINT, "") for entry in keys_by_entry]
        self._name_sums = np.sort(_letter_sums([*self._names, ""]))

    def could_hold_a_name(self, keys: list[str]) -> bool:
        """A quick look, so that most single texts skip the array work."""
        return not self._name_starts.isdisjoint(pairwise(map(self._form_of, keys)))

    @cached_property
    def _name_starts(self) -> frozenset[tuple[str, str]]:
        """Every two forms that a name can begin with."""
        return frozenset(
            (name[:cut], name[cut:end])
            for name in self._names
            for cut, end in combinations(range(1, len(name) + 1), 2)
        )

    def learn(self, tokens: Tokens, counts: np.ndarray) -> list[str]:
        forms, can_join = self._forms(tokens)
        found = [_distinct(_runs(block, can_join).parts) for block in tokens.blocks(BLOCK)]
        all_parts, all_counts = (np.concatenate([each[i] for each in found]) for i in (0, 1))
        parts, run_counts, _ = _distinct(all_parts, all_counts)
        rarest = np.append(counts, counts.max())[parts[:, :-1]].min(axis=1)

        needed = np.where(parts[:, -1], MIN_PARTICLE_SHARE * counts[parts[:, 0]], 2)
        plausible = run_counts >= needed
        parts, run_counts, rarest = parts[plausible], run_counts[plausible], rarest[plausible]
        is_cohesive = (run_counts >= MIN_SHARE * rarest) & (parts[:, -1] == 0)
        is_cohesive[is_cohesive] = run_counts[is_cohesive] > _spaced_counts(
            tokens, parts[is_cohesive]
        )

        # Each way of cutting a name adds to its count.
        entries = [_entry(row, forms) for row in parts.tolist()]
        totals: Counter[str] = Counter()
        for entry, count in zip(entries, run_counts.tolist(), strict=True):
            totals[entry] += count
        cohesive = set(compress(entries, is_cohesive))
        whole = _noun_counts(tokens, forms)
        return sorted(
            entry
            for entry, count in totals.items()
            if count >= MIN_COUNT
            and (
                entry in cohesive
                or whole.get(entry.replace(PARTICLE_JOINT, ""), 0) >= MIN_SHARE * count
            )
        )

    def join(self, tokens: Tokens, size: int) -> Iterator[Tokens]:
        """The tokens, in blocks of about `size`, with each name as one noun."""
        forms, can_join = self._forms(tokens)
        keys, sums = Numbering(tokens.keys), _letter_sums([*forms, ""])
        for block in tokens.blocks(size):
            runs = _runs(block, can_join)
            parts, _, inverse = _distinct(runs.parts)
            # Only the few runs that have a name's letters are spelled out.
            run_sums = sums[parts[:, :-1]].sum(axis=1)
            likely = self._name_sums[self._name_sums[:-1].searchsorted(run_sums)] == run_sums
            found = (self._keys_by_entry.get(_entry(row, forms)) for row in parts[likely].tolist())
            name_ids = np.full(len(parts), -1, np.int32)
            name_ids[likely] = [keys[key] if key else -1 for key in found]
            name_ids = name_ids[inverse]
            is_name = name_ids >= 0
            starts, sizes = runs.starts[is_name], runs.sizes[is_name]

            ids, marks, kept = block.ids.copy(), block.marks.copy(), np.ones(len(block.ids), bool)
            ids[starts], marks[starts] = name_ids[is_name], _NOUN
            for part in range(1, _MOST_PARTS):
                kept[starts[sizes > part] + part] = False
            yield Tokens(keys.items_in_order, ids, marks, block.offsets).select(kept)

    def _forms(self, tokens: Tokens) -> tuple[list[str], np.ndarray]:
        forms = list(map(self._form_of, tokens.keys))
        can_join = [
            _HANGUL.fullmatch(form) is not None
            and form not in _INFLECTIONS
            and form not in self._protected
            for form in forms
        ]
        return forms, np.array(can_join, bool)


def _runs(tokens: Tokens, can_join: np.ndarray) -> _Runs:
    ids, marks = np.pad(tokens.ids, (0, _MOST_PARTS)), np.pad(tokens.marks, (0, 1))
    is_part = np.append(can_join[tokens.ids] & _IS_PART_MARK[tokens.marks], False)
    continues = is_part & (marks >= ATTACHED)
    breaks = np.flatnonzero(~continues)
    # Most words are one noun with a space after it, or no noun at all.
    could_be = is_part[breaks[:-1]] & (marks[breaks[:-1] + 1] >= ATTACHED)
    starts, sizes = breaks[:-1][could_be], np.diff(breaks)[could_be]
    has_particle = (sizes == 1) & (marks[starts + 1] == _ATTACHED_PARTICLE)
    sizes += has_particle
    chosen = (sizes > 1) & (sizes <= _MOST_PARTS)
    starts, sizes = starts[chosen], sizes[chosen]
    columns = [np.where(sizes > part, ids[starts + part], -1) for part in range(_MOST_PARTS)]
    return _Runs(starts, sizes, np.column_stack([*columns, has_particle[chosen]]))


def _spaced_counts(tokens: Tokens, parts: np.ndarray) -> np.ndarray:
    """For each run of two parts, how often they stand with a space between; 0 for longer runs."""
    pairs, places = np.unique(parts[:, :2] @ _MIXERS[:2], return_inverse=True)
    is_first, is_second = (np.isin(np.arange(len(tokens.keys)), parts[:, i]) for i in (0, 1))
    counts = np.zeros(len(pairs), np.int64)
    for block in tokens.blocks(BLOCK):
        firsts, seconds = block.ids[:-1], block.ids[1:]
        spaced = is_first[firsts] & is_second[seconds] & (block.marks[1:] < ATTACHED)
        seen = np.sort(firsts[spaced] * _MIXERS[0] + seconds[spaced] * _MIXERS[1])
        counts += seen.searchsorted(pairs, "right") - seen.searchsorted(pairs)
    return counts[places] * (parts[:, 2] < 0)


def _noun_counts(tokens: Tokens, forms: list[str]) -> dict[str, int]:
    counts = np.zeros(len(forms), np.int64)
    for block in tokens.blocks(BLOCK):
        counts += np.bincount(block.ids[block.marks % ATTACHED == _NOUN], minlength=len(forms))
    return {form: count for form, count in zip(forms, counts.tolist(), strict=True) if count}


def _distinct(
    rows: np.ndarray, weights: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct rows, their counts, and each row's place among them."""
    # Sorting one 64-bit hash per row is many times faster than np.unique over rows.
    hashes, inverse = np.unique(rows @ _MIXERS, return_inverse=True)
    examples = np.empty(len(hashes), np.intp)
    examples[inverse] = np.arange(len(rows))
    return rows[examples], np.bincount(inverse, weights).astype(np.int64), inverse


def _letter_sums(words: list[str]) -> np.ndarray:
    """A number for each word, such that a whole has the sum of its parts."""
    letters = np.frombuffer("".join(words).encode("utf-32-le"), "<u4").astype(np.uint64)
    totals = np.insert(np.cumsum(letters**4), 0, 0)
    return np.diff(totals[np.cumsum([0, *map(len, words)])])


def _entry(row: list[int], forms: list[str]) -> str:
    *parts, has_particle = row
    return (PARTICLE_JOINT if has_particle else "").join([forms[i] for i in parts if i >= 0])
