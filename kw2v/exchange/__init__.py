"""Vector files for and from other tools."""

from kw2v.exchange.files import export, load

__all__ = ["export", "load"]
