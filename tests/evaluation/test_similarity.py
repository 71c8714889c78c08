from itertools import pairwise

import numpy as np
import pytest

import kw2v
from kw2v.evaluation import RatedPair, SimilaritySet


def test_correlations_and_coverage_equal_gensims(tmp_path):
    rng = np.random.default_rng(1)
    words = [f"w{i}" for i in range(40)]
    model = kw2v.Model(words, rng.normal(size=(40, 8)), kw2v.Tokenizer("whitespace"))
    lines = [
        f"{a},{b},{round(5 * model.similarity(a, b) + rng.normal())}" for a, b in pairwise(words)
    ]
    file = tmp_path / "rated.csv"
    file.write_text("\n".join([*lines, "w1,absent,3"]), encoding="utf-8")
    pearson, spearman, _ = model.wv.evaluate_word_pairs(str(file), ",")
    [row] = kw2v.evaluate(model, file).rows()
    assert (row["pearson"], row["spearman"]) == pytest.approx((pearson[0], spearman[0]), abs=1e-6)
    assert row["coverage"] == 39 / 40
    assert 0 < row["spearman_low"] < row["spearman"] < row["spearman_high"] < 1


@pytest.mark.parametrize("others", ["나다라", "마바사"])
def test_constant_cosines_or_unknown_words_give_no_correlation(others):
    model = kw2v.Model(list("가나다라"), np.eye(4), kw2v.Tokenizer("whitespace"))
    rated = SimilaritySet("rated", [RatedPair("가", w, i) for i, w in enumerate(others)])
    [row] = kw2v.evaluate(model, rated).rows()
    assert (row["spearman"], row["pearson"], row["spearman_low"]) == (None, None, None)
