"""Groups of options that several commands share, and the keywords that they give."""

import os
from argparse import (
    SUPPRESS,
    Action,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
)
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import kw2v
from kw2v.errors import InputError
from kw2v.outputs import MODEL_MANIFEST

_SWITCH: dict[str, Any] = {"action": BooleanOptionalAction}
WORD_LIST: dict[str, Any] = {
    "metavar": "WORDS",
    "help": "words between commas, or a .txt or .csv file",
}

TOKENIZER: dict[str, dict[str, Any]] = {
    "analyzer": {"help": "mecab (default), okt, soynlp, kiwi, whitespace or pretokenized"},
    "user_words": {"metavar": "FILE", "help": "nouns to keep whole, one on each line"},
    "dictionary_forms": {**_SWITCH, "help": "give 춥다 for 추운 (default: on)"},
    "pos": {
        "action": "extend",
        "type": lambda tags: tags.split(","),
        "metavar": "TAGS",
        "help": "keep only these parts of speech, such as noun,verb",
    },
    "tagged": {**_SWITCH, "help": "add the part of speech to each key"},
    "punctuation": {**_SWITCH, "help": "keep punctuation and symbols"},
    "stop_words": {"metavar": "FILE", "help": "words to drop, one on each line"},
}

JOINING: dict[str, dict[str, Any]] = {
    "join_names": {**_SWITCH, "help": "join names that the analyzer splits (default: to train)"},
}

READING: dict[str, dict[str, Any]] = {
    "text_column": {
        "action": "append",
        "metavar": "COLUMN",
        "help": "the text's column name, number from 1, JSON path or XML element; repeatable",
    },
    "where": {
        "action": "append",
        "metavar": "CONDITION",
        "help": 'keep only such rows: "rating>=9", "date=2004..2009", "year=2013,2014"; repeatable',
    },
    "encoding": {"help": "such as cp949 (default: UTF-8, cp949 and UTF-16 are recognized)"},
    "format": {"help": "text, csv, tsv, json, jsonl, xml, excel or parquet (default: recognized)"},
}

TRAINING: dict[str, dict[str, Any]] = {
    "sg": {"type": int, "metavar": "0|1", "help": "1 for Skip-gram, 0 for CBOW"},
    "vector_size": {"type": int, "help": "dimensions"},
    "window": {"type": int, "help": "how far to look to each side of a word"},
    "min_count": {"type": int, "help": "leave out rarer words"},
    "max_final_vocab": {"type": int, "help": "keep only this many of the most frequent words"},
    "negative": {"type": int, "help": "negative samples for each word"},
    "ns_exponent": {"type": float, "help": "negatives are drawn by count to this power"},
    "hs": {"type": int, "metavar": "0|1", "help": "1 for hierarchical softmax"},
    "cbow_mean": {"type": int, "metavar": "0|1", "help": "0 to sum CBOW's context"},
    "shrink_windows": {**_SWITCH, "help": "draw each window's width at random (default: on)"},
    "sample": {"type": float, "help": "thin out words above this share of the text"},
    "alpha": {"type": float, "help": "first learning rate"},
    "min_alpha": {"type": float, "help": "last learning rate"},
    "weight_decay": {"type": float, "help": "shrink the weights between epochs; 0 for none"},
    "epochs": {"type": int, "help": "passes over the text"},
    "seed": {"type": int, "help": "with --workers 1, a seed repeats a run exactly"},
    "engine": {"metavar": "fast|gensim", "help": "whose training loop runs"},
    "vectors": {"metavar": "input|output|sum", "help": "which layer gives the word vectors"},
    "subwords": {**_SWITCH, "help": "also learn jamo n-grams, for typos and unseen words"},
    "min_n": {"type": int, "help": "shortest n-gram, in jamo"},
    "max_n": {"type": int, "help": "longest n-gram, in jamo"},
    "bucket": {"type": int, "help": "rows that the n-grams are hashed into"},
}


class _Once(Action):
    """argparse would keep the last value, and silently drop a column or a word list."""

    def __call__(
        self, parser: ArgumentParser, arguments: Namespace, value: Any, flag: str | None = None
    ) -> None:
        if getattr(arguments, self.dest) not in (None, value):
            parser.error(f"{flag} takes one value, and was given twice")
        setattr(arguments, self.dest, value)


