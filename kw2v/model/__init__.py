"""A tokenizer plus vectors."""

from kw2v.model.encoder import Encoder
from kw2v.model.lookup import Lookup
from kw2v.model.model import Model
from kw2v.model.weights import Subwords, Weights

__all__ = ["Encoder", "Lookup", "Model", "Subwords", "Weights"]
