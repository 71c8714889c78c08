from itertools import permutations

import pytest

FOODS = ["커피", "사과"]
OTHERS = ["한국", "일본", "서울", "도쿄", "버스", "국회"]


@pytest.fixture(scope="session")
def by_word():
    """Train and test pairs of (texts, labels), where one word decides."""
    pairs = list(permutations(OTHERS, 2))

    def part(chosen):
        rows = [(f"{a} {food} {b}", food) for a, b in chosen for food in FOODS]
        return [text for text, _ in rows], [label for _, label in rows]

    return part(pairs[:24]), part(pairs[24:])


@pytest.fixture
def tables(by_word, tmp_path):
    files = tmp_path / "train.tsv", tmp_path / "test.tsv"
    for file, (texts, labels) in zip(files, by_word, strict=True):
        rows = enumerate(zip(texts, labels, strict=True))
        lines = [f"{n}\t{text}\t{FOODS.index(label)}\n" for n, (text, label) in rows]
        file.write_text("id\tdocument\tlabel\n" + "".join(lines), encoding="utf-8")
    return files
