import numpy as np
import pytest
from gensim.models import KeyedVectors

from kw2v.evaluation import analogy_search
from kw2v.evaluation.analogy_search import COSADD, COSMUL, rank_answers


@pytest.mark.parametrize(
    ("method", "gensims"), [(COSADD, "most_similar"), (COSMUL, "most_similar_cosmul")]
)
@pytest.mark.filterwarnings("ignore:Call to deprecated `init_sims`")
def test_ranks_equal_gensims_across_block_edges(monkeypatch, method, gensims):
    monkeypatch.setattr(analogy_search, "WORDS_PER_BLOCK", 100)
    monkeypatch.setattr(analogy_search, "QUESTIONS_PER_BATCH", 70)
    rng = np.random.default_rng(1)
    vectors = KeyedVectors(24)
    vectors.add_vectors([str(row) for row in range(450)], rng.normal(size=(450, 24)))
    inputs = [[0, 99, 100], *(rng.choice(450, 3, replace=False) for _ in range(199))]
    orders = [
        [int(word) for word, _ in getattr(vectors, gensims)([b, c], [a], topn=20)]
        for a, b, c in np.array(inputs).astype(str).tolist()
    ]
    places = np.arange(len(inputs)) % 20
    expected = [order[place] for order, place in zip(orders, places, strict=True)]
    questions = np.column_stack([inputs, expected])
    [ranking] = rank_answers(vectors.get_normed_vectors(), questions, 10, [method])
    assert ranking.ranks.tolist() == np.minimum(places + 1, 11).tolist()
    if method.names_answers:
        assert ranking.answers.tolist() == [order[0] for order in orders]


def test_an_input_never_wins_even_when_every_other_word_points_away():
    vectors = np.array([[1, 0], [1, 0], [1, 0], [-1, 0]], dtype=np.float32)
    [ranking] = rank_answers(vectors, np.array([[0, 1, 2, 3]]), 1, [COSADD])
    assert (ranking.ranks.tolist(), ranking.answers.tolist()) == ([1], [3])


def test_vectors_that_say_nothing_win_no_tie():
    [ranking] = rank_answers(np.zeros((6, 2), np.float32), np.array([[0, 1, 2, 3]]), 10, [COSADD])
    assert ranking.ranks.tolist() == [3]
