"""gensim's own files, which are pickles.

Only their arrays and lists are rebuilt, not gensim's objects. So files from before gensim 1.0
open too, which gensim itself no longer reads.
"""

import pickle
import re
from pathlib import Path
from typing import IO, Any

import numpy as np

from kw2v.console import log
from kw2v.errors import InputError, Kw2vError, MissingFileError
from kw2v.exchange.fasttext import add_ngrams, subwords_for
from kw2v.exchange.source import Contents, Source
from kw2v.model import Model

SIGNATURE = re.compile(rb"\x80[\x02-\x05]|ccopy_reg\n")
_ARRAY_MAKERS = {"ndarray", "dtype", "_reconstruct", "_frombuffer", "scalar"}
_ARRAY_MODULES = {"numpy", "numpy._core.multiarray", "numpy._core.numeric"}


def _text(name: str | bytes) -> str:
    # Python 2 wrote names as bytes.
    return name.decode() if isinstance(name, bytes) else name


class _Shell:
    """Stands in for any class or function, and keeps only the attributes."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        pass

    __call__ = __setitem__ = append = extend = __init__

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, dict):
            vars(self).update({_text(name): value for name, value in state.items()})


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        module = module.replace("numpy.core", "numpy._core")
        makes_array = module in _ARRAY_MODULES and name in _ARRAY_MAKERS
        if makes_array or (module, name) == ("_codecs", "encode"):
            return super().find_class(module, name)
        return _Shell


def read(source: Source) -> Contents:
    try:
        with source.open() as stream:
            saved = _DataUnpickler(stream, encoding="bytes").load()
        return _contents(source, saved)
    except Kw2vError:
        raise
    except MemoryError:
        raise InputError(
            f"{source.path} is damaged, or needs more memory than is free: check the file."
        ) from None
    # A damaged pickle can raise nearly anything.
    except Exception as error:
        raise InputError(
            f"{source.path} is cut off, or is a pickle of something other than gensim word vectors "
            f"({type(error).__name__}): check the file."
        ) from None


def _contents(source: Source, saved: Any) -> Contents:
    parts = vars(getattr(saved, "wv", saved))
    prefix = f"{source.path}.wv" if hasattr(saved, "wv") else str(source.path)

    def array(name: str) -> Any:
        if name not in map(_text, parts.get("__numpys", ())):
            return parts.get(name)
        # gensim keeps large arrays in files of their own.
        plain, packed = Path(f"{prefix}.{name}.npy"), Path(f"{prefix}.{name}.npz")
        if not (plain.exists() or packed.exists()):
            raise MissingFileError(f"{plain} is missing: copy it with {source.path.name}.")
        return np.load(plain) if plain.exists() else np.load(packed)["val"]

    words = next(parts[n] for n in ("index_to_key", "index2word", "index2entity") if n in parts)
    words = words[: source.limit]
    keys = [w if isinstance(w, bytes) else str(w).encode(errors="surrogatepass") for w in words]
    counts = parts.get("expandos", {}).get("count")
    if parts.get("vocab"):
        counts = [parts["vocab"][word].count for word in words]

    subwords = None
    # Before 3.7 gensim hashed n-grams in a way of its own.
    if parts.get("compatible_hash") and parts.get("bucket"):
        subwords = subwords_for(keys, array("vectors_ngrams"), parts["min_n"], parts["max_n"])
        vectors = array("vectors_vocab")[: len(keys)]
        add_ngrams(keys, vectors, subwords)
    else:
        found = map(array, ("vectors", "syn0", "vectors_vocab"))
        vectors = next(each for each in found if each is not None)[: len(keys)]
    counts = None if counts is None else np.array(counts[: len(keys)], np.int64)
    return Contents(keys, vectors, counts, subwords)


def write_vectors(model: Model, stream: IO[bytes]) -> None:
    # As gensim's `save` does for an open file, less a note of the file's path.
    pickle.dump(model.wv, stream, protocol=4)


def write_model(model: Model, stream: IO[bytes]) -> None:
    network = model.to_gensim()
    if model.record["settings"].get("vectors", "input") != "input":
        log.warning("A gensim model answers with its input layer: export .kv for these vectors.")
    pickle.dump(network, stream, protocol=4)
