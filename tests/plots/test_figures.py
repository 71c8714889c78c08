import io
from itertools import combinations

import matplotlib
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib import font_manager

import kw2v
from kw2v.errors import InputError, SettingError, UnknownWordError
from kw2v.model.plane import on_plane

PAIRS = [("한국", "서울"), ("일본", "도쿄"), ("중국", "베이징")]
PLOTS = {
    "plot_neighbours": "한국 + 도쿄 - 서울",
    "plot_analogies": PAIRS,
    "plot_similarity": ["한국", "일본", "커피를"],
}


@pytest.fixture
def no_korean_font(monkeypatch):
    """A machine with matplotlib's own fonts alone."""
    manager = font_manager.fontManager
    own = [font for font in manager.ttflist if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(manager, "ttflist", own)
    manager._findfont_cached.cache_clear()


def labels(figure):
    return [text for text in figure.axes[0].texts if text.get_text()]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PLOTS)
def test_hangul_is_drawn_without_a_korean_font_or_changed_settings(name, model, no_korean_font):
    before = repr(matplotlib.rcParams)
    figure = getattr(kw2v, name)(model, PLOTS[name])
    figure.axes[0].set_title("똠 −1")
    for kind in ("png", "pdf", "svg"):
        figure.savefig(io.BytesIO(), format=kind)
    assert repr(matplotlib.rcParams) == before
    # The check can fail: matplotlib's own font does warn.
    figure.text(0, 0, "한글")
    with pytest.warns(UserWarning, match="missing from"):
        figure.savefig(io.BytesIO())


def test_a_neighbourhood_names_the_nearest_words_without_overlap(model):
    figure = kw2v.plot_neighbours(model, "커피를", topn=12)
    words, cosines = zip(*model.most_similar("커피", topn=12), strict=True)
    assert [text.get_text() for text in labels(figure)] == ["커피를", *words]
    assert figure.axes[0].collections[0].get_array().tolist() == pytest.approx(cosines)
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in labels(figure)]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_arrows_of_one_relation_are_parallel_and_point_at_the_second_word():
    vectors = np.array([[1, 0, -1], [1, 0, 1], [0, 1, -1], [0, 1, 1]])
    model = kw2v.Model(["$a_$", "b", "c", "d"], vectors, kw2v.Tokenizer("whitespace"))
    figure = kw2v.plot_analogies(model, {"$a_$": "b", "c": "d"})
    figure.savefig(io.BytesIO())
    first, second = figure.axes[0].texts[:2]
    places = {text.get_text(): tuple(text.xy) for text in labels(figure)}
    assert (tuple(first.xyann), tuple(first.xy)) == (places["$a_$"], places["b"])
    steps = [np.subtract(arrow.xy, arrow.xyann) for arrow in (first, second)]
    assert steps[0] == pytest.approx(steps[1], abs=1e-5)
    assert np.linalg.norm(steps[0]) == pytest.approx(2**0.5)


def test_the_heat_map_holds_the_cosines(model):
    rows, columns = ["한국", "커피"], ["일본", "사과", "버스"]
    axes = kw2v.plot_similarity(model, "한국, 커피", columns).axes[0]
    expected = [[model.similarity(row, column) for column in columns] for row in rows]
    assert np.allclose(axes.images[0].get_array(), expected, atol=1e-6)
    assert [text.get_text() for text in axes.get_yticklabels()] == rows
    assert [text.get_text() for text in axes.get_xticklabels()] == columns


def test_tsne_repeats_and_keeps_groups_together():
    groups = np.repeat(np.arange(4), 6)
    vectors = np.eye(10)[groups] + np.random.default_rng(1).normal(0, 0.1, (24, 10))
    points = on_plane(vectors, "tsne")
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    assert (groups[distances.argsort(axis=1)[:, :6]] == groups[:, None]).all()
    assert np.array_equal(points, on_plane(vectors, "tsne"))


@pytest.mark.parametrize("shape", [(1, 5), (2, 1), (4, 1), (5, 3)])
@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_few_or_equal_vectors_still_have_places(shape, method):
    for vectors in (np.ones(shape), np.random.default_rng(1).random(shape)):
        points = on_plane(vectors, method)
        assert points.shape == (shape[0], 2)
        assert np.isfinite(points).all()


def test_figures_and_models_display_in_a_notebook(model):
    shown, _ = DisplayFormatter().format(kw2v.plot_similarity(model, "한국 일본"))
    assert shown["image/png"]
    assert f"{model.record['corpus']['tokens']:,} tokens" in model._repr_html_()
    odd = kw2v.Model(["<script>"], np.ones((1, 2)), model.tokenizer, name="<i>")
    page = DisplayFormatter().format(odd)[0]["text/html"]
    assert "&lt;script&gt;" in page
    assert "&lt;i&gt;" in page


@pytest.mark.parametrize(
    ("name", "arguments", "error", "cause"),
    [
        ("plot_neighbours", ["한국", 5, "umap"], SettingError, "pca or tsne"),
        ("plot_neighbours", [["한국"]], InputError, "must be a string"),
        ("plot_analogies", [["한국", "서울"]], InputError, "pairs of words"),
        ("plot_analogies", [[]], InputError, "from 1 to 200"),
        ("plot_similarity", [["한국"] * 201], InputError, "from 1 to 200"),
        ("plot_similarity", ["한국 한귝"], UnknownWordError, "한귝"),
    ],
)
def test_a_mistake_is_named(model, name, arguments, error, cause):
    with pytest.raises(error, match=cause):
        getattr(kw2v, name)(model, *arguments)
