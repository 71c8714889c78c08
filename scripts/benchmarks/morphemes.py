"""What morphemes gain: four analyzers at gensim's default settings, on 40% of the Wikipedia part"""

from pathlib import Path

import kw2v
from benchmarks import common


def run(data: Path, scratch: Path) -> None:
    common.header("Analyzer", "Algorithm", "Words", *common.SCORE_TITLES)
    for analyzer in ("whitespace", "okt", "mecab", "soynlp"):
        corpus = kw2v.Corpus.build(common.wikipedia_files(data, every=3), analyzer)
        for algorithm, sg in common.ALGORITHMS.items():
            model = common.train_like_gensim(corpus, sg=sg)
            common.row(analyzer, algorithm, f"{len(model):,}", *common.scores(model, data))
