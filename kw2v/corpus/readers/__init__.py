"""From a file to its records.

`places` finds the files and `kinds` tells their format. Each format with columns becomes a
`table.Table`, from which `reader` takes the text column and the chosen rows.
"""

from kw2v.corpus.readers.reader import Reader
from kw2v.corpus.readers.reading import Reading

__all__ = ["Reader", "Reading"]
