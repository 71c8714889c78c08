"""Jamo subwords against gensim's FastText, and against plain vectors on misspelled review words"""

import random
import unicodedata
from pathlib import Path
from typing import Any

from gensim.models import FastText

import kw2v
from benchmarks import common
from kw2v.model import Subwords

_NGRAMS: dict[str, Any] = {"min_n": 3, "max_n": 6, "bucket": 500_000}
_WORDS = 3000
# Slips that reviews are full of, each as a syllable and its misspelling.
_SLIPS = (
    "애에",
    "에애",
    "왜외",
    "외왜",
    "예에",
    "의이",
    "았앗",
    "않안",
    "앖압",
    "가까",
    "다따",
    "자짜",
    "사싸",
)


def run(data: Path, scratch: Path) -> None:
    corpus = kw2v.Corpus.build(data / "nsmc" / "ratings_train.txt")
    in_jamo = ([unicodedata.normalize("NFD", token) for token in tokens] for tokens in corpus)
    tokens = common.token_file(in_jamo, scratch)
    plain = common.train_like_gensim(corpus, sg=1)
    typos = _typos(plain)
    print(f"NSMC train; {len(typos):,} misspellings of its most frequent words, made by rule.\n")

    common.header("Model", "Seconds", "Ratio", "Right word in the top 10, %", "kor2vec WS353")

    def report(name: str, model: kw2v.Model, *times: str) -> None:
        found = 100 * sum(_finds(model, *typo) for typo in typos) / len(typos)
        common.row(name, *times, f"{found:.1f}", f"{common.ws353(model, data)[0]:.3f}")

    report("Skip-gram without subwords", plain, "", "")
    for algorithm, sg in common.ALGORITHMS.items():
        settings = {**common.GENSIM_DEFAULTS, **_NGRAMS, "sg": sg}
        common.compile_kernels({**settings, "subwords": True})
        theirs, peer = common.timed(FastText, corpus_file=tokens, **settings)
        ours, model = common.timed(common.train_like_gensim, corpus, subwords=True, **settings)
        words = [unicodedata.normalize("NFC", word) for word in peer.wv.index_to_key]
        ngrams = Subwords(peer.wv.vectors_ngrams, _NGRAMS["min_n"], _NGRAMS["max_n"])
        wrapped = kw2v.Model(words, peer.wv.vectors, corpus.tokenizer, subwords=ngrams)
        report(f"{algorithm}, gensim's FastText", wrapped, f"{theirs:.1f}", "")
        report(f"{algorithm}, kw2v", model, f"{ours:.1f}", f"{theirs / ours:.1f}x")


def _typos(model: kw2v.Model) -> list[tuple[str, str]]:
    """One slip in each frequent word, where that gives no other word of the vocabulary."""
    slips = [[unicodedata.normalize("NFD", syllable) for syllable in slip] for slip in _SLIPS]
    changes = [
        next(pair for pair in zip(*slip, strict=True) if len(set(pair)) > 1) for slip in slips
    ]
    choose = random.Random(1).choice
    typos: list[tuple[str, str]] = []
    for word in model.words[:_WORDS]:
        jamo = unicodedata.normalize("NFD", word)
        possible = [change for change in changes if change[0] in jamo]
        if len(word) > 1 and possible:
            right, wrong = choose(possible)
            typo = unicodedata.normalize("NFC", jamo.replace(right, wrong, 1))
            typos += [(typo, word)] * (typo not in model)
    return typos


def _finds(model: kw2v.Model, typo: str, word: str) -> bool:
    try:
        return word in dict(model.most_similar(model[typo]))
    except KeyError:
        return False
