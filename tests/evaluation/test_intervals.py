import numpy as np

from kw2v.evaluation import crossed
from kw2v.evaluation.intervals import interval, resampled_accuracies


def test_the_interval_follows_the_number_of_pairs_and_not_of_questions():
    questions = crossed((f"가{i}", f"나{i}") for i in range(40))
    correct = [int(question.c[1:]) < 20 for question in questions]
    low, high = interval(resampled_accuracies(questions, correct, 0))
    # 40 coin tosses give ±15 points; 1,560 independent questions would give ±2.5.
    assert np.allclose([low, high], [0.345, 0.655], atol=0.03)


def test_two_pairs_give_no_interval():
    questions = crossed([("가", "나"), ("다", "라")])
    assert interval(resampled_accuracies(questions, [True, False], 0)) == (None, None)
