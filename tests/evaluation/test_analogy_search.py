import numpy as np
from gensim.models import KeyedVectors

from kw2v.evaluation.analogy_search import QUESTIONS_PER_BLOCK, WORDS_PER_BLOCK, best_rows


def test_answers_equal_gensims_across_block_edges():
    rng = np.random.default_rng(1)
    size = 2 * WORDS_PER_BLOCK + 100
    vectors = KeyedVectors(24)
    vectors.add_vectors([str(row) for row in range(size)], rng.normal(size=(size, 24)))
    inputs = rng.integers(size, size=(QUESTIONS_PER_BLOCK + 50, 3))
    inputs[0] = [0, WORDS_PER_BLOCK - 1, WORDS_PER_BLOCK]
    expected = [
        int(vectors.most_similar([b, c], [a], topn=1)[0][0]) for a, b, c in inputs.astype(str)
    ]
    assert best_rows(vectors.get_normed_vectors(), inputs).tolist() == expected


def test_an_input_never_wins_even_when_every_other_word_points_away():
    vectors = np.array([[1, 0], [1, 0], [1, 0], [-1, 0]], dtype=np.float32)
    assert best_rows(vectors, np.array([[0, 1, 2]])).tolist() == [3]
