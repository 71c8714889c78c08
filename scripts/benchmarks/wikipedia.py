"""Raw Wikipedia text to vectors, against a Mecab loop and gensim"""

import time
from pathlib import Path

import kw2v
from benchmarks import common


def run(data: Path, scratch: Path) -> None:
    whole, tenth = data / "kowiki", common.wikipedia_files(data)[0]
    settings = {**common.GENSIM_DEFAULTS, "sg": 1, "vectors": "input", "weight_decay": 0}
    same = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    common.compile_kernels(settings, {"sg": 0, "vector_size": 200})

    common.header("Work", "Peer, s", "kw2v, s", "Ratio", "kw2v's peak memory, MB")
    loop_seconds, writing_seconds, tokens = _mecab_tokens(data, scratch)
    common.compare_command(scratch, "Tokenizing a tenth", None, "tokenize", tenth)
    common.compare_command(scratch, "Tokenizing", loop_seconds, "tokenize", whole)

    gensim_seconds, vectors = common.timed(common.train_gensim, tokens, sg=1)
    peer = loop_seconds + writing_seconds + gensim_seconds
    training = ["-o", scratch / "same", "--no-join-names", *same]
    common.compare_command(scratch, "A tenth to saved Skip-gram", None, "train", tenth, *training)
    common.compare_command(scratch, "Text to saved Skip-gram", peer, "train", whole, *training)
    default = ["train", whole, "-o", scratch / "default"]
    common.compare_command(scratch, "Text to saved default vectors", None, *default)

    print()
    common.header("Vectors", "Training, s", *common.SCORE_TITLES)
    theirs = common.as_model(vectors, kw2v.Tokenizer("mecab"))
    common.row("gensim's Skip-gram", f"{gensim_seconds:.0f}", *common.scores(theirs, data))
    for name, title in (("same", "kw2v, the same settings"), ("default", "kw2v's defaults")):
        model = kw2v.load(scratch / name)
        common.row(title, f"{model.record['seconds']:.0f}", *common.scores(model, data))


def _mecab_tokens(data: Path, scratch: Path) -> tuple[float, float, str]:
    """A user's own loop: the seconds to get forms and tags, those to write a file, and the file."""
    import mecab_ko

    started, writing = time.perf_counter(), 0.0
    tagger, path = mecab_ko.Tagger(), scratch / "tokens.txt"
    with path.open("w", encoding="utf-8") as file:
        for line in common.wikipedia_lines(data):
            rows = (row.split("\t") for row in tagger.parse(line).split("\n")[:-2])
            morphemes = [(row[0], row[1].split(",", 1)[0]) for row in rows]
            analyzed = time.perf_counter()
            file.write(" ".join([form for form, _ in morphemes if form.isalnum()]) + "\n")
            writing += time.perf_counter() - analyzed
    return time.perf_counter() - started - writing, writing, str(path)
