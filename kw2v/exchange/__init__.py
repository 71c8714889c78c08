"""Vector files for and from other tools."""

from kw2v.exchange.exporting import export
from kw2v.exchange.loading import load

__all__ = ["export", "load"]
