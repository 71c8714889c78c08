"""A local page for asking models about words."""

from kw2v.explorer.server import Explorer, explore

__all__ = ["Explorer", "explore"]
