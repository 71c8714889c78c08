"""Working with lists of keywords. A list is an iterable of words, or a string split at commas."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from kw2v.checks import check_whole
from kw2v.console import log
from kw2v.errors import InputError, SettingError, UnknownWordError
from kw2v.model import Lookup, Model
from kw2v.model.model import check_model, unit
from kw2v.outputs import GRAPH_NAME, holds_data, is_graph, not_ours
from kw2v.storage import StrPath, replacing_file
from kw2v.text.intake import each_word

Words = str | Iterable[str]

_MOST_CLUSTERS_TRIED = 20
_WORDS_PER_ROUND = 5


def listed_words(words: Words) -> list[str]:
    listed = words.split(",") if isinstance(words, str) else each_word(words)
    return list(dict.fromkeys(filter(None, map(str.strip, listed))))


def known_words(model: Model, words: Words) -> dict[str, Lookup]:
    """The words that have a vector. The others are named in a warning."""
    check_model(model)
    found, errors = {}, {}
    for word in listed_words(words):
        try:
            found[word] = model.lookup(word)
        except UnknownWordError as error:
            errors[word] = error
        else:
            if found[word].route != "key":
                log.info("%s.", found[word])
    if not found:
        raise next(iter(errors.values()), InputError("A word list is empty: give some words."))
    if errors:
        log.warning("Left out, as not in the vocabulary: %s.", ", ".join(errors))
    return found


def _unit_vectors(found: dict[str, Lookup]) -> np.ndarray:
    return unit(np.array([each.vector for each in found.values()]))


def grow_lexicon(model: Model, seeds: Words, topn: int = 50, exclude: Words = ()) -> pd.DataFrame:
    """Words like the seeds, with each one's `cosine` to the seeds' mean and its `nearest_seed`.

    Words are added a few at a time, nearest to the mean of the seeds and the mean of the lexicon
    so far. The seeds keep half of the say, so the list cannot drift far. Words that are nearer to
    an excluded word than to any seed are passed over.
    """
    check_whole("topn", topn)
    found = known_words(model, seeds)
    vectors = _unit_vectors(found)
    to_seeds = model.unit_vectors @ vectors.T
    is_open = np.ones(len(model), bool)
    is_open[[model.index[key] for each in found.values() for key in each.keys]] = False
    if exclude := listed_words(exclude):
        to_excluded = model.unit_vectors @ _unit_vectors(known_words(model, exclude)).T
        is_open &= to_excluded.max(axis=1) < to_seeds.max(axis=1)

    centre = unit(vectors.mean(axis=0))
    added: list[int] = []
    while count := min(_WORDS_PER_ROUND, topn - len(added), int(is_open.sum())):
        lexicon = unit(np.vstack([vectors, model.unit_vectors[added]]).mean(axis=0))
        scores = np.where(is_open, model.cosines(centre + lexicon), -np.inf)
        added += np.argsort(-scores)[:count].tolist()
        is_open[added] = False
    return pd.DataFrame(
        {
            "word": [model.words[row] for row in added],
            "cosine": model.unit_vectors[added] @ centre,
            "nearest_seed": [list(found)[seed] for seed in to_seeds[added].argmax(axis=1)],
        }
    )


def place_on_axis(model: Model, words: Words, low: Words, high: Words) -> pd.DataFrame:
    """Each word's `position` on the line from the mean of `low` (-1) to that of `high` (1)."""
    start, end = (_unit_vectors(known_words(model, pole)).mean(axis=0) for pole in (low, high))
    half = (end - start) / 2
    if np.allclose(half, 0, atol=1e-6):
        raise InputError("Both ends of the axis are the same: give two different lists.")
    found = known_words(model, words)
    positions = (_unit_vectors(found) - (start + half)) @ half / (half @ half)
    table = pd.DataFrame({"word": list(found), "position": positions})
    return table.sort_values("position", ignore_index=True)


def cluster_words(model: Model, words: Words, clusters: int | None = None) -> pd.DataFrame:
    """Each word's `cluster` by Ward's method, and its `cosine` to that cluster's mean.

    Without `clusters`, the number with the best silhouette is taken.
    """
    from scipy.cluster.hierarchy import cut_tree, linkage
    from sklearn.metrics import silhouette_score

    found = known_words(model, words)
    if len(found) < 3 or not 1 <= (2 if clusters is None else clusters) <= len(found):
        raise SettingError(
            "Give three known words or more, and from 1 cluster to one for each word."
        )
    vectors = _unit_vectors(found)
    tree = linkage(vectors, "ward")
    if clusters:
        labels = cut_tree(tree, clusters)[:, 0]
    else:
        cuts = cut_tree(tree, range(2, min(len(found), _MOST_CLUSTERS_TRIED + 1))).T
        labels = max(cuts, key=lambda cut: silhouette_score(vectors, cut, metric="cosine"))
    centres = unit(pd.DataFrame(vectors).groupby(labels).transform("mean").to_numpy())
    cosines = (vectors * centres).sum(axis=1)
    table = pd.DataFrame({"word": list(found), "cluster": labels + 1, "cosine": cosines})
    return table.sort_values(["cluster", "cosine"], ascending=[True, False], ignore_index=True)


def export_graph(model: Model, words: Words, path: StrPath, topn: int = 10) -> Path:
    """Write a GEXF file for Gephi: the words, each joined to its nearest keys by their cosine."""
    import networkx

    if Path(path).suffix.lower() != ".gexf":
        raise SettingError(
            f"Gephi knows the format by its ending: name the file {Path(path).stem}.gexf."
        )
    if holds_data(target := Path(path).expanduser()) and not is_graph(target):
        raise not_ours(target, "a graph")
    graph = networkx.Graph(name=GRAPH_NAME)
    for word, found in known_words(model, words).items():
        node = found.keys[0] if len(found.keys) == 1 else word
        graph.add_node(node, seed=True)
        nearest = model.most_similar(word, topn=topn)
        graph.add_weighted_edges_from((node, key, cosine) for key, cosine in nearest if cosine > 0)
    for node, attributes in graph.nodes.items():
        attributes.setdefault("seed", False)
        if model.counts is not None and node in model.index:
            attributes["count"] = int(model.counts[model.index[node]])
    with replacing_file(path) as draft:
        networkx.write_gexf(graph, draft)
    return target
