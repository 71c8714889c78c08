"""Facts about the Korean script."""

import unicodedata

_FIRST_SYLLABLE, _LAST_SYLLABLE = "가", "힣"
_FINALS_PER_VOWEL = 28
# The digits and letters whose Korean reading ends in a consonant.
_READINGS = dict(zip("013678lmnr", "영일삼육칠팔엘엠엔알", strict=True))
_LETTER_TO_FINAL = str.maketrans("ㄴㄹㅁㅂㅆ", "ᆫᆯᆷᆸᆻ")
_FINAL_TO_LETTER = str.maketrans("ᆨᆫᆮᆯᆷᆸᆺᆻᆼᄂᄅᄆᄇᄉᄊ", "ㄱㄴㄷㄹㅁㅂㅅㅆㅇㄴㄹㅁㅂㅅㅆ")


def is_syllable(character: str) -> bool:
    return _FIRST_SYLLABLE <= character <= _LAST_SYLLABLE


def _final(word: str) -> int:
    """The number of the word's last consonant in Unicode's order; 0 for none."""
    last = word[-1].lower()
    last = _READINGS.get(last, last)
    return (ord(last) - ord(_FIRST_SYLLABLE)) % _FINALS_PER_VOWEL if is_syllable(last) else 0


def ends_in_consonant(word: str) -> bool:
    """Whether a word takes 은, 이 and 을, not 는, 가 and 를."""
    return _final(word) != 0


def ends_in_rieul(word: str) -> bool:
    """Whether a word takes 로 though it ends in a consonant."""
    return _final(word) == _final("을")


def to_jamo(word: str) -> str:
    return unicodedata.normalize("NFD", word)


def as_typed(ending: str) -> str:
    """One spelling for an ending: analyzers mix three code points for ㄴ, and ㅓㅆ with 었."""
    ending = ending.translate(_FINAL_TO_LETTER)
    if ending and "ㅏ" <= ending[0] <= "ㅣ":
        vowel = unicodedata.normalize("NFKD", ending[0])
        rest = ending[1:2].translate(_LETTER_TO_FINAL) + ending[2:]
        return unicodedata.normalize("NFC", to_jamo("아")[0] + vowel + rest)
    return ending
