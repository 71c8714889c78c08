import numpy as np

from kw2v.evaluation.projection import Arrow, project
from kw2v.report.charts import arrow_picture, loss_curve


def test_a_falling_loss_runs_from_top_left_to_bottom_right():
    assert [(p.x, p.y) for p in loss_curve([3.0, 1.5, 1.0])] == [(0, 0), (0.5, 0.75), (1, 1)]
    assert [p.y for p in loss_curve([2.0, 2.0])] == [0, 0]


def test_epochs_without_a_loss_are_left_out():
    assert [(p.epoch, p.x) for p in loss_curve([None, 2.0, None, 1.0])] == [(2, 0), (4, 1)]
    assert loss_curve([None]) == []


def test_one_offset_gives_parallel_arrows():
    vectors = np.array([[3, 0, 0], [3, 0, 1], [0, 3, 0], [0, 3, 1]], np.float32)
    pairs = [("a", "b"), ("b", "a"), ("x", "y"), ("c", "d")]
    arrows = project(pairs, dict(zip("abcd", range(4), strict=True)), vectors)
    assert [arrow.pair for arrow in arrows] == [("a", "b"), ("c", "d")]
    first, second = (np.subtract(arrow.end, arrow.start) for arrow in arrows)
    assert np.allclose(first, second, atol=1e-5)
    assert np.allclose(abs(first), [0, 1], atol=1e-5)


def test_words_at_one_point_get_labels_in_different_places():
    arrows = [Arrow(("가", "나"), (0, 0), (1, 1)), Arrow(("다", "라"), (0, 0), (1, 1))]
    assert len({(label.x, label.y) for label in arrow_picture(arrows).labels}) == 4
