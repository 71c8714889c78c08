"""Facts about the Korean script."""

import unicodedata

_FIRST_SYLLABLE, _LAST_SYLLABLE = "가", "힣"
_FINALS_PER_VOWEL = 28
# Digits and letters whose Korean reading ends in a consonant: 영, 일, 삼, ... 엘, 엠, 엔, 알.
_READ_WITH_FINAL = frozenset("013678lmnr")
_FINAL_TO_LETTER = str.maketrans("ᆨᆫᆮᆯᆷᆸᆺᆻᆼᄂᄅᄆᄇᄉᄊ", "ㄱㄴㄷㄹㅁㅂㅅㅆㅇㄴㄹㅁㅂㅅㅆ")


def is_syllable(character: str) -> bool:
    return _FIRST_SYLLABLE <= character <= _LAST_SYLLABLE


def ends_in_consonant(word: str) -> bool:
    """Whether a word takes 은, 이 and 을, not 는, 가 and 를."""
    last = word[-1]
    if is_syllable(last):
        return (ord(last) - ord(_FIRST_SYLLABLE)) % _FINALS_PER_VOWEL != 0
    return last.lower() in _READ_WITH_FINAL


def to_jamo(word: str) -> str:
    return unicodedata.normalize("NFD", word)


def as_typed(ending: str) -> str:
    """Spell an ending's lone consonant as a keyboard does; analyzers mix three code points."""
    return ending.translate(_FINAL_TO_LETTER)