def add_group(parser: ArgumentParser, title: str, options: dict[str, dict[str, Any]]) -> None:
    group = parser.add_argument_group(title)
    for name, details in options.items():
        usual: dict[str, Any] = {"metavar": "N"} if "type" in details else {"action": _Once}
        group.add_argument("--" + name.replace("_", "-"), **{**usual, **details})


def add_scheduler_option(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="send the work to a Dask cluster")


def add_corpus_options(parser: ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, metavar="N", help="cores to use (default: all)")
    add_scheduler_option(parser)
    add_group(parser, "reading", READING)
    add_group(parser, "tokenizing", TOKENIZER | JOINING)


def add_training_options(parser: ArgumentParser) -> None:
    add_group(parser, "training (what is left out follows the size of the corpus)", TRAINING)


def add_quiet_option(parser: ArgumentParser) -> None:
    described = "no progress or notes"
    parser.add_argument("-q", "--quiet", action="store_true", default=SUPPRESS, help=described)


def add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_table_options(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--json", action="store_true", help="print JSON")
    either.add_argument("--csv", type=_new_file, metavar="OUT.csv", help="write a file for Excel")


def add_output_option(parser: ArgumentParser) -> None:
    # Windows PowerShell 5 reads a program's output as cp949, so its > garbles UTF-8.
    parser.add_argument(
        "-o", "--output", type=_new_file, metavar="OUT.txt", help="write a new file in UTF-8"
    )


def _new_file(value: str) -> Path:
    if (path := Path(value).expanduser()).exists():
        raise ArgumentTypeError(f"{value} exists: choose a new name, or delete it")
    return path


def given(arguments: Namespace, options: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return {name: value for name in options if (value := getattr(arguments, name)) is not None}


@contextmanager
def cluster(arguments: Namespace) -> Iterator[None]:
    """Inside the block, `arguments.executor` is the cluster that --scheduler names, or None."""
    scheduler = getattr(arguments, "scheduler", None)
    with kw2v.connect(scheduler) if scheduler else nullcontext() as arguments.executor:
        yield


def corpus_keywords(arguments: Namespace) -> dict[str, Any]:
    """The keywords for `Corpus.build` or `train`."""
    settings = given(arguments, TOKENIZER)
    tokenizer = kw2v.Tokenizer(**settings) if settings else None
    machines = {"workers": arguments.workers, "executor": arguments.executor}
    return {"tokenizer": tokenizer, **machines, **given(arguments, READING | JOINING)}


def training_keywords(arguments: Namespace) -> dict[str, Any]:
    return corpus_keywords(arguments) | given(arguments, TRAINING)


def word_list(value: str) -> str | list[str]:
    """The words of a file; or the value itself, which the API cuts at its commas."""
    from kw2v.text import tokenizer

    is_file = value.lower().endswith((".txt", ".csv", ".tsv", ".xlsx"))
    return tokenizer.word_list(value) if is_file else value


def add_sources_argument(parser: ArgumentParser) -> None:
    described = "files, folders, globs, or a public corpus such as nsmc"
    parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE", help=described)


def add_topn_option(parser: ArgumentParser, default: int = 10) -> None:
    parser.add_argument(
        "-n", "--topn", type=int, default=default, metavar="N", help="words to list"
    )


def add_model_argument(
    parser: ArgumentParser, several: bool = False, optional: bool = False
) -> None:
    parser.add_argument(
        "models",
        nargs="*" if optional else "+" if several else 1,
        metavar="MODEL",
        help="a model folder or a vector file",
    )
    group = parser.add_argument_group("opening vectors")
    group.add_argument("--limit", type=int, metavar="N", help="read only the first N words")
    group.add_argument(
        "--trust-pickle", action="store_true", help="open a gensim file whose maker you trust"
    )
    group.add_argument(
        "--analyzer", help="for a vector file (default: the tokenizer beside it, or mecab)"
    )


def load_models(arguments: Namespace) -> "list[kw2v.Model]":
    missing = [path for path in arguments.models if not Path(path).expanduser().exists()]
    for name in ("word", "words", "formula", "output") if missing else ():
        value = getattr(arguments, name, [])
        for other in [value] if isinstance(value, str) else value:
            if os.path.isfile(os.path.join(other, MODEL_MANIFEST)):
                raise InputError(f"{missing[0]} is no model, and {other} is: give the model first.")
    opening = {"limit": arguments.limit, "trust_pickle": arguments.trust_pickle}
    return [kw2v.load(path, tokenizer=arguments.analyzer, **opening) for path in arguments.models]


def load_model(arguments: Namespace) -> "kw2v.Model":
    return load_models(arguments)[0]
