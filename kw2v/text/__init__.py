"""From raw text to vocabulary keys."""

from kw2v.text.tokenizer import Tokenizer

__all__ = ["Tokenizer"]
