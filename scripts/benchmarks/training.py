"""Training speed against gensim's corpus_file mode"""

from pathlib import Path

import kw2v
from benchmarks import common


def run(data: Path, scratch: Path) -> None:
    sources = {
        "Wikipedia": common.wikipedia_files(data, every=5),
        "Naver reviews": [data / "nsmc" / "ratings_train.txt"],
    }
    common.header("Corpus", "Algorithm", "Dimensions", "gensim, s", "kw2v, s", "Ratio")
    for name, files in sources.items():
        corpus = kw2v.Corpus.build(files)
        tokens = common.token_file(corpus, scratch)
        for size in (100, 300):
            for algorithm, sg in common.ALGORITHMS.items():
                settings = {"sg": sg, "vector_size": size}
                common.compile_kernels(settings)
                theirs, _ = common.timed(common.train_gensim, tokens, **settings)
                ours, _ = common.timed(common.train_like_gensim, corpus, **settings)
                label = f"{name}, {corpus.token_count / 1e6:.1f}M tokens"
                times = f"{theirs:.1f}", f"{ours:.2f}", f"{theirs / ours:.1f}x"
                common.row(label, algorithm, size, *times)
