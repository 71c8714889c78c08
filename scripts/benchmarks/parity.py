"""Quality of the fast engine and of gensim at the same settings, mean of 3 seeds"""

from pathlib import Path

import numpy as np

import kw2v
from benchmarks import common

SEEDS = (1, 2, 3)


def run(data: Path, scratch: Path) -> None:
    corpus = kw2v.Corpus.build(common.wikipedia_files(data, every=3))
    tokens = common.token_file(corpus, scratch)
    print(f"{corpus.token_count:,} tokens of Wikipedia.\n")
    trainers = {
        "gensim": lambda **s: common.as_model(common.train_gensim(tokens, **s), corpus.tokenizer),
        "kw2v": lambda **s: common.train_like_gensim(corpus, **s),
    }
    common.header("Algorithm", "Loop", "Park semantic, %", "kor2vec WS353", "Park WS353")
    for algorithm, sg in reversed(common.ALGORITHMS.items()):
        for name, train in trainers.items():
            models = (train(sg=sg, seed=seed) for seed in SEEDS)
            scores = [[common.park_semantic(m, data), *common.ws353(m, data)] for m in models]
            analogies, first, second = np.mean(scores, axis=0)
            common.row(algorithm, name, f"{analogies:.1f}", f"{first:.3f}", f"{second:.3f}")
