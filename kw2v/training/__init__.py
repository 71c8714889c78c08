"""From a corpus to a model."""

from kw2v.training.run import train

__all__ = ["train"]
