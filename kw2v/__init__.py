"""Korean word vectors: tokenize, train, evaluate, export."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kw2v.errors import Kw2vError as Kw2vError
from kw2v.version import VERSION

if TYPE_CHECKING:
    from kw2v.cluster import connect as connect
    from kw2v.corpus import Corpus as Corpus
    from kw2v.corpus.suggestions import suggest_words as suggest_words
    from kw2v.downloads import download as download
    from kw2v.downstream import Classifier as Classifier
    from kw2v.downstream import classify as classify
    from kw2v.downstream import with_linear_probe as with_linear_probe
    from kw2v.evaluation import Result as Result
    from kw2v.evaluation import evaluate as evaluate
    from kw2v.exchange import export as export
    from kw2v.exchange import load as load
    from kw2v.explorer import explore as explore
    from kw2v.installation import describe_installation as describe_installation
    from kw2v.model import Encoder as Encoder
    from kw2v.model import Model as Model
    from kw2v.model.encoder_layers import import_keras as import_keras
    from kw2v.plots import plot_analogies as plot_analogies
    from kw2v.plots import plot_neighbours as plot_neighbours
    from kw2v.plots import plot_similarity as plot_similarity
    from kw2v.report import write_report as write_report
    from kw2v.research.comparison import compare as compare
    from kw2v.research.examples import examples as examples
    from kw2v.research.keywords import cluster_words as cluster_words
    from kw2v.research.keywords import export_graph as export_graph
    from kw2v.research.keywords import grow_lexicon as grow_lexicon
    from kw2v.research.keywords import place_on_axis as place_on_axis
    from kw2v.research.stability import stability as stability
    from kw2v.research.sweep import sweep as sweep
    from kw2v.text import Tokenizer as Tokenizer
    from kw2v.training import train as train

__version__ = VERSION

# Each name is imported on first use, so that `import kw2v` and `kw2v --help` are instant.
_HOMES = {
    "Classifier": "downstream",
    "Corpus": "corpus",
    "Encoder": "model",
    "Model": "model",
    "Result": "evaluation",
    "Tokenizer": "text",
    "classify": "downstream",
    "describe_installation": "installation",
    "download": "downloads",
    "evaluate": "evaluation",
    "explore": "explorer",
    "export": "exchange",
    "import_keras": "model.encoder_layers",
    "load": "exchange",
    "plot_analogies": "plots",
    "plot_neighbours": "plots",
    "plot_similarity": "plots",
    "suggest_words": "corpus.suggestions",
    "connect": "cluster",
    "examples": "research.examples",
    "stability": "research.stability",
    "compare": "research.comparison",
    "sweep": "research.sweep",
    "grow_lexicon": "research.keywords",
    "place_on_axis": "research.keywords",
    "cluster_words": "research.keywords",
    "export_graph": "research.keywords",
    "train": "training",
    "with_linear_probe": "downstream",
    "write_report": "report",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kw2v' has no attribute {name!r}")
    return getattr(import_module(f"kw2v.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*_HOMES, "Kw2vError", "__version__"])
