import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from kw2v.text.normalize import MAX_PIECE, MAX_RUN, normalize, pieces

TRICKY = "가힣ㅋㅠ aZ１.\0\t\u00a0\u200b\u200d\ufe0f\u1100\u1161\u11a8👍👩🇰\ud83d㎞İ\u0301"
TEXTS = st.text(st.sampled_from(TRICKY) | st.characters(), max_size=40)
seeded = settings(derandomize=True, max_examples=400, deadline=None)


@seeded
@given(TEXTS, st.integers(1, 60))
def test_gives_short_nfc_words_between_single_spaces(text, repeats):
    result = normalize(text * repeats)
    assert result == " ".join(result.split())
    assert unicodedata.is_normalized("NFC", result)
    assert all(len(word) <= MAX_RUN for word in result.split())
    assert "\0" not in result.encode().decode()


@seeded
@given(TEXTS)
def test_unicode_form_makes_no_difference(text):
    assert normalize(unicodedata.normalize("NFD", text)) == normalize(text)


@seeded
@given(st.text("가나다19az., ", max_size=80), st.integers(1, 80))
def test_cutting_loses_no_character(text, repeats):
    parts = list(pieces(normalize(text * repeats)))
    assert "".join(parts).replace(" ", "") == (text * repeats).replace(" ", "")
    assert max(map(len, parts)) <= MAX_PIECE


def test_units_of_measure_become_letters_and_powers_stay():
    assert normalize("5㎞ 10² 한ㆍ미") == "5km 10² 한·미"
