import json
import shutil

import networkx
import numpy as np
import pandas as pd
import pytest

import kw2v
from kw2v.errors import InputError, SettingError, UnknownWordError
from kw2v.research import sweep

QUICK = {
    "sg": 1,
    "vector_size": 50,
    "window": 5,
    "epochs": 5,
    "sample": 1e-3,
    "alpha": 0.025,
    "workers": 1,
}
CITIES, DRINKS = ["서울", "도쿄", "베이징", "런던"], ["커피", "녹차", "주스", "우유"]


def test_examples_hold_every_word_in_any_inflection(model, sentences):
    found = kw2v.examples(model, ["마셨다", "커피"], topn=3)
    expected = [s for s in sentences if {"마시다", "커피"} <= set(model.tokenizer(s))]
    assert (found.keys, found.total, len(found)) == (("마시다", "커피"), len(expected), 3)
    assert set(found) <= set(expected)
    assert kw2v.examples(model, "뷁뛟").total == 0


def test_examples_say_when_the_corpus_is_gone(kw2v_command, model_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("KW2V_CACHE", str(tmp_path / "other"))
    code, _, err = kw2v_command("examples", model_folder, "커피")
    assert code == 1 and "--corpus" in err
    (tmp_path / "a.txt").write_text("커피를 마셨다\n물을 마셨다", encoding="utf-8")
    assert (
        kw2v_command("examples", model_folder, "커피", "--corpus", tmp_path / "a.txt")[1]
        == "커피를 마셨다\n"
    )


def test_stability_sums_up_the_separate_runs(sentences):
    table = kw2v.stability(sentences, "커피", runs=3, topn=5, **QUICK).set_index("neighbour")
    models = [kw2v.train(sentences, seed=seed, **QUICK) for seed in (1, 2, 3)]
    for neighbour, row in table.iterrows():
        cosines = [model.similarity("커피", neighbour) for model in models]
        assert row["cosine"] == pytest.approx(np.mean(cosines), abs=1e-5)
        assert row["low"] < min(cosines) and max(cosines) <= row["high"]
        assert row["share"] == np.mean(
            [neighbour in dict(m.most_similar("커피", topn=5)) for m in models]
        )
    assert table["share"].sum() == pytest.approx(5)


def test_bootstrap_samples_vary_more_than_seeds(sentences):
    def width(bootstrap):
        table = kw2v.stability(sentences, [*CITIES, *DRINKS], runs=4, bootstrap=bootstrap, **QUICK)
        return (table["cosine"] - table["low"]).mean()

    assert width(True) > width(False)


def swapped(texts, first, second):
    return [
        text.replace(first, "\0").replace(second, first).replace("\0", second) for text in texts
    ]


def test_compare_splits_by_a_column_and_flags_a_swap(kw2v_command, sentences, tmp_path):
    rows = [f"2004\t{s}" for s in sentences[::2]]
    rows += [f"2015\t{s}" for s in swapped(sentences[1::2], "커피", "서울")]
    (tmp_path / "a.tsv").write_text("\n".join(["year\ttext", *rows]), encoding="utf-8")
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in QUICK.items()]
    _, out, _ = kw2v_command(
        "compare", tmp_path / "a.tsv", "--split", "year<2010", "year>2010", "--json", *flags
    )
    table = json.loads(out)
    assert {row["word"] for row in table[:2] if row["significant"]} == {"커피", "서울"}
    coffee = next(row for row in table if row["word"] == "커피")
    assert set(DRINKS) & set(coffee["neighbours_a"]) and not set(DRINKS) & set(
        coffee["neighbours_b"]
    )


def test_compare_flags_two_swapped_words_in_nsmc_and_little_else(data):
    texts = [text for text, _ in kw2v.corpus.read_labelled(data / "nsmc" / "ratings_train.txt")]
    np.random.default_rng(0).shuffle(texts)
    table = kw2v.compare(texts[::2], swapped(texts[1::2], "배우", "음악"), controls=3, epochs=5)
    flagged = set(table["word"][table["significant"]])
    assert {"배우", "음악"} <= flagged
    assert len(flagged) - 2 <= 0.01 * len(table)


def test_compare_needs_two_sides(sentences):
    with pytest.raises(SettingError, match="two sources"):
        kw2v.compare(sentences)


def test_a_lexicon_grows_from_its_seeds(model, capsys):
    grown = list(kw2v.grow_lexicon(model, "서울,도쿄,뷁뛟", topn=12)["word"])
    assert len(set(grown)) == 12 and {"베이징", "런던"} <= set(grown) and "서울" not in grown
    assert "뷁뛟" in capsys.readouterr().err
    assert "런던" not in set(kw2v.grow_lexicon(model, ["서울", "도쿄"], exclude="런던")["word"])
    with pytest.raises(UnknownWordError):
        kw2v.grow_lexicon(model, "뷁뛟")


