"""Top-1 analogies by kw2v and by gensim's evaluate_word_analogies, on Park's 10,000 questions"""

from pathlib import Path
from typing import Any

import kw2v
from benchmarks import common


def run(data: Path, scratch: Path) -> None:
    # The size is that of a default model; how well it is trained does not change the time.
    model = kw2v.train(common.wikipedia_files(data), epochs=3)
    compare(model, data / "eval" / "word_analogy_korean.txt")


def compare(model: kw2v.Model, questions: Path) -> None:
    print(f"{len(model):,} words, {model.vector_size} dimensions.\n")
    common.header("Evaluator", "Correct", "Same questions right", "Seconds", "Times as fast")
    gensim_seconds, (_, sections) = common.timed(
        model.wv.evaluate_word_analogies, questions, restrict_vocab=len(model), dummy4unknown=True
    )
    theirs = sorted(sections[-1]["correct"])
    common.row("gensim, top-1", len(theirs), "", f"{gensim_seconds:.2f}", "")
    runs: dict[str, dict[str, Any]] = {
        "kw2v, top-1, with 3CosMul and intervals": {"top_k": 1, "composed": False},
        "kw2v, also top-10": {"composed": False},
        "kw2v's default: also the composed protocol and its control": {},
    }
    for title, options in runs.items():
        # A new Model has nothing cached from the run before.
        fresh = kw2v.Model(model.words, model.vectors, model.tokenizer)
        seconds, ours = common.timed(_solved, fresh, questions, **options)
        same = "yes" if ours == theirs else "no"
        common.row(title, len(ours), same, f"{seconds:.2f}", f"{gensim_seconds / seconds:.1f}")


def _solved(model: kw2v.Model, questions: Path, **options: Any) -> list[tuple[str, ...]]:
    result = kw2v.evaluate(model, questions, **options)
    # The figures and their intervals are computed on demand, and belong in the timing.
    result.rows()
    return sorted(
        tuple(word.upper() for word in answer.question)
        for answers in result.analogies[0].answers.values()
        for answer in answers
        if answer.rank == 1
    )