def test_an_axis_runs_from_one_list_to_the_other(kw2v_command, model_folder):
    arguments = ["서울,런던,녹차,커피", "--low", "서울", "--high", "커피", "--json", "-q"]
    rows = json.loads(kw2v_command("keywords", "axis", model_folder, *arguments)[1])
    assert [row["word"] for row in rows] == ["서울", "런던", "녹차", "커피"]
    assert [rows[0]["position"], rows[-1]["position"]] == pytest.approx([-1, 1], abs=1e-5)


def test_clusters_are_found_without_their_number(model):
    table = kw2v.cluster_words(model, CITIES + DRINKS)
    assert [set(words) for _, words in table.groupby("cluster")["word"]] == [
        set(CITIES),
        set(DRINKS),
    ]
    assert kw2v.cluster_words(model, CITIES + DRINKS, clusters=3)["cluster"].max() == 3


def test_the_graph_holds_each_neighbour_with_its_cosine(model, tmp_path):
    graph = networkx.read_gexf(kw2v.export_graph(model, "커피를,서울", tmp_path / "g.gexf", topn=4))
    weights = {key: edge["weight"] for key, edge in graph["커피"].items()}
    assert weights == pytest.approx(dict(model.most_similar("커피", topn=4)))
    assert graph.nodes["서울"]["count"] == model.counts[model.index["서울"]]


PLAN = """
source = "a.txt"
[fixed]
vector_size = 50
epochs = 2
[grid]
analyzer = ["mecab", "whitespace"]
sg = [0, 1]
"""


def test_a_sweep_trains_only_what_is_missing_or_changed(
    kw2v_command, sentences, tmp_path, monkeypatch
):
    (tmp_path / "a.txt").write_text("\n".join(sentences[:3001]), encoding="utf-8")
    (tmp_path / "plan.toml").write_text(PLAN, encoding="utf-8")
    trained = []
    monkeypatch.setattr(sweep, "train", lambda *a, **s: trained.append(s) or kw2v.train(*a, **s))

    def run():
        trained.clear()
        code, _, err = kw2v_command("sweep", tmp_path / "plan.toml", "-o", tmp_path / "out")
        assert code == 0
        return err.count("Tokenized with"), len(trained)

    assert run() == (2, 4)
    assert "analyzer=whitespace,sg=1" in (tmp_path / "out" / "report.html").read_text(
        encoding="utf-8"
    )
    shutil.rmtree(tmp_path / "out" / "analyzer=mecab,sg=0")
    assert run() == (0, 1)
    (tmp_path / "plan.toml").write_text(PLAN.replace("epochs = 2", "epochs = 1"), encoding="utf-8")
    assert run() == (0, 4)


@pytest.mark.parametrize(
    ("plan", "error", "message"),
    [
        ("source = a.txt", InputError, "not TOML"),
        ('source = "a.txt"', InputError, r"\[grid\]"),
        (PLAN + "windw = [3]", SettingError, "did you mean window"),
    ],
)
def test_a_faulty_plan_is_refused_before_any_work(tmp_path, plan, error, message):
    (tmp_path / "plan.toml").write_text(plan, encoding="utf-8")
    with pytest.raises(error, match=message):
        kw2v.sweep(tmp_path / "plan.toml", tmp_path / "out")


def test_stability_says_how_it_read_a_word(sentences, capsys):
    kw2v.stability(sentences[:3000], "커피를", runs=2, **QUICK)
    assert capsys.readouterr().err.count("커피를 was read as 커피") == 1


def test_compare_warns_of_rows_on_both_sides(sentences, capsys):
    frame = pd.DataFrame({"text": sentences[:3000], "year": [1, 2, 3] * 1000})
    for split, overlaps in ((("year=1", "year=3"), False), (("year<3", "year>1"), True)):
        kw2v.compare(frame, split=split, controls=2, **QUICK)
        assert ("on both sides" in capsys.readouterr().err) == overlaps


def test_a_graph_replaces_only_its_like(model, tmp_path):
    for _ in range(2):
        path = kw2v.export_graph(model, "커피", tmp_path / "a.gexf")
    path.write_bytes(b"<gexf>a layout made in Gephi</gexf>")
    with pytest.raises(InputError, match="is not a graph"):
        kw2v.export_graph(model, "커피", path)
